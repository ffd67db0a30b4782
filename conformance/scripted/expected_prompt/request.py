"""Reads a request of any API as the conversation that a chat template is to get."""

import itertools
import re
from collections.abc import Iterator, Sequence

from conformance.apis.common.api import Api
from conformance.apis.common.request import (
    NeutralRequest,
    OfferedTool,
    ReasoningPart,
    RequestMessage,
    RequestPart,
    ResultPart,
    TextPart,
    texts_in,
)
from conformance.apis.common.turn import ToolCall
from conformance.core.errors import InputError
from conformance.core.jsonvalues import Json, as_dict, as_text, compact
from conformance.scripted.expected_prompt.conversation import Conversation

# With any of these, the request alone does not say what the prompt is.
_OUTSIDE_THE_REQUEST = (
    "previous_response_id",
    "conversation",
    "prompt",
    "functions",
    "documents",
    "mcp_servers",
    "chat_template",
    "continue_final_message",
)
# A server may fit any other effort to the nearest that its model knows.
_PLAIN_EFFORTS = ("low", "medium", "high")
_CUSTOM_SCHEMA = {"type": "object", "properties": {"input": {"type": "string"}}, "required": ["input"]}


def conversation_of(api: Api, body: Json, template: str) -> Conversation:
    """Raises InputError where no rendering of `template`, its source, could be said to be right."""
    request = api.read_request(body)
    if name := next((name for name in _OUTSIDE_THE_REQUEST if request.settings.get(name)), None):
        raise InputError(f"with `{name}`, the template alone does not say what the prompt should be")
    if not request.messages:
        raise InputError("the request has no messages")
    if request.messages[-1].role == "assistant":
        raise InputError("the request ends with the assistant's turn, which a server may continue or close")
    turns = _turns(request.messages) if api.name == "responses" else request.messages
    descriptions = {tool.name: tool.description for tool in request.tool_list if tool.type == "namespace"}
    variables, extensions = _variables(api, request, template)
    return Conversation(
        [message for turn in turns for message in _messages(turn)],
        [_tool(tool, descriptions) for tool in request.tools if tool.type != "hosted"],
        variables,
        extensions,
    )


def _turns(items: Sequence[RequestMessage]) -> list[RequestMessage]:
    """The model's turn is sent as several items. Any that one turn cannot hold in that order starts another."""
    turns: list[RequestMessage] = []
    for item in items:
        if turns and turns[-1].role == item.role == "assistant" and _can_follow(turns[-1].parts, item.parts):
            turns[-1] = RequestMessage("assistant", [*turns[-1].parts, *item.parts])
        else:
            turns.append(item)
    return turns


def _can_follow(before: Sequence[RequestPart], after: Sequence[RequestPart]) -> bool:
    kinds = (*map(type, before[-1:]), *map(type, after[:1]))
    return len(kinds) < 2 or kinds[0] is ReasoningPart or kinds[1] is ToolCall


def _messages(message: RequestMessage) -> Iterator[Json]:
    runs = itertools.groupby(message.parts, key=lambda part: isinstance(part, ResultPart))
    for _, run in runs if message.parts else [(False, iter(()))]:
        parts = list(run)
        if results := [part for part in parts if isinstance(part, ResultPart)]:
            for result in results:
                yield {"role": "tool", "tool_call_id": result.call_id, "content": _content(result.parts)}
        else:
            thoughts = [part.text for part in parts if isinstance(part, ReasoningPart) and part.text]
            yield {
                "role": message.role,
                "content": _content(
                    [each for each in parts if not isinstance(each, ReasoningPart | ToolCall)]
                ),
                "reasoning_content": _content([*map(TextPart, thoughts)]),
                "tool_calls": [_call(part) for part in parts if isinstance(part, ToolCall)],
            }


def _content(parts: Sequence[RequestPart]) -> list[Json]:
    if len(texts := texts_in(parts)) < len(parts):
        raise InputError("the request holds an image, a file or another part that is not text")
    return [{"type": "text", "text": text} for text in texts]


def _call(call: ToolCall) -> Json:
    function = {
        "name": call.name,
        "namespace": call.namespace,
        "arguments": compact(call.values) if call.custom else call.arguments,
    }
    return {"id": call.id, "type": "custom" if call.custom else "function", "function": function}


def _tool(tool: OfferedTool, descriptions: dict[str, str]) -> Json:
    shown = ("name", "description", *(("parameters",) if tool.type == "function" else ()))
    function = {key: value for key, value in tool.fields.items() if key in shown and value is not None}
    if "parameters" not in function:
        schema = _CUSTOM_SCHEMA if tool.type == "custom" else {"type": "object", "properties": {}}
        function |= {"parameters": schema, "has_no_schema": True}
    if tool.namespace:
        function |= {"namespace": tool.namespace, "namespace_description": descriptions.get(tool.namespace)}
    return {"type": "function", "function": function}


def _variables(api: Api, request: NeutralRequest, template: str) -> tuple[Json, dict[str, str]]:
    """Gives the variables that the request fixes, and the field behind each that no specification has."""
    settings, variables, extensions = request.settings, {}, {}
    is_named_thinking = "enable_thinking" not in template and re.search(
        r"\bthinking is (not )?defined", template
    )
    switch, effort = "thinking" if is_named_thinking else "enable_thinking", settings.get("reasoning_effort")
    if api.name == "messages":
        specified = "thinking"
    else:
        specified = "reasoning_effort"
        variables = {"reasoning_effort": effort} if effort in _PLAIN_EFFORTS else {}
    switches = {
        "reasoning_effort": False if effort == "none" and api.name != "messages" else None,
        "reasoning.enabled": as_dict(settings.get("reasoning")).get("enabled"),
        "thinking": (kind := as_text(as_dict(settings.get("thinking")).get("type"))) and kind != "disabled",
        "think": settings.get("think"),
        "enable_thinking": settings.get("enable_thinking"),
    }
    # Where several are sent, the nearest to the template counts.
    for field, value in switches.items():
        if isinstance(value, bool) and variables.get(switch) != value:
            variables[switch] = value
            extensions = {} if field == specified else {switch: field}
    for name, value in as_dict(settings.get("chat_template_kwargs")).items():
        if variables.get(name) != value:
            variables[name], extensions[name] = value, "chat_template_kwargs"
    return variables, extensions
