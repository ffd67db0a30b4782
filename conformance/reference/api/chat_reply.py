"""Write events as a chat completion."""

import time
from collections.abc import Iterator

from ..conversation import Conversation, Json
from ..events import Arguments, CallStart, Event, Failure, Finish, Reasoning, Text, Usage
from .fields import Fields
from .reply import Reply, error_body, frame, logprob_entry, new_id


class ChatReply(Reply):
    def __init__(self, request: Fields, conversation: Conversation) -> None:
        self._head = {"id": new_id("chatcmpl-"), "created": int(time.time()), "model": request.text("model")}
        self._streams_usage = request.child("stream_options").get("include_usage", bool)
        self._wants_logprobs = conversation.sampling.top_logprobs is not None
        self._reasoning: list[str] = []
        self._text: list[str] = []
        self._logprobs: list[Json] = []
        self._calls: list[tuple[str, str, list[str]]] = []
        self._finish_reason: str | None = None
        self._usage: Json = {}

    def start(self) -> Iterator[bytes]:
        yield self._delta({"role": "assistant", "content": ""})

    def write(self, event: Event) -> Iterator[bytes]:
        match event:
            case Reasoning(text):
                self._reasoning.append(text)
                yield self._delta({"reasoning_content": text})
            case Text(text, logprobs):
                entries = [logprob_entry(entry) for entry in logprobs]
                self._text.append(text)
                self._logprobs += entries
                yield self._delta({"content": text}, self._logprobs_field(entries))
            case CallStart(name):
                self._calls.append((new_id("call_"), name, []))
                yield self._call_delta(_call(*self._calls[-1]))
            case Arguments(text):
                self._calls[-1][2].append(text)
                yield self._call_delta({"function": {"arguments": text}})
            case Finish(reason, usage):
                self._finish_reason, self._usage = reason, _usage(usage)
                yield self._delta({})
                if self._streams_usage:
                    yield self._chunk([], self._usage)
                yield b"data: [DONE]\n\n"
            case Failure(message):
                # A finish reason or [DONE] would read as success, so neither is sent.
                yield frame(error_body(message, "server_error", "server_error"))

    def body(self) -> Json:
        text = "".join(self._text)
        message: Json = {
            "role": "assistant",
            "content": text or (None if self._calls else ""),
            "refusal": None,
        }
        if self._reasoning:
            message["reasoning_content"] = "".join(self._reasoning)
        if self._calls:
            message["tool_calls"] = [_call(*call) for call in self._calls]
        logprobs = self._logprobs_field(self._logprobs)
        choice = {"index": 0, "message": message, "logprobs": logprobs, "finish_reason": self._finish_reason}
        return self._head | {"object": "chat.completion", "choices": [choice], "usage": self._usage}

    def _logprobs_field(self, entries: list[Json]) -> Json | None:
        return {"content": entries, "refusal": None} if self._wants_logprobs else None

    def _call_delta(self, fields: Json) -> bytes:
        return self._delta({"tool_calls": [{"index": len(self._calls) - 1} | fields]})

    def _delta(self, delta: Json, logprobs: Json | None = None) -> bytes:
        return self._chunk(
            [{"index": 0, "delta": delta, "logprobs": logprobs, "finish_reason": self._finish_reason}]
        )

    def _chunk(self, choices: list[Json], usage: Json | None = None) -> bytes:
        chunk: Json = self._head | {"object": "chat.completion.chunk", "choices": choices}
        return frame(chunk | {"usage": usage} if self._streams_usage else chunk)


def _call(call_id: str, name: str, arguments: list[str]) -> Json:
    return {"id": call_id, "type": "function", "function": {"name": name, "arguments": "".join(arguments)}}


def _usage(usage: Usage) -> Json:
    return {
        "prompt_tokens": usage.prompt,
        "completion_tokens": usage.output,
        "total_tokens": usage.prompt + usage.output,
        "prompt_tokens_details": {"cached_tokens": usage.cached},
        "completion_tokens_details": {"reasoning_tokens": usage.reasoning},
    }
