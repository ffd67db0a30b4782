"""Writes /messages requests the way Claude Code does, and reads back what one requires."""

import itertools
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
from conformance.apis.common.prompt import HistoryEntry, Prompt, RawMessage, TextMessage, ToolResult
from conformance.apis.common.turn import Turn
from conformance.core.jsonvalues import (
    Json,
    as_dict,
    as_dicts,
    as_int,
    as_list,
    as_text,
    compact,
    parse_object,
)
from conformance.core.records.case import NamedChoice, Settings
from conformance.core.records.exchange import Request
from conformance.core.records.tools import Tool

_CHOICES = {"auto": "auto", "none": "none", "required": "any"}
_CACHED = {"cache_control": {"type": "ephemeral"}}
_COUNTED = ("model", "messages", "system", "tools", "tool_choice", "thinking")


def write_request(prompt: Prompt) -> Json:
    shape, settings = prompt.shape, prompt.settings
    leading = list(itertools.takewhile(_is_system, prompt.history))
    system = [shape.instructions.text] if shape and shape.instructions else []
    system += [part for entry in leading if isinstance(entry, TextMessage) for part in entry.parts]
    body: Json = {"model": prompt.model, "messages": _messages(prompt.history[len(leading) :], bool(shape))}
    if system:
        body["system"] = system[0] if len(system) == 1 and not shape else _text_blocks(system)
    if shape and shape.cache_control:
        _mark_for_caching(body)
    if prompt.tools:
        body["tools"] = [_tool(tool) for tool in prompt.tools]
    if prompt.wants_reasoning:
        # `enabled` needs a budget of 1,024 tokens below the limit, which a capped request has no room for.
        body["thinking"] = {"type": "adaptive"}
    if choice := _tool_choice(settings):
        body["tool_choice"] = choice
    if settings.json_output is not None:
        schema = {"type": "object"} if settings.json_output == "object" else settings.json_output
        body["output_config"] = {"format": {"type": "json_schema", "schema": schema}}
    return body | (shape.fields if shape else {}) | {"stream": prompt.stream}


def _is_system(entry: HistoryEntry) -> bool:
    return isinstance(entry, TextMessage) and entry.role != "user"


def _messages(history: Sequence[HistoryEntry], as_blocks: bool) -> list[Any]:
    """Results, and the user's text after them, share one message; so does all of a client's text."""
    messages: list[Any] = []
    open_blocks: list[Json] | None = None
    for entry in history:
        match entry:
            case ToolResult(call, output):
                blocks = [{"type": "tool_result", "tool_use_id": call.id, "content": output}]
            case TextMessage("user", parts) if as_blocks or open_blocks is not None:
                blocks = _text_blocks(parts)
            case _:
                open_blocks = None
                messages += _own_message(entry)
                continue
        if open_blocks is None:
            messages.append({"role": "user", "content": (open_blocks := [])})
        open_blocks += blocks
    return messages


def _own_message(entry: HistoryEntry) -> list[Any]:
    match entry:
        case TextMessage(role, parts):
            return [{"role": "user" if role == "user" else "system", "content": "\n\n".join(parts)}]
        case RawMessage(value):
            return [value]
        case Turn() if blocks := _assistant_blocks(entry):
            return [{"role": "assistant", "content": blocks}]
    return []  # The API takes no empty message.


def _assistant_blocks(turn: Turn) -> list[Json]:
    if turn.items:
        return [block for block in turn.items if block.get("type") != "text" or block.get("text")]
    thinking = [{"type": "thinking", "thinking": turn.reasoning, "signature": ""}] if turn.reasoning else []
    calls = [
        {"type": "tool_use", "id": call.id, "name": call.name, "input": call.values or {}}
        for call in turn.calls
    ]
    return [*thinking, *_text_blocks([turn.text] if turn.text else []), *calls]


def _text_blocks(texts: Sequence[str]) -> list[Json]:
    return [{"type": "text", "text": text} for text in texts]


def _mark_for_caching(body: Json) -> None:
    for block in body.get("system", [])[1:]:
        block.update(_CACHED)
    if body["messages"] and isinstance(last := body["messages"][-1], dict) and last.get("content"):
        blocks = _text_blocks([last["content"]]) if isinstance(last["content"], str) else last["content"]
        body["messages"][-1] = last | {"content": [*blocks[:-1], blocks[-1] | _CACHED]}


def _tool(tool: Tool) -> Json:
    if tool.type == "hosted":
        return {"type": tool.name, "name": tool.name} | tool.extra
    schema = tool.parameters or {"type": "object", "properties": {}}
    fields = {
        "name": tool.name,
        "description": tool.description,
        "input_schema": schema,
        "strict": tool.strict,
    }
    return {key: value for key, value in fields.items() if value is not None} | tool.extra


def _tool_choice(settings: Settings) -> Json | None:
    given, parallel = settings.tool_choice, settings.parallel_tool_calls
    if given is None and parallel is None:
        return None
    choice: Json = (
        {"type": "tool", "name": given.name}
        if isinstance(given, NamedChoice)
        else {"type": _CHOICES[given or "auto"]}
    )
    return (
        choice
        if parallel is None or given == "none"
        else choice | {"disable_parallel_tool_use": not parallel}
    )


def read_constraints(body: Json) -> RequestConstraints:
    choice = as_dict(body.get("tool_choice"))
    output_format = as_dict(as_dict(body.get("output_config")).get("format") or body.get("output_format"))
    return RequestConstraints(
        stream=body.get("stream") is True,
        tools=tuple(
            OfferedTool(name, None, False, tool.get("input_schema") if tool.get("strict") is True else None)
            for tool in as_dicts(body.get("tools"))
            if (name := as_text(tool.get("name")))
        ),
        tool_choice=next((ours for ours, theirs in _CHOICES.items() if theirs == choice.get("type")), "auto"),
        named_tool=as_text(choice.get("name")) or None,
        one_call=choice.get("disable_parallel_tool_use") is True,
        max_tokens=as_int(body.get("max_tokens")) or None,
        stop=tuple(filter(None, map(as_text, as_list(body.get("stop_sequences"))))),
        json_schema=as_dict(output_format.get("schema")) if output_format else None,
        usage=True,
        body=body,
    )


def count_tokens(request: Request) -> Request:
    path, mark, query = request.url.partition("?")
    body = {name: value for name, value in (parse_object(request.body) or {}).items() if name in _COUNTED}
    return request.model_copy(update={"url": f"{path}/count_tokens{mark}{query}", "body": compact(body)})


SETTINGS = {
    "temperature": ("temperature",),
    "top_p": ("top_p",),
    "reasoning_effort": ("output_config", "effort"),
}
MIN_THINKING_BUDGET = 1024
_OWN_BLOCKS = ("tool_use", "tool_result", "thinking", "redacted_thinking", "image", "document")


def read_request(body: Json) -> RequestContent:
    history = [entry for message in as_dicts(body.get("messages")) for entry in _entries(message)]
    return RequestContent(
        history=[*text_entries("system", body.get("system")), *history],
        tools=[tool_definition(tool, "input_schema") for tool in as_dicts(body.get("tools"))],
        settings=read_settings(body, SETTINGS, {"messages", "system", "max_tokens", "stop_sequences"}),
    )


def _entries(message: Json) -> Iterator[Entry]:
    role, content = as_text(message.get("role")), message.get("content")
    for block in _text_blocks([content]) if isinstance(content, str) else as_dicts(content):
        if block.get("type") == "tool_result":
            yield result_entry(block.get("tool_use_id"), block.get("content"))
        elif block.get("type") == "tool_use":
            yield call_entry(block.get("id"), block.get("name"), block.get("input"))
        else:
            yield from text_entries("reasoning", block.get("thinking")) or text_entries(role, [block])


def is_its_own(body: Json) -> bool:
    """It has something that a chat request cannot have."""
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
