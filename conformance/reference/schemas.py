"""The little that parsers and grammars need to know of a JSON Schema. Any JSON may be passed as one."""

from typing import Any
from urllib.parse import unquote

from .conversation import Json

_MAX_STEPS = 1000  # References can form cycles.
TYPE_NAMES = {
    str: "string",
    bool: "boolean",
    int: "integer",
    float: "number",
    list: "array",
    dict: "object",
    type(None): "null",
}


def branches(schema: Any, root: Json) -> list[Json]:
    """The alternatives that a schema allows, with references followed and at most one `type` each."""
    found, pending = [], [schema if isinstance(schema, dict) else {}]
    for _ in range(_MAX_STEPS):
        if not pending:
            break
        if (simpler := _simplified(node := pending.pop(), root)) is None:
            found.append(node)
        pending += reversed(simpler or [])
    return found


def properties(root: Json) -> Json:
    """Every parameter that a tool declares."""
    found: Json = {}
    for branch in branches(root, root):
        found |= _keyword(branch, "properties", dict)
    return found


def parameter_branches(root: Json, key: str) -> list[Json]:
    found = []
    for branch in branches(root, root):
        declared = _keyword(branch, "properties", dict).get(key, branch.get("additionalProperties"))
        if isinstance(declared, dict):
            found += branches(declared, root)
    return found


def _simplified(node: Json, root: Json) -> list[Json] | None:
    """Resolve one keyword, or return None if there is none left."""

    def without(keyword: str) -> Json:
        return {key: value for key, value in node.items() if key != keyword}

    if reference := _keyword(node, "$ref", str):
        return [_both(_target(reference, root), without("$ref"))]
    if parts := _keyword(node, "allOf", list):
        return [_both(parts[0], without("allOf") | {"allOf": parts[1:]})]
    for keyword in ("anyOf", "oneOf"):
        if options := _keyword(node, keyword, list):
            return [_both(option, without(keyword)) for option in options]
    if "const" in node:
        return [without("const") | {"enum": [node["const"]]}]
    if names := _keyword(node, "type", list):
        return [node | {"type": str(name)} for name in names]
    if "type" not in node and (values := _keyword(node, "enum", list)):
        return [node | {"type": name} for name in dict.fromkeys(TYPE_NAMES[type(each)] for each in values)]
    if "type" not in node and ("properties" in node or "items" in node):
        return [node | {"type": "object" if "properties" in node else "array"}]
    return None


def _both(first: Any, second: Json) -> Json:
    if not isinstance(first, dict):
        return second
    merged = first | second
    for keyword in ("required", "allOf"):
        if keyword in merged:
            merged[keyword] = _keyword(first, keyword, list) + _keyword(second, keyword, list)
    if "properties" in merged:
        merged["properties"] = _keyword(first, "properties", dict) | _keyword(second, "properties", dict)
    return merged


def _target(reference: str, root: Json) -> Any:
    node: Any = root
    for step in unquote(reference).split("/")[1:]:
        if isinstance(node, list):
            node = {str(index): item for index, item in enumerate(node)}
        node = node.get(step.replace("~1", "/").replace("~0", "~")) if isinstance(node, dict) else None
    return node


def _keyword(node: Json, name: str, kind: type) -> Any:
    value = node.get(name)
    return value if isinstance(value, kind) else kind()
