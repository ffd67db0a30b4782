"""Finds, in a payload, the values that a real client was measured not to accept."""

import functools
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from conformance.core.jsonvalues import Json, as_list
from conformance.core.validation import Location
from conformance.records.strictness import Effect, MeasuredField, Strictness

ABSENT, UNKNOWN = "absent", "an unknown value"
SAMPLES: dict[str, Any] = {
    "null": None,
    "a boolean": True,
    "an integer": 1,
    "negative": -1,
    "a fraction": 1.5,
    "a string": "x",
    "an empty string": "",
    "an array": ["x"],
    "an empty array": [],
    "an object": {"x": 1},
    "an empty object": {},
}
"""Each class of value, with the sample that stands for it."""
MAX_ELEMENTS = 1000


def class_of(value: Any, known: Collection[str] = ()) -> str:
    match value:
        case None:
            return "null"
        case bool():
            return "a boolean"
        case float() if not value.is_integer():
            return "a fraction"
        case int() | float():
            return "negative" if value < 0 else "an integer"
        case "":
            return "an empty string"
        case str():
            return UNKNOWN if known and value not in known else "a string"
    noun = "array" if isinstance(value, list) else "object"
    return f"an {noun}" if value else f"an empty {noun}"


@dataclass(frozen=True)
class Rejection:
    path: Location
    field: str
    """Its measured path."""
    value_class: str
    breaks: frozenset[str]
    """Empty where clients only lose the reasoning."""

    @property
    def name(self) -> str:
        return self.field.rpartition(".")[2]

    def describe(self, root: str) -> str:
        steps = [
            f"[{step[1:-1]}]" if step[0] == "<" else f".{step}"
            for step in self.field.split(".")
            if step != "[]"
        ]
        if self.value_class == ABSENT:
            return f"{root}{''.join(steps[:-1])} lacks {self.name}".removeprefix(".")
        return f"{root}{''.join(steps)} is {self.value_class}".removeprefix(".")


@dataclass
class _Node:
    path: str = ""
    known: Sequence[str] = ()
    rejected: dict[str, frozenset[str]] = field(default_factory=dict)
    children: dict[str, "_Node"] = field(default_factory=dict)


class StrictFields:
    """A class of value counts against a field only if a client failed on it in every payload of the kind.

    Where it failed in only some, the change removed what that payload was carrying, and other rules see the loss.
    """

    def __init__(self, measured: Strictness) -> None:
        self._roots: dict[str, _Node] = {}
        sites: dict[tuple[str, str], list[MeasuredField]] = {}
        for each in measured.fields:
            sites.setdefault((each.kind, each.path), []).append(each)
        for (kind, path), fields in sites.items():
            if rejected := _rejected_everywhere(fields, measured.clients):
                node = self._roots.setdefault(kind, _Node())
                for step in path.split("."):
                    node = node.children.setdefault(step, _Node())
                node.path, node.known, node.rejected = path, fields[0].known, rejected

    def rejections(self, kind: str, data: Json) -> list[Rejection]:
        return list(_walk(self._roots[kind], data, ())) if kind in self._roots else []


@functools.cache
def load_strict_fields(path: Path) -> StrictFields:
    return StrictFields(Strictness.model_validate_json(path.read_bytes()))


def _rejected_everywhere(
    fields: Sequence[MeasuredField], clients: Sequence[str]
) -> dict[str, frozenset[str]]:
    rejected = {}
    for value_class in fields[0].changes:
        effects = {
            client: {each.changes.get(value_class, {}).get(client) for each in fields} for client in clients
        }
        if any(None not in seen for seen in effects.values()):
            broken = [client for client, seen in effects.items() if seen == {Effect.BREAKS}]
            rejected[value_class] = frozenset(client.partition("@")[0] for client in broken)
    return rejected


def _walk(node: _Node, value: Any, path: Location) -> Iterator[Rejection]:
    for step, child in node.children.items():
        if step == "[]":
            for index, element in enumerate(as_list(value)[:MAX_ELEMENTS]):
                yield from _check(child, element, (*path, index))
        elif not isinstance(value, dict):
            continue
        elif step.startswith("<"):
            if value.get("type") == step[1:-1]:
                yield from _walk(child, value, path)
        elif step in value:
            yield from _check(child, value[step], (*path, step))
        elif ABSENT in child.rejected:
            yield Rejection((*path, step), child.path, ABSENT, child.rejected[ABSENT])


def _check(node: _Node, value: Any, path: Location) -> Iterator[Rejection]:
    if (value_class := class_of(value, node.known)) in node.rejected:
        yield Rejection(path, node.path, value_class, node.rejected[value_class])
    elif node.children:
        yield from _walk(node, value, path)
