"""Other ways to write a JSON Schema. Each function rewrites one schema, and not those inside it."""

import re
from collections.abc import Callable
from typing import Any

from conformance.apis.common.features import MAPS_OF_SCHEMAS
from conformance.core.jsonvalues import Json, as_dict, as_list, as_text, compact

_INNER = ("items", "prefixItems", "anyOf", "oneOf", "allOf", "additionalProperties", "propertyNames", "not")
_DEFINITIONS = ("$defs", "definitions")
_CLASSES = {"d": "0-9", "w": "A-Za-z0-9_"}
# Definitions that each use the next one twice would grow without bound.
_MAX_INLINED = 1000


def everywhere(schema: Any, change: Callable[[Any], Any]) -> Any:
    def inside(keyword: str, value: Any) -> Any:
        if keyword in MAPS_OF_SCHEMAS and isinstance(value, dict):
            return {name: everywhere(each, change) for name, each in value.items()}
        if keyword not in _INNER or (keyword == "additionalProperties" and isinstance(value, bool)):
            return value
        if isinstance(value, list):
            return [everywhere(each, change) for each in value]
        return everywhere(value, change)

    if isinstance(schema, dict):
        schema = {keyword: inside(keyword, value) for keyword, value in schema.items()}
    return change(schema)


def inlined(root: Any) -> Any:
    """A schema that refers to itself stays as it is."""
    known = {
        f"#/{place}/{name}": each
        for place in _DEFINITIONS
        for name, each in as_dict(as_dict(root).get(place)).items()
    }
    room = _MAX_INLINED

    def inline(schema: Any, within: tuple[str, ...] = ()) -> Any:
        nonlocal room
        reference = as_text(as_dict(schema).get("$ref"))
        if reference not in known or reference in within or (room := room - 1) < 0:
            return schema
        target = everywhere(known[reference], lambda each: inline(each, (*within, reference)))
        return as_dict(target) | _without(schema, "$ref")

    whole = everywhere(_without(root, *_DEFINITIONS), inline) if known else root
    return root if '"$ref":' in compact(whole) else whole


def types_as_any_of(schema: Any) -> Any:
    if not (types := as_list(as_dict(schema).get("type"))) or "anyOf" in schema:
        return schema
    return _without(schema, "type") | {"anyOf": [{"type": each} for each in types]}


def true_as_object(schema: Any) -> Any:
    return {} if schema is True else schema


def const_as_enum(schema: Any) -> Any:
    return _without(schema, "const") | {"enum": [schema["const"]]} if "const" in as_dict(schema) else schema


def one_of_as_any_of(schema: Any) -> Any:
    is_free = "oneOf" in as_dict(schema) and "anyOf" not in schema
    return _without(schema, "oneOf") | {"anyOf": schema["oneOf"]} if is_free else schema


def with_properties(schema: Any) -> Any:
    return schema | {"properties": {}} if _lacks(schema, "object", "properties") else schema


def with_items(schema: Any) -> Any:
    return schema | {"items": {}} if _lacks(schema, "array", "items") else schema


def anchored(schema: Any) -> Any:
    pattern = as_text(as_dict(schema).get("pattern"))
    if not pattern or (pattern.startswith("^") and pattern.endswith("$")):
        return schema
    if "|" in pattern:
        return schema | {"pattern": f"^.*({pattern}).*$"}
    start, end = "" if pattern.startswith("^") else "^.*", "" if pattern.endswith("$") else ".*$"
    return schema | {"pattern": start + pattern + end}


def classes_as_ranges(schema: Any) -> Any:
    def written(found: re.Match[str]) -> str:
        if found[0].startswith("["):
            return re.sub(r"\\(.)", lambda each: _CLASSES.get(each[1], each[0]), found[0])
        return f"[{_CLASSES[found[1]]}]" if found[1] in _CLASSES else found[0]

    if not (pattern := as_text(as_dict(schema).get("pattern"))):
        return schema
    return schema | {"pattern": re.sub(r"\\(.)|\[(?:\\.|[^\]\\]){0,200}\]", written, pattern)}


def _lacks(schema: Any, kind: str, keyword: str) -> bool:
    return as_dict(schema).get("type") == kind and keyword not in schema


def _without(schema: Json, *keywords: str) -> Json:
    return {keyword: value for keyword, value in schema.items() if keyword not in keywords}
