"""Writes well-formed replies of every API, for faults and tests to spoil."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from conformance.apis import decode_exchange
from conformance.apis.common.turn import Finish
from conformance.apis.messages.parser import MessagesParser
from conformance.core.jsonvalues import parse_object
from conformance.core.records.exchange import Exchange, Request
from tests.faults.reply import DONE, EVENTS, JSON, MESSAGES, Json, Reply, frame
from tests.support.apis import Api


@dataclass
class Call:
    name: str
    arguments: str
    namespace: str | None = None
    custom: bool = False
    id: str | None = None


@dataclass
class Said:
    text: str = ""
    calls: list[Call] = field(default_factory=list)
    reasoning: str = ""
    cut: bool = False
    input_tokens: int = 20
    output_tokens: int = 10
    stop_sequence: str | None = None
    """The one that ended the turn. Only Messages tells it."""


def write(api: str, said: Said, stream: bool = True, size: int = 3) -> Reply:
    """`size` is the number of characters in a delta."""
    if api == Api.CHAT:
        payloads = list(_chunks(said, size)) if stream else [_completion(said)]
    elif api == MESSAGES:
        payloads = list(_message_events(said, size)) if stream else [_message(said)]
    else:
        events = enumerate(_events(said, size))
        payloads = [event | {"sequence_number": n} for n, event in events] if stream else [_response(said)]
    return Reply(api, b"", EVENTS if stream else JSON).holding(payloads)


def retell(reply: Reply, change: Callable[[Said], object] = lambda said: None, size: int = 3) -> Reply:
    """The reply that the server would have sent, had its parser made `change` to the turn."""
    request = Request(api=reply.api, url="", body="{}")
    response = decode_exchange(Exchange(request=request, status=reply.status, body=reply.body))
    turn = response.turn
    calls = [Call(call.name, call.arguments, call.namespace, call.custom) for call in turn.calls]
    said = Said(turn.text, calls, turn.reasoning, cut=turn.finish is Finish.CUT)
    if turn.usage:
        said.input_tokens, said.output_tokens = turn.usage.input or 0, turn.usage.output or 0
    if isinstance(response.parsed, MessagesParser):
        said.stop_sequence = response.parsed.ending.get("stop_sequence")
    change(said)
    return write(reply.api, said, reply.streamed, size)


def refusal(api: str, message: str, status: int = 400) -> Reply:
    body = _message_error(message) if api == MESSAGES else {"error": {"message": message}}
    return Reply(api, json.dumps(body).encode(), JSON, status)


def failure_event(api: str, message: str, code: object = "server_error") -> bytes:
    error = {"message": message, "code": code}
    if api == Api.CHAT:
        return frame({"error": error})
    if api == MESSAGES:
        return frame(_message_error(message))
    response = _response(Said()) | {"status": "failed", "error": error, "usage": None}
    return frame({"type": "response.failed", "response": response})


def failed_stream(api: str, message: str, code: object = "server_error") -> Reply:
    """A stream that fails, in the API's own frame, before any output."""
    return Reply(api, opening(api) + failure_event(api, message, code) + DONE * (api == Api.CHAT))


def opening(api: str) -> bytes:
    return frame(write(api, Said()).payloads()[0])


def _pieces(text: str, size: int) -> list[str]:
    return [text[start : start + size] for start in range(0, len(text), size)]


def _chat(kind: str, choices: list[Json]) -> Json:
    return {"id": "chatcmpl-1", "object": kind, "created": 1, "model": "m", "choices": choices}


def _chat_usage(said: Said) -> Json:
    counts = {"prompt_tokens": said.input_tokens, "completion_tokens": said.output_tokens}
    return {"usage": counts | {"total_tokens": sum(counts.values())}}


def _chat_call(index: int, call: Call, arguments: str) -> Json:
    function = {"name": call.name, "arguments": arguments}
    return {"id": call.id or f"call{index:05}", "type": "function", "function": function}


def _finish_reason(said: Said) -> str:
    return "length" if said.cut else "tool_calls" if said.calls else "stop"


def _completion(said: Said) -> Json:
    message: Json = {"role": "assistant", "content": said.text or None, "reasoning_content": said.reasoning}
    if said.calls:
        message["tool_calls"] = [_chat_call(n, call, call.arguments) for n, call in enumerate(said.calls)]
    choice = {"index": 0, "message": message, "finish_reason": _finish_reason(said)}
    return _chat("chat.completion", [choice]) | _chat_usage(said)


def _chunks(said: Said, size: int) -> Iterator[Json]:
    deltas: list[Json] = [{"role": "assistant"}]
    deltas += [{"reasoning_content": piece} for piece in _pieces(said.reasoning, size)]
    deltas += [{"content": piece} for piece in _pieces(said.text, size)]
    for index, call in enumerate(said.calls):
        first, *rest = ([""] if len(call.arguments) > size else []) + (_pieces(call.arguments, size) or [""])
        parts = [_chat_call(index, call, first), *({"function": {"arguments": piece}} for piece in rest)]
        deltas += [{"tool_calls": [{"index": index} | part]} for part in parts]
    for delta in [*deltas, {}]:
        choice = {"index": 0, "delta": delta, "finish_reason": None if delta else _finish_reason(said)}
        yield _chat("chat.completion.chunk", [choice])
    yield _chat("chat.completion.chunk", []) | _chat_usage(said)


def _items(said: Said) -> list[Json]:
    items: list[Json] = []
    if said.reasoning:
        part: Json = {"type": "reasoning_text", "text": said.reasoning}
        items.append({"type": "reasoning", "summary": [], "content": [part]})
    if said.text:
        part = {"type": "output_text", "text": said.text, "annotations": []}
        items.append({"type": "message", "role": "assistant", "content": [part]})
    for index, call in enumerate(said.calls):
        kind, key = ("custom_tool_call", "input") if call.custom else ("function_call", "arguments")
        item = {"type": kind, "call_id": call.id or f"call{index:05}", "name": call.name, key: call.arguments}
        items.append(item | ({"namespace": call.namespace} if call.namespace else {}))
    return [
        item | {"id": f"item_{n}", "status": "incomplete" if said.cut and item is items[-1] else "completed"}
        for n, item in enumerate(items)
    ]


def _response(said: Said) -> Json:
    return {
        "id": "resp_1",
        "object": "response",
        "created_at": 1,
        "model": "m",
        "status": "incomplete" if said.cut else "completed",
        "incomplete_details": {"reason": "max_output_tokens"} if said.cut else None,
        "output": _items(said),
        "tools": [],
        "tool_choice": "auto",
        "parallel_tool_calls": True,
        "usage": {
            "input_tokens": said.input_tokens,
            "output_tokens": said.output_tokens,
            "total_tokens": said.input_tokens + said.output_tokens,
            "input_tokens_details": {"cached_tokens": 0},
            "output_tokens_details": {"reasoning_tokens": 1 if said.reasoning else 0},
        },
    }


def _events(said: Said, size: int) -> Iterator[Json]:
    final = _response(said)
    begun = final | {"status": "in_progress", "incomplete_details": None, "output": [], "usage": None}
    yield {"type": "response.created", "response": begun}
    for index, item in enumerate(final["output"]):
        for kind, fields in _item_events(item, size):
            yield {"type": f"response.{kind}", "output_index": index} | fields
    yield {"type": f"response.{final['status']}", "response": final}


def _item_events(item: Json, size: int) -> Iterator[tuple[str, Json]]:
    place: Json = {"item_id": item["id"]}
    part = item["content"][0] if "content" in item else None
    if part:
        channel, key, empty = part["type"], "text", {"content": []}
        place["content_index"] = 0
    else:
        key = "input" if "input" in item else "arguments"
        channel, empty = f"{item['type']}_{key}", {key: ""}
    value = (part or item)[key]
    yield "output_item.added", {"item": item | empty | {"status": "in_progress"}}
    if part:
        yield "content_part.added", place | {"part": part | {"text": ""}}
    for piece in _pieces(value, size):
        yield f"{channel}.delta", place | {"delta": piece}
    yield f"{channel}.done", place | {key: value}
    if part:
        yield "content_part.done", place | {"part": part}
    yield "output_item.done", {"item": item}


def _message_error(message: str) -> Json:
    return {"type": "error", "error": {"type": "api_error", "message": message}}


def _blocks(said: Said) -> Iterator[tuple[Json, str, str, str]]:
    """Each block as it starts, with the type, the field and the whole text of its deltas."""
    if said.reasoning:
        yield (
            {"type": "thinking", "thinking": "", "signature": ""},
            "thinking_delta",
            "thinking",
            said.reasoning,
        )
    if said.text:
        yield {"type": "text", "text": ""}, "text_delta", "text", said.text
    for index, call in enumerate(said.calls):
        start = {"type": "tool_use", "id": call.id or f"call{index:05}", "name": call.name, "input": {}}
        yield start, "input_json_delta", "partial_json", call.arguments


def _message(said: Said) -> Json:
    natural_end = "stop_sequence" if said.stop_sequence else "end_turn"
    return {
        "id": f"msg_{said.input_tokens}",
        "type": "message",
        "role": "assistant",
        "model": "m",
        "content": [
            start | ({key: text} if key in start else {"input": parse_object(text) or {}})
            for start, _, key, text in _blocks(said)
        ],
        "stop_reason": "max_tokens" if said.cut else "tool_use" if said.calls else natural_end,
        "stop_sequence": said.stop_sequence,
        "usage": {"input_tokens": said.input_tokens, "output_tokens": said.output_tokens},
    }


def _message_events(said: Said, size: int) -> Iterator[Json]:
    final = _message(said)
    yield {
        "type": "message_start",
        "message": final | {"content": [], "stop_reason": None, "stop_sequence": None},
    }
    for index, (start, kind, key, text) in enumerate(_blocks(said)):
        yield {"type": "content_block_start", "index": index, "content_block": start}
        for piece in _pieces(text, size):
            yield {"type": "content_block_delta", "index": index, "delta": {"type": kind, key: piece}}
        yield {"type": "content_block_stop", "index": index}
    ending = {key: final[key] for key in ("stop_reason", "stop_sequence")}
    yield {"type": "message_delta", "delta": ending, "usage": final["usage"]}
    yield {"type": "message_stop"}
