"""Finds the tools in a rendering, and learns what each schema keyword adds to them."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from conformance.core.jsonvalues import Json, as_dict, as_list
from conformance.core.records.prompt import KeywordWords
from conformance.rules.prompt_diff.atoms import Lexer, terms
from conformance.rules.prompt_diff.schemas import KEYWORDS, NAMED_SCHEMAS, VALUES, json_tools
from conformance.scripted.expected_prompt.layout import differing

# It differs from any real tool at both of its ends, in whichever order a template writes the fields.
_OTHER = {"name": "Zq7xa", "description": "Zq7xb", "parameters": {"type": "object", "properties": {}}}

RenderTools = Callable[[Sequence[Json]], str]


def tool_names(tools: Sequence[Json]) -> list[str]:
    return [tool["function"]["name"] for tool in tools]


def tools_text(tools: Sequence[Json], render: RenderTools, lexer: Lexer) -> str:
    """Returns the stretch of the prompt that depends on the tools, which is empty if they are not shown."""
    text = render(tools)
    start, end = differing(text, render([{"type": "function", "function": _OTHER}]) or text, lexer)
    found = [each for each in json_tools(text) if each.start < end and start < each.end]
    if [each.name for each in found] == tool_names(tools):
        return text[found[0].start : found[-1].end]
    return text[start:end]


def descriptions(tools: Sequence[Json]) -> dict[str, str]:
    functions = [tool["function"] for tool in tools]
    schemas = [schema for function in functions for schema in _schemas(function.get("parameters"))]
    return {
        each["description"]: noun
        for noun, owners in (("parameter description", schemas), ("tool description", functions))
        for each in owners
        if isinstance(each.get("description"), str)
    }


def keyword_words(tools: Sequence[Json], render: RenderTools) -> dict[str, KeywordWords]:
    whole = terms(render(tools))
    used = {
        key for tool in tools for schema in _schemas(tool["function"].get("parameters")) for key in schema
    }
    found = {}
    for keyword in sorted(used & KEYWORDS - {"description"}):
        stripped = [
            tool | {"function": {key: _without(value, keyword) for key, value in tool["function"].items()}}
            for tool in tools
        ]
        if (text := render(stripped)) and (rest := terms(text)) != whole:
            found[keyword] = KeywordWords(lost=whole - rest, gained=rest - whole)
    return found


def _schemas(schema: Any) -> Iterator[Json]:
    for each in as_list(schema):
        yield from _schemas(each)
    if isinstance(schema, dict):
        yield schema
        for key, value in schema.items():
            if key not in VALUES:
                yield from _schemas(list(as_dict(value).values()) if key in NAMED_SCHEMAS else value)


def _without(schema: Any, keyword: str) -> Any:
    if isinstance(schema, list):
        return [_without(each, keyword) for each in schema]
    if not isinstance(schema, dict):
        return schema
    kept = {key: value for key, value in schema.items() if key != keyword}
    for key, value in kept.items():
        if key in NAMED_SCHEMAS:
            kept[key] = {name: _without(each, keyword) for name, each in as_dict(value).items()}
        elif key not in VALUES:
            kept[key] = _without(value, keyword)
    return kept
