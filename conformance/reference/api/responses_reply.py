"""Write events as a response: each item is opened, grown and closed before the next."""

import time
from collections.abc import Iterator
from itertools import count

from ..conversation import Conversation, Json, Tool
from ..events import Arguments, CallEnd, CallStart, Event, Failure, Finish, Reasoning, Text, Usage
from .fields import Fields
from .reply import Reply, logprob_entry, new_id, typed_frame
from .responses_items import Item

_ID_PREFIXES = {"reasoning": "rs_", "message": "msg_", "function_call": "fc_", "custom_tool_call": "ctc_"}


class ResponsesReply(Reply):
    def __init__(self, request: Fields, conversation: Conversation) -> None:
        self._tools = conversation.tools
        self._response = _new_response(request, conversation)
        self._numbers = count()
        self._items: list[Item] = []

    def start(self) -> Iterator[bytes]:
        yield self._event("created", response=self.body())
        yield self._event("in_progress", response=self.body())

    def write(self, event: Event) -> Iterator[bytes]:
        match event:
            case Reasoning(text):
                if self._open != "reasoning":
                    # Codex silently drops a reasoning item that has no `summary`.
                    yield from self._begin("reasoning", {"summary": []})
                self._items[-1].pieces.append(text)
                yield self._inside("reasoning_text.delta", content_index=0, delta=text)
            case Text(text, logprobs):
                if self._open != "message":
                    yield from self._begin("message", {"role": "assistant"})
                entries = [logprob_entry(entry) for entry in logprobs]
                self._items[-1].pieces.append(text)
                self._items[-1].logprobs += entries
                yield self._inside("output_text.delta", content_index=0, delta=text, logprobs=entries)
            case CallStart(name):
                tool = self._tools.get(name) or Tool(name, "", {})
                # Codex routes a call by `namespace` and the bare name; it does not know the joined one.
                address = {"call_id": new_id("call_"), "name": tool.name}
                address |= {"namespace": tool.namespace} if tool.namespace else {}
                yield from self._begin("custom_tool_call" if tool.custom else "function_call", address)
            case Arguments(text):
                self._items[-1].pieces.append(text)
                if self._open == "function_call":
                    yield self._inside("function_call_arguments.delta", delta=text)
            case CallEnd():
                yield from self._close("completed")
            case Finish("length", usage):
                yield from self._close("incomplete")
                details = {"reason": "max_output_tokens"}
                yield self._end("incomplete", incomplete_details=details, usage=_usage(usage))
            case Finish(_, usage):
                yield from self._close("completed")
                yield self._end("completed", completed_at=int(time.time()), usage=_usage(usage))
            case Failure(message):
                # The open item gets no `done` event: Codex would run half a call.
                if self._open:
                    self._items[-1].status = "incomplete"
                yield self._end("failed", error={"code": "server_error", "message": message})

    def body(self) -> Json:
        return self._response | {"output": [item.json() for item in self._items]}

    @property
    def _open(self) -> str | None:
        """The type of the item that is still being written."""
        return self._items[-1].type if self._items and self._items[-1].status == "in_progress" else None

    def _begin(self, kind: str, fixed: Json) -> Iterator[bytes]:
        yield from self._close("completed")
        self._items.append(item := Item(new_id(_ID_PREFIXES[kind]), kind, fixed))
        yield self._event("output_item.added", output_index=len(self._items) - 1, item=item.json())
        if kind in ("reasoning", "message"):
            yield self._inside("content_part.added", content_index=0, part=item.part())

    def _close(self, status: str) -> Iterator[bytes]:
        if not self._open:
            return
        item = self._items[-1]
        item.status = status
        yield from (self._inside(event, **fields) for event, fields in item.closing_events())
        yield self._event("output_item.done", output_index=len(self._items) - 1, item=item.json())

    def _end(self, status: str, **fields: object) -> bytes:
        self._response |= {"status": status, **fields}
        return self._event(status, response=self.body())

    def _inside(self, event: str, **fields: object) -> bytes:
        return self._event(event, output_index=len(self._items) - 1, item_id=self._items[-1].id, **fields)

    def _event(self, event: str, **fields: object) -> bytes:
        return typed_frame(f"response.{event}", sequence_number=next(self._numbers), **fields)


def _new_response(request: Fields, conversation: Conversation) -> Json:
    reasoning = request.child("reasoning")
    return {
        "id": new_id("resp_"),
        "object": "response",
        "created_at": int(time.time()),
        "status": "in_progress",
        "error": None,
        "incomplete_details": None,
        "model": request.text("model"),
        "instructions": request.get("instructions", str),
        "max_output_tokens": conversation.max_tokens,
        "parallel_tool_calls": request.get("parallel_tool_calls", bool) is not False,
        "previous_response_id": request.text("previous_response_id") or None,
        "reasoning": {"effort": reasoning.get("effort", str), "summary": None},
        "store": request.get("store", bool) is not False,
        "temperature": conversation.sampling.temperature,
        "top_p": conversation.sampling.top_p,
        "text": {"format": request.child("text").get("format", dict) or {"type": "text"}},
        "tool_choice": request.raw.get("tool_choice") or "auto",
        "tools": [_echoed(tool.raw) for tool in request.children("tools")],
        "truncation": "disabled",
        "metadata": request.child("metadata").raw,
    }


def _echoed(tool: Json) -> Json:
    """A request may leave out fields that a response must have."""
    defaults: dict[str, Json] = {
        "function": {"parameters": None, "strict": False},
        "namespace": {"description": ""},
    }
    return defaults.get(tool["type"], {}) | tool


def _usage(usage: Usage) -> Json:
    return {
        "input_tokens": usage.prompt,
        "input_tokens_details": {"cached_tokens": usage.cached, "cache_write_tokens": 0},
        "output_tokens": usage.output,
        "output_tokens_details": {"reasoning_tokens": usage.reasoning},
        "total_tokens": usage.prompt + usage.output,
    }
