"""The one event stream that every API is written from, streamed or not."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Logprob:
    piece: bytes
    value: float
    alternatives: tuple["Logprob", ...] = ()


@dataclass(frozen=True)
class Reasoning:
    text: str


@dataclass(frozen=True)
class Text:
    text: str
    logprobs: tuple[Logprob, ...] = ()


@dataclass(frozen=True)
class CallStart:
    name: str


@dataclass(frozen=True)
class Arguments:
    text: str


@dataclass(frozen=True)
class CallEnd:
    """The call is whole. A truncated call never gets one."""


@dataclass(frozen=True)
class Usage:
    prompt: int
    cached: int
    output: int
    reasoning: int


@dataclass(frozen=True)
class Finish:
    reason: Literal["stop", "tool_calls", "length"]
    usage: Usage
    stop_sequence: str | None = None


@dataclass(frozen=True)
class Failure:
    message: str


# A stream ends with exactly one Finish or Failure.
Event = Reasoning | Text | CallStart | Arguments | CallEnd | Finish | Failure
