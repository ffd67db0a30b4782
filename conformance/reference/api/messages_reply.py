"""Write events as a message: each block is started, grown and stopped before the next."""

import base64
import hashlib
from collections.abc import Iterator

from ..conversation import Conversation, Json
from ..events import Arguments, CallEnd, CallStart, Event, Failure, Finish, Reasoning, Text, Usage
from ..jsontext import loads
from .fields import Fields
from .reply import Reply, new_id, typed_frame

_STOP_REASONS = {"stop": "end_turn", "tool_calls": "tool_use", "length": "max_tokens"}
_ERROR_TYPES = {404: "not_found_error", 413: "request_too_large", 500: "api_error"}


def messages_error(message: str, status: int) -> Json:
    return {
        "type": "error",
        "error": {"type": _ERROR_TYPES.get(status, "invalid_request_error"), "message": message},
    }


class MessagesReply(Reply):
    def __init__(self, request: Fields, conversation: Conversation) -> None:
        self._shows_thinking = request.child("thinking").text("type") != "disabled"
        self._message: Json = {
            "id": new_id("msg_"),
            "type": "message",
            "role": "assistant",
            "model": request.text("model"),
        }
        self._ending: Json = {"stop_reason": None, "stop_sequence": None}
        # The input is counted at the end, when it is known how much of it was in the cache.
        self._usage = _usage(Usage(0, 0, 0, 0))
        self._blocks: list[tuple[Json, list[str]]] = []
        self._open: str | None = None

    def start(self) -> Iterator[bytes]:
        yield typed_frame("message_start", message=self.body())

    def write(self, event: Event) -> Iterator[bytes]:
        match event:
            case Reasoning(text) if self._shows_thinking:
                if self._open != "thinking":
                    yield from self._begin({"type": "thinking", "thinking": "", "signature": ""})
                yield self._grow("thinking_delta", "thinking", text)
            case Text(text):
                if self._open != "text":
                    yield from self._begin({"type": "text", "text": ""})
                yield self._grow("text_delta", "text", text)
            case CallStart(name):
                yield from self._begin(
                    {"type": "tool_use", "id": new_id("toolu_"), "name": name, "input": {}}
                )
            case Arguments(text):
                yield self._grow("input_json_delta", "partial_json", text)
            case CallEnd():
                yield from self._stop()
            case Finish(reason, usage, sequence):
                # A truncated call stays open, as Anthropic leaves it: Claude Code would run half of it.
                yield from self._stop() if self._open != "tool_use" else ()
                self._ending = {
                    "stop_reason": "stop_sequence" if sequence else _STOP_REASONS[reason],
                    "stop_sequence": sequence,
                }
                self._usage = _usage(usage)
                yield typed_frame("message_delta", delta=self._ending, usage=self._usage)
                yield typed_frame("message_stop")
            case Failure(message):
                yield typed_frame("error", error=self.failure(message)["error"])

    def body(self) -> Json:
        content = [_whole(start, "".join(pieces)) for start, pieces in self._blocks]
        if self._open == "tool_use":
            content[-1]["input"] = {}
        return self._message | {"content": content, **self._ending, "usage": self._usage}

    def failure(self, message: str) -> Json:
        return messages_error(message, 500)

    def _begin(self, block: Json) -> Iterator[bytes]:
        yield from self._stop()
        self._blocks.append((block, []))
        self._open = block["type"]
        yield typed_frame("content_block_start", index=len(self._blocks) - 1, content_block=block)

    def _grow(self, kind: str, key: str, text: str) -> bytes:
        self._blocks[-1][1].append(text)
        return typed_frame(
            "content_block_delta", index=len(self._blocks) - 1, delta={"type": kind, key: text}
        )

    def _stop(self) -> Iterator[bytes]:
        kind, self._open, index = self._open, None, len(self._blocks) - 1
        if kind == "thinking":
            delta = {"type": "signature_delta", "signature": _signature("".join(self._blocks[-1][1]))}
            yield typed_frame("content_block_delta", index=index, delta=delta)
        if kind:
            yield typed_frame("content_block_stop", index=index)


def _whole(start: Json, text: str) -> Json:
    if start["type"] == "thinking":
        return start | {"thinking": text, "signature": _signature(text)}
    if start["type"] == "text":
        return start | {"text": text}
    try:
        value = loads(text or "{}")
    except ValueError:
        value = None
    # `input` can only be an object. Text that is none is kept, so that a client can tell the model what it wrote.
    return start | {"input": value if isinstance(value, dict) else {"INVALID_JSON": text}}


def _signature(thinking: str) -> str:
    return base64.b64encode(hashlib.sha256(thinking.encode(errors="replace")).digest()).decode()


def _usage(usage: Usage) -> Json:
    return {
        "input_tokens": usage.prompt - usage.cached,
        "cache_creation_input_tokens": 0,
        "cache_read_input_tokens": usage.cached,
        "output_tokens": usage.output,
    }
