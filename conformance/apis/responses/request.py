"""Writes /responses requests the way Codex does, and reads back what one requires."""

import itertools
import uuid
from collections.abc import Iterator, Sequence
from typing import Any

from conformance.apis.common.constraints import OfferedTool, RequestConstraints
from conformance.apis.common.content import (
    Entry,
    RequestContent,
    call_entry,
    read_settings,
    result_entry,
    text_entries,
    tool_definition,
)
from conformance.apis.common.openai import (
    SHARED_SETTINGS,
    common_fields,
    function_fields,
    offered_tool,
    required_schema,
)
from conformance.apis.common.prompt import HistoryEntry, Prompt, RawMessage, TextMessage, ToolResult
from conformance.apis.common.turn import ToolCall, Turn
from conformance.core.jsonvalues import Json, arguments_text, as_dict, as_dicts, as_int, as_text
from conformance.core.records.case import NamedChoice
from conformance.core.records.tools import ClientShape, Tool

# What Codex keeps of an output item when it sends it back.
_REPLAYED = {
    "message": ("type", "role", "content"),
    "reasoning": ("type", "summary", "content", "encrypted_content"),
    "function_call": ("type", "name", "namespace", "arguments", "call_id"),
    "custom_tool_call": ("type", "name", "namespace", "input", "call_id"),
}


def write_request(prompt: Prompt) -> Json:
    settings, writer = prompt.settings, _InputWriter(prompt.shape)
    body: Json = {"model": prompt.model}
    if prompt.shape and prompt.shape.instructions:
        body["instructions"] = prompt.shape.instructions.text
    body["input"] = [item for entry in prompt.history for item in writer.items(entry)]
    if prompt.tools:
        body["tools"] = [_tool(tool) for tool in prompt.tools]
    body |= common_fields(prompt) | {"store": False}
    if isinstance(settings.tool_choice, NamedChoice):
        body["tool_choice"] = {"type": "function", "name": settings.tool_choice.name}
    if settings.json_output == "object":
        body["text"] = {"format": {"type": "json_object"}}
    elif settings.json_output is not None:
        schema = {"type": "json_schema", "name": "answer", "strict": True, "schema": settings.json_output}
        body["text"] = {"format": schema}
    return body


def read_constraints(body: Json) -> RequestConstraints:
    choice, output_format = body.get("tool_choice"), as_dict(as_dict(body.get("text")).get("format"))
    return RequestConstraints(
        stream=body.get("stream") is True,
        tools=tuple(_offered(body.get("tools"), None)),
        tool_choice=as_text(choice) or "auto",
        named_tool=as_text(as_dict(choice).get("name")) or None,
        one_call=body.get("parallel_tool_calls") is False,
        max_tokens=as_int(body.get("max_output_tokens")) or None,
        json_schema=required_schema(output_format.get("type"), output_format),
        usage=True,
        body=body,
    )


def _offered(tools: Any, namespace: str | None) -> Iterator[OfferedTool]:
    for tool in as_dicts(tools):
        if tool.get("type") == "namespace":
            yield from _offered(tool.get("tools"), as_text(tool.get("name")))
        elif as_text(tool.get("name")):
            yield offered_tool(tool, namespace, custom=tool.get("type") == "custom")


def _tool(tool: Tool) -> Json:
    if tool.type == "hosted":
        return {"type": tool.name} | {
            key: value for key, value in function_fields(tool).items() if key != "name"
        }
    written = {"type": tool.type} | function_fields(tool)
    if tool.type == "function":
        written.setdefault("strict", False)  # Unlike chat, this API takes a tool as strict by default.
    return written | ({"tools": [*map(_tool, tool.tools)]} if tool.type == "namespace" else {})


class _InputWriter:
    def __init__(self, shape: ClientShape | None) -> None:
        self._item_ids = bool(shape and shape.item_ids)
        self._result_parts = bool(shape and shape.mcp_result_parts)
        self._numbers = itertools.count(1)

    def items(self, entry: HistoryEntry) -> list[Any]:
        match entry:
            case TextMessage(role, parts):
                return [self._message(role, parts)]
            case ToolResult(call, output):
                return [self._result(call, output)]
            case RawMessage(value):
                return [value]
            case Turn():
                return self._assistant(entry)

    def _message(self, role: str, parts: Sequence[str]) -> Json:
        content = [{"type": "input_text", "text": part} for part in parts]
        return {"type": "message", **self._id("msg"), "role": role, "content": content}

    def _assistant(self, turn: Turn) -> list[Json]:
        items = turn.items or self._synthetic_items(turn)
        return [self._replay(item) for item in items if as_text(item.get("type")) in _REPLAYED]

    def _result(self, call: ToolCall, output: str) -> Json:
        as_parts = self._result_parts and (call.namespace or "").startswith("mcp__")
        return {
            "type": "custom_tool_call_output" if call.custom else "function_call_output",
            **self._id("ctco" if call.custom else "fco"),
            "call_id": call.id,
            "output": [{"type": "input_text", "text": output}] if as_parts else output,
        }

    def _id(self, prefix: str) -> Json:
        return {"id": f"{prefix}_{uuid.UUID(int=next(self._numbers))}"} if self._item_ids else {}

    def _replay(self, item: Json) -> Json:
        kept = (*_REPLAYED[item["type"]], *(("id", "status") if self._item_ids else ()))
        replayed = {key: item[key] for key in kept if item.get(key) is not None}
        if item["type"] == "reasoning":
            replayed.pop("status", None)
            return {"summary": [], "encrypted_content": None} | replayed
        if item["type"] == "message":
            extra: Json = {"annotations": []} if self._item_ids else {}
            parts = as_dicts(item.get("content"))
            replayed["content"] = [
                {"type": "output_text", "text": as_text(p.get("text")), **extra} for p in parts
            ]
        if item["type"] == "function_call":
            replayed["arguments"] = arguments_text(item.get("arguments"))
        return replayed

    def _synthetic_items(self, turn: Turn) -> list[Json]:
        items: list[Json] = []
        if turn.reasoning:
            content = [{"type": "reasoning_text", "text": turn.reasoning}]
            items.append({"type": "reasoning", **self._id("rs"), "content": content})
        if turn.text:
            items.append(
                {"type": "message", **self._id("msg"), "role": "assistant", "content": [{"text": turn.text}]}
            )
        for call in turn.calls:
            kind, key = ("custom_tool_call", "input") if call.custom else ("function_call", "arguments")
            named = {"name": call.name, "namespace": call.namespace, "call_id": call.id}
            items.append({"type": kind, **self._id("fc"), **named, key: call.arguments})
        return items


SETTINGS = SHARED_SETTINGS | {"reasoning_effort": ("reasoning", "effort")}
_CONSTRAINTS = {"max_output_tokens", "parallel_tool_calls", "text"}


def read_request(body: Json) -> RequestContent:
    given = body.get("input")
    items = [{"role": "user", "content": given}] if isinstance(given, str) else as_dicts(given)
    tools = [inner for tool in as_dicts(body.get("tools")) for inner in as_dicts(tool.get("tools")) or [tool]]
    return RequestContent(
        history=[
            *text_entries("system", body.get("instructions")),
            *(entry for item in items for entry in _entries(item)),
        ],
        tools=[tool_definition(tool, "parameters") for tool in tools if "name" in tool],
        settings=read_settings(body, SETTINGS, {"input", "instructions", *_CONSTRAINTS}),
    )


def _entries(item: Json) -> list[Entry]:
    kind = as_text(item.get("type"))
    if kind.endswith("_call_output"):
        return [result_entry(item.get("call_id"), item.get("output"))]
    if kind in ("function_call", "custom_tool_call"):
        return [call_entry(item.get("call_id"), item.get("name"), item.get("arguments"))]
    if kind == "reasoning":
        return text_entries("reasoning", item.get("content") or item.get("summary")) or [
            Entry("reasoning", "")
        ]
    return text_entries(as_text(item.get("role")), item.get("content"))
