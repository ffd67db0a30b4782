"""A request in no API's form: the whole history, the tools and the settings."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from conformance.apis.common.turn import ToolCall, Turn
from conformance.core.records.case import Settings
from conformance.core.records.tools import ClientShape, Tool


@dataclass(frozen=True)
class TextMessage:
    role: str
    """`system`, `developer` or `user`."""
    parts: Sequence[str]


@dataclass(frozen=True)
class ToolResult:
    call: ToolCall
    output: str


@dataclass(frozen=True)
class RawMessage:
    """Already in the API's form, and sent as it is."""

    value: Any


HistoryEntry = TextMessage | Turn | ToolResult | RawMessage


@dataclass(frozen=True)
class Prompt:
    model: str
    history: Sequence[HistoryEntry]
    stream: bool
    tools: Sequence[Tool] = ()
    settings: Settings = field(default_factory=Settings)
    shape: ClientShape | None = None
    """The real client whose requests this imitates."""
    wants_reasoning: bool = False
    """The model is to reason, for an API in which a request has to say so."""
