"""Writes a request of one API as a request of another."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from conformance.apis.common.api import Api
from conformance.apis.common.request import (
    ImagePart,
    NeutralRequest,
    OfferedTool,
    RawPart,
    ReasoningPart,
    RequestMessage,
    RequestPart,
    ResultPart,
)
from conformance.apis.common.turn import ToolCall
from conformance.core.jsonvalues import Json

_FUNCTION_FIELDS = ("name", "description", "parameters", "strict")


def translated(body: Json, source: Api, target: Api) -> Json | None:
    """Gives None if `target` cannot say all that the conversation and the tools say."""
    asked = source.read_request(body)
    in_results = [inner for part in asked.parts if isinstance(part, ResultPart) for inner in part.parts]
    if (
        body.get("previous_response_id")
        or asked.call_ids != asked.result_ids
        or any(tool.type != "function" for tool in asked.tools)
        or any(tool.type == "hosted" for tool in asked.tool_list)
        or any(map(_has_no_other_form, [*asked.parts, *in_results]))
    ):
        return None
    try:
        return written_for(target, asked)
    except KeyError:  # A result comes before its call.
        return None


def written_for(target: Api, asked: NeutralRequest) -> Json:
    """Leaves out what has no neutral form, and the settings that `target` does not have."""
    tools = [
        OfferedTool(
            "function",
            {key: tool.fields[key] for key in _FUNCTION_FIELDS if key in tool.fields}
            | {"name": flat_name(tool.namespace, tool.name)},
        )
        for tool in asked.tools
    ]
    settings = {name: value for name, value in asked.settings.items() if name in target.settings}
    settings.pop("metadata", None)
    messages = [*_turns(asked.messages)]
    return target.write_request(
        replace(asked, messages=messages, tool_list=tools, settings=settings, thinking=None)
    )


def flat_name(namespace: str | None, name: str) -> str:
    return f"{namespace.rstrip('_')}__{name}" if namespace else name


def _has_no_other_form(part: RequestPart) -> bool:
    is_linked = isinstance(part, ImagePart) and not part.url.startswith("data:")
    return is_linked or isinstance(part, RawPart) or (isinstance(part, ToolCall) and part.custom)


def _turns(messages: Sequence[RequestMessage]) -> Iterator[RequestMessage]:
    """The writers take one message for each turn of the model, and one for each result."""
    for role, run in itertools.groupby(messages, key=lambda message: message.role):
        if role == "assistant":
            if parts := _portable([part for message in run for part in message.parts]):
                yield RequestMessage(role, parts)
            continue
        for message in run:
            parts = _portable(message.parts)
            yield from (RequestMessage("tool", [part]) for part in parts if isinstance(part, ResultPart))
            if others := [part for part in parts if not isinstance(part, ResultPart)]:
                yield RequestMessage(role, others)


def _portable(parts: Sequence[RequestPart]) -> list[RequestPart]:
    return [
        ToolCall(part.id, flat_name(part.namespace, part.name), part.arguments)
        if isinstance(part, ToolCall)
        else part
        for part in parts
        if not isinstance(part, RawPart) and part != ReasoningPart("")
    ]
