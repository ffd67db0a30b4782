"""Conversations whose prompt the scripted model reads back."""

from typing import Any

from conformance.core.jsonvalues import Json
from conformance.tools.fuzz.draw import WORDS, Draw
from conformance.tools.fuzz.values import SYNTAX, UNICODE, hard_number

_TYPES = {str: "string", bool: "boolean", int: "integer", float: "number", list: "array", dict: "object"}


def conversation(draw: Draw) -> Json:
    """It is kept short, since the reply that reads a prompt back is longer than the prompt."""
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
            return hard_number(draw)
        case "text":
            return _text(draw)
        case "word":
            return draw.choice((True, False, None))
        case "list":
            return [_value(draw, 1) for _ in range(draw.randint(0, 2))]
    return {name: _value(draw, 1) for name in draw.some(WORDS[6:], 2)}
