"""Checks payloads against an API's shapes.

Shapes are a small part of JSON Schema: `type`, `enum`, `required`, `properties`, `items`, `$ref`, and `if`/`then`
on an object's `type`. They are walked here, because a fault has to name the rule that owns its field, and
because a general validator takes longer than the server does to send the event.
"""

import functools
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from conformance.core.jsonvalues import Json, show
from conformance.core.yamlfile import load_yaml

MAX_FAULTS_PER_PAYLOAD = 50
_JSON_TYPES = {
    dict: "object", list: "array", str: "string", bool: "boolean", int: "integer", float: "number", type(None): "null"
}  # fmt: skip


@dataclass(frozen=True)
class ShapeFault:
    path: tuple[str | int, ...]
    """To the wrong value, or to the object that lacks fields."""
    value: Any
    missing: tuple[str, ...]
    complaint: str
    """Such as `lacks id` or `is null, not string`."""
    owner: str | None
    """The `must` rule that owns the field; None for the API's `should` rule."""

    def is_about(self, name: str) -> bool:
        return name in (self.missing or self.path[-1:])


@functools.cache
def load_shapes(path: Path) -> dict[str, Json]:
    """By name, with every `$ref` written out."""
    named: Json = load_yaml(path).data["$defs"]

    def inline(node: Any) -> Any:
        if not isinstance(node, dict):
            return [inline(each) for each in node] if isinstance(node, list) else node
        target = inline(named[node["$ref"].rpartition("/")[2]]) if "$ref" in node else {}
        return target | {key: inline(value) for key, value in node.items() if key != "$ref"}

    return {name: inline(shape) for name, shape in named.items()}


def words_in(node: Any) -> Iterator[str]:
    """Every key and text of some shapes."""
    if isinstance(node, str):
        yield node
    elif isinstance(node, dict | list):
        for inner in [*node, *node.values()] if isinstance(node, dict) else node:
            yield from words_in(inner)


def shape_faults(value: Any, shape: Json, streamed: bool) -> list[ShapeFault]:
    checker = _Checker(streamed)
    checker.check(value, shape, ())
    return checker.faults


class _Checker:
    def __init__(self, streamed: bool) -> None:
        self._streamed = streamed
        self.faults: list[ShapeFault] = []

    def check(self, value: Any, shape: Json, path: tuple[str | int, ...]) -> None:
        if len(self.faults) >= MAX_FAULTS_PER_PAYLOAD:
            return
        if "type" in shape and not _has_type(value, shape["type"]):
            wanted = shape["type"] if isinstance(shape["type"], str) else " or ".join(shape["type"])
            complaint = f"is {describe_type(value)}, not {wanted}"
            self.faults.append(ShapeFault(path, value, (), complaint, self._owner(shape)))
        if "enum" in shape and value not in shape["enum"]:
            given = show(value, 40) if isinstance(value, str) else describe_type(value)
            complaint = f"is {given}, not one of {json.dumps(shape['enum'])}"
            self.faults.append(ShapeFault(path, value, (), complaint, None))
        if isinstance(value, dict):
            self._check_object(value, shape, path)
        elif isinstance(value, list) and "items" in shape:
            for index, item in enumerate(value):
                self.check(item, shape["items"], (*path, index))

    def _check_object(self, value: Json, shape: Json, path: tuple[str | int, ...]) -> None:
        properties = shape.get("properties", {})
        missing: dict[str | None, list[str]] = {}
        for name in shape.get("required", ()):
            if name not in value:
                missing.setdefault(self._owner(properties.get(name, {})), []).append(name)
        for owner, names in missing.items():
            self.faults.append(ShapeFault(path, value, tuple(names), f"lacks {', '.join(names)}", owner))
        for name, inner in properties.items():
            if name in value:
                self.check(value[name], inner, (*path, name))
        for branch in [shape] if "if" in shape else shape.get("allOf", ()):
            if value.get("type") == branch["if"]["properties"]["type"]["const"]:
                self.check(value, branch["then"], path)

    def _owner(self, shape: Json) -> str | None:
        owner: str | None = shape.get("x-always") or (shape.get("x-stream") if self._streamed else None)
        return owner


def _has_type(value: Any, allowed: str | list[str]) -> bool:
    kind, kinds = _JSON_TYPES[type(value)], [allowed] if isinstance(allowed, str) else allowed
    if kind in kinds:
        return True
    return (kind == "integer" and "number" in kinds) or (
        kind == "number" and "integer" in kinds and value.is_integer()
    )


def describe_type(value: Any) -> str:
    names = {dict: "an object", list: "an array", str: "a string", bool: "a boolean", type(None): "null"}
    return names.get(type(value), "a number")
