"""Writes /messages requests the way Claude Code does, and reads any."""

import itertools
from collections.abc import Sequence
from typing import Any

from conformance.apis.common import bodies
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
from conformance.core.jsonvalues import (
    Json,
    arguments_text,
    as_dict,
    as_dicts,
    as_int,
    as_list,
    as_text,
    compact,
    parse_object,
)
from conformance.core.records.exchange import Request

SETTINGS = {
    "temperature": ("temperature",),
    "top_p": ("top_p",),
    "reasoning_effort": ("output_config", "effort"),
}
MIN_THINKING_BUDGET = 1024
_CHOICES = {"auto": "auto", "none": "none", "required": "any"}
_CACHED = {"cache_control": {"type": "ephemeral"}}
_COUNTED = ("model", "messages", "system", "tools", "tool_choice", "thinking", "output_config")
_OWN_BLOCKS = ("tool_use", "tool_result", "thinking", "redacted_thinking", "image", "document")


def write_request(request: NeutralRequest) -> Json:
    shape = request.shape
    leading = list(itertools.takewhile(lambda each: each.role in ("system", "developer"), request.messages))
    system = [shape.instructions.text] if shape and shape.instructions else []
    system += [text for message in leading for text in texts_in(message.parts)]
    body: Json = {
        "model": request.model,
        "messages": _write_messages(request.messages[len(leading) :], bool(shape)),
    }
    if system:
        body["system"] = system[0] if len(system) == 1 and not shape else _text_blocks(system)
    if shape and shape.cache_control:
        _mark_for_caching(body)
    if request.tool_list:
        body["tools"] = [*map(_write_tool, request.tool_list)]
    if request.thinking is not None:
        # `enabled` needs a budget of 1,024 tokens below the limit, which a capped request has no room for.
        body["thinking"] = {"type": "adaptive" if request.thinking else "disabled"}
    if request.named_tool or request.tool_choice or request.parallel_calls is not None:
        body["tool_choice"] = _write_tool_choice(request)
    if request.json_schema is not None:
        body["output_config"] = {"format": {"type": "json_schema", "schema": request.json_schema}}
    body |= (shape.fields if shape else {}) | {"stream": request.stream}
    return bodies.with_settings(body, request, "max_tokens", SETTINGS)


def _write_messages(history: Sequence[RequestMessage], as_blocks: bool) -> list[Any]:
    """Results, and the user's text after them, share one message; so does all of a client's text."""
    messages: list[Any] = []
    open_blocks: list[Json] | None = None
    for message in history:
        needs_blocks = as_blocks or open_blocks is not None or has_image(message.parts)
        if message.role == "tool" or (message.role == "user" and needs_blocks):
            if open_blocks is None:
                messages.append({"role": "user", "content": (open_blocks := [])})
            open_blocks += map(_write_block, message.parts)
            continue
        open_blocks = None
        if not message.role:
            messages += map(_write_block, message.parts)
        elif message.role != "assistant":
            role = "user" if message.role == "user" else "system"
            messages.append({"role": role, "content": "\n\n".join(texts_in(message.parts))})
        else:
            # The API takes no empty text, and no empty message.
            given = message.items or map(_write_block, message.parts)
            if blocks := [block for block in given if block.get("type") != "text" or block.get("text")]:
                messages.append({"role": "assistant", "content": blocks})
    return messages


def _write_block(part: RequestPart) -> Any:
    match part:
        case TextPart(text):
            return {"type": "text", "text": text}
        case ReasoningPart(text):
            return {"type": "thinking", "thinking": text, "signature": ""}
        case ToolCall():
            return {"type": "tool_use", "id": part.id, "name": part.name, "input": part.values or {}}
        case ResultPart(call_id, parts):
            content = [*map(_write_block, parts)] if has_image(parts) else "".join(texts_in(parts))
            return {"type": "tool_result", "tool_use_id": call_id, "content": content}
        case ImagePart(url):
            media_type, _, data = url.removeprefix("data:").partition(";base64,")
            return {"type": "image", "source": {"type": "base64", "media_type": media_type, "data": data}}
        case RawPart(value):
            return value


def _text_blocks(texts: Sequence[str]) -> list[Json]:
    return [{"type": "text", "text": text} for text in texts]


def _mark_for_caching(body: Json) -> None:
    for block in body.get("system", [])[1:]:
        block.update(_CACHED)
    if body["messages"] and isinstance(last := body["messages"][-1], dict) and last.get("content"):
        blocks = _text_blocks([last["content"]]) if isinstance(last["content"], str) else last["content"]
        body["messages"][-1] = last | {"content": [*blocks[:-1], blocks[-1] | _CACHED]}


def _write_tool(tool: OfferedTool) -> Json:
    others = {key: value for key, value in tool.fields.items() if key not in ("description", "parameters")}
    if tool.type == "hosted":
        return others
    opening = {key: tool.fields[key] for key in ("name", "description") if key in tool.fields}
    return opening | {"input_schema": tool.schema or {"type": "object", "properties": {}}} | others


def _write_tool_choice(request: NeutralRequest) -> Json:
    named = request.named_tool
    choice: Json = (
        {"type": "tool", "name": named} if named else {"type": _CHOICES[request.tool_choice or "auto"]}
    )
    if request.parallel_calls is not None and request.tool_choice != "none":
        choice["disable_parallel_tool_use"] = not request.parallel_calls
    return choice


def read_request(body: Json) -> NeutralRequest:
    choice = as_dict(body.get("tool_choice"))
    one_call = choice.get("disable_parallel_tool_use")
    output_format = as_dict(as_dict(body.get("output_config")).get("format") or body.get("output_format"))
    opening = [{"role": "system", "content": body["system"]}] if body.get("system") else []
    settings = bodies.read_settings(body, SETTINGS, {"messages", "system", "max_tokens", "stop_sequences"})
    return NeutralRequest(
        model=as_text(body.get("model")),
        messages=[*map(_read_message, (*opening, *as_list(body.get("messages"))))],
        stream=body.get("stream") is True,
        tool_list=[*map(_read_tool, as_dicts(body.get("tools")))],
        tool_choice=next((ours for ours, theirs in _CHOICES.items() if theirs == choice.get("type")), None),
        named_tool=as_text(choice.get("name")) or None,
        parallel_calls=not one_call if isinstance(one_call, bool) else None,
        max_tokens=as_int(body.get("max_tokens")) or None,
        stop=tuple(filter(None, map(as_text, as_list(body.get("stop_sequences"))))),
        json_output=as_dict(output_format.get("schema")) if output_format else None,
        # Here the effort is that of the whole answer, and switches nothing on.
        thinking=bodies.read_thinking(settings | {"reasoning_effort": None}),
        settings=settings,
        usage=True,
        body=body,
    )


def _read_tool(tool: Json) -> OfferedTool:
    if tool.get("type") not in (None, "custom") and "input_schema" not in tool:
        return OfferedTool("hosted", tool)
    kept = (key for key in tool if key not in ("type", "parameters"))
    return OfferedTool(
        "function", {"parameters" if key == "input_schema" else key: tool[key] for key in kept}
    )


def _read_message(message: Any) -> RequestMessage:
    if not isinstance(message, dict):
        return bodies.raw_message(message)
    return RequestMessage(
        as_text(message.get("role")), bodies.read_parts(message.get("content"), _read_block)
    )


def _read_block(block: Json) -> RequestPart | None:
    source = as_dict(block.get("source"))
    match block.get("type"):
        case "tool_result":
            parts = bodies.read_parts(block.get("content"), _read_block)
            return ResultPart(as_text(block.get("tool_use_id")), parts, block.get("is_error") is True)
        case "tool_use":
            return ToolCall(
                as_text(block.get("id")), as_text(block.get("name")), arguments_text(block.get("input"))
            )
        case "thinking" | "redacted_thinking":
            return ReasoningPart(as_text(block.get("thinking")))
        case "image" if source.get("type") == "base64":
            return ImagePart(f"data:{source.get('media_type')};base64,{source.get('data')}")
        case "image" if as_text(source.get("url")):
            return ImagePart(source["url"])
    return None


def count_tokens(request: Request) -> Request:
    path, mark, query = request.url.partition("?")
    body = {name: value for name, value in (parse_object(request.body) or {}).items() if name in _COUNTED}
    return request.model_copy(update={"url": f"{path}/count_tokens{mark}{query}", "body": compact(body)})


def is_its_own(body: Json) -> bool:
    """Tells whether the body has something that a chat request cannot have."""
    blocks = [
        block for message in as_dicts(body.get("messages")) for block in as_dicts(message.get("content"))
    ]
    return "messages" in body and (
        not body.keys().isdisjoint({"system", "stop_sequences", "output_config", "context_management"})
        or any("input_schema" in tool for tool in as_dicts(body.get("tools")))
        or any(block.get("type") in _OWN_BLOCKS for block in blocks)
    )


def with_room_to_think(body: Json, limit: int) -> Json:
    """The limit has to be above the thinking budget, which has a least value."""
    thinking = as_dict(body.get("thinking"))
    if body.get("max_tokens") != limit or (as_int(thinking.get("budget_tokens")) or 0) < limit:
        return body
    budget = max(limit - 1, MIN_THINKING_BUDGET)
    return body | {"max_tokens": budget + 1, "thinking": thinking | {"budget_tokens": budget}}
