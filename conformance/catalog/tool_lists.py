"""Tools as other programs list them: an MCP server's answer to tools/list, or the `tools` of a request."""

from typing import Any

from conformance.core.jsonvalues import Json, as_dict, as_dicts, as_text, parse_object
from conformance.core.records.tools import Tool

_SCHEMA_KEYS = (
    "parameters",
    "inputSchema",
    "input_schema",
    "parametersJsonSchema",
    "parameters_json_schema",
    "schema",
)
# Docker's MCP registry, among others, lists a tool's parameters one by one.
_LIST_KEYS = ("arguments", "parameters", "args", "params")
_JSON_TYPES = ("string", "number", "integer", "boolean", "array", "object", "null")


def read_tool_list(data: Any) -> list[Tool] | None:
    """None if `data` is no such list. An entry without a name is a hosted tool."""
    if isinstance(data, dict):
        data = as_dict(data.get("result", data)).get("tools")
    if not isinstance(data, list) or not all(isinstance(entry, dict) for entry in data):
        return None
    # Gemini groups its functions.
    groups = (
        as_dicts(each.get("functionDeclarations") or each.get("function_declarations")) or [each]
        for each in data
    )
    tools = [read_tool(entry) for group in groups for entry in group]
    return tools if all(tool.name for tool in tools) else None


def read_tool(entry: Json) -> Tool:
    inner = as_dict(entry.get("function") or entry.get("toolSpec")) or entry
    kind, name = as_text(entry.get("type")), as_text(inner.get("name"))
    description = as_text(inner.get("description")) or None
    if not name and kind != "function":
        return Tool(type="hosted", name=kind)
    if kind == "namespace":
        return Tool(
            type="namespace",
            name=name,
            description=description,
            tools=[*map(read_tool, as_dicts(entry.get("tools")))],
        )
    schema = _schema(inner)
    if kind == "custom" and schema is None:
        extra = {key: entry[key] for key in entry.keys() & {"format"}}
        return Tool(type="custom", name=name, description=description, extra=extra)
    strict = inner.get("strict")
    return Tool(
        name=name,
        description=description,
        parameters=schema,
        strict=strict if isinstance(strict, bool) else None,
    )


def _schema(tool: Json) -> Json | None:
    for given in map(tool.get, _SCHEMA_KEYS):
        schema = parse_object(given) if isinstance(given, str) else given
        if isinstance(schema, dict):
            # Bedrock wraps it once more.
            return as_dict(schema["json"]) if schema.keys() == {"json"} else schema
    listed = next(filter(None, (as_dicts(tool.get(key)) for key in _LIST_KEYS)), [])
    if not (named := {name: each for each in listed if (name := as_text(each.get("name")))}):
        return None
    return {
        "type": "object",
        "properties": {name: _property(each) for name, each in named.items()},
        "required": [
            name for name, each in named.items() if each.get("required", not each.get("optional")) is True
        ],
    }


def _property(argument: Json) -> Json:
    schema: Json = {key: argument[key] for key in ("items", "enum", "default") if key in argument}
    if description := as_text(argument.get("description") or argument.get("desc")):
        schema["description"] = description
    return {"type": argument["type"], **schema} if argument.get("type") in _JSON_TYPES else schema
