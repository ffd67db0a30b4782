"""The one form of a request, whichever API it came by."""

from dataclasses import dataclass, field
from typing import Any, Literal

Json = dict[str, Any]
Role = Literal["system", "user", "assistant", "tool"]
Mode = Literal["auto", "none", "required"]


def shown_name(name: str, namespace: str | None) -> str:
    """Templates know no namespaces, so the model sees one flat name."""
    return f"{namespace}__{name}" if namespace else name


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    parameters: Json
    strict: bool = False
    namespace: str | None = None
    custom: bool = False

    @property
    def shown_name(self) -> str:
        return shown_name(self.name, self.namespace)


@dataclass(frozen=True)
class Call:
    id: str
    name: str
    arguments: str


@dataclass(frozen=True)
class Message:
    role: Role
    text: str = ""
    reasoning: str = ""
    calls: tuple[Call, ...] = ()
    call_id: str = ""


@dataclass(frozen=True)
class ToolChoice:
    mode: Mode = "auto"
    among: tuple[str, ...] | None = None
    single: bool = False


@dataclass(frozen=True)
class Sampling:
    temperature: float = 1.0
    top_p: float = 1.0
    top_k: int = 0
    min_p: float = 0.0
    frequency_penalty: float = 0.0
    presence_penalty: float = 0.0
    logit_bias: dict[int, float] = field(default_factory=dict)
    seed: int | None = None
    top_logprobs: int | None = None  # It is None if no log probabilities are wanted.


@dataclass(frozen=True)
class Conversation:
    messages: list[Message]
    tools: dict[str, Tool] = field(default_factory=dict)  # The key is the name that the model sees.
    choice: ToolChoice = ToolChoice()
    answer_schema: Json | None = None
    sampling: Sampling = field(default_factory=Sampling)
    max_tokens: int | None = None
    stop: tuple[str, ...] = ()
    template_options: Json = field(default_factory=dict)

    @property
    def callable_tools(self) -> list[Tool]:
        if self.choice.mode == "none":
            return []
        among = self.choice.among
        return [tool for name, tool in self.tools.items() if among is None or name in among]
