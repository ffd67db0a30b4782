"""Write events as a response: each item is opened, grown and closed before the next."""

import time
from collections.abc import Iterator
from itertools import count

from ..conversation import Conversation, Json, Tool
from ..events import Arguments, CallEnd, CallStart, Event, Failure, Finish, Logprob, Reasoning, Text, Usage
from .fields import Fields
from .reply import Reply, frame, new_id
from .responses_items import CustomCallItem, Emitted, FunctionCallItem, Item, MessageItem, ReasoningItem


class ResponsesReply(Reply):
    def __init__(self, request: Fields, conversation: Conversation) -> None:
        self._tools = conversation.tools
        self._response = _new_response(request, conversation)
        self._numbers = count()
        self._items: list[Item] = []
        self._open: Item | None = None

    def start(self) -> Iterator[bytes]:
        yield self._event("created", {"response": self.body()})
        yield self._event("in_progress", {"response": self.body()})

    def write(self, event: Event) -> Iterator[bytes]:
        match event:
            case Reasoning(text):
                if not isinstance(self._open, ReasoningItem):
                    yield from self._begin(ReasoningItem())
                yield from self._grow(text)
            case Text(text, logprobs):
                if not isinstance(self._open, MessageItem):
                    yield from self._begin(MessageItem())
                yield from self._grow(text, logprobs)
            case CallStart(name):
                tool = self._tools.get(name) or Tool(name, "", {})
                yield from self._begin(CustomCallItem(tool) if tool.custom else FunctionCallItem(tool))
            case Arguments(text):
                yield from self._grow(text)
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
                    self._open.status = "incomplete"
                yield self._end("failed", error={"code": "server_error", "message": message})

    def body(self) -> Json:
        return self._response | {"output": [item.json() for item in self._items]}

    def _begin(self, item: Item) -> Iterator[bytes]:
        yield from self._close("completed")
        self._items.append(item)
        self._open = item
        yield self._item_event("output_item.added", {"item": item.json()})
        yield from self._inside(item.opened())

    def _grow(self, text: str, logprobs: tuple[Logprob, ...] = ()) -> Iterator[bytes]:
        self._items[-1].parts.append(text)
        yield from self._inside(self._items[-1].grown(text, logprobs))

    def _close(self, status: str) -> Iterator[bytes]:
        item, self._open = self._open, None
        if item:
            item.status = status
            yield from self._inside(item.closed())
            yield self._item_event("output_item.done", {"item": item.json()})

    def _end(self, status: str, **fields: object) -> bytes:
        self._response |= {"status": status, **fields}
        return self._event(status, {"response": self.body()})

    def _inside(self, emitted: Emitted) -> Iterator[bytes]:
        for name, fields in emitted:
            yield self._item_event(name, {"item_id": self._items[-1].id} | fields)

    def _item_event(self, name: str, fields: Json) -> bytes:
        return self._event(name, {"output_index": len(self._items) - 1} | fields)

    def _event(self, name: str, fields: Json) -> bytes:
        kind = f"response.{name}"
        return frame({"type": kind, "sequence_number": next(self._numbers)} | fields, kind)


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
        "previous_response_id": None,
        "reasoning": {"effort": reasoning.get("effort", str), "summary": None},
        "store": False,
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
