"""A conversation in the form that chat templates take, read into numbered parts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from conformance.core.errors import InputError
from conformance.core.jsonvalues import Json, as_dict, as_dicts, as_text, compact, parse_object
from conformance.core.records.prompt import PartKind, PromptPart

_KINDS: dict[str, PartKind] = {
    "system": "system",
    "developer": "developer",
    "user": "user",
    "assistant": "assistant",
    "tool": "result",
}


@dataclass(frozen=True)
class Conversation:
    messages: Sequence[Json]
    """Each has a `role`, and `content` as a text, a list of text parts or None. An assistant's may have
    `reasoning_content` and `tool_calls`, with arguments as an object or as text. A tool's has `tool_call_id`."""
    tools: Sequence[Json] = ()
    """Chat's function tools. A function, here and in a call, may have a `namespace`; here it may also have a
    `namespace_description`, and `has_no_schema` where the server chooses one. A call's `type` may be `custom`."""
    variables: Mapping[str, Any] = field(default_factory=dict)
    """The template variables that the request fixes, such as `enable_thinking` and `reasoning_effort`."""
    extensions: Mapping[str, str] = field(default_factory=dict)
    """Maps a variable to the field that fixes it, where no specification has that field."""


@dataclass(frozen=True)
class Text:
    part: int
    text: str


@dataclass(frozen=True)
class Call:
    number: int
    id: str
    name: Text
    namespace: str
    arguments: Text
    value: Json | None
    """This is None where the arguments are no JSON object."""


@dataclass(frozen=True)
class Message:
    role: str
    texts: tuple[Text, ...] = ()
    reasoning: tuple[Text, ...] = ()
    calls: tuple[Call, ...] = ()
    answers: Call | None = None


class Parts:
    """The messages of a conversation, with a number for each thing in them."""

    def __init__(self, conversation: Conversation) -> None:
        self.all: list[PromptPart] = []
        self.texts: dict[int, str] = {}
        self.calls: list[Call] = []
        self.ids: dict[tuple[int, bool], int] = {}
        """Maps a call's number, and whether its result is meant, to the part that is its id."""
        self._by_id: dict[str, Call] = {}
        self.messages = [self._message(*each) for each in enumerate(conversation.messages)]
        self.tools = self._add(PromptPart(kind="tools")).part

    def _add(self, part: PromptPart, text: str = "") -> Text:
        self.all.append(part)
        self.texts[len(self.all) - 1] = text
        return Text(len(self.all) - 1, text)

    def _message(self, index: int, given: Json) -> Message:
        role, answers = as_text(given.get("role")), None
        if role not in _KINDS:
            raise InputError(f"messages[{index}]: a prompt with the role {role!r} cannot be compared")
        if role == "tool":
            if not (answers := self._by_id.get(as_text(given.get("tool_call_id")))):
                raise InputError(f"messages[{index}]: its tool_call_id is that of no earlier call")
            self.ids[answers.number, True] = self._add(
                PromptPart(kind="id", message=index, call=answers.number)
            ).part
        thoughts = filter(None, _texts(index, given.get("reasoning_content")))
        reasoning = tuple(self._add(PromptPart(kind="reasoning", message=index), each) for each in thoughts)
        part = PromptPart(kind=_KINDS[role], message=index, call=answers.number if answers else None)
        texts = tuple(self._add(part, text) for text in _texts(index, given.get("content")) if text)
        calls = tuple(self._call(index, call) for call in as_dicts(given.get("tool_calls")))
        return Message(role, texts, reasoning, calls, answers)

    def _call(self, index: int, given: Json) -> Call:
        function, number = as_dict(given.get("function")), len(self.calls)
        sent = function.get("arguments") or {}
        value = parse_object(sent) if isinstance(sent, str) else as_dict(sent)
        strings = [key for key, each in (value or {}).items() if isinstance(each, str)]
        arguments = PromptPart(
            kind="arguments",
            message=index,
            call=number,
            names=list(value or ()),
            strings=strings,
            custom_input=as_dict(value).get("input") if given.get("type") == "custom" else None,
        )
        call = Call(
            number,
            as_text(given.get("id")),
            self._add(PromptPart(kind="name", message=index, call=number), as_text(function.get("name"))),
            as_text(function.get("namespace")),
            self._add(arguments, sent if isinstance(sent, str) else compact(sent)),
            value,
        )
        self.ids[number, False] = self._add(PromptPart(kind="id", message=index, call=number)).part
        self.calls.append(call)
        self._by_id[call.id] = call
        return call


def _texts(index: int, content: Any) -> list[str]:
    if not isinstance(content, list):
        return [as_text(content)]
    if any(as_dict(part).get("type") != "text" for part in content):
        raise InputError(f"messages[{index}]: a prompt can be compared only where all its content is text")
    return [as_text(part.get("text")) for part in content]
