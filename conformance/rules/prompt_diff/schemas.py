"""Finds the tools that a prompt shows as JSON, and tells a schema's keywords from its parameters' names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from conformance.core.jsonvalues import Json, Location, as_dict
from conformance.rules.prompt_diff.values import Spelt, values_at

NAMED_SCHEMAS = frozenset({"properties", "patternProperties", "dependentSchemas", "$defs", "definitions"})
VALUES = frozenset({"const", "default", "enum", "examples", "required", "dependentRequired"})
KEYWORDS = NAMED_SCHEMAS | VALUES | {
    *("type", "title", "description", "format", "pattern", "nullable", "deprecated", "readOnly", "writeOnly"),
    *("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength"),
    *("items", "prefixItems", "additionalItems", "minItems", "maxItems", "uniqueItems", "contains"),
    *("additionalProperties", "propertyNames", "minProperties", "maxProperties", "unevaluatedProperties"),
    *("allOf", "anyOf", "oneOf", "not", "if", "then", "else", "$ref", "$schema", "$id", "$comment"),
}  # fmt: skip
_TOOL_START = re.compile(r"""\{\s*["'](?:type|function|name|description|parameters|strict)["']\s*:""")
_SCHEMA_START = re.compile(r'\{\s*"(?:type|properties|required)"\s*:')


@dataclass(frozen=True)
class JsonTool:
    start: int
    end: int
    spelt: Spelt
    function: Json

    @property
    def text(self) -> str:
        return self.spelt.text

    @property
    def name(self) -> str:
        return str(self.function["name"])


def json_tools(text: str) -> Iterator[JsonTool]:
    """This also yields a call that has `name` and `parameters`, as Llama's have."""
    for spelt in values_at(_TOOL_START, text):
        function = as_dict(spelt.value.get("function", spelt.value))
        if isinstance(function.get("name"), str) and "arguments" not in function:
            yield JsonTool(spelt.end - len(spelt.text), spelt.end, spelt, function)


def json_schemas(text: str) -> Iterator[Json]:
    """Yields the outermost schemas of a text that shows the rest of each tool in another way."""
    return (spelt.value for spelt in values_at(_SCHEMA_START, text) if spelt.value.get("type") == "object")


def keyword_at(path: Location) -> tuple[str, bool]:
    """Returns the last keyword on a path into a schema, and whether the path ends at a name under it."""
    keyword, names_next, ends_at_a_name = "", False, False
    for step in path:
        if keyword in VALUES:
            break
        ends_at_a_name = names_next
        if names_next or isinstance(step, int):
            names_next = False
        else:
            keyword, names_next = step, step in NAMED_SCHEMAS
    return keyword, ends_at_a_name


def inlined(schema: Any) -> Any:
    """Replaces each local reference by what it refers to, up to a depth and a size that end any recursion."""
    definitions = {
        f"#/{key}/{name}": each
        for key in ("$defs", "definitions")
        for name, each in as_dict(as_dict(schema).get(key)).items()
    }
    budget = [1000]

    def expand(value: Any, through: tuple[str, ...]) -> Any:
        if isinstance(value, list):
            return [expand(each, through) for each in value]
        if not isinstance(value, dict):
            return value
        target = value.get("$ref")
        if (
            isinstance(target, str)
            and target in definitions
            and target not in through
            and len(through) < 8
            and budget[0]
        ):
            budget[0] -= 1
            rest = {key: each for key, each in value.items() if key != "$ref"}
            return expand(as_dict(definitions[target]) | rest, (*through, target))
        return {
            key: expand(each, through) for key, each in value.items() if key not in ("$defs", "definitions")
        }

    return expand(schema, ())
