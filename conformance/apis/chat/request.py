"""Writes /chat/completions requests the way opencode does, and reads back what one requires."""

from collections.abc import Iterator
from typing import Any

from conformance.apis.common.constraints import RequestConstraints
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
from conformance.apis.common.turn import Turn
from conformance.core.jsonvalues import Json, as_dict, as_dicts, as_int, as_list, as_text
from conformance.core.records.case import NamedChoice

LIMIT_FIELDS = ("max_tokens", "max_completion_tokens")


def write_request(prompt: Prompt) -> Json:
    settings, instructions = prompt.settings, prompt.shape and prompt.shape.instructions
    opening = [TextMessage("system", [instructions.text])] if instructions else []
    body: Json = {
        "model": prompt.model,
        "messages": [_message(entry) for entry in (*opening, *prompt.history)],
    }
    if prompt.tools:
        body["tools"] = [{"type": "function", "function": function_fields(tool)} for tool in prompt.tools]
    body |= common_fields(prompt)
    if prompt.stream:
        body["stream_options"] = {"include_usage": True}
    if isinstance(settings.tool_choice, NamedChoice):
        body["tool_choice"] = {"type": "function", "function": {"name": settings.tool_choice.name}}
    if settings.json_output == "object":
        body["response_format"] = {"type": "json_object"}
    elif settings.json_output is not None:
        schema = {"name": "answer", "strict": True, "schema": settings.json_output}
        body["response_format"] = {"type": "json_schema", "json_schema": schema}
    return body


def _message(entry: HistoryEntry) -> Any:
    match entry:
        case TextMessage(role, parts):
            return {"role": role, "content": "\n\n".join(parts)}
        case ToolResult(call, output):
            return {"role": "tool", "tool_call_id": call.id, "content": output}
        case RawMessage(value):
            return value
        case Turn():
            return _assistant(entry)


def _assistant(turn: Turn) -> Json:
    message: Json = {"role": "assistant", "content": turn.text}
    if turn.reasoning:
        message["reasoning_content"] = turn.reasoning
    if turn.items:
        message["reasoning_details"] = list(turn.items)
    if turn.calls:
        message["tool_calls"] = [
            {
                "id": call.id,
                "type": "function",
                "function": {"name": call.name, "arguments": call.arguments or "{}"},
                **call.extra,
            }
            for call in turn.calls
        ]
    return message


def read_constraints(body: Json) -> RequestConstraints:
    stream, choice, stop = body.get("stream") is True, body.get("tool_choice"), body.get("stop")
    tools = [offered_tool(as_dict(tool.get("function"))) for tool in as_dicts(body.get("tools"))]
    output_format = as_dict(body.get("response_format"))
    return RequestConstraints(
        stream=stream,
        tools=tuple(tool for tool in tools if tool.name),
        tool_choice=as_text(choice) or "auto",
        named_tool=as_text(as_dict(as_dict(choice).get("function")).get("name")) or None,
        one_call=body.get("parallel_tool_calls") is False,
        max_tokens=max(filter(None, (as_int(body.get(name)) for name in LIMIT_FIELDS)), default=None),
        stop=tuple(filter(None, map(as_text, as_list(stop) or [stop]))),
        json_schema=required_schema(output_format.get("type"), as_dict(output_format.get("json_schema"))),
        usage=not stream or as_dict(body.get("stream_options")).get("include_usage") is True,
        body=body,
    )


SETTINGS = SHARED_SETTINGS | {"reasoning_effort": ("reasoning_effort",)}
_CONSTRAINTS = {*LIMIT_FIELDS, "stop", "parallel_tool_calls", "response_format", "stream_options"}


def read_request(body: Json) -> RequestContent:
    return RequestContent(
        history=[entry for message in as_dicts(body.get("messages")) for entry in _entries(message)],
        tools=[
            tool_definition(as_dict(tool.get("function")), "parameters")
            for tool in as_dicts(body.get("tools"))
        ],
        settings=read_settings(body, SETTINGS, {"messages", *_CONSTRAINTS}),
    )


def _entries(message: Json) -> Iterator[Entry]:
    if message.get("role") == "tool":
        yield result_entry(message.get("tool_call_id"), message.get("content"))
        return
    yield from text_entries("reasoning", message.get("reasoning_content") or message.get("reasoning"))
    yield from text_entries(as_text(message.get("role")), message.get("content"))
    for call in as_dicts(message.get("tool_calls")):
        function = as_dict(call.get("function"))
        yield call_entry(call.get("id"), function.get("name"), function.get("arguments"))
