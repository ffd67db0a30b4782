"""Cases about what the client sends: its fields and its history, in each form that the API allows."""

import itertools
import json
import re
from typing import Any, Literal

from conformance.core.jsonvalues import Json
from conformance.core.records.request_forms import RequestForms
from conformance.tools.fuzz.draw import WORDS, Draw
from conformance.tools.fuzz.values import NUMBERS, SYNTAX, UNICODE

RAW = "raw"
"""Stands for the API's name, as the key of raw fields and messages."""
_TYPES = {str: "string", bool: "boolean", int: "integer", float: "number", list: "array", dict: "object"}
_LOOK_UP = {
    "name": "look_up",
    "description": "Look a topic up.",
    "parameters": {"type": "object", "properties": {"topic": {"type": "string"}}, "required": ["topic"]},
}


def fields(draw: Draw, forms: RequestForms) -> Json:
    stream, calls = draw.chance(0.6), draw.chance(0.3)
    sections = (forms.fields, forms.when_streamed if stream else {}, forms.with_tools if calls else {})
    options = [pair for section in sections for pair in section.items()]
    chosen = {name: draw.choice(values) for name, values in draw.some(options, 5)}
    reply = {"call": "look_up", "arguments": {"topic": "tides"}} if calls else {"text": draw.sentence()}
    turn: Json = {
        "user": f"{draw.job} wants {'the tides looked up' if calls else 'a remark'}.",
        "model": [reply],
    }
    if not calls and draw.chance(0.4):
        turn["expect"] = {"answer": "served-or-refused"}
        if forms.for_the_model and draw.chance(0.2):
            texts = _Texts()
            chosen |= texts.fill(draw.choice(forms.for_the_model))
            turn["tripwire"] = {"missing": texts.used, "means": "a field for the model was dropped"}
        else:
            chosen |= {name: draw.choice(values) for name, values in draw.some(forms.doubtful.items(), 1)}
    return {
        "purpose": f"A request with {', '.join(chosen)} is {'served or refused' if 'expect' in turn else 'served'}.",
        "stream": [stream],
        **({"tools": [_LOOK_UP]} if calls else {}),
        "request": {RAW: chosen},
        "turns": [turn],
    }


def history(draw: Draw, forms: RequestForms) -> Json:
    texts, messages = _Texts(), list[Json]()

    def add(role: Literal["system", "user", "assistant", "call"]) -> None:
        if role in forms.messages and draw.chance(0.5):
            messages.append({RAW: texts.fill(draw.choice(forms.messages[role]))})
        elif role == "call":
            topics = draw.sample(WORDS, draw.choice((1, 1, 1, 2, 3)))
            calls = [{"call": "look_up", "arguments": {"topic": topic}} for topic in topics]
            messages.extend([{"assistant": calls}, {"results": [texts.new() for _ in calls]}])
        else:
            messages.append({role: [{"text": texts.new()}] if role == "assistant" else texts.new()})

    if draw.chance(0.5):
        add("system")
    has_calls = False
    for _ in range(draw.choice((1, 1, 2))):
        add("user")
        for _ in range(draw.choice((0, 1, 1, 2))):
            has_calls = True
            add("call")
        # A user may interrupt before the answer.
        if draw.chance(0.85):
            add("assistant")
    # An API with no system message of its own has only the one at the start.
    if "system" in forms.messages and draw.chance(0.05):
        add("system")
    turn = {
        "history": messages,
        "user": f"{draw.job} wants a remark on all that.",
        "tripwire": {"missing": sorted(draw.some(texts.used, 3)), "means": "an earlier message was dropped"},
        "model": [{"text": "Noted."}],
    }
    tools = {"tools": [_LOOK_UP]} if has_calls and draw.chance(0.9) else {}
    return {"purpose": "Every message of a history reaches the model.", **tools, "turns": [turn]}


class _Texts:
    """All cases use the same few, since each that a tripwire names takes room in the model."""

    def __init__(self) -> None:
        self.used: list[str] = []
        self._ids = itertools.count(90001)

    def new(self) -> str:
        self.used.append(f"Entry {len(self.used) + 1} of the record")
        return self.used[-1]

    def fill(self, form: Any) -> Any:
        text = json.dumps(form).replace("$id", f"call{next(self._ids)}")
        return json.loads(re.sub(r"\$first|\$second", lambda _: self.new(), text))


def conversation(draw: Draw) -> Json:
    """Draws one whose prompt the model reads back. It is kept short, since that reply is longer than the prompt."""
    arguments = {name: _value(draw) for name in draw.some(WORDS[:6], 3)}
    properties = {name: {"type": _TYPES.get(type(value), "null")} for name, value in arguments.items()}
    tool = {
        "name": "record",
        "description": _text(draw),
        "parameters": {"type": "object", "properties": properties},
    }
    history: list[Json] = [{"user": _text(draw)}]
    for _ in range(draw.choice((1, 1, 2))):
        calls = [{"call": "record", "arguments": arguments}]
        if draw.chance(0.3):
            calls.append({"call": "record", "arguments": dict(draw.some(arguments.items(), 1))})
        before = [{kind: _text(draw)} for kind in ("reasoning", "text") if draw.chance(0.3)]
        history += [{"assistant": [*before, *calls]}, {"results": [_result(draw) for _ in calls]}]
    turn: Json = {"history": history, "mirror": True}
    if draw.chance(0.5):
        history += [{"assistant": [{"text": _text(draw)}]}] if draw.chance(0.7) else []
        turn["user"] = _text(draw)
    return {
        "purpose": "The prompt is the template's rendering of the conversation.",
        "stream": [False],
        **({"system": _text(draw)} if draw.chance(0.5) else {}),
        "tools": [tool],
        "turns": [turn],
    }


def _text(draw: Draw) -> str:
    """It starts and ends with words, since many templates trim a message."""
    hard = "".join(draw.some(draw.choice((SYNTAX, UNICODE)), 2)) if draw.chance(0.6) else draw.choice(WORDS)
    return f"{draw.sentence()} {hard} {draw.sentence()}"


def _result(draw: Draw) -> str:
    indents = draw.choices(("", "  ", "    ", "\t"), k=draw.choice((0, 0, 2)))
    return "\n".join([_text(draw), *(indent + draw.sentence() for indent in indents)])


def _value(draw: Draw, depth: int = 0) -> Any:
    match draw.choice(("number", "number", "text", "word", *(() if depth else ("list", "object")))):
        case "number":
            return draw.choice(NUMBERS)
        case "text":
            return _text(draw)
        case "word":
            return draw.choice((True, False, None))
        case "list":
            return [_value(draw, 1) for _ in range(draw.randint(0, 2))]
    return {name: _value(draw, 1) for name in draw.some(WORDS[6:], 2)}
