"""A request in no API's form. Each API writes its bodies from it, and reads any body into it.

Reading keeps all that can reach a prompt, in the order in which it was sent. It joins nothing and adds nothing.
Writing covers what a case can say: text, images, reasoning, calls, raw entries, and results, one to a `tool` message.
"""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from conformance.apis.common.turn import ToolCall, Turn
from conformance.core.jsonvalues import Json, as_dict, as_text
from conformance.core.records.tools import ClientShape, Tool


@dataclass(frozen=True)
class TextPart:
    text: str


@dataclass(frozen=True)
class ImagePart:
    url: str
    """An image that was sent inline has a `data:` URL."""


@dataclass(frozen=True)
class ReasoningPart:
    text: str
    """It is empty where the reasoning was sent encrypted."""


@dataclass(frozen=True)
class ResultPart:
    call_id: str
    parts: "Sequence[RequestPart]"
    is_error: bool = False


@dataclass(frozen=True)
class RawPart:
    """Anything that has no neutral form, such as a file or a malformed part, in its API's own form."""

    value: Any


RequestPart = TextPart | ImagePart | ReasoningPart | ToolCall | ResultPart | RawPart


@dataclass(frozen=True)
class RequestMessage:
    role: str
    """`system`, `developer`, `user`, `assistant`, `tool`, or whatever else was sent.

    An entry of the history that is no message has an empty role, and is kept whole as one `RawPart`.
    """
    parts: Sequence[RequestPart]
    name: str = ""
    items: Sequence[Json] = field(default=(), compare=False)
    """A server's turn in its API's own form, for a client that sends back more than the parts."""

    @classmethod
    def of_text(cls, role: str, *texts: str) -> Self:
        return cls(role, [*map(TextPart, texts)])

    @classmethod
    def of_turn(cls, turn: Turn) -> Self:
        reasoning = [ReasoningPart(turn.reasoning)] if turn.reasoning else []
        text = [TextPart(turn.text)] if turn.text else []
        return cls("assistant", [*reasoning, *text, *turn.calls], items=turn.items)


@dataclass(frozen=True)
class OfferedTool:
    type: str
    """`function`, `custom`, `namespace` or `hosted`."""
    fields: Json
    """The tool's `name`, `description`, `parameters`, `strict` and any others, in the order in which they were sent.

    A hosted tool also has its `type` here.
    """
    tools: "Sequence[OfferedTool]" = ()
    """The tools in a namespace."""
    namespace: str | None = None

    @classmethod
    def of(cls, tool: Tool, namespace: str | None = None) -> Self:
        given = {key: getattr(tool, key) for key in ("name", "description", "parameters", "strict")}
        fields = {key: value for key, value in given.items() if value is not None} | tool.extra
        if tool.type == "hosted":
            fields = {"type": tool.name} | fields
        return cls(tool.type, fields, [cls.of(inner, tool.name) for inner in tool.tools], namespace)

    @property
    def name(self) -> str:
        return as_text(self.fields.get("name"))

    @property
    def description(self) -> str:
        return as_text(self.fields.get("description"))

    @property
    def schema(self) -> Json:
        return as_dict(self.fields.get("parameters"))

    @property
    def strict(self) -> bool:
        return self.fields.get("strict") is True


@dataclass(frozen=True)
class NeutralRequest:
    """The defaults require nothing of a response, as for a saved stream whose request is unknown."""

    model: str = ""
    messages: Sequence[RequestMessage] = ()
    stream: bool = False
    tool_list: Sequence[OfferedTool] = ()
    """The tools as they are listed, with namespaces around some. `tools` has those that can be called."""
    tool_choice: str | None = None
    """`auto`, `none` or `required`, whatever the API calls them."""
    named_tool: str | None = None
    parallel_calls: bool | None = None
    max_tokens: int | None = None
    stop: Sequence[str] = ()
    json_output: Literal["object"] | Json | None = None
    """`object` for JSON mode, or the schema that the answer is held to."""
    thinking: bool | None = None
    """This says whether thinking is switched on. It is None if the request leaves that to the server."""
    settings: Json = field(default_factory=dict)
    """Every other field that is not null, such as `chat_template_kwargs`. `Api.settings` gives some a neutral name."""
    shape: ClientShape | None = None
    """The real client to imitate. Only the writers use it."""
    usage: bool = False
    """The response has to count its tokens. Only the readers set this."""
    body: Json = field(default_factory=dict)
    """The body itself, which only the readers set. It is empty if the request is unknown."""

    @functools.cached_property
    def tools(self) -> tuple[OfferedTool, ...]:
        return tuple(_callable(self.tool_list))

    @property
    def parts(self) -> list[RequestPart]:
        return [part for message in self.messages for part in message.parts]

    @property
    def call_ids(self) -> set[str]:
        return {part.id for part in self.parts if isinstance(part, ToolCall)}

    @property
    def result_ids(self) -> set[str]:
        return {part.call_id for part in self.parts if isinstance(part, ResultPart)}

    @property
    def forces_a_call(self) -> bool:
        return bool(self.named_tool) or self.tool_choice == "required"

    @property
    def json_schema(self) -> Json | None:
        return {"type": "object"} if self.json_output == "object" else self.json_output


def _callable(tools: Sequence[OfferedTool]) -> Iterator[OfferedTool]:
    for tool in tools:
        yield from _callable(tool.tools) if tool.type == "namespace" else [tool] if tool.name else []


def has_image(parts: Sequence[RequestPart]) -> bool:
    return any(isinstance(part, ImagePart) for part in parts)


def texts_in(parts: Sequence[RequestPart]) -> list[str]:
    return [part.text for part in parts if isinstance(part, TextPart)]
