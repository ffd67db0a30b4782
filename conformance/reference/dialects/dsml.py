"""DeepSeek V4: a block of `invoke` tags, in which each parameter says whether it is raw text or JSON."""

from ..conversation import Tool
from ..grammar import GAP, Grammar, either, literal
from .base import Dialect, Turn
from .held_call import HeldCall
from .scanner import Scanner, Step
from .tagged_grammar import Tags, arguments_grammar

_CALL, _CALL_END, _CLOSER = '<｜DSML｜invoke name="', "</｜DSML｜invoke>", "</｜DSML｜tool_calls>"
_TAGS = Tags(
    '<｜DSML｜parameter name="',
    '" string="',
    "",
    "</｜DSML｜parameter>",
    before_string='true">',
    before_json='false">',
)


class DeepSeekV4(Dialect):
    opener = "<｜DSML｜tool_calls>"
    before_opener = "\n\n"

    def read_calls(self, source: Scanner, turn: Turn) -> Step[bool]:
        called = False
        while (yield from _read_call(source, turn)):
            called = True
            source.mark()
        if called and (source.since_mark().strip() or not (yield from source.take(_CLOSER))):
            turn.text(source.since_mark())
        return called

    def calls_grammar(self, grammar: Grammar, tools: list[Tool]) -> str:
        functions = either(
            literal(f'{tool.shown_name}">') + f" {GAP} {arguments_grammar(grammar, tool, _TAGS)}"
            for tool in tools
        )
        call = grammar.rule(f"{literal(_CALL)} {functions} {literal(_CALL_END)} {GAP}")
        return f"{GAP} {call}+ {literal(_CLOSER)}"


def _read_call(source: Scanner, turn: Turn) -> Step[bool]:
    yield from source.space()
    if not (yield from source.take(_CALL)):
        return False
    name = yield from source.name()
    if not name or not (yield from source.take('">')):
        return False
    call = HeldCall(turn, name)
    call.write("{")
    if (yield from _read_parameters(source, call)):
        call.write("}")
    return call.end()


def _read_parameters(source: Scanner, call: HeldCall) -> Step[bool]:
    comma = ""
    while True:
        yield from source.space()
        if not (yield from source.take(_TAGS.before_key)):
            return bool((yield from source.take(_CALL_END)) or (yield from source.peek(_CALL, _CLOSER)))
        call.write(comma + '"')
        if not (yield from source.until((_TAGS.after_key,), call.write_characters)):
            return False
        kind = yield from source.take(_TAGS.before_string, _TAGS.before_json)
        quote = '"' if kind == _TAGS.before_string else ""
        call.write('": ' + quote)
        sink = call.write_characters if quote else call.write
        if not (kind and (yield from source.until((_TAGS.after_value,), sink))):
            return False
        call.write(quote)
        comma = ", "
