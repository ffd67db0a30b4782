"""Calls written as JSON. Arguments pass through as written, so an escape split anywhere stays whole."""

import json
import re
from collections.abc import Container

from ..conversation import Tool
from ..grammar import GAP, Grammar, either, literal
from ..jsontext import loads
from .base import Dialect, Turn
from .scanner import NAME_CHARACTER, Scanner, Sink, Step

_ARGUMENT_KEYS = ("arguments", "parameters")


class Hermes(Dialect):
    """Hermes, Qwen2.5, Qwen3 and Granite 4: `<tool_call>{"name": ..., "arguments": ...}</tool_call>`."""

    opener = "<tool_call>"

    def read_calls(self, source: Scanner, turn: Turn) -> Step[bool]:
        if not (yield from read_envelope(source, turn)):
            return False
        yield from source.span(r"[\s}]")  # Models often write one brace too many.
        yield from source.take("</tool_call>")
        turn.end_call()
        return True

    def calls_grammar(self, grammar: Grammar, tools: list[Tool]) -> str:
        call = grammar.rule(
            f'{GAP} {envelope_grammar(grammar, tools, "arguments")} {GAP} "</tool_call>" {GAP}'
        )
        return f'{call} ("<tool_call>" {call})*'


def read_envelope(source: Scanner, turn: Turn, names: Container[str] | None = None) -> Step[bool]:
    """Read `{"name": ..., "arguments": ...}`, in either order. The caller ends the call."""
    yield from source.space()
    if not (yield from source.take("{")):
        return False
    named = has_arguments = False
    early: list[str] = []
    while (key := (yield from _read_key(source))) is not None:
        if key == "name" and not named:
            name = yield from _read_decoded(source)
            if not name or not re.fullmatch(f"{NAME_CHARACTER}+", name):
                return False
            if names is not None and name not in names:
                return False
            named = True
            turn.start_call(name)
            turn.arguments("".join(early))
        elif key in _ARGUMENT_KEYS and not has_arguments:
            has_arguments = True
            if not (yield from read_arguments(source, turn.arguments if named else early.append)):
                return False
        elif named or key in ("type", "id"):
            yield from _read_value(source, lambda _: None)
        else:
            return False
    return named and (bool((yield from source.take("}"))) or has_arguments)


def read_arguments(source: Scanner, sink: Sink) -> Step[bool]:
    """Return False, with nothing passed to `sink`, if what comes next is no arguments."""
    yield from source.space()
    if (yield from source.peek('"')):
        # Some models write the object as a string.
        text = (yield from _read_decoded(source)) or ""
        if text.strip()[:1] not in ("{", ""):
            return False
        sink(text.strip())
    elif (yield from source.peek("{")):
        yield from _read_value(source, sink)
    else:
        return bool((yield from source.take("null", "[]")) or (yield from source.at_end()))
    return True


def envelope_grammar(grammar: Grammar, tools: list[Tool], key: str, extra: str = "") -> str:
    def member(name: str) -> str:
        return f'{literal(json.dumps(name))} {GAP} ":" {GAP}'

    def rest(tool: Tool) -> str:
        arguments = f'"," {GAP} {member(key)} {grammar.arguments(tool)} {GAP}'
        name = literal(json.dumps(tool.shown_name, ensure_ascii=False))
        return f"{name} {GAP} {grammar.rule(arguments)}{'' if tool.strict else '?'}"

    return grammar.rule(f'"{{" {GAP} {member("name")} {either(map(rest, tools))} {extra} "}}"')


def _read_key(source: Scanner) -> Step[str | None]:
    yield from source.span(r"[\s,]")
    key = yield from _read_decoded(source)
    yield from source.span(r"[\s:]")
    return key


def _read_decoded(source: Scanner) -> Step[str | None]:
    if not (yield from source.peek('"')):
        return None
    parts: list[str] = []
    yield from _read_string(source, parts.append)
    try:
        return str(loads("".join(parts)))
    except ValueError:
        return "".join(parts)


def _read_value(source: Scanner, sink: Sink) -> Step[None]:
    depth = 0
    while True:
        # "<" cannot be JSON here, so a closing tag still ends a value that lacks a brace.
        yield from source.stream(r'[^"{}\[\]<]' if depth else r"[\w.+-]", sink)
        if (yield from source.peek('"')):
            yield from _read_string(source, sink)
        elif bracket := (yield from source.take(*("{[]}" if depth else "{["))):
            sink(bracket)
            depth += 1 if bracket in "{[" else -1
        else:
            return
        if not depth:
            return


def _read_string(source: Scanner, sink: Sink) -> Step[None]:
    sink((yield from source.character()))
    while True:
        yield from source.stream(r'[^"\\\x00-\x1f]', sink)
        character = yield from source.character()
        if character == "\\":
            sink(character + (yield from source.character()))
        elif character in ('"', ""):
            sink(character)
            return
        else:
            sink(json.dumps(character)[1:-1])  # A raw line break can only have meant its escape.
