"""Tools as other programs list them: an MCP server's answer to tools/list, or the `tools` of a request."""

from typing import Any

from conformance.core.jsonvalues import Json, as_dict, as_dicts, as_text
from conformance.core.records.tools import Tool

_SCHEMA_KEYS = ("parameters", "inputSchema", "input_schema")


def read_tool_list(data: Any) -> list[Tool] | None:
    """None if `data` is no such list. An entry without a name is a hosted tool."""
    if isinstance(data, dict):
        data = as_dict(data.get("result", data)).get("tools")
    if not isinstance(data, list) or not all(isinstance(entry, dict) for entry in data):
        return None
    tools = [read_tool(entry) for entry in data]
    return tools if all(tool.name for tool in tools) else None


def read_tool(entry: Json) -> Tool:
    inner = as_dict(entry.get("function")) or entry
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
    schemas = (inner.get(key) for key in _SCHEMA_KEYS)
    schema = next((each for each in schemas if isinstance(each, dict)), None)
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
