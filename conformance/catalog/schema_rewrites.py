"""What clients do to a tool's schema. A client's file names the steps that it takes."""

from collections.abc import Callable, Iterator
from typing import Any

from conformance.core.jsonvalues import Json, as_dict, as_list, as_text, compact
from conformance.core.records.tools import Rewrite, ToolHandling

_DEFINITIONS = ("$defs", "definitions")
_UNIONS = ("anyOf", "oneOf", "allOf")
_SCHEMAS_BY_NAME = ("properties", "patternProperties", "dependentSchemas", *_DEFINITIONS)
_SCHEMAS = (
    *("items", "prefixItems", "additionalItems", "unevaluatedItems", "contains", *_UNIONS),
    *("additionalProperties", "unevaluatedProperties", "propertyNames", "not", "if", "then", "else"),
)
_TYPES = ("string", "number", "integer", "boolean", "object", "array", "null")
_TYPE_HINTS = {
    "object": ("properties", "required", "additionalProperties"),
    "array": ("items", "prefixItems"),
    "string": ("enum", "format"),
    "number": ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
}
_KEPT_DEPTH = 3
# A few definitions that refer to each other can expand without bound.
_MAX_INLINED = 10_000


def as_sent(schema: Json, handling: ToolHandling) -> Json:
    """A schema that is nested too deeply to walk is left as it is."""
    try:
        return _rewritten(schema, handling)
    except RecursionError:
        return schema


def _rewritten(schema: Json, handling: ToolHandling) -> Json:
    for name in handling.rewrites:
        schema = _REWRITES[name](schema)

    def is_sent(keyword: str) -> bool:
        return keyword not in handling.drops and (handling.keeps is None or keyword in handling.keeps)

    schema = _everywhere(lambda each: {key: value for key, value in each.items() if is_sent(key)})(schema)
    for shrink in (_without_descriptions, _without_definitions, _shallow, _without_unions):
        if handling.shrinks_past and len(compact(schema).encode()) > handling.shrinks_past:
            schema = shrink(schema)
    return schema


def keywords_in(schema: Json) -> set[str]:
    return {keyword for each in _all_in(schema) for keyword in each}


def _with_children(schema: Json, change: Callable[[Any], Any]) -> Json:
    """Only subschemas are changed. A property may be named like a keyword, and a `default` may look like a schema."""

    def changed(keyword: str, value: Any) -> Any:
        if keyword in _SCHEMAS_BY_NAME and isinstance(value, dict):
            return {name: change(inner) for name, inner in value.items()}
        if keyword in _SCHEMAS:
            return [*map(change, value)] if isinstance(value, list) else change(value)
        return value

    return {keyword: changed(keyword, value) for keyword, value in schema.items()}


def _all_in(schema: Any) -> Iterator[Json]:
    pending = [schema]
    while pending:
        if isinstance(each := pending.pop(), dict):
            yield each
            _with_children(each, pending.append)


def _everywhere(change: Callable[[Json], Json]) -> Callable[[Json], Json]:
    def walk(schema: Any) -> Any:
        return change(_with_children(schema, walk)) if isinstance(schema, dict) else schema

    return walk


def _without(schema: Json, *keywords: str) -> Json:
    return {key: value for key, value in schema.items() if key not in keywords}


def _types_of(schema: Json) -> list[str]:
    return [each for each in as_list(schema.get("type")) or [schema.get("type")] if each in _TYPES]


def _definition_of(schema: Json) -> tuple[str, str] | None:
    root, table, name = [*as_text(schema.get("$ref")).split("/"), "", ""][:3]
    is_local = root == "#" and table in _DEFINITIONS
    return (table, name.replace("~1", "/").replace("~0", "~")) if is_local else None


def _booleans_to_strings(schema: Json) -> Json:
    inner = _with_children(schema, lambda each: {"type": "string"} if isinstance(each, bool) else each)
    return inner | {key: schema[key] for key in ("additionalProperties",) if key in schema}


def _const_to_enum(schema: Json) -> Json:
    return _without(schema, "const") | {"enum": [schema["const"]]} if "const" in schema else schema


def _infer_type(schema: Json) -> Json:
    """A schema that hints at no type is emptied."""
    types = _types_of(schema)
    if not types and not schema.keys().isdisjoint(("$ref", *_UNIONS)):
        return schema
    types = types or [kind for kind, hints in _TYPE_HINTS.items() if not schema.keys().isdisjoint(hints)][:1]
    return schema | {"type": types if len(types) > 1 else types[0]} if types else {}


def _adding(kind: str, keyword: str, value: Any) -> Callable[[Json], Json]:
    return lambda schema: (
        schema | {keyword: schema.get(keyword, value)} if kind in _types_of(schema) else schema
    )


def _close(schema: Json) -> Json:
    return schema | {"additionalProperties": False} if "object" in _types_of(schema) else schema


def _open_if_bare(schema: Json) -> Json:
    return schema if "properties" in schema else _adding("object", "additionalProperties", True)(schema)


def _open_bare_arguments(root: Json) -> Json:
    given = as_dict(root.get("properties"))
    opened = {name: _open_if_bare(each) for name, each in given.items() if isinstance(each, dict)}
    return root | {"properties": given | opened} if given else root


def _require_all(schema: Json) -> Json:
    return schema | {"required": [*as_dict(schema["properties"])]} if "properties" in schema else schema


def _one_of_to_any_of(schema: Json) -> Json:
    if "oneOf" not in schema:
        return schema
    return _without(schema, "oneOf") | {"anyOf": [*as_list(schema.get("anyOf")), *as_list(schema["oneOf"])]}


def _sort_properties(schema: Json) -> Json:
    named = (key for key in _SCHEMAS_BY_NAME if isinstance(schema.get(key), dict))
    return schema | {key: {name: schema[key][name] for name in sorted(schema[key])} for key in named}


def _prune_definitions(root: Json) -> Json:
    used: set[tuple[str, str]] = set()
    pending = [_without(root, *_DEFINITIONS)]
    while pending:
        found = {target for each in _all_in(pending.pop()) if (target := _definition_of(each))} - used
        used |= found
        pending += (as_dict(as_dict(root.get(table)).get(name)) for table, name in found)
    tables = {
        table: {name: each for name, each in as_dict(root.get(table)).items() if (table, name) in used}
        for table in _DEFINITIONS
    }
    return _without(root, *_DEFINITIONS) | {table: kept for table, kept in tables.items() if kept}


def _inline_references(root: Json) -> Json:
    """A definition that refers to itself stays a reference."""
    budget = iter(range(_MAX_INLINED))

    def inline(schema: Any, inside: tuple[tuple[str, str], ...]) -> Any:
        if not isinstance(schema, dict):
            return schema
        target = _definition_of(schema)
        definition = target and as_dict(root.get(target[0])).get(target[1])
        if (
            target
            and isinstance(definition, dict)
            and target not in inside
            and next(budget, None) is not None
        ):
            return inline(definition | _without(schema, "$ref"), (*inside, target))
        return _with_children(schema, lambda each: inline(each, inside))

    tables = {table: root[table] for table in _DEFINITIONS if table in root}
    return _prune_definitions(inline(_without(root, *_DEFINITIONS), ()) | tables)


_without_descriptions = _everywhere(lambda schema: _without(schema, "description"))
_without_unions = _everywhere(lambda schema: schema if schema.keys().isdisjoint(_UNIONS) else {})


def _without_definitions(root: Json) -> Json:
    return _everywhere(lambda each: {} if _definition_of(each) else each)(_without(root, *_DEFINITIONS))


def _shallow(schema: Any, depth: int = 0) -> Any:
    if not isinstance(schema, dict):
        return schema
    if depth >= _KEPT_DEPTH and not schema.keys().isdisjoint(("$ref", *_SCHEMAS, *_SCHEMAS_BY_NAME)):
        return {}
    return _with_children(schema, lambda each: _shallow(each, depth + 1))


_REWRITES: dict[Rewrite, Callable[[Json], Json]] = {
    "booleans-to-strings": _everywhere(_booleans_to_strings),
    "const-to-enum": _everywhere(_const_to_enum),
    "infer-type": _everywhere(_infer_type),
    "add-items": _everywhere(_adding("array", "items", {"type": "string"})),
    "add-properties": _everywhere(_adding("object", "properties", {})),
    "add-root-properties": _adding("object", "properties", {}),
    "close-objects": _everywhere(_close),
    "close-root": _close,
    "close-unless-set": _everywhere(_adding("object", "additionalProperties", False)),
    "open-bare-objects": _everywhere(_open_if_bare),
    "open-bare-arguments": _open_bare_arguments,
    "drop-root-description": lambda root: _without(root, "description"),
    "drop-root-title": lambda root: _without(root, "title"),
    "add-root-required": _adding("object", "required", []),
    "require-all": _everywhere(_require_all),
    "one-of-to-any-of": _everywhere(_one_of_to_any_of),
    "sort-properties": _everywhere(_sort_properties),
    "inline-references": _inline_references,
    "prune-definitions": _prune_definitions,
    "empty-references": _without_definitions,
}
