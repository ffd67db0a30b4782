"""Writes /responses requests the way Codex does, and reads any."""

import itertools
import uuid
from collections.abc import Sequence
from typing import Any

from conformance.apis.common import bodies, openai
from conformance.apis.common.request import (
    ImagePart,
    NeutralRequest,
    OfferedTool,
    RawPart,
    ReasoningPart,
    RequestMessage,
    RequestPart,
    ResultPart,
    TextPart,
    has_image,
    texts_in,
)
from conformance.apis.common.turn import ToolCall
from conformance.apis.responses.parser import CALL_TYPES, read_call
from conformance.core.jsonvalues import (
    Json,
    arguments_text,
    as_dict,
    as_dicts,
    as_int,
    as_list,
    as_text,
)
from conformance.core.records.tools import ClientShape

LIMIT_FIELD = "max_output_tokens"
SETTINGS = openai.SHARED_SETTINGS | {"reasoning_effort": ("reasoning", "effort")}
_OWN_FIELDS = {"input", "instructions", LIMIT_FIELD, "parallel_tool_calls", "text"}
# Codex keeps these fields of an output item when it sends it back.
_REPLAYED = {
    "message": ("type", "role", "content"),
    "reasoning": ("type", "summary", "content", "encrypted_content"),
    "function_call": ("type", "name", "namespace", "arguments", "call_id"),
    "custom_tool_call": ("type", "name", "namespace", "input", "call_id"),
}


def write_request(request: NeutralRequest) -> Json:
    writer = _InputWriter(request.shape)
    body: Json = {"model": request.model}
    if request.shape and request.shape.instructions:
        body["instructions"] = request.shape.instructions.text
    body["input"] = [item for message in request.messages for item in writer.items(message)]
    if request.tool_list:
        body["tools"] = [*map(_write_tool, request.tool_list)]
    body |= openai.common_fields(request) | {"store": False}
    if request.named_tool:
        body["tool_choice"] = {"type": "function", "name": request.named_tool}
    if request.json_output == "object":
        body["text"] = {"format": {"type": "json_object"}}
    elif request.json_output is not None:
        schema = {"type": "json_schema", "name": "answer", "strict": True, "schema": request.json_output}
        body["text"] = {"format": schema}
    return bodies.with_settings(body, request, LIMIT_FIELD, SETTINGS)


def _write_tool(tool: OfferedTool) -> Json:
    if tool.type == "hosted":
        return {key: value for key, value in tool.fields.items() if key != "name"}
    written = {"type": tool.type} | tool.fields
    if tool.type == "function":
        written.setdefault("strict", False)  # Unlike chat, this API takes a tool as strict by default.
    return written | ({"tools": [*map(_write_tool, tool.tools)]} if tool.type == "namespace" else {})


class _InputWriter:
    def __init__(self, shape: ClientShape | None) -> None:
        self._item_ids = bool(shape and shape.item_ids)
        self._result_parts = bool(shape and shape.mcp_result_parts)
        self._detail = "high" if shape else "auto"
        self._numbers = itertools.count(1)
        self._calls: dict[str, ToolCall] = {}

    def items(self, message: RequestMessage) -> list[Any]:
        match message.parts:
            case [RawPart(value)]:
                return [value]
            case [ResultPart(call_id, parts)]:
                return [self._result(self._calls[call_id], parts)]
        if message.role == "assistant":
            self._calls |= {part.id: part for part in message.parts if isinstance(part, ToolCall)}
            items = message.items or map(self._made_up_item, message.parts)
            return [self._replay(item) for item in items if as_text(item.get("type")) in _REPLAYED]
        content = [*map(self._part, message.parts)]
        return [{"type": "message", **self._id("msg"), "role": message.role, "content": content}]

    def _part(self, part: RequestPart) -> Json:
        if isinstance(part, ImagePart):
            return {"type": "input_image", "image_url": part.url, "detail": self._detail}
        return {"type": "input_text", "text": "".join(texts_in([part]))}

    def _result(self, call: ToolCall, parts: Sequence[RequestPart]) -> Json:
        as_parts = has_image(parts) or (self._result_parts and (call.namespace or "").startswith("mcp__"))
        return {
            "type": "custom_tool_call_output" if call.custom else "function_call_output",
            **self._id("ctco" if call.custom else "fco"),
            "call_id": call.id,
            "output": [*map(self._part, parts)] if as_parts else "".join(texts_in(parts)),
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

    def _made_up_item(self, part: RequestPart) -> Json:
        match part:
            case ReasoningPart(text):
                return {
                    "type": "reasoning",
                    **self._id("rs"),
                    "content": [{"type": "reasoning_text", "text": text}],
                }
            case TextPart(text):
                return {
                    "type": "message",
                    **self._id("msg"),
                    "role": "assistant",
                    "content": [{"text": text}],
                }
            case ToolCall():
                kind, key = ("custom_tool_call", "input") if part.custom else ("function_call", "arguments")
                named = {"name": part.name, "namespace": part.namespace, "call_id": part.id}
                return {"type": kind, **self._id("fc"), **named, key: part.arguments}
        return {}


def read_request(body: Json) -> NeutralRequest:
    given, output_format = body.get("input"), as_dict(as_dict(body.get("text")).get("format"))
    opening = [{"role": "system", "content": body["instructions"]}] if body.get("instructions") else []
    items = [{"role": "user", "content": given}] if isinstance(given, str) else as_list(given)
    return NeutralRequest(
        messages=[*map(_read_item, (*opening, *items))],
        tool_list=_read_tools(body.get("tools"), None),
        named_tool=as_text(as_dict(body.get("tool_choice")).get("name")) or None,
        max_tokens=as_int(body.get(LIMIT_FIELD)) or None,
        json_output=openai.read_json_output(output_format.get("type"), output_format),
        usage=True,
        **openai.read_common_fields(body, bodies.read_settings(body, SETTINGS, _OWN_FIELDS)),
    )


def _read_tools(tools: Any, namespace: str | None) -> list[OfferedTool]:
    def read(tool: Json) -> OfferedTool:
        kind = tool.get("type", "function")
        if kind not in ("function", "custom", "namespace"):
            return OfferedTool("hosted", tool, (), namespace)
        fields = {key: value for key, value in tool.items() if key not in ("type", "tools")}
        return OfferedTool(kind, fields, _read_tools(tool.get("tools"), as_text(tool.get("name"))), namespace)

    return [*map(read, as_dicts(tools))]


def _read_item(entry: Any) -> RequestMessage:
    """Each item is one message, so the model's turn may be several in a row."""
    item = as_dict(entry)
    kind, role, call_id = (as_text(item.get(key)) for key in ("type", "role", "call_id"))
    if kind.endswith("_call_output"):
        return RequestMessage(
            "tool", [ResultPart(call_id, bodies.read_parts(item.get("output"), openai.read_part))]
        )
    if kind in CALL_TYPES:
        return RequestMessage("assistant", [read_call(item)], items=[item])
    if kind == "reasoning":
        texts = texts_in(bodies.read_parts(item.get("content") or item.get("summary"), openai.read_part))
        return RequestMessage("assistant", [*map(ReasoningPart, texts or [""])], items=[item])
    if not role and "content" not in item:
        return bodies.raw_message(entry)
    return RequestMessage(role, bodies.read_parts(item.get("content"), openai.read_part))
