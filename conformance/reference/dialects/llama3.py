"""Llama 3.1 to 3.3: a bare `{"name": ..., "parameters": ...}`, or one after `<|python_tag|>`."""

from ..conversation import Conversation, Json, Tool
from ..grammar import ANYTHING, GAP, Grammar
from .base import Dialect, Turn, one_call_a_message, text_before_calls
from .json_calls import envelope_grammar, read_envelope
from .scanner import Scanner, Step


class Llama3(Dialect):
    opener = "<|python_tag|>"
    enders = ("<|eom_id|>", "<|eot_id|>")

    def adapt(self, messages: list[Json]) -> list[Json]:
        return text_before_calls(one_call_a_message(messages))

    def read_answer(self, source: Scanner, turn: Turn) -> Step[None]:
        source.mark()
        if turn.tools and not (yield from self.read_calls(source, turn)):
            turn.text(source.since_mark())
        yield from super().read_answer(source, turn)

    def read_calls(self, source: Scanner, turn: Turn) -> Step[bool]:
        called = False
        # With no marker, only a tool's name tells a call from an answer in JSON.
        while (yield from read_envelope(source, turn, names=turn.tools)):
            called = True
            turn.end_call()
            source.mark()
            yield from source.span(r"[\s;]")
        if called:
            turn.text(source.since_mark())
        return called

    def calls_grammar(self, grammar: Grammar, tools: list[Tool]) -> str:
        call = envelope_grammar(grammar, tools, "parameters")
        return f'{GAP} {call} {GAP} ((";" {GAP})? {call} {GAP})*'

    def answers(self, grammar: Grammar, conversation: Conversation) -> list[str]:
        tools = conversation.callable_tools
        return super().answers(grammar, conversation) + (
            [self.calls_grammar(grammar, tools)] if tools else []
        )

    def free_text(self) -> str:
        return rf"({super().free_text()} & ~(/\s*\{{/ {ANYTHING}) & ~/\s+/)"
