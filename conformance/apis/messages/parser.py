"""Puts a turn together from /messages."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from conformance.apis.common.api import ProposedCall, SdkResult
from conformance.apis.common.lifecycle import Lifecycle, Tracker
from conformance.apis.common.turn import Finish, Payload, ToolCall, Turn, Usage, read_error
from conformance.core.jsonvalues import (
    Json,
    arguments_text,
    as_dict,
    as_dicts,
    as_int,
    as_text,
    compact,
    join_text,
    parse_object,
    show,
)
from conformance.wire.sse import Span

EVENT_TYPES = (
    *("message_start", "message_delta", "message_stop", "ping", "error"),
    *("content_block_start", "content_block_delta", "content_block_stop"),
)
# Each type of delta has the end of its block's type, its field in the delta, and its field in the block.
DELTAS = {
    "text_delta": ("text", "text", "text"),
    "thinking_delta": ("thinking", "thinking", "thinking"),
    "signature_delta": ("thinking", "signature", "signature"),
    "input_json_delta": ("tool_use", "partial_json", "input"),
}
_FINISHES = {
    "max_tokens": Finish.CUT,
    "model_context_window_exceeded": Finish.CUT,
    "refusal": Finish.FILTERED,
    "server_timeout": Finish.FILTERED,
    "schema_enforcement_failed": Finish.FILTERED,
}
_INPUT_COUNTS = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")

MESSAGE = Lifecycle(
    start="new",
    legal={"new": {"message_start": "open"}, "open": {"message_stop": "ended"}},
    illegal={
        "new": {"block": "open", "message_delta": "open", "message_stop": "ended"},
        "open": {"message_start": "open"},
        "ended": dict.fromkeys(("message_start", "block", "message_delta", "message_stop"), "ended"),
    },
)

# `end` is the end of the message.
BLOCK = Lifecycle(
    start="new",
    legal={"new": {"start": "open"}, "open": {"stop": "closed"}},
    illegal={
        "new": {"delta": "open", "stop": "closed"},
        "open": {"end": "open"},
        "closed": {"delta": "closed", "stop": "closed"},
    },
)


def recognises(payloads: Sequence[Payload]) -> bool:
    return any(map(_is_its_own, payloads))


def _is_its_own(payload: Payload) -> bool:
    data, kind = payload.data, payload.type
    is_an_error = kind == "error" and "type" in as_dict(data.get("error")) and "sequence_number" not in data
    return (
        is_an_error
        or "stop_reason" in data
        or kind == "message"
        or kind.startswith(("message_", "content_block_"))
    )


@dataclass
class Block:
    """One content block, and the events that spoke of it."""

    start: Json
    index: int | None
    span: Span
    deltas: dict[str, list[str]] = field(default_factory=dict)
    """The deltas, keyed by the field of the block that they add to."""
    stray_deltas: list[Payload] = field(default_factory=list)
    """The deltas that belong to another type of block."""
    lifecycle: Tracker = field(default_factory=lambda: Tracker(BLOCK))

    @property
    def type(self) -> str:
        return as_text(self.start.get("type"))

    def text(self, name: str) -> str:
        return as_text(self.start.get(name)) + join_text(self.deltas.get(name, []))

    @property
    def arguments(self) -> str:
        match self.start.get("input", {}):
            # This is Anthropic's wrapper for arguments that are no JSON, which only a stream can carry as they are.
            case {"INVALID_JSON": str(text)}:
                return text
            case whole:
                return join_text(self.deltas.get("input", [])) or compact(whole)

    @property
    def call(self) -> ToolCall:
        call_id, name = as_text(self.start.get("id")), as_text(self.start.get("name"))
        return ToolCall(call_id, name, self.arguments, self.span)

    @property
    def replayed(self) -> Json:
        """The block as Claude Code sends it back."""
        if self.type == "tool_use":
            named = {name: self.start.get(name) for name in ("type", "id", "name")}
            return named | {"input": parse_object(self.arguments) or {}}
        names = {"text": ("text",), "thinking": ("thinking", "signature")}.get(self.type)
        return {"type": self.type, **{name: self.text(name) for name in names}} if names else self.start


class MessagesParser:
    """Reads events, or one whole message, as leniently as it can: faults are for the rules to find."""

    def __init__(self, payloads: Sequence[Payload], streamed: bool) -> None:
        self.blocks: list[Block] = []
        self.overlapping: list[Payload] = []
        """The events that start a block while the one before it is open."""
        self.lifecycle = Tracker(MESSAGE)
        self.ending: Json = {}
        """The object that holds `stop_reason` and `stop_sequence`."""
        self.usages: list[tuple[Json, Span]] = []
        self._by_index: dict[int | None, Block] = {}
        self._end: Payload | None = None
        failure = None
        for payload in payloads:
            failure = failure or read_error(payload)
            if streamed:
                self._read_event(payload)
            elif not failure:
                self._read_message(payload)
        if end := self._end:
            for block in self.blocks:
                block.lifecycle.move("end", end)
        texts = [block for block in self.blocks if block.type == "text"]
        # This reason tells the client not to run the calls.
        is_void = self.ending.get("stop_reason") == "schema_enforcement_failed"
        self.turn = Turn(
            reasoning="".join(block.text("thinking") for block in self.blocks if block.type == "thinking"),
            text="".join(block.text("text") for block in texts),
            calls=tuple(block.call for block in self.blocks if block.type == "tool_use" and not is_void),
            finish=_FINISHES.get(as_text(self.ending.get("stop_reason")), Finish.STOP) if self._end else None,
            usage=self._usage(),
            failure=failure,
            text_span=texts[0].span if texts else None,
            finish_span=self._end.span if self._end else None,
            items=tuple(block.replayed for block in self.blocks if block.type),
            has_open_part=streamed and any(block.lifecycle.state == "open" for block in self.blocks),
            deltas={
                part: [piece for block in self.blocks for piece in block.deltas.get(name, ())]
                for part, name in {"reasoning": "thinking", "text": "text", "arguments": "input"}.items()
            },
        )

    def _read_message(self, payload: Payload) -> None:
        self.blocks = [Block(block, None, payload.span) for block in as_dicts(payload.data.get("content"))]
        self.ending = payload.data
        self._end = payload if "content" in payload.data or "stop_reason" in payload.data else None
        self._note_usage(payload.data, payload)

    def _read_event(self, payload: Payload) -> None:
        kind, data = payload.type, payload.data
        self.lifecycle.move("block" if kind.startswith("content_block_") else kind, payload)
        if kind == "message_start":
            self._note_usage(as_dict(data.get("message")), payload)
        elif kind == "message_delta":
            self.ending = self.ending | as_dict(data.get("delta"))
            self._end = payload
            self._note_usage(data, payload)
        elif kind == "message_stop":
            self._end = self._end or payload
        elif kind in ("content_block_start", "content_block_delta", "content_block_stop"):
            self._read_block_event(kind.removeprefix("content_block_"), payload)

    def _read_block_event(self, stage: str, payload: Payload) -> None:
        index, delta = as_int(payload.data.get("index")), as_dict(payload.data.get("delta"))
        block_type, in_delta, in_block = DELTAS.get(as_text(delta.get("type")), ("", "", ""))
        # A wrong index is overlooked, so that one bad field does not look like a broken lifecycle.
        block = self._by_index.get(index) or (
            self.blocks[-1] if self.blocks and None in (index, self.blocks[-1].index) else None
        )
        if stage == "start" or block is None:
            if stage == "start" and self.blocks and self.blocks[-1].lifecycle.state == "open":
                self.overlapping.append(payload)
            start = as_dict(payload.data.get("content_block")) if stage == "start" else {"type": block_type}
            block = self._by_index[index] = Block(start, index, payload.span)
            self.blocks.append(block)
        block.lifecycle.move(stage, payload)
        block.span = (block.span[0], payload.span[1])
        if block_type and block.type.endswith(block_type):
            block.deltas.setdefault(in_block, []).append(as_text(delta.get(in_delta)))
        elif block_type:
            block.stray_deltas.append(payload)

    def _note_usage(self, holder: Json, payload: Payload) -> None:
        if isinstance(holder.get("usage"), dict):
            self.usages.append((holder["usage"], payload.span))

    def _usage(self) -> Usage | None:
        """A later count replaces an earlier one. Cached tokens are counted apart from the other input."""
        if not self.usages:
            return None
        counts = {key: n for usage, _ in self.usages for key, n in usage.items() if as_int(n) is not None}
        output, cached = counts.get("output_tokens"), counts.get("cache_read_input_tokens")
        return Usage(input_count(counts), output, None, 0, self.usages[-1][1], cached)


def input_count(usage: Json) -> int | None:
    counts = [count for name in _INPUT_COUNTS if (count := as_int(usage.get(name))) is not None]
    return sum(counts) if counts else None


def event_labels(payload: Payload) -> list[str]:
    inner = as_dict(payload.data.get("content_block") or payload.data.get("delta"))
    detail = inner.get("type") or inner.get("stop_reason")
    return [show(payload.type).strip('"') + (f" {show(detail)}" if detail else "")]


def proposed_calls(objects: Sequence[Json]) -> Iterator[ProposedCall]:
    """Clients differ in how they match deltas to blocks, so all of them together are taken for each call's."""
    arguments = "".join(arguments_text(as_dict(each.get("delta")).get("partial_json")) for each in objects)
    for each in objects:
        message = as_dict(each.get("message", each))
        for block in (*as_dicts([each.get("content_block")]), *as_dicts(message.get("content"))):
            if block.get("type") not in ("text", "thinking", "redacted_thinking"):
                whole = arguments_text(block.get("input"))
                yield ProposedCall(block.get("name"), None, whole, only_announced=bool(arguments))
                yield ProposedCall(block.get("name"), None, arguments or whole)


def read_with_sdk(client: Any) -> SdkResult:
    """Reads a stream as the `anthropic` package's stream helper does."""
    with client.messages.stream(model="replay", max_tokens=1, messages=[]) as stream:
        return result_of(stream.get_final_message())


def result_of(message: Any) -> SdkResult:
    calls = [
        (block.id, block.name, json.dumps(block.input))
        for block in message.content
        if block.type == "tool_use"
    ]
    return SdkResult(
        text="".join(block.text for block in message.content if block.type == "text"), calls=tuple(calls)
    )
