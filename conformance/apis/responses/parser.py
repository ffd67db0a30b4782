"""Puts a turn together from /responses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from conformance.apis.common.api import ProposedCall, SdkResult
from conformance.apis.common.lifecycle import Lifecycle, Tracker
from conformance.apis.common.openai import read_usage
from conformance.apis.common.turn import (
    Finish,
    Payload,
    ReportedError,
    ToolCall,
    Turn,
    failure_from,
    read_error,
)
from conformance.core.jsonvalues import (
    Json,
    arguments_text,
    as_dict,
    as_dicts,
    as_int,
    as_text,
    join_text,
    show,
)
from conformance.wire.sse import Span

TERMINALS = {
    "response.completed": "completed",
    "response.incomplete": "incomplete",
    "response.failed": "failed",
}
CALL_TYPES = ("function_call", "custom_tool_call")
# Each run of deltas has the type of item that it belongs to, and the field of its `.done` event.
CHANNELS = {
    "output_text": ("message", "text"),
    "reasoning_text": ("reasoning", "text"),
    "reasoning_summary_text": ("reasoning", "text"),
    "function_call_arguments": ("function_call", "arguments"),
    "custom_tool_call_input": ("custom_tool_call", "input"),
}

RESPONSE = Lifecycle(
    start="new",
    legal={"new": {"created": "open"}, "open": {"terminal": "ended"}},
    illegal={
        "new": {"other": "open", "terminal": "ended"},
        "ended": dict.fromkeys(("created", "other", "terminal"), "ended"),
    },
)

# `delta` is any delta but one of output text, and `terminal` the end of the response.
ITEM = Lifecycle(
    start="new",
    legal={
        "new": {"output_item.added": "open"},
        "open": {"content_part.added": "has a part", "output_item.done": "done"},
        "has a part": {"output_item.done": "done"},
    },
    illegal={
        "new": {"delta": "new", "output_text.delta": "new", "output_item.done": "done", "terminal": "new"},
        "open": {"output_text.delta": "has a part", "terminal": "open"},
        "has a part": {"terminal": "has a part"},
    },
)


def read_failure(payload: Payload) -> ReportedError | None:
    data = payload.data
    if not data.get("error") and (error := as_dict(data.get("response")).get("error")):
        return failure_from(error, payload.span)
    failed = "response.failed" in (data.get("type"), payload.event_name) or data.get("status") == "failed"
    return read_error(payload) or (failure_from(data, payload.span) if failed else None)


def channel_value(item: dict[str, Any], channel: str) -> str:
    """Returns what a channel's deltas should add up to, in a finished item."""
    if channel in ("function_call_arguments", "custom_tool_call_input"):
        return arguments_text(item.get(CHANNELS[channel][1]))
    parts = as_dicts(item.get("summary" if channel == "reasoning_summary_text" else "content"))
    return "".join(as_text(part.get("text")) for part in parts)


@dataclass
class Item:
    """One output item, and the events that spoke of it."""

    type: str
    first: Payload
    added: Payload | None = None
    done: Payload | None = None
    events: list[Payload] = field(default_factory=list)
    """The events between `added` and `done`."""
    deltas: dict[str, list[str]] = field(default_factory=dict)
    lifecycle: Tracker = field(default_factory=lambda: Tracker(ITEM))

    @property
    def value(self) -> dict[str, Any]:
        """The finished item. If it was never finished, it is built from its deltas."""
        if self.done:
            return as_dict(self.done.data.get("item"))
        value = {"type": self.type} | as_dict(self.added and self.added.data.get("item"))
        for channel, deltas in self.deltas.items():
            key, text = CHANNELS[channel][1], join_text(deltas)
            value |= {"content": [{"type": channel, "text": text}]} if key == "text" else {key: text}
        return value

    @property
    def span(self) -> Span:
        return (self.done or self.first).span


class ResponsesParser:
    """Reads events, or one whole response, as leniently as it can: faults are for the rules to find."""

    def __init__(self, payloads: Sequence[Payload], streamed: bool) -> None:
        self.items: list[Item] = []
        self.terminal: Payload | None = None
        self.lifecycle = Tracker(RESPONSE)
        self._known: dict[int | str, Item] = {}
        self._open: dict[str, Item] = {}
        failure = None
        for payload in payloads:
            failure = failure or read_failure(payload)
            if not streamed or payload.type in TERMINALS:
                self.lifecycle.move("terminal", payload)
                self.terminal = self.terminal or payload
            else:
                self.lifecycle.move("created" if payload.type == "response.created" else "other", payload)
                self._read_event(payload)
        if end := self.terminal:
            for item in self.items:
                item.lifecycle.move("terminal", end)
        self.response = {} if end is None else as_dict(end.data.get("response")) if streamed else end.data
        outputs = [(item.value, item.span) for item in self.items]
        if end and not outputs:
            outputs = [(value, end.span) for value in as_dicts(self.response.get("output"))]
        messages = [(value, span) for value, span in outputs if value.get("type") == "message"]
        self.turn = Turn(
            reasoning="".join(_reasoning(value) for value, _ in outputs if value.get("type") == "reasoning"),
            text="".join(channel_value(value, "output_text") for value, _ in messages),
            calls=tuple(read_call(value, span) for value, span in outputs if value.get("type") in CALL_TYPES),
            finish=self._finish(),
            usage=read_usage(self.response.get("usage"), "input_tokens", "output_tokens", end.span)
            if end
            else None,
            failure=failure,
            text_span=messages[0][1] if messages else None,
            finish_span=end.span if end else None,
            items=tuple(value for value, _ in outputs),
            has_open_part=not all(item.done for item in self.items),
            deltas={
                "reasoning": self._deltas("reasoning_text") or self._deltas("reasoning_summary_text"),
                "text": self._deltas("output_text"),
                "arguments": self._deltas("function_call_arguments") + self._deltas("custom_tool_call_input"),
            },
        )

    def _deltas(self, channel: str) -> list[str]:
        return [piece for item in self.items for piece in item.deltas.get(channel, ())]

    def _finish(self) -> Finish | None:
        if self.terminal is None:
            return None
        statuses = (self.response.get("status"), TERMINALS.get(self.terminal.type))
        if "failed" in statuses:
            return None
        if "incomplete" not in statuses:
            return Finish.STOP
        filtered = as_dict(self.response.get("incomplete_details")).get("reason") == "content_filter"
        return Finish.FILTERED if filtered else Finish.CUT

    def _read_event(self, payload: Payload) -> None:
        subject, _, stage = payload.type.removeprefix("response.").rpartition(".")
        if subject == "output_item" and stage in ("added", "done"):
            kind = as_text(as_dict(payload.data.get("item")).get("type"))
            if stage == "added":
                item = self._start(kind, payload)
                item.added = payload
            else:
                item = self._find(kind, payload)
                item = self._start(kind, payload) if item.done else item
                item.done = payload
            item.lifecycle.move(f"output_item.{stage}", payload)
            if stage == "added" and as_dict(payload.data.get("item")).get("content"):
                item.lifecycle.move("content_part.added", payload)
        elif subject in CHANNELS or subject == "content_part":
            part = as_text(as_dict(payload.data.get("part")).get("type"))
            item = self._find(CHANNELS.get(part or subject, ("message",))[0], payload)
            item.events.append(payload)
            if stage == "delta" and subject in CHANNELS:
                item.deltas.setdefault(subject, []).append(as_text(payload.data.get("delta")))
                item.lifecycle.move("output_text.delta" if subject == "output_text" else "delta", payload)
            else:
                item.lifecycle.move(f"{subject}.{stage}", payload)

    def _start(self, kind: str, payload: Payload) -> Item:
        item = self._open[kind] = Item(kind, payload)
        self.items.append(item)
        self._known |= dict.fromkeys(_handles(payload), item)
        return item

    def _find(self, kind: str, payload: Payload) -> Item:
        """Uses whatever the event has, so that one missing field does not look like a broken lifecycle."""
        known = [self._known[handle] for handle in _handles(payload) if handle in self._known]
        known = [item for item in known if item.type == kind] or known
        if known:
            return next((item for item in known if not item.done), known[0])
        latest = self._open.get(kind)
        return latest if latest and not latest.done else self._start(kind, payload)


def _handles(payload: Payload) -> list[int | str]:
    item = as_dict(payload.data.get("item"))
    names = [as_text(name) for name in (payload.data.get("item_id"), item.get("id"), item.get("call_id"))]
    index = as_int(payload.data.get("output_index"))
    return [*([] if index is None else [index]), *filter(None, names)]


def _reasoning(item: dict[str, Any]) -> str:
    return channel_value(item, "reasoning_text") or channel_value(item, "reasoning_summary_text")


def read_call(item: Json, span: Span = (0, 0)) -> ToolCall:
    custom = item.get("type") == "custom_tool_call"
    return ToolCall(
        id=as_text(item.get("call_id")),
        name=as_text(item.get("name")),
        arguments=arguments_text(item.get("input" if custom else "arguments")),
        span=span,
        namespace=as_text(item.get("namespace")) or None,
        custom=custom,
    )


def recognises(payloads: Sequence[Payload]) -> bool:
    return any(
        each.type.startswith("response.") or each.data.get("object") == "response" or "output" in each.data
        for each in payloads
    )


def event_labels(payload: Payload) -> list[str]:
    inner = as_dict(payload.data.get("item") or payload.data.get("part")).get("type")
    return [show(payload.type).strip('"') + (f" {show(inner)}" if inner else "")]


def proposed_calls(events: Sequence[Json]) -> Iterator[ProposedCall]:
    for event in events:
        response = as_dict(event.get("response", event))
        for item in (*as_dicts([event.get("item")]), *as_dicts(response.get("output"))):
            kind, arguments = item.get("type"), arguments_text(item.get("arguments"))
            if kind == "function_call":
                announced = event.get("type") == "response.output_item.added"
                yield ProposedCall(item.get("name"), item.get("namespace") or None, arguments, announced)
            elif kind not in ("message", "reasoning"):
                yield ProposedCall(f"an item of type {kind}", None, arguments)


def read_with_sdk(client: Any) -> SdkResult:
    """Reads a stream as the `openai` package's stream helper does."""
    with client.responses.stream(model="replay", input="") as stream:
        if "response.incomplete" in {event.type for event in stream}:
            return SdkResult()
        response = stream.get_final_response()
    calls = [
        (item.call_id, item.name, item.arguments) for item in response.output if item.type == "function_call"
    ]
    return SdkResult(text=response.output_text, calls=tuple(calls))
