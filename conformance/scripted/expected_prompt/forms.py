"""The fair ways to fit a conversation to a chat template. A form is one choice on each point."""

import itertools
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from conformance.core.jsonvalues import Json, as_dict, as_text
from conformance.scripted.dialects.probes import MessageStyle, call_id
from conformance.scripted.expected_prompt.conversation import Call, Message, Text

INSTRUCTIONS = ("system", "developer")
JOINT = "\n"
_SHORTEST_ID = 4
_OUR_FIELDS = ("namespace_description", "has_no_schema")
Show = Callable[[Text], str]


@dataclass(frozen=True)
class Form:
    ids: str = "as sent"
    arguments: str = "object"
    no_text: str | None = ""
    developer: str = "developer"
    later_system: str = "in place"
    merged: tuple[str, ...] = ()
    """Consecutive messages of these roles become one."""
    beside_calls: str = "in place"
    one_call_a_turn: bool = False
    filler: str | None = None
    """This is the text of a blank turn, put in where the template wants roles to alternate."""
    results_in_call_order: bool = False
    text_parts: bool = False
    names_results: bool = True
    namespace: str = "{}__{}"
    no_tools: str = "null"


# A template may refuse a conversation until several of these are chosen together.
REPAIRS: dict[str, Sequence[Any]] = {
    "developer": ["system", "user"],
    "later_system": ["joined at the top", "at the top", "user"],
    "merged": [INSTRUCTIONS, ("assistant",), ("user",), (*INSTRUCTIONS, "assistant", "user")],
    "beside_calls": ["in the reasoning", "a turn of its own", "a turn before the reasoning", "left out"],
    "one_call_a_turn": [True],
    "filler": ["", " "],
}
# These say how a server hands a message to the template, whatever the conversation is.
SPELLINGS: dict[str, Sequence[Any]] = {
    "arguments": ["object", "as sent", "spaced"],
    "no_text": ["", None],
    "results_in_call_order": [True],
    "text_parts": [True],
    "names_results": [False],
    "namespace": ["{}.{}", "{}_{}", "{}{}", "{}/{}", "{1}"],
    "no_tools": ["undefined"],
}


def arranged(messages: Sequence[Message], form: Form) -> list[Message]:
    result = [replace(each, role=form.developer) if each.role == "developer" else each for each in messages]
    result = _merged(_with_later_system(result, form.later_system), form.merged)
    if form.results_in_call_order or form.one_call_a_turn:
        groups = itertools.groupby(result, key=lambda each: each.answers is not None)
        result = [each for _, group in groups for each in sorted(group, key=_call_number)]
    if form.one_call_a_turn:
        result = list(_one_call_a_turn(result))
    result = [each for message in result for each in _beside_calls(message, form.beside_calls)]
    return result if form.filler is None else list(_filled(result, form.filler))


def _call_number(message: Message) -> int:
    return message.answers.number if message.answers else 0


def _with_later_system(messages: list[Message], how: str) -> list[Message]:
    if how == "in place":
        return messages
    if how == "user":
        first = len(list(itertools.takewhile(lambda each: each.role in INSTRUCTIONS, messages)))
        later = [
            replace(each, role="user") if each.role in INSTRUCTIONS else each for each in messages[first:]
        ]
        return messages[:first] + later
    top = [each for each in messages if each.role in INSTRUCTIONS]
    rest = [each for each in messages if each.role not in INSTRUCTIONS]
    return ([_one(top)] if top and how == "joined at the top" else top) + rest


def _one(messages: Sequence[Message]) -> Message:
    return Message(
        messages[0].role,
        tuple(text for each in messages for text in each.texts),
        tuple(text for each in messages for text in each.reasoning),
        tuple(call for each in messages for call in each.calls),
    )


def _merged(messages: list[Message], roles: tuple[str, ...]) -> list[Message]:
    groups = [(role, list(group)) for role, group in itertools.groupby(messages, key=lambda each: each.role)]
    return [each for role, group in groups for each in ([_one(group)] if role in roles else group)]


def _one_call_a_turn(messages: list[Message]) -> Iterator[Message]:
    answered = {each.answers.number for each in messages if each.answers}
    waiting: set[int] = set()
    for message in messages:
        if len(message.calls) > 1 and all(call.number in answered for call in message.calls):
            waiting = {call.number for call in message.calls[1:]}
            yield replace(message, calls=message.calls[:1])
            continue
        if message.answers and message.answers.number in waiting:
            yield Message("assistant", calls=(message.answers,))
        yield message


def _beside_calls(message: Message, how: str) -> list[Message]:
    if how == "in place" or not (message.calls and message.texts):
        return [message]
    if how == "a turn of its own":
        return [replace(message, calls=()), Message("assistant", calls=message.calls)]
    if how == "a turn before the reasoning":
        return [Message("assistant", message.texts), replace(message, texts=())]
    if not message.reasoning:
        return [message]
    return [
        replace(message, texts=(), reasoning=message.reasoning + (() if how == "left out" else message.texts))
    ]


def _filled(messages: list[Message], filler: str) -> Iterator[Message]:
    blank = (Text(-1, filler),)
    for before, message in itertools.pairwise([Message("system"), *messages]):
        if message.role == "user" and before.role in ("user", "tool"):
            yield Message("assistant", blank)
        elif message.role == "assistant" and before.role in INSTRUCTIONS:
            yield Message("user", blank)
        yield message
    if all(each.role in INSTRUCTIONS for each in messages):
        yield Message("user", blank)


def full_name(namespace: str, name: str, form: Form) -> str:
    if form.namespace == "{}__{}":
        namespace = namespace.removesuffix("__")
    return form.namespace.format(namespace, name) if namespace else name


def shown_id(call: Call, form: Form) -> str:
    if form.ids == "with the name":
        return f"functions.{full_name(call.namespace, call.name.text, form)}:{call.number}"
    # A short id could not be found again in a rendering.
    return call.id if form.ids == "as sent" and len(call.id) >= _SHORTEST_ID else call_id(call.number)


def shown_arguments(call: Call, form: Form) -> Json | str:
    if call.value is None or form.arguments == "as sent":
        return call.arguments.text
    return call.value if form.arguments == "object" else json.dumps(call.value, ensure_ascii=False)


def template_tools(tools: Sequence[Json], form: Form) -> list[Json]:
    shown = []
    for tool in tools:
        function = {
            key: value for key, value in as_dict(tool.get("function")).items() if key not in _OUR_FIELDS
        }
        function["name"] = full_name(
            as_text(function.pop("namespace", "")), as_text(function.get("name")), form
        )
        shown.append(tool | {"function": function})
    return shown


def template_message(message: Message, form: Form, style: MessageStyle, show: Show) -> Json:
    def name(call: Call) -> str:
        return show(Text(call.name.part, full_name(call.namespace, call.name.text, form)))

    texts = [show(text) for text in message.texts]
    parts = [{"type": "text", "text": text} for text in texts]
    content: Any = parts if form.text_parts and len(parts) > 1 else JOINT.join(texts)
    shown: Json = {"role": message.role, "content": content or (form.no_text if message.calls else "")}
    thought = JOINT.join(map(show, message.reasoning))
    if thought and style.reasoning_key == "content":
        texts = [JOINT.join(texts)] if texts else []
        shown["content"] = [{"type": "thinking", "thinking": thought}] + [
            {"type": "text", "text": t} for t in texts
        ]
    elif thought or (style.always_has_reasoning and message.role == "assistant"):
        shown |= {"reasoning_content": thought, style.reasoning_key or "reasoning_content": thought}
    if message.calls:
        shown["tool_calls"] = [
            {
                "id": shown_id(call, form),
                "type": "function",
                "function": {"name": name(call), "arguments": shown_arguments(call, form)},
            }
            for call in message.calls
        ]
    if message.answers:
        shown["tool_call_id"] = shown_id(message.answers, form)
        shown |= {"name": name(message.answers)} if form.names_results else {}
    return shown
