"""Hermes, Qwen2.5, Qwen3 and Granite 4: `<tool_call>{"name": ..., "arguments": ...}</tool_call>`."""

from ..conversation import Tool
from ..grammar import GAP, Grammar
from .base import Dialect
from .json_calls import envelope_grammar, read_envelope
from .scanner import Scanner, Step
from .turn import Turn


class Hermes(Dialect):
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
