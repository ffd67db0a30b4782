"""Cases about what the client sends: its fields and its history, in each form that the API allows."""

import random
from collections.abc import Sequence
from typing import Any

from conformance.catalog.forms import answer_to, next_pack, written_out
from conformance.core.jsonvalues import Json
from conformance.core.records.request_forms import Form, RequestForms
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


class Deck:
    """Deals an API's request forms in a seed's order. None comes twice until all of its kind have come."""

    def __init__(self, forms: RequestForms, seed: str) -> None:
        self._forms, self._random = forms.forms, random.Random(seed)
        self._piles: dict[tuple[bool, bool], list[Form]] = {}

    def deal(self, draw: Draw, in_history: bool) -> list[Form]:
        """A form that may be refused comes alone, since a refusal would hide what the others do."""
        is_demanded = draw.chance(0.75)
        if not (pile := self._piles.setdefault((in_history, is_demanded), [])):
            pile += (
                form
                for form in self._forms
                if (bool(form.history), _is_demanded(form)) == (in_history, is_demanded)
            )
            self._random.shuffle(pile)
        hand = next_pack(pile, limit=draw.randint(2, 3 if in_history else 5) if is_demanded else 1)
        for form in hand:
            pile.remove(form)
        return hand


def _is_demanded(form: Form) -> bool:
    return form.level == "served" and not form.feature


def fields(draw: Draw, deck: Deck) -> Json:
    forms, texts = deck.deal(draw, in_history=False), _Texts()
    _, chosen = written_out(forms, texts.new)
    answer = answer_to(forms)
    wanted, reply = {
        "text": ("a remark", {"text": draw.sentence()}),
        "call": ("the tides looked up", {"call": "look_up", "arguments": {"topic": "tides"}}),
        "json": ("a topic as JSON", {"text": '{"topic": "tides"}'}),
    }[answer]
    turn: Json = {"user": f"{draw.job} wants {wanted}."}
    if not any(form.any_reply for form in forms):
        turn["model"] = [reply]
    if texts.used:
        turn["tripwire"] = {"missing": texts.used, "means": "a field for the model was dropped"}
    omit = [key for form in forms for key in form.omit]
    return {
        "purpose": _purpose(forms),
        "stream": [next((form.stream for form in forms if form.stream is not None), draw.chance(0.6))],
        **({"tools": [_LOOK_UP]} if answer == "call" else {}),
        "request": {RAW: chosen, **({"omit": omit} if omit else {})},
        "turns": [turn | _expectation(forms)],
    }


def history(draw: Draw, deck: Deck) -> Json:
    forms, texts = deck.deal(draw, in_history=True), _Texts()
    raw, chosen = written_out(forms, texts.new)
    messages: list[Json] = [{RAW: each} for each in raw]
    plain: list[Json] = [{"user": texts.new()}]
    for _ in range(rounds := draw.choice((0, 1, 1, 2))):
        topics = draw.sample(WORDS, draw.choice((1, 1, 1, 2, 3)))
        calls = [{"call": "look_up", "arguments": {"topic": topic}} for topic in topics]
        plain += [{"assistant": calls}, {"results": [texts.new() for _ in calls]}]
    # A user may interrupt before the answer.
    if draw.chance(0.85):
        plain.append({"assistant": [{"text": texts.new()}]})
    has_opening = any(form.opens for form in forms)
    at = draw.randint(has_opening, len(messages))
    messages[at:at] = plain
    if not has_opening and draw.chance(0.3):
        messages.insert(0, {"system": texts.new()})
    turn = {
        "history": messages,
        "user": f"{draw.job} wants a remark on all that.",
        "tripwire": {"missing": sorted(draw.some(texts.used, 3)), "means": "an earlier message was dropped"},
        "model": [{"text": "Noted."}],
    }
    tools = {"request": {RAW: chosen}} if chosen else {"tools": [_LOOK_UP]} if rounds else {}
    return {"purpose": _purpose(forms), **tools, "turns": [turn | _expectation(forms)]}


def _purpose(forms: Sequence[Form]) -> str:
    outcome = "served or refused" if _expectation(forms) else "served"
    return f"A request with {', '.join(form.name for form in forms)} is {outcome}."


def _expectation(forms: Sequence[Form]) -> Json:
    return {} if all(map(_is_demanded, forms)) else {"expect": {"answer": "served-or-refused"}}


class _Texts:
    """All cases use the same few, since each that a tripwire names takes room in the model."""

    def __init__(self) -> None:
        self.used: list[str] = []

    def new(self) -> str:
        self.used.append(f"Entry {len(self.used) + 1} of the record")
        return self.used[-1]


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
