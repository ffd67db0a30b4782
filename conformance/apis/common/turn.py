"""What the model said, as a client puts it together from any API."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from conformance.core.jsonvalues import Json, as_dict, as_text, parse_object, show
from conformance.wire.sse import Span


@dataclass(frozen=True, slots=True)
class Payload:
    """One JSON object from the server: an event's data, or the whole body."""

    data: dict[str, Any]
    span: Span
    event_name: str | None = None

    @property
    def type(self) -> str:
        """The event's type: that in its data, or else its name."""
        return as_text(self.data.get("type")) or self.event_name or ""


class Finish(StrEnum):
    STOP = "stop"
    CUT = "cut"
    FILTERED = "filtered"


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: str
    span: Span = (0, 0)
    """The call's place in the response. A call in a request has none."""
    namespace: str | None = None
    custom: bool = False
    """A call to a custom tool has its raw input in `arguments`."""
    extra: Json = field(default_factory=dict, compare=False)
    """Fields of the server's own, which a client sends back."""

    @functools.cached_property
    def values(self) -> dict[str, Any] | None:
        """The arguments, or None if they are not a JSON object. Clients read no arguments at all as {}."""
        return {"input": self.arguments} if self.custom else parse_object(self.arguments or "{}")


@dataclass(frozen=True)
class Usage:
    input: int | None
    output: int | None
    total: int | None
    reasoning: int
    span: Span
    cached: int | None = None
    """Cached tokens are part of `input`."""
    counts_reasoning: bool = False
    """This is false if `reasoning` is 0 only because the server gives no such count."""


@dataclass(frozen=True)
class ReportedError:
    message: str
    code: str
    span: Span


@dataclass(frozen=True)
class Turn:
    reasoning: str = ""
    text: str = ""
    calls: tuple[ToolCall, ...] = ()
    finish: Finish | None = None
    usage: Usage | None = None
    failure: ReportedError | None = None
    text_span: Span | None = None
    finish_span: Span | None = None
    items: tuple[dict[str, Any], ...] = field(default=(), compare=False)
    """The turn in its API's own form, where that API replays more than the fields above."""
    has_open_part: bool = False
    """The stream opened a part of the turn and never closed it."""
    deltas: Mapping[str, Sequence[str]] | None = field(default=None, compare=False)
    """The pieces in which a stream brought the `reasoning`, the `text` and the `arguments` of all calls."""

    @property
    def is_empty(self) -> bool:
        return not (self.reasoning or self.text or self.calls)


def read_error(payload: Payload) -> ReportedError | None:
    """Reads an error in any of the envelopes that servers use, whatever the API; the rules say which are right."""
    data = payload.data
    if data.get("error"):
        return failure_from(data["error"], payload.span)
    if "error" in (data.get("type"), data.get("object"), payload.event_name):
        return failure_from(data, payload.span)
    return None


def failure_from(error: Any, span: Span) -> ReportedError:
    message = as_text(error) or as_text(as_dict(error).get("message")) or show(error)
    return ReportedError(message, f"{as_dict(error).get('code')} {as_dict(error).get('type')}", span)
