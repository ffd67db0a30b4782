"""Qwen3-Coder and Qwen3.5: `<tool_call><function=NAME><parameter=KEY>VALUE</parameter>...`."""

from ..conversation import Json, Tool
from ..grammar import GAP, Grammar, either, literal
from .base import Dialect
from .scanner import Scanner, Sink, Step
from .tagged_grammar import Tags, arguments_grammar
from .tagged_values import ArgumentWriter
from .turn import Turn

_TAGS = Tags("<parameter=", ">", "", "</parameter>", padding="\n")
_VALUE_ENDS = ("\n</parameter>", "</parameter>", "\n</function>")


class QwenXml(Dialect):
    opener = "<tool_call>"

    def adapt(self, messages: list[Json]) -> list[Json]:
        """Qwen3.5's template demands a user's message."""
        if any(message["role"] == "user" for message in messages):
            return messages
        opening = sum(message["role"] == "system" for message in messages[:1])
        return [*messages[:opening], {"role": "user", "content": " "}, *messages[opening:]]

    def read_calls(self, source: Scanner, turn: Turn) -> Step[bool]:
        yield from source.space()
        if not (yield from source.take("<function=")):
            return False
        name = yield from source.name()
        if not name or not (yield from source.take(">")):
            return False
        writer = ArgumentWriter(turn, name)
        yield from source.space()
        key = yield from _read_key(source)
        while key is not None:
            yield from source.take("\n")
            key = yield from _read_value(source, writer, writer.start_value(key))
            writer.end_value()
        yield from source.take("</function>")
        yield from source.space()
        yield from source.take("</tool_call>")
        writer.end_call()
        return True

    def calls_grammar(self, grammar: Grammar, tools: list[Tool]) -> str:
        functions = either(
            f"{literal(f'<function={tool.shown_name}>')} {GAP} {arguments_grammar(grammar, tool, _TAGS)}"
            for tool in tools
        )
        call = grammar.rule(f'{GAP} {functions} "</function>" {GAP} "</tool_call>" {GAP}')
        return f'{call} ("<tool_call>" {call})*'


def _read_key(source: Scanner) -> Step[str | None]:
    if not (yield from source.take("<parameter=")):
        return None
    key = yield from source.span(r"[^<>\n]")
    return key if (yield from source.take(">")) else None


def _read_value(source: Scanner, writer: ArgumentWriter, sink: Sink) -> Step[str | None]:
    """Read a value, and return the next key.

    The format has no escapes, so a closing tag counts only where the call goes on properly after it.
    """
    while end := (yield from source.until(_VALUE_ENDS, sink)):
        source.mark()
        yield from source.space()
        if end != "\n</function>" and (yield from source.peek("<parameter=")):
            key = yield from _read_key(source)
            if key is not None and (end.startswith("\n") or writer.expects(key)):
                return key
        else:
            if end != "\n</function>" and (yield from source.take("</function>")):
                yield from source.space()
            if (yield from source.peek("</tool_call>", "<tool_call>")) or (yield from source.at_end()):
                return None
        source.rewind()
        sink(end)
    return None
