"""What a request requires of its response, read back from the body that was sent."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class OfferedTool:
    name: str
    namespace: str | None
    custom: bool
    strict_schema: Any


@dataclass(frozen=True)
class RequestConstraints:
    """The defaults require nothing, as for a saved stream whose request is unknown."""

    stream: bool = False
    tools: tuple[OfferedTool, ...] | None = None
    tool_choice: str = "auto"
    """`auto`, `none` or `required`, whatever the API calls them."""
    named_tool: str | None = None
    one_call: bool = False
    max_tokens: int | None = None
    stop: tuple[str, ...] = ()
    json_schema: dict[str, Any] | None = None
    usage: bool = False
    body: dict[str, Any] = field(default_factory=dict)
    """The request; empty where it is unknown."""

    @property
    def forces_a_call(self) -> bool:
        return bool(self.named_tool) or self.tool_choice == "required"
