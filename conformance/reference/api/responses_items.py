"""The four kinds of output item, and the events inside each."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from ..conversation import Json, Tool
from ..events import Logprob
from ..jsontext import salvage_arguments
from .reply import logprob_entry, new_id

Emitted = Iterator[tuple[str, Json]]


class Item(ABC):
    prefix: str

    def __init__(self) -> None:
        self.id = new_id(self.prefix)
        self.status = "in_progress"
        self.parts: list[str] = []

    @property
    def text(self) -> str:
        return "".join(self.parts)

    def json(self) -> Json:
        return {"id": self.id, "status": self.status} | self.fields()

    @abstractmethod
    def fields(self) -> Json: ...

    def opened(self) -> Emitted:
        yield from ()

    @abstractmethod
    def grown(self, text: str, logprobs: tuple[Logprob, ...]) -> Emitted: ...

    @abstractmethod
    def closed(self) -> Emitted: ...


class _Prose(Item):
    """An item with one content part."""

    @abstractmethod
    def part(self) -> Json: ...

    def content(self) -> list[Json]:
        return [self.part()] if self.parts else []

    def opened(self) -> Emitted:
        yield "content_part.added", {"content_index": 0, "part": self.part()}

    def closed(self) -> Emitted:
        yield "content_part.done", {"content_index": 0, "part": self.part()}


class ReasoningItem(_Prose):
    prefix = "rs_"

    def fields(self) -> Json:
        # Codex silently drops a reasoning item that has no `summary`.
        return {"type": "reasoning", "summary": [], "content": self.content()}

    def part(self) -> Json:
        return {"type": "reasoning_text", "text": self.text}

    def grown(self, text: str, logprobs: tuple[Logprob, ...]) -> Emitted:
        yield "reasoning_text.delta", {"content_index": 0, "delta": text}

    def closed(self) -> Emitted:
        yield "reasoning_text.done", {"content_index": 0, "text": self.text}
        yield from super().closed()


class MessageItem(_Prose):
    prefix = "msg_"

    def __init__(self) -> None:
        super().__init__()
        self._logprobs: list[Json] = []

    def fields(self) -> Json:
        return {"type": "message", "role": "assistant", "content": self.content()}

    def part(self) -> Json:
        return {"type": "output_text", "text": self.text, "annotations": [], "logprobs": self._logprobs}

    def grown(self, text: str, logprobs: tuple[Logprob, ...]) -> Emitted:
        entries = [logprob_entry(entry) for entry in logprobs]
        self._logprobs += entries
        yield "output_text.delta", {"content_index": 0, "delta": text, "logprobs": entries}

    def closed(self) -> Emitted:
        yield "output_text.done", {"content_index": 0, "text": self.text, "logprobs": self._logprobs}
        yield from super().closed()


class _CallItem(Item):
    def __init__(self, tool: Tool) -> None:
        super().__init__()
        # Codex routes a call by `namespace` and the bare name; it does not know the joined one.
        self.address = {"call_id": new_id("call_"), "name": tool.name}
        if tool.namespace:
            self.address["namespace"] = tool.namespace


class FunctionCallItem(_CallItem):
    prefix = "fc_"

    def fields(self) -> Json:
        return {"type": "function_call", **self.address, "arguments": self.text}

    def grown(self, text: str, logprobs: tuple[Logprob, ...]) -> Emitted:
        yield "function_call_arguments.delta", {"delta": text}

    def closed(self) -> Emitted:
        yield "function_call_arguments.done", {"name": self.address["name"], "arguments": self.text}


class CustomCallItem(_CallItem):
    """The model wrote `{"input": TEXT}`; the client gets the text, once it is all there."""

    prefix = "ctc_"

    def fields(self) -> Json:
        return {"type": "custom_tool_call", **self.address, "input": self._input()}

    def grown(self, text: str, logprobs: tuple[Logprob, ...]) -> Emitted:
        yield from ()

    def closed(self) -> Emitted:
        if text := self._input():
            yield "custom_tool_call_input.delta", {"delta": text}
        yield "custom_tool_call_input.done", {"input": text}

    def _input(self) -> str:
        arguments = salvage_arguments(self.text)
        text = arguments.get("input", self.text if arguments else "")
        return text if isinstance(text, str) else self.text
