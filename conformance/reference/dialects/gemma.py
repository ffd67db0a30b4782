"""Gemma 4: `<|tool_call>call:NAME{key:<|"|>text<|"|>,count:1}<tool_call|>`. Keys are bare, and nothing is escaped."""

from ..conversation import Json, Tool
from ..grammar import Grammar, either, literal
from ..jsontext import MAX_DEPTH
from .base import Dialect, Turn, text_before_calls
from .gemma_grammar import QUOTE, arguments_grammar
from .held_call import HeldCall
from .scanner import Scanner, Step

_CLOSER = "<tool_call|>"


class Gemma4(Dialect):
    opener = "<|tool_call>"
    think = ("<|channel>thought", "<channel|>")
    enders = ("<turn|>", "<|tool_response>")

    def adapt(self, messages: list[Json]) -> list[Json]:
        """The template puts the text beside a call after the results, and then opens no turn for the answer."""
        return text_before_calls(messages)

    def read_calls(self, source: Scanner, turn: Turn) -> Step[bool]:
        if not (yield from source.take("call:")):
            return False
        name = yield from source.name()
        if not name or not (yield from source.peek("{")):
            return False
        call = HeldCall(turn, name)
        if (yield from _read_value(source, call, MAX_DEPTH)):
            yield from source.take(_CLOSER)
        return call.end()

    def calls_grammar(self, grammar: Grammar, tools: list[Tool]) -> str:
        functions = either(
            f"{literal(f'call:{tool.shown_name}')} {arguments_grammar(grammar, tool)}" for tool in tools
        )
        call = grammar.rule(f"{functions} {literal(_CLOSER)}")
        return f"{call} ({literal(self.opener)} {call})*"


def _read_value(source: Scanner, call: HeldCall, room: int) -> Step[bool]:
    """Write a value as JSON. One that is malformed is left unfinished."""
    yield from source.space()
    opener = yield from source.take(QUOTE, "{", "[")
    if opener == QUOTE:
        return (yield from _read_string(source, call))
    if opener is None:
        word = yield from source.span(r"[\w.+-]")
        # The template prints an earlier null as Python does.
        call.write("null" if word == "None" else word)
        return bool(word)
    closer = "}" if opener == "{" else "]"
    call.write(opener)
    yield from source.space()
    goes_on = not (yield from source.peek(closer))
    while goes_on:
        if not room or (opener == "{" and not (yield from _read_key(source, call))):
            return False
        if not (yield from _read_value(source, call, room - 1)):
            return False
        yield from source.space()
        if goes_on := bool((yield from source.take(","))):
            call.write(", ")
    if not (yield from source.take(closer)):
        return False
    call.write(closer)
    return True


def _read_key(source: Scanner, call: HeldCall) -> Step[bool]:
    yield from source.space()
    if (yield from source.take(QUOTE)):
        yield from _read_string(source, call)
    else:
        call.write('"')
        call.write_characters((yield from source.span("[^:,{}<]")))
        call.write('"')
    call.write(": ")
    return bool((yield from source.take(":")))


def _read_string(source: Scanner, call: HeldCall) -> Step[bool]:
    call.write('"')
    if not (yield from source.until((QUOTE,), call.write_characters)):
        return False
    call.write('"')
    return True
