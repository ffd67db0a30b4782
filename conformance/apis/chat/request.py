"""Writes /chat/completions requests the way opencode does, and reads any."""

import itertools
from collections.abc import Iterator, Sequence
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
from conformance.core.jsonvalues import (
    Json,
    arguments_text,
    as_dict,
    as_dicts,
    as_int,
    as_list,
    as_text,
)

LIMIT_FIELDS = ("max_tokens", "max_completion_tokens")
SETTINGS = openai.SHARED_SETTINGS | {"reasoning_effort": ("reasoning_effort",)}
_OWN_FIELDS = {"messages", *LIMIT_FIELDS, "stop", "parallel_tool_calls", "response_format", "stream_options"}


def write_request(request: NeutralRequest) -> Json:
    instructions = request.shape and request.shape.instructions
    opening = [RequestMessage.of_text("system", instructions.text)] if instructions else []
    messages = _with_images_after_results([*opening, *request.messages])
    body: Json = {"model": request.model, "messages": [*map(_write_message, messages)]}
    if request.tool_list:
        body["tools"] = [{"type": "function", "function": tool.fields} for tool in request.tool_list]
    body |= openai.common_fields(request)
    if request.stream:
        body["stream_options"] = {"include_usage": True}
    if request.named_tool:
        body["tool_choice"] = {"type": "function", "function": {"name": request.named_tool}}
    if request.json_output == "object":
        body["response_format"] = {"type": "json_object"}
    elif request.json_output is not None:
        schema = {"name": "answer", "strict": True, "schema": request.json_output}
        body["response_format"] = {"type": "json_schema", "json_schema": schema}
    return bodies.with_settings(body, request, LIMIT_FIELDS[0], SETTINGS)


def _with_images_after_results(messages: Sequence[RequestMessage]) -> Iterator[RequestMessage]:
    """A `tool` message holds only text, so the images of a turn's results follow in a user's message."""
    for _, group in itertools.groupby(messages, key=lambda message: message.role):
        yield from (run := list(group))
        results = [part for message in run for part in message.parts if isinstance(part, ResultPart)]
        if images := [part for result in results for part in result.parts if isinstance(part, ImagePart)]:
            yield RequestMessage("user", [TextPart("These images came with the results:"), *images])


def _write_part(part: RequestPart) -> Json:
    if isinstance(part, ImagePart):
        return {"type": "image_url", "image_url": {"url": part.url}}
    return {"type": "text", "text": "".join(texts_in([part]))}


def _write_message(message: RequestMessage) -> Any:
    if has_image(message.parts):
        return {"role": message.role, "content": [*map(_write_part, message.parts)]}
    written: Json = {"role": message.role, "content": "\n\n".join(texts_in(message.parts))}
    calls = []
    for part in message.parts:
        match part:
            case RawPart(value):
                return value
            case ResultPart(call_id, parts):
                return {"role": "tool", "tool_call_id": call_id, "content": "\n".join(texts_in(parts))}
            case ReasoningPart(text):
                written["reasoning_content"] = text
            case ToolCall():
                function = {"name": part.name, "arguments": part.arguments or "{}"}
                calls.append({"id": part.id, "type": "function", "function": function, **part.extra})
    optional = {"reasoning_details": list(message.items), "tool_calls": calls}
    return written | {key: value for key, value in optional.items() if value}


def read_request(body: Json) -> NeutralRequest:
    output_format = as_dict(body.get("response_format"))
    return NeutralRequest(
        messages=[*map(_read_message, as_list(body.get("messages")))],
        tool_list=[*map(_read_tool, as_dicts(body.get("tools")))],
        named_tool=as_text(as_dict(as_dict(body.get("tool_choice")).get("function")).get("name")) or None,
        max_tokens=max(filter(None, (as_int(body.get(name)) for name in LIMIT_FIELDS)), default=None),
        stop=tuple(filter(None, map(as_text, as_list(body.get("stop")) or [body.get("stop")]))),
        json_output=openai.read_json_output(
            output_format.get("type"), as_dict(output_format.get("json_schema"))
        ),
        usage=body.get("stream") is not True
        or as_dict(body.get("stream_options")).get("include_usage") is True,
        **openai.read_common_fields(body, bodies.read_settings(body, SETTINGS, _OWN_FIELDS)),
    )


def _read_tool(tool: Json) -> OfferedTool:
    if isinstance(function := tool.get("function"), dict):
        return OfferedTool("function", function)
    # Only a function can be called here, so anything else gets no name.
    return OfferedTool("hosted", {key: value for key, value in tool.items() if key != "name"})


def _read_message(message: Any) -> RequestMessage:
    if not isinstance(message, dict):
        return bodies.raw_message(message)
    role = as_text(message.get("role"))
    parts, name = bodies.read_parts(message.get("content"), openai.read_part), as_text(message.get("name"))
    if role == "tool":
        return RequestMessage(role, [ResultPart(as_text(message.get("tool_call_id")), parts)], name)
    reasoning = bodies.read_parts(
        message.get("reasoning_content") or message.get("reasoning"), openai.read_part
    )
    parts[:0] = map(ReasoningPart, texts_in(reasoning))
    for call in as_dicts(message.get("tool_calls")):
        function = as_dict(call.get("function"))
        arguments = arguments_text(function.get("arguments"))
        parts.append(ToolCall(as_text(call.get("id")), as_text(function.get("name")), arguments))
    parts += [RawPart({key: message[key]}) for key in ("refusal", "function_call") if message.get(key)]
    return RequestMessage(role, parts, name, as_dicts(message.get("reasoning_details")))
