"""An output item of any of the four types, and the events that close it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ..conversation import Json
from ..jsontext import salvage_arguments


@dataclass
class Item:
    id: str
    type: str
    fixed: Json
    """The fields that are known when the item is opened."""
    status: str = "in_progress"
    pieces: list[str] = field(default_factory=list)
    logprobs: list[Json] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.pieces)

    def json(self) -> Json:
        item = {"id": self.id, "status": self.status, "type": self.type} | self.fixed
        if self.type == "function_call":
            return item | {"arguments": self.text}
        if self.type == "custom_tool_call":
            return item | {"input": self._custom_input()}
        return item | {"content": [self.part()] if self.pieces else []}

    def part(self) -> Json:
        if self.type == "reasoning":
            return {"type": "reasoning_text", "text": self.text}
        return {"type": "output_text", "text": self.text, "annotations": [], "logprobs": self.logprobs}

    def closing_events(self) -> Iterator[tuple[str, Json]]:
        match self.type:
            case "reasoning":
                yield "reasoning_text.done", {"content_index": 0, "text": self.text}
                yield "content_part.done", {"content_index": 0, "part": self.part()}
            case "message":
                yield "output_text.done", {"content_index": 0, "text": self.text, "logprobs": self.logprobs}
                yield "content_part.done", {"content_index": 0, "part": self.part()}
            case "function_call":
                yield "function_call_arguments.done", {"name": self.fixed["name"], "arguments": self.text}
            case "custom_tool_call":
                if text := self._custom_input():
                    yield "custom_tool_call_input.delta", {"delta": text}
                yield "custom_tool_call_input.done", {"input": text}

    def _custom_input(self) -> str:
        """The model wrote `{"input": TEXT}`; the client gets the text, once it is all there."""
        arguments = salvage_arguments(self.text)
        text = arguments.get("input", self.text if arguments else "")
        return text if isinstance(text, str) else self.text
