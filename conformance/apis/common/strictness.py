"""Checks the fields of a response: for values that a real client was measured to reject, and against the shapes."""

import functools
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

from conformance.apis.common.rule import Problem
from conformance.apis.common.shapes import ShapeFault, load_shapes
from conformance.apis.common.subjects import ApiResponse, ParserT
from conformance.apis.common.turn import Payload
from conformance.core.clients.claims import Claim, names_in
from conformance.core.clients.fields import load_fields, measured_releases
from conformance.core.clients.profiles import PROFILES
from conformance.core.jsonvalues import Location, as_list
from conformance.core.records.strictness import Effect, MeasuredField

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
OPEN = "*"
"""Among an enum's known values: new ones may come, and clients skip what has one."""
_SAME_TYPE = [
    ("a string", "an empty string"),
    ("an array", "an empty array"),
    ("an object", "an empty object"),
]
MAX_ELEMENTS = 1000
_REASONING_SITES = (" of reasoning", " of thinking")
_Tried = Mapping[str, Collection[str] | None]
"""The classes of value that each release was measured on, or None for all."""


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
            return UNKNOWN if known and value not in known and OPEN not in known else "a string"
    noun = "array" if isinstance(value, list) else "object"
    return f"an {noun}" if value else f"an empty {noun}"


@dataclass(frozen=True)
class Rejection:
    path: Location
    holder: Any
    """The object or array that has, or lacks, the value."""
    value_class: str
    seen: Claim
    """It breaks nobody if clients only lose the reasoning."""

    @property
    def name(self) -> str:
        return str(self.path[-1])


@dataclass
class _Node:
    known: Sequence[str] = ()
    rejected: dict[str, Claim] = field(default_factory=dict)
    children: dict[str, "_Node"] = field(default_factory=dict)


class CheckedResponse(ApiResponse[ParserT]):
    """A response whose fields are checked once, for all of its API's rules on fields."""

    shapes: ClassVar[Path]
    """The API's shapes.json. Its strictness.json is in the same folder."""
    measured_as: ClassVar[Mapping[str, str]] = {}
    """Kinds of payload that were not measured, each with the kind that clients read in the same way."""

    def kind_of(self, payload: Payload) -> str | None:
        """Returns the payload's name in both files, or None if it is not to be checked, as an error is not."""
        raise NotImplementedError

    def place(self, kind: str, path: Location, value: Any) -> str:
        """Names a path for a message. `value` is what stands there, if that is known."""
        return ".".join([kind, *(step for step in path if isinstance(step, str))])

    def is_of_reasoning(self, payload: Payload) -> bool:
        """A client that cannot read such an event may lose only the reasoning."""
        return False

    @functools.cached_property
    def _payloads(self) -> list[tuple[Payload, str, list[Rejection]]]:
        response, found = self.response, []
        load = functools.partial(
            _load_strict_fields, self.shapes, response.api, response.streamed, PROFILES.revision
        )
        for payload in self.response.payloads:
            if (kind := self.kind_of(payload)) is not None:
                root = load(self.is_of_reasoning(payload)).get(self.measured_as.get(kind, kind))
                found.append((payload, kind, list(_walk(root, payload.data, ())) if root else []))
        return found

    def rejected(self) -> Iterator[tuple[Rejection, Problem]]:
        for payload, kind, rejections in self._payloads:
            for each in rejections:
                if each.value_class == ABSENT:
                    what = f"{self.place(kind, each.path[:-1], each.holder)} lacks {each.name}"
                else:
                    what = f"{self.place(kind, each.path, None)} is {each.value_class}"
                explains = ["reply.calls"] if each.name == "name" else []
                yield each, Problem(what, at=payload.span, cause=what, seen=each.seen, explains=explains)

    @functools.cached_property
    def misshapen(self) -> list[tuple[str, ShapeFault, Problem]]:
        """Each fault of a shape that no graver rule is sure to report, with the kind of its payload."""
        shapes, found = load_shapes(self.shapes), []
        # The replay of a stream may still show that an SDK copes with what it was measured to reject.
        sdk = self.response.decoded_by.sdk
        uncertain = frozenset({sdk.client}) if sdk and self.response.streamed else None
        for payload, kind, rejections in self._payloads:
            reported = {each.path for each in rejections if each.seen.broken != uncertain}
            for fault in shapes.faults(kind, payload.data, reported):
                what = f"{self.place(kind, fault.path, fault.value)} {fault.complaint}"
                found.append((kind, fault, Problem(what, at=payload.span, cause=what)))
        return found


@functools.cache
def _load_strict_fields(
    shapes: Path, api: str, stream: bool, _revision: int, of_reasoning: bool
) -> dict[str, _Node]:
    """A class of value counts against a field only if a client failed on it in every payload of the kind.

    Where it failed in only some, the change removed what that payload was carrying, and other rules see the loss.
    """
    tried = {release: effects.classes for release, effects in measured_releases(api, stream)}
    roots: dict[str, _Node] = {}
    sites: dict[tuple[str, str], list[MeasuredField]] = {}
    for each in load_fields(shapes.with_name("strictness.json"), api):
        sites.setdefault((each.kind, each.path), []).append(each)
    for (kind, path), fields in sites.items():
        if classes := _rejected_everywhere(fields, tried):
            alike = [
                each for each in fields if of_reasoning and each.site.endswith(_REASONING_SITES)
            ] or fields
            node = roots.setdefault(kind, _Node())
            for step in path.split("."):
                node = node.children.setdefault(step, _Node())
            node.known, node.rejected = (
                fields[0].known,
                {each: _claim(alike, each, tried) for each in classes},
            )
    return roots


def _rejected_everywhere(fields: Sequence[MeasuredField], tried: _Tried) -> list[str]:
    return [
        value_class
        for value_class in (ABSENT, UNKNOWN, *SAMPLES)
        if any(None not in seen for seen in _seen(fields, value_class, tried).values())
        and not _only_the_content_differs(fields, value_class)
    ]


def _claim(fields: Sequence[MeasuredField], value_class: str, tried: _Tried) -> Claim:
    effects = _seen(fields, value_class, tried)
    breaks = {release for release, seen in effects.items() if Effect.BREAKS in seen and None not in seen}
    unharmed = {release for release, seen in effects.items() if Effect.BREAKS not in seen}
    copes = (
        name
        for name in names_in(unharmed)
        if all(f"{name}@{version}" in unharmed for version in PROFILES[name].versions)
    )
    return Claim(frozenset(breaks), frozenset(copes))


def _seen(fields: Sequence[MeasuredField], value_class: str, tried: _Tried) -> dict[str, set[Effect | None]]:
    """Each release's outcomes at these sites. None is a site at which it coped."""
    releases = (release for release, classes in tried.items() if classes is None or value_class in classes)
    return {release: {_effects(each, value_class).get(release) for each in fields} for release in releases}


def _only_the_content_differs(fields: Sequence[MeasuredField], value_class: str) -> bool:
    """The field may hold this type, so the client failed on what the sample lacked or held."""
    same_type = next((pair for pair in _SAME_TYPE if value_class in pair), ())
    if fields[0].known or not same_type:
        return False
    return any(
        all(each.good in same_type or not _effects(each, other) for each in fields) for other in same_type
    )


def _effects(measured: MeasuredField, value_class: str) -> dict[str, Effect]:
    """Numbers are told apart only where a field holds one."""
    if value_class in ("negative", "a fraction") and value_class not in measured.changes:
        value_class = "an integer"
    return measured.changes.get(value_class, {})


def _walk(node: _Node, value: Any, path: Location) -> Iterator[Rejection]:
    for step, child in node.children.items():
        if step == "[]":
            for index, element in enumerate(as_list(value)[:MAX_ELEMENTS]):
                yield from _check(child, value, element, (*path, index))
        elif not isinstance(value, dict):
            continue
        elif step.startswith("<"):
            if value.get("type") == step[1:-1]:
                yield from _walk(child, value, path)
        elif step in value:
            yield from _check(child, value, value[step], (*path, step))
        elif ABSENT in child.rejected:
            yield Rejection((*path, step), value, ABSENT, child.rejected[ABSENT])


def _check(node: _Node, holder: Any, value: Any, path: Location) -> Iterator[Rejection]:
    if (value_class := class_of(value, node.known)) in node.rejected:
        yield Rejection(path, holder, value_class, node.rejected[value_class])
    elif node.children:
        yield from _walk(node, value, path)
