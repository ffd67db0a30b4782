"""Checks payloads against an API's shapes.

Shapes are a small part of JSON Schema: `type`, `enum`, `required`, `properties`, `items`, `$ref`, and `if`/`then`
on an object's `type`. They are walked here, because a general validator takes longer than the server does to send
the event.
"""

import functools
import json
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from conformance.core.jsonvalues import Json, Location, show
from conformance.core.yamlfile import load_yaml

MAX_FAULTS_PER_PAYLOAD = 50
_JSON_TYPES = {
    dict: "object", list: "array", str: "string", bool: "boolean", int: "integer", float: "number", type(None): "null"
}  # fmt: skip


@dataclass(frozen=True)
class ShapeFault:
    path: Location
    """The path to the wrong value, or to the object that lacks fields."""
    value: Any
    missing: tuple[str, ...]
    complaint: str
    """The words for what is wrong, such as `lacks id` or `is null, not string`."""


@functools.cache
def load_shapes(path: Path) -> dict[str, Json]:
    """Returns the shapes by name, with every `$ref` written out."""
    named: Json = load_yaml(path).data["$defs"]

    def inline(node: Any) -> Any:
        if not isinstance(node, dict):
            return [inline(each) for each in node] if isinstance(node, list) else node
        target = inline(named[node["$ref"].rpartition("/")[2]]) if "$ref" in node else {}
        return target | {key: inline(value) for key, value in node.items() if key != "$ref"}

    return {name: inline(shape) for name, shape in named.items()}


def shape_faults(payload: Json, shape: Json, reported: Collection[Location] = ()) -> list[ShapeFault]:
    """`reported` are the fields, present or not, that a graver rule speaks of."""
    faults: list[ShapeFault] = []

    def check(value: Any, shape: Json, path: Location) -> None:
        if len(faults) >= MAX_FAULTS_PER_PAYLOAD or path in reported:
            return
        if "type" in shape and not _has_type(value, shape["type"]):
            wanted = shape["type"] if isinstance(shape["type"], str) else " or ".join(shape["type"])
            faults.append(ShapeFault(path, value, (), f"is {_describe_type(value)}, not {wanted}"))
        if "enum" in shape and value not in shape["enum"]:
            given = show(value, 40) if isinstance(value, str) else _describe_type(value)
            faults.append(ShapeFault(path, value, (), f"is {given}, not one of {json.dumps(shape['enum'])}"))
        if isinstance(value, dict):
            check_object(value, shape, path)
        elif isinstance(value, list) and "items" in shape:
            for index, item in enumerate(value):
                check(item, shape["items"], (*path, index))

    def check_object(value: Json, shape: Json, path: Location) -> None:
        required = shape.get("required", ())
        if missing := [name for name in required if name not in value and (*path, name) not in reported]:
            faults.append(ShapeFault(path, value, tuple(missing), f"lacks {', '.join(missing)}"))
        for name, inner in shape.get("properties", {}).items():
            if name in value:
                check(value[name], inner, (*path, name))
        for branch in [shape] if "if" in shape else shape.get("allOf", ()):
            if value.get("type") == branch["if"]["properties"]["type"]["const"]:
                check(value, branch["then"], path)

    check(payload, shape, ())
    return faults


def _has_type(value: Any, allowed: str | list[str]) -> bool:
    kind, kinds = _JSON_TYPES[type(value)], [allowed] if isinstance(allowed, str) else allowed
    if kind in kinds:
        return True
    return (kind == "integer" and "number" in kinds) or (
        kind == "number" and "integer" in kinds and value.is_integer()
    )


def _describe_type(value: Any) -> str:
    names = {dict: "an object", list: "an array", str: "a string", bool: "a boolean", type(None): "null"}
    return names.get(type(value), "a number")
