"""Checks payloads against the vendor's schema of an API's replies, which is that API's shapes.json.

`scripts/write_shapes.py` writes the file from the models of the vendor's SDK, so a verdict does not depend on which
SDK is installed. The file has:

- `payloads`: the shape of each kind of event or body;
- `objects`: the `fields` of each kind of object, and those that are `required`;
- `exceptions`: where the vendor's own recorded streams break the rest. Such a field `may hold` another value, or
  else may be absent.

A shape has a `type` list, and may have an `enum` for a string, `items` for an array, and for an object either `values`
or the `objects` that it may be. Those are told apart by their `type` field; with `open`, a new type may come.
A field that no shape names is always allowed.

The shapes are walked here, because a general validator takes longer than the server does to send the event.
"""

import functools
import json
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from conformance.core.jsonvalues import Json, Location, show

MAX_FAULTS_PER_PAYLOAD = 50
MAX_DEPTH = 40
"""Some shapes hold themselves. Values that are nested deeper than this are not checked."""
MAX_LISTED = 10
_PYTHON_TYPES: dict[str, tuple[type, ...]] = {
    "object": (dict,),
    "array": (list,),
    "string": (str,),
    "boolean": (bool,),
    "integer": (int,),
    "number": (int, float),
    "null": (type(None),),
}
_TYPE_NAMES = {dict: "an object", list: "an array", str: "a string", bool: "a boolean", type(None): "null"}


@dataclass(frozen=True)
class ShapeFault:
    path: Location
    """The path to the wrong value, or to the object that lacks fields."""
    value: Any
    missing: tuple[str, ...]
    complaint: str
    """The words for what is wrong, such as `lacks id` or `is null, not string`."""
    owner: str = ""
    """The name of the nearest object in `objects`."""


@dataclass(eq=False)
class ObjectShape:
    name: str
    required: list[str]
    fields: dict[str, "Shape"] = field(default_factory=dict)

    @property
    def types(self) -> list[str]:
        """The values of its `type` field, if it has a fixed one."""
        return self.fields["type"].enum if "type" in self.fields else []


class Shape:
    def __init__(self, written: Json, objects: dict[str, ObjectShape]) -> None:
        self.types: list[str] = written.get("type", list(_PYTHON_TYPES))
        self.enum: list[str] = written.get("enum", [])
        self.items = Shape(written["items"], objects) if "items" in written else None
        self.values = Shape(written["values"], objects) if "values" in written else None
        self.objects = [objects[name] for name in written.get("objects", ())]
        self.is_open: bool = written.get("open", False)
        self.accepted = frozenset(kind for name in self.types for kind in _PYTHON_TYPES[name])
        self.settled = self.accepted - {dict, list, *([str] if self.enum else [])}
        """A value of one of these types needs no further look. Most values are such."""

    def allow(self, value: str | None) -> None:
        if value is None:
            self.types, self.accepted = [*self.types, "null"], self.accepted | {type(None)}
        else:
            self.enum = [*self.enum, value]

    @functools.cached_property
    def by_type(self) -> dict[str, list[ObjectShape]]:
        found: dict[str, list[ObjectShape]] = {}
        for each in self.objects:
            for kind in each.types:
                found.setdefault(kind, []).append(each)
        return found

    def candidates(self, value: Json) -> list[ObjectShape]:
        """The kinds of object that this value may be meant as."""
        if len(self.objects) == 1:
            return self.objects
        if isinstance(kind := value.get("type"), str) and kind in self.by_type:
            return self.by_type[kind]
        return [
            each for each in self.objects if not each.types or (kind is None and "type" not in each.required)
        ]


class Shapes:
    """One API's file, with its exceptions applied."""

    def __init__(self, document: Json) -> None:
        written = document["objects"]
        self.objects = {name: ObjectShape(name, list(each["required"])) for name, each in written.items()}
        for name, each in self.objects.items():
            each.fields = {key: Shape(shape, self.objects) for key, shape in written[name]["fields"].items()}
        for exception in document["exceptions"]:
            owner, name = self.objects[exception["object"]], exception["field"]
            if "may hold" in exception:
                owner.fields[name].allow(exception["may hold"])
            else:
                owner.required.remove(name)
        self.payloads = {kind: Shape(shape, self.objects) for kind, shape in document["payloads"].items()}

    def faults(self, kind: str, payload: Json, reported: Collection[Location] = ()) -> list[ShapeFault]:
        """`reported` are the fields, present or not, that a graver rule speaks of."""
        walk = _Walk(reported)
        if kind in self.payloads:
            walk.check(payload, self.payloads[kind], (), "")
        return walk.faults

    def words(self) -> set[str]:
        """The kinds of payload, and the field names and constants, less those of the tools' definitions.

        These are never blanked as secrets, so rare ones such as `secret` are better left out.
        """
        words, seen, pending = set(self.payloads), set[ObjectShape](), list(self.payloads.values())
        while pending:
            shape = pending.pop()
            words.update(shape.enum, shape.by_type)
            pending += filter(None, (shape.items, shape.values))
            for each in set(shape.objects) - seen:
                seen.add(each)
                words.update(each.fields)
                pending += (inner for name, inner in each.fields.items() if name != "tools")
        return words


@functools.cache
def load_shapes(path: Path) -> Shapes:
    return Shapes(json.loads(path.read_bytes()))


class _Walk:
    def __init__(self, reported: Collection[Location]) -> None:
        self.faults: list[ShapeFault] = []
        self._reported = reported

    def check(self, value: Any, shape: Shape, path: Location, owner: str) -> None:
        if len(self.faults) >= MAX_FAULTS_PER_PAYLOAD or len(path) > MAX_DEPTH or path in self._reported:
            return
        kind = type(value)
        if kind not in shape.accepted:
            if not (kind is float and int in shape.accepted and value.is_integer()):
                self._add(path, value, _mismatch(value, shape.types, shape.enum), owner)
        elif kind is str:
            if shape.enum and value not in shape.enum:
                self._add(path, value, _mismatch(value, shape.types, shape.enum), owner)
        elif kind is list and shape.items:
            for index, item in enumerate(value):
                self.check(item, shape.items, (*path, index), owner)
        elif kind is dict and shape.values:
            self._check_values(value, shape.values, path, owner)
        elif kind is dict and shape.objects:
            self._check_choice(value, shape, path, owner)

    def _check_values(self, value: Json, shape: Shape, path: Location, owner: str) -> None:
        """The keys are the user's own, so `*` stands for them."""
        for inner in value.values():
            self.check(inner, shape, (*path, "*"), owner)

    def _check_choice(self, value: Json, shape: Shape, path: Location, owner: str) -> None:
        candidates = shape.candidates(value)
        if len(candidates) == 1:
            self._check_object(value, candidates[0], path)
        elif candidates:
            tries = [_Walk(self._reported) for _ in candidates]
            for walk, each in zip(tries, candidates, strict=True):
                walk._check_object(value, each, path)
            self.faults += min(tries, key=lambda walk: len(walk.faults)).faults
        elif (at := (*path, "type")) in self._reported:
            return
        elif "type" not in value:
            self._add(path, value, "lacks type", owner, ("type",))
        elif not (shape.is_open and isinstance(value["type"], str)):
            known = [] if shape.is_open else list(shape.by_type)
            self._add(at, value["type"], _mismatch(value["type"], ["string"], known), owner)

    def _check_object(self, value: Json, shape: ObjectShape, path: Location) -> None:
        missing = [
            name for name in shape.required if name not in value and (*path, name) not in self._reported
        ]
        if missing:
            self._add(path, value, f"lacks {', '.join(missing)}", shape.name, tuple(missing))
        for name, inner in value.items():
            if (wanted := shape.fields.get(name)) and type(inner) not in wanted.settled:
                self.check(inner, wanted, (*path, name), shape.name)

    def _add(
        self, path: Location, value: Any, complaint: str, owner: str, missing: tuple[str, ...] = ()
    ) -> None:
        self.faults.append(ShapeFault(path, value, missing, complaint, owner))


def _mismatch(value: Any, types: list[str], enum: list[str]) -> str:
    given = _TYPE_NAMES.get(type(value), "a number")
    if not enum or not (isinstance(value, str) or set(types) <= {"string", "null"}):
        return f"is {given}, not {' or '.join(types)}"
    given = show(value, 40) if isinstance(value, str) else given
    if len(enum) > MAX_LISTED:
        return f"is {given}, not one of the values that the API defines"
    return f"is {given}, not one of {json.dumps([*enum, None] if 'null' in types else enum)}"
