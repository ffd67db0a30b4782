"""Formats that write arguments as raw text between tags. Only the tool's schema can tell `02134` from a number."""

import json
from decimal import Decimal

from ..conversation import Json, Tool
from ..grammar import GAP, Grammar, either, literal
from ..jsontext import loads
from ..schemas import TYPE_NAMES, parameter_branches, properties
from .base import Dialect, Turn
from .scanner import Scanner, Sink, Step
from .tagged_grammar import Tags, arguments_grammar

# Templates that print values with Jinja's `string` filter have taught models these.
_PYTHON_WORDS = {"True": "true", "False": "false", "None": "null"}
_GLM_TAGS = Tags("<arg_key>", "</arg_key>", "<arg_value>", "</arg_value>")
_QWEN_TAGS = Tags("<parameter=", ">", "", "</parameter>", padding="\n")
_QWEN_VALUE_ENDS = ("\n</parameter>", "</parameter>", "\n</function>")


class ArgumentWriter:
    """Starts a call, and writes its tagged values as one JSON object."""

    def __init__(self, turn: Turn, name: str) -> None:
        self._turn = turn
        self._schema = turn.tools[name].parameters if name in turn.tools else {}
        self._declared = properties(self._schema)
        self._keys: set[str] = set()
        self._branches: list[Json] = []
        self._held: list[str] | None = None
        turn.start_call(name)

    def expects(self, key: str) -> bool:
        return key in self._declared and key not in self._keys

    def start_value(self, key: str) -> Sink:
        self._turn.arguments(f"{', ' if self._keys else '{'}{_quoted(key)}: ")
        self._keys.add(key)
        self._branches = parameter_branches(self._schema, key)
        if self._branches and all(branch.get("type") == "string" for branch in self._branches):
            self._held = None
            self._turn.arguments('"')
            return lambda text: self._turn.arguments(_quoted(text)[1:-1])
        self._held = []
        return self._held.append

    def end_value(self) -> None:
        self._turn.arguments('"' if self._held is None else _typed("".join(self._held), self._branches))

    def end_call(self) -> None:
        self._turn.arguments("}" if self._keys else "")
        self._turn.end_call()


def _typed(raw: str, branches: list[Json]) -> str:
    types = [branch.get("type") for branch in branches]
    if any(isinstance(branch.get("enum"), list) and raw in branch["enum"] for branch in branches):
        return _quoted(raw)
    text = raw.strip()
    if "string" not in types or "boolean" in types:
        text = _PYTHON_WORDS.get(text, text)
    try:
        value = loads(text)
    except ValueError:
        return _quoted(raw)
    kind = TYPE_NAMES[type(value)]
    if kind == "number" and "integer" in types and "number" not in types and value.is_integer():
        return str(int(Decimal(text))) if value else "0"
    fits = kind in types or (kind == "integer" and "number" in types)
    # The text itself is kept, as a float would round it.
    return text if kind != "string" and (fits or "string" not in types) else _quoted(raw)


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


class Glm(Dialect):
    """GLM-4.5 to 4.7: `<tool_call>NAME<arg_key>KEY</arg_key><arg_value>VALUE</arg_value></tool_call>`."""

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
            yield from _read_glm_value(source, writer.start_value(key.strip()))
            writer.end_value()
        yield from source.take("</tool_call>")
        writer.end_call()
        return True

    def calls_grammar(self, grammar: Grammar, tools: list[Tool]) -> str:
        functions = either(
            f"{literal(tool.shown_name)} {GAP} {arguments_grammar(grammar, tool, _GLM_TAGS)}"
            for tool in tools
        )
        call = grammar.rule(f'{functions} "</tool_call>" {GAP}')
        return f'{call} ("<tool_call>" {call})*'


def _read_glm_value(source: Scanner, sink: Sink) -> Step[None]:
    """The format has no escapes, so a closing tag counts only where the call goes on properly after it."""
    while end := (yield from source.until(("</arg_value>",), sink)):
        space = yield from source.space()
        if (yield from source.peek("<arg_key>", "</tool_call>", "<tool_call>")) or (
            yield from source.at_end()
        ):
            return
        sink(end + space)


class QwenXml(Dialect):
    """Qwen3-Coder and Qwen3.5: `<tool_call><function=NAME><parameter=KEY>VALUE</parameter>...`."""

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
        key = yield from _read_qwen_key(source)
        while key is not None:
            yield from source.take("\n")
            key = yield from _read_qwen_value(source, writer, writer.start_value(key))
            writer.end_value()
        yield from source.take("</function>")
        yield from source.space()
        yield from source.take("</tool_call>")
        writer.end_call()
        return True

    def calls_grammar(self, grammar: Grammar, tools: list[Tool]) -> str:
        functions = either(
            f"{literal(f'<function={tool.shown_name}>')} {GAP} {arguments_grammar(grammar, tool, _QWEN_TAGS)}"
            for tool in tools
        )
        call = grammar.rule(f'{GAP} {functions} "</function>" {GAP} "</tool_call>" {GAP}')
        return f'{call} ("<tool_call>" {call})*'


def _read_qwen_key(source: Scanner) -> Step[str | None]:
    if not (yield from source.take("<parameter=")):
        return None
    key = yield from source.span(r"[^<>\n]")
    return key if (yield from source.take(">")) else None


def _read_qwen_value(source: Scanner, writer: ArgumentWriter, sink: Sink) -> Step[str | None]:
    """Read a value, and return the next key.

    The format has no escapes, so a closing tag counts only where the call goes on properly after it.
    """
    while end := (yield from source.until(_QWEN_VALUE_ENDS, sink)):
        source.mark()
        yield from source.space()
        if end != "\n</function>" and (yield from source.peek("<parameter=")):
            key = yield from _read_qwen_key(source)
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
