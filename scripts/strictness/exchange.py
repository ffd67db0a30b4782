"""A good exchange, and its one-field changes."""

import itertools
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from conformance.apis.common.strictness import ABSENT, SAMPLES, UNKNOWN, class_of
from conformance.core.jsonvalues import Json
from conformance.core.records.strictness import MeasuredField

REASONING = "One command will do."
ANSWER = "The parcel is unpacked."
RECEIPT = "receipt-5f3a"


@dataclass(frozen=True)
class Piece:
    """One chunk, event or body."""

    kind: str
    site: str
    data: Json


@dataclass(frozen=True)
class Change:
    site: str
    path: str
    value_class: str


@dataclass(frozen=True)
class GoodExchange:
    api: str
    turns: Callable[[str, Json, bool], list[list[Piece]]]
    """Takes a tool's name, its arguments and whether to stream. Gives a turn that calls it, and one that answers."""
    enums: Mapping[str, Sequence[str]]
    """The known values, keyed by the end of a path; the longest end wins."""
    optional: Mapping[str, Sequence[str]]
    """Fields that servers may send and the good exchange lacks, keyed by the end of their object's path."""
    tags_objects: bool
    """An object's `type` decides which fields it has."""
    frame: Callable[[list[tuple[str, Any]]], bytes]
    """Makes a stream from the kind and data of each payload."""

    def bodies(self, tool: str, arguments: Json, stream: bool, change: Change | None) -> list[bytes]:
        turns = [
            [(piece.kind, _changed(piece, change)) for piece in turn]
            for turn in self.turns(tool, arguments, stream)
        ]
        return [self.frame(turn) if stream else json.dumps(turn[0][1]).encode() for turn in turns]

    def fields(self, stream: bool) -> list[MeasuredField]:
        """Lists each field with the changes to try, and no outcome yet."""
        found: dict[tuple[str, str], MeasuredField] = {}
        for piece in itertools.chain(*self.turns("tool", {"key": "value"}, stream)):
            for path, good in self._paths(piece.data, piece.kind):
                path = path.removeprefix(f"{piece.kind}.")
                known = _lookup(self.enums, path)
                classes = [*SAMPLES, UNKNOWN] if known else list(SAMPLES)
                if not path.endswith("[]"):
                    classes.insert(0, ABSENT)
                if good not in ("an integer", ABSENT):
                    classes = [each for each in classes if each not in ("negative", "a fraction")]
                # For an enum, the sample string is an unknown value.
                changes: dict[str, Any] = {
                    c: {} for c in classes if c != good and not (known and c == "a string")
                }
                field = MeasuredField(
                    kind=piece.kind, site=piece.site, path=path, good=good, known=list(known), changes=changes
                )
                found.setdefault((piece.site, path), field)
        return list(found.values())

    def _paths(self, value: Any, path: str, nested: bool = False) -> Iterator[tuple[str, str]]:
        if isinstance(value, list):
            for element in value:
                yield f"{path}.[]", class_of(element)
                yield from self._paths(element, f"{path}.[]", nested=True)
        elif isinstance(value, dict):
            tagged = f"{path}.<{value['type']}>" if self.tags_objects and nested and "type" in value else path
            for key, inner in value.items():
                inner_path = f"{path}.type" if key == "type" else f"{tagged}.{key}"
                yield inner_path, class_of(inner)
                if key != "input":  # A call's own arguments are not fields of the API.
                    yield from self._paths(inner, inner_path, nested=True)
            yield from (
                (f"{tagged}.{key}", ABSENT) for key in _lookup(self.optional, tagged) if key not in value
            )


def _lookup(table: Mapping[str, Sequence[str]], path: str) -> Sequence[str]:
    ends = [end for end in table if f".{path}".endswith(f".{end}")]
    return table[max(ends, key=len)] if ends else ()


def _changed(piece: Piece, change: Change | None) -> Json:
    if change is None or change.site != piece.site:
        return piece.data
    data = json.loads(json.dumps(piece.data))
    *steps, last = change.path.split(".")
    holders = [data]
    for step in steps:
        if step == "[]":
            holders = [element for holder in holders for element in holder]
        elif step.startswith("<"):
            holders = [holder for holder in holders if holder["type"] == step[1:-1]]
        else:
            holders = [holder[step] for holder in holders if holder.get(step) is not None]
    sample = "unheard_of" if change.value_class == UNKNOWN else SAMPLES.get(change.value_class)
    for holder in holders:
        if last == "[]":
            holder[:] = [sample] * len(holder)
        elif change.value_class == ABSENT:
            holder.pop(last, None)
        else:
            holder[last] = sample
    return dict(data)


def halves(text: str) -> list[str]:
    return [text[: len(text) // 2], text[len(text) // 2 :]]


def named_events(payloads: list[tuple[str, Any]]) -> bytes:
    return "".join(f"event: {kind}\ndata: {json.dumps(data)}\n\n" for kind, data in payloads).encode()
