"""GLM-4.5 to 4.7: `<tool_call>NAME<arg_key>KEY</arg_key><arg_value>VALUE</arg_value></tool_call>`."""

from ..conversation import Tool
from ..grammar import GAP, Grammar, either, literal
from .base import Dialect
from .scanner import Scanner, Sink, Step
from .tagged_grammar import Tags, arguments_grammar
from .tagged_values import ArgumentWriter
from .turn import Turn

_TAGS = Tags("<arg_key>", "</arg_key>", "<arg_value>", "</arg_value>")


class Glm(Dialect):
    opener = "<tool_call>"
    enders = ("<|observation|>", "<|user|>")

    def read_calls(self, source: Scanner, turn: Turn) -> Step[bool]:
        yield from source.space()
        name = yield from source.name()
        yield from source.space()
        goes_on = yield from source.peek("<arg_key>", "</tool_call>")
        if not name or not (goes_on or (name in turn.tools and (yield from source.at_end()))):
            return False
        writer = ArgumentWriter(turn, name)
        while (yield from source.take("<arg_key>")):
            key = yield from source.span("[^<]")
            yield from source.take("</arg_key>")
            yield from source.space()
            yield from source.take("<arg_value>")
            yield from _read_value(source, writer.start_value(key.strip()))
            writer.end_value()
        yield from source.take("</tool_call>")
        writer.end_call()
        return True

    def calls_grammar(self, grammar: Grammar, tools: list[Tool]) -> str:
        functions = either(
            f"{literal(tool.shown_name)} {GAP} {arguments_grammar(grammar, tool, _TAGS)}" for tool in tools
        )
        call = grammar.rule(f'{functions} "</tool_call>" {GAP}')
        return f'{call} ("<tool_call>" {call})*'


def _read_value(source: Scanner, sink: Sink) -> Step[None]:
    """The format has no escapes, so a closing tag counts only where the call goes on properly after it."""
    while end := (yield from source.until(("</arg_value>",), sink)):
        space = yield from source.space()
        if (yield from source.peek("<arg_key>", "</tool_call>", "<tool_call>")) or (
            yield from source.at_end()
        ):
            return
        sink(end + space)
