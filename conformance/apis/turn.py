"""What the model said, as a client puts it together from either API."""

import functools
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from conformance.apis.values import as_dict, as_int, as_text, parse_object, show
from conformance.wire.sse import Span


@dataclass(frozen=True, slots=True)
class Payload:
    """One JSON object from the server: an event's data, or the whole body."""

    data: dict[str, Any]
    span: Span
    event_name: str | None = None


class Finish(StrEnum):
    STOP = "stop"
    CUT = "cut"
    FILTERED = "filtered"


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: str
    span: Span
    namespace: str | None = None
    custom: bool = False
    """`arguments` is then the raw input."""

    @functools.cached_property
    def values(self) -> dict[str, Any] | None:
        """None where the arguments are not a JSON object. Clients read no arguments at all as {}."""
        return {"input": self.arguments} if self.custom else parse_object(self.arguments or "{}")


@dataclass(frozen=True)
class Usage:
    input: int | None
    output: int | None
    total: int | None
    reasoning: int
    span: Span


@dataclass(frozen=True)
class Failure:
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
    failure: Failure | None = None
    text_span: Span | None = None
    finish_span: Span | None = None
    items: tuple[dict[str, Any], ...] = field(default=(), compare=False)
    """The Responses API's finished output items, to replay."""

    @property
    def is_empty(self) -> bool:
        return not (self.reasoning or self.text or self.calls)


def read_usage(usage: Any, input_key: str, output_key: str, span: Span) -> Usage | None:
    if not isinstance(usage, dict):
        return None
    reasoning = as_int(as_dict(usage.get(f"{output_key}_details")).get("reasoning_tokens")) or 0
    counts = [as_int(usage.get(key)) for key in (input_key, output_key, "total_tokens")]
    return Usage(counts[0], counts[1], counts[2], reasoning, span)


def read_failure(payload: Payload) -> Failure | None:
    """An error in any of the shapes that servers use; the rules say which shapes are right."""
    data = payload.data
    error = data.get("error") or as_dict(data.get("response")).get("error")
    if not error:
        kinds = (data.get("type"), data.get("object"), payload.event_name)
        if not ("error" in kinds or "response.failed" in kinds or data.get("status") == "failed"):
            return None
        error = data
    message = as_text(error) or as_text(as_dict(error).get("message")) or show(error)
    return Failure(message, f"{as_dict(error).get('code')} {as_dict(error).get('type')}", payload.span)
