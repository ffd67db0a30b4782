"""Puts a turn together from /chat/completions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from conformance.apis.common.api import ProposedCall, SdkResult
from conformance.apis.common.openai import read_usage
from conformance.apis.common.turn import Finish, Payload, ReportedError, ToolCall, Turn, read_error
from conformance.core.jsonvalues import (
    Json,
    arguments_text,
    as_dict,
    as_dicts,
    as_int,
    as_text,
    join_text,
    parse_object,
    show,
)
from conformance.wire.sse import Span

_FINISHES = {"length": Finish.CUT, "content_filter": Finish.FILTERED}
_CALL_FIELDS = ("index", "id", "type", "function")


@dataclass
class CallDeltas:
    index: int | None
    first: dict[str, Any]
    span: Span
    id: str = ""
    name: str = ""
    arguments: list[str] = field(default_factory=list)
    extra: Json = field(default_factory=dict)


class ChatParser:
    """Reads chunks, or one whole completion, as leniently as it can: faults are for the rules to find."""

    def __init__(self, payloads: Sequence[Payload], streamed: bool) -> None:
        self.calls: list[CallDeltas] = []
        self.finish_reasons: list[tuple[str, Span]] = []
        self.late_output: Span | None = None
        """The first output that follows a finish reason."""
        self.has_role = False
        self._latest: dict[int | None, CallDeltas] = {}
        self._text: list[str] = []
        self._reasoning: list[str] = []
        self._reasoning_details: list[Json] = []
        self._text_span: Span | None = None
        usage = failure = None
        indexes = (
            _index_of(choice) for payload in payloads for choice in as_dicts(payload.data.get("choices"))
        )
        first_choice = min(indexes, default=0)
        for payload in payloads:
            failure = failure or read_error(payload)
            usage = (
                read_usage(payload.data.get("usage"), "prompt_tokens", "completion_tokens", payload.span)
                or usage
            )
            for choice in as_dicts(payload.data.get("choices")):
                if _index_of(choice) == first_choice:
                    self._read_choice(choice, payload.span, streamed)
        reason, finish_span = self.finish_reasons[-1] if self.finish_reasons else (None, None)
        if reason == "error" and finish_span:  # OpenRouter closes a failed stream so.
            reason, failure = None, failure or ReportedError('finish_reason is "error"', "", finish_span)
        self.turn = Turn(
            reasoning=join_text(self._reasoning),
            text=join_text(self._text),
            calls=tuple(
                ToolCall(c.id, c.name, join_text(c.arguments), c.span, extra=c.extra) for c in self.calls
            ),
            finish=_FINISHES.get(reason, Finish.STOP) if reason else None,
            usage=usage,
            failure=failure,
            text_span=self._text_span,
            finish_span=finish_span,
            items=tuple(self._reasoning_details),
            deltas={
                "reasoning": self._reasoning,
                "text": self._text,
                "arguments": [piece for call in self.calls for piece in call.arguments],
            },
        )

    def _read_choice(self, choice: dict[str, Any], span: Span, streamed: bool) -> None:
        delta = as_dict(choice.get("delta" if streamed else "message"))
        text, calls = as_text(delta.get("content")), as_dicts(delta.get("tool_calls"))
        reasoning = as_text(delta.get("reasoning_content")) or as_text(delta.get("reasoning"))
        self.has_role |= bool(delta.get("role"))
        if self.finish_reasons and (text or reasoning or calls):
            self.late_output = self.late_output or span
        if text:
            self._text.append(text)
            self._text_span = ((self._text_span or span)[0], span[1])
        if reasoning:
            self._reasoning.append(reasoning)
        self._reasoning_details += as_dicts(delta.get("reasoning_details"))
        for call in calls:
            self._read_call(call, span, streamed)
        if reason := as_text(choice.get("finish_reason")):
            self.finish_reasons.append((reason, span))

    def _read_call(self, delta: dict[str, Any], span: Span, streamed: bool) -> None:
        index, function = as_int(delta.get("index")), as_dict(delta.get("function"))
        call_id, name = as_text(delta.get("id")), as_text(function.get("name"))
        arguments = arguments_text(function.get("arguments"))
        call = self._latest.get(index) if streamed else None
        if call is None and streamed and not name and index == len(self.calls) - 1:
            # opencode numbers a call that starts without an index by its place.
            call = self._latest.get(None)
        if call is None or (name and call.name and _starts_another(call, call_id, arguments)):
            call = self._latest[index] = CallDeltas(index, delta, span)
            self.calls.append(call)
        call.id = call.id or call_id
        call.extra |= {
            key: value for key, value in delta.items() if key not in _CALL_FIELDS and value is not None
        }
        if name != call.name:
            call.name += name
        if arguments:
            call.arguments.append(arguments)
        call.span = (call.span[0], span[1])


def _index_of(choice: Json) -> int:
    return max(as_int(choice.get("index")) or 0, 0)


def _starts_another(call: CallDeltas, call_id: str, arguments: str) -> bool:
    """Some servers repeat the name or change the id on every delta, so neither alone starts a call."""
    if call_id == call.id and not arguments.startswith("{"):
        return False
    closed = bool(call.arguments) and call.arguments[-1].rstrip().endswith("}")
    return closed and parse_object("".join(call.arguments)) is not None


def recognises(payloads: Sequence[Payload]) -> bool:
    return any(
        "choices" in each.data or as_text(each.data.get("object")).startswith("chat.completion")
        for each in payloads
    )


def event_labels(payload: Payload) -> Iterator[str]:
    chunk = payload.data
    for choice in as_dicts(chunk.get("choices")):
        delta = as_dict(choice.get("delta"))
        yield from (key for key in ("role", "reasoning_content", "reasoning", "content") if delta.get(key))
        yield from (f"tool_calls[{show(call.get('index'))}]" for call in as_dicts(delta.get("tool_calls")))
        if choice.get("finish_reason"):
            yield f"finish_reason {show(choice['finish_reason'])}"
    yield from (key for key in ("usage", "error") if chunk.get(key))


def proposed_calls(chunks: Sequence[Json]) -> Iterator[ProposedCall]:
    """Clients differ in how they join deltas, so all of them together are taken for one call."""
    functions = [
        as_dict(call.get("function"))
        for chunk in chunks
        for choice in as_dicts(chunk.get("choices"))
        for holder in ("delta", "message")
        for call in as_dicts(as_dict(choice.get(holder)).get("tool_calls"))
    ]
    if functions:
        names = dict.fromkeys(filter(None, (as_text(function.get("name")) for function in functions)))
        arguments = "".join(arguments_text(function.get("arguments")) for function in functions)
        yield ProposedCall(", ".join(names), None, arguments)


def read_with_sdk(client: Any) -> SdkResult:
    """Reads a stream as the `openai` package's stream helper does."""
    with client.chat.completions.stream(model="replay", messages=[]) as stream:
        for _ in stream:
            pass
        message = stream.current_completion_snapshot.choices[0].message
    calls = [(call.id, call.function.name, call.function.arguments) for call in message.tool_calls or ()]
    return SdkResult(text=message.content or "", calls=tuple(calls))
