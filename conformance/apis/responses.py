"""Puts a turn together from /responses."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from conformance.apis.turn import Finish, Payload, ToolCall, Turn, read_failure, read_usage
from conformance.apis.values import arguments_text, as_dict, as_dicts, as_int, as_text, join_text
from conformance.wire.sse import Span

TERMINALS = {
    "response.completed": "completed",
    "response.incomplete": "incomplete",
    "response.failed": "failed",
}
CALL_TYPES = ("function_call", "custom_tool_call")
# Each run of deltas: the type of item that it belongs to, and the field of its `.done` event.
CHANNELS = {
    "output_text": ("message", "text"),
    "reasoning_text": ("reasoning", "text"),
    "reasoning_summary_text": ("reasoning", "text"),
    "function_call_arguments": ("function_call", "arguments"),
    "custom_tool_call_input": ("custom_tool_call", "input"),
}


def event_type(payload: Payload) -> str:
    return as_text(payload.data.get("type")) or payload.event_name or ""


def channel_value(item: dict[str, Any], channel: str) -> str:
    """What a channel's deltas should add up to, in a finished item."""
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
    """Those between `added` and `done`."""
    deltas: dict[str, list[str]] = field(default_factory=dict)

    @property
    def value(self) -> dict[str, Any]:
        """As finished; for an item that never was, as far as its deltas got."""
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


class ResponsesReading:
    """Reads events, or one whole response, as leniently as it can: faults are for the rules to find."""

    def __init__(self, payloads: Sequence[Payload], streamed: bool) -> None:
        self.items: list[Item] = []
        self.terminal: Payload | None = None
        self.after_terminal: Payload | None = None
        self._known: dict[int | str, Item] = {}
        self._open: dict[str, Item] = {}
        failure = None
        for payload in payloads:
            failure = failure or read_failure(payload)
            if self.terminal:
                self.after_terminal = self.after_terminal or payload
            if not streamed or event_type(payload) in TERMINALS:
                self.terminal = self.terminal or payload
            else:
                self._read_event(payload)
        end = self.terminal
        self.response = {} if end is None else as_dict(end.data.get("response")) if streamed else end.data
        said = [(item.value, item.span) for item in self.items]
        if end and not said:
            said = [(value, end.span) for value in as_dicts(self.response.get("output"))]
        messages = [(value, span) for value, span in said if value.get("type") == "message"]
        self.turn = Turn(
            reasoning="".join(_reasoning(value) for value, _ in said if value.get("type") == "reasoning"),
            text="".join(channel_value(value, "output_text") for value, _ in messages),
            calls=tuple(read_call(value, span) for value, span in said if value.get("type") in CALL_TYPES),
            finish=self._finish(),
            usage=read_usage(self.response.get("usage"), "input_tokens", "output_tokens", end.span)
            if end
            else None,
            failure=failure,
            text_span=messages[0][1] if messages else None,
            finish_span=end.span if end else None,
            items=tuple(value for value, _ in said),
        )

    def _finish(self) -> Finish | None:
        if self.terminal is None:
            return None
        statuses = (self.response.get("status"), TERMINALS.get(event_type(self.terminal)))
        if "failed" in statuses:
            return None
        if "incomplete" not in statuses:
            return Finish.STOP
        filtered = as_dict(self.response.get("incomplete_details")).get("reason") == "content_filter"
        return Finish.FILTERED if filtered else Finish.CUT

    def _read_event(self, payload: Payload) -> None:
        subject, _, stage = event_type(payload).removeprefix("response.").rpartition(".")
        if subject == "output_item" and stage in ("added", "done"):
            kind = as_text(as_dict(payload.data.get("item")).get("type"))
            if stage == "added":
                self._start(kind, payload).added = payload
            else:
                item = self._find(kind, payload)
                item = self._start(kind, payload) if item.done else item
                item.done = payload
        elif subject in CHANNELS or subject == "content_part":
            part = as_text(as_dict(payload.data.get("part")).get("type"))
            item = self._find(CHANNELS.get(part or subject, ("message",))[0], payload)
            item.events.append(payload)
            if stage == "delta" and subject in CHANNELS:
                item.deltas.setdefault(subject, []).append(as_text(payload.data.get("delta")))

    def _start(self, kind: str, payload: Payload) -> Item:
        item = self._open[kind] = Item(kind, payload)
        self.items.append(item)
        self._known |= dict.fromkeys(_handles(payload), item)
        return item

    def _find(self, kind: str, payload: Payload) -> Item:
        """By whatever the event has, so that one missing field does not look like a broken lifecycle."""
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


def read_call(item: dict[str, Any], span: Span) -> ToolCall:
    custom = item.get("type") == "custom_tool_call"
    return ToolCall(
        id=as_text(item.get("call_id")),
        name=as_text(item.get("name")),
        arguments=arguments_text(item.get("input" if custom else "arguments")),
        span=span,
        namespace=as_text(item.get("namespace")) or None,
        custom=custom,
    )
