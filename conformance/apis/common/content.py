"""What a request gives the model, in no API's form, so that requests of different APIs can be compared."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from conformance.core.jsonvalues import Json, as_dict, as_dicts, as_text, parse_object

Path = tuple[str, ...]


@dataclass(frozen=True)
class Entry:
    role: str
    """`system`, `user`, `assistant`, `reasoning`, `call` or `result`."""
    text: str
    """For a call, its name."""
    call_id: str = ""
    arguments: Json | None = None


@dataclass(frozen=True)
class ToolDefinition:
    name: str
    description: str
    schema: Json
    strict: bool


@dataclass(frozen=True)
class RequestContent:
    history: list[Entry] = field(default_factory=list)
    tools: list[ToolDefinition] = field(default_factory=list)
    settings: Json = field(default_factory=dict)
    """Each top-level field that is not null, under its neutral name where `Api.settings` gives it one."""


def text_entries(role: str, content: Any) -> list[Entry]:
    """From a string, or from the parts that have `text`."""
    texts = (
        [content] if isinstance(content, str) else [as_text(part.get("text")) for part in as_dicts(content)]
    )
    return [Entry("system" if role == "developer" else role, text) for text in texts if text]


def result_entry(call_id: Any, content: Any) -> Entry:
    return Entry("result", "\n".join(each.text for each in text_entries("result", content)), as_text(call_id))


def call_entry(call_id: Any, name: Any, arguments: Any) -> Entry:
    values = arguments if isinstance(arguments, dict) else parse_object(as_text(arguments))
    return Entry("call", as_text(name), as_text(call_id), values)


def tool_definition(tool: Json, schema_field: str) -> ToolDefinition:
    return ToolDefinition(
        as_text(tool.get("name")),
        as_text(tool.get("description")),
        as_dict(tool.get(schema_field)),
        tool.get("strict") is True,
    )


def read_settings(body: Json, paths: Mapping[str, Path], read_elsewhere: set[str]) -> Json:
    """`paths` gives, by neutral name, where the API keeps a setting."""
    known = (
        read_elsewhere | {path[0] for path in paths.values()} | {"model", "stream", "tools", "tool_choice"}
    )
    settings = {name: value for name, value in body.items() if name not in known}
    for name, path in paths.items():
        value: Any = body
        for step in path:
            value = as_dict(value).get(step)
        settings[name] = value
    return {name: value for name, value in settings.items() if value is not None}
