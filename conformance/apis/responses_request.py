"""Writes /responses requests, the way Codex does."""

import itertools
import uuid
from collections.abc import Sequence

from conformance.apis.chat_request import Json, function_fields
from conformance.apis.turn import ToolCall, Turn
from conformance.apis.values import arguments_text, as_dicts, as_text
from conformance.catalog.spec import NamedChoice, Settings
from conformance.catalog.tools import ClientShape, Tool

# What Codex keeps of an output item when it sends it back.
_REPLAYED = {
    "message": ("type", "role", "content"),
    "reasoning": ("type", "summary", "content", "encrypted_content"),
    "function_call": ("type", "name", "namespace", "arguments", "call_id"),
    "custom_tool_call": ("type", "name", "namespace", "input", "call_id"),
}


class ResponsesWriter:
    history_field = "input"
    cap_fields = ("max_output_tokens",)

    def __init__(self, shape: ClientShape | None) -> None:
        self._item_ids = bool(shape and shape.item_ids)
        self._result_parts = bool(shape and shape.mcp_result_parts)
        self._numbers = itertools.count(1)

    def message(self, role: str, parts: Sequence[str]) -> Json:
        content = [{"type": "input_text", "text": part} for part in parts]
        return {"type": "message", **self._id("msg"), "role": role, "content": content}

    def assistant(self, turn: Turn) -> list[Json]:
        items = turn.items or self._made_up_items(turn)
        return [self._replay(item) for item in items if as_text(item.get("type")) in _REPLAYED]

    def result(self, call: ToolCall, output: str) -> Json:
        as_parts = self._result_parts and (call.namespace or "").startswith("mcp__")
        return {
            "type": "custom_tool_call_output" if call.custom else "function_call_output",
            **self._id("ctco" if call.custom else "fco"),
            "call_id": call.id,
            "output": [{"type": "input_text", "text": output}] if as_parts else output,
        }

    def tool(self, tool: Tool) -> Json:
        if tool.type == "hosted":
            return {"type": tool.name} | {
                key: value for key, value in function_fields(tool).items() if key != "name"
            }
        written = {"type": tool.type} | function_fields(tool)
        if tool.type == "function":
            written.setdefault("strict", False)  # Unlike chat, this API takes a tool as strict by default.
        return written | ({"tools": [*map(self.tool, tool.tools)]} if tool.type == "namespace" else {})

    def parameters(self, settings: Settings, stream: bool) -> Json:
        body: Json = {"store": False}
        if isinstance(settings.tool_choice, NamedChoice):
            body["tool_choice"] = {"type": "function", "name": settings.tool_choice.name}
        if settings.json_output == "object":
            body["text"] = {"format": {"type": "json_object"}}
        elif settings.json_output is not None:
            schema = {"type": "json_schema", "name": "answer", "strict": True, "schema": settings.json_output}
            body["text"] = {"format": schema}
        return body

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

    def _made_up_items(self, turn: Turn) -> list[Json]:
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
