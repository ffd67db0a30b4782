"""Formats that write arguments as raw text between tags. Only the tool's schema can tell `02134` from a number."""

import io
import json
import re
from decimal import Decimal
from typing import Literal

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
_QWEN_VALUE_ENDS = ("\n</parameter>", "</parameter>", "\n</parameter", "\n</function>")
_Form = Literal["held", "string", "json"]
# A value's type is decided from all of it, or from this many characters of a longer one.
_LONGEST_HELD = 256


class ArgumentWriter:
    """Starts a call, and writes its tagged values as one JSON object."""

    def __init__(self, turn: Turn, name: str) -> None:
        self._turn = turn
        self._schema = turn.tools[name].parameters if name in turn.tools else {}
        self._declared = properties(self._schema)
        self._keys: set[str] = set()
        self._branches: list[Json] = []
        self._held = io.StringIO()
        self._form: _Form = "held"
        turn.start_call(name)

    def expects(self, key: str) -> bool:
        return key in self._declared and key not in self._keys

    def start_value(self, key: str) -> Sink:
        self._turn.arguments(f"{', ' if self._keys else '{'}{_quoted(key)}: ")
        self._keys.add(key)
        self._branches = parameter_branches(self._schema, key)
        self._held, self._form = io.StringIO(), "held"
        if self._branches and all(branch.get("type") == "string" for branch in self._branches):
            self._start_passing("string")
        return self._write

    def _write(self, text: str) -> None:
        if self._form != "held":
            self._turn.arguments(_quoted(text)[1:-1] if self._form == "string" else text)
            return
        before = self._held.tell()
        self._held.write(text)
        if before < _LONGEST_HELD <= self._held.tell():
            self._start_passing(_form_of(self._held.getvalue()[:_LONGEST_HELD], self._branches))

    def _start_passing(self, form: _Form) -> None:
        if form != "held":
            self._form = form
            self._turn.arguments('"' if form == "string" else "")
            self._write(self._held.getvalue())

    def end_value(self) -> None:
        if self._form == "held":
            self._turn.arguments(_typed(self._held.getvalue(), self._branches))
        elif self._form == "string":
            self._turn.arguments('"')

    def end_call(self) -> None:
        self._turn.arguments("}" if self._keys else "")
        self._turn.end_call()


def _form_of(start: str, branches: list[Json]) -> _Form:
    """Tell from its start what a long value is, so that it can be passed on as it is written."""
    if not re.match(r"\s*([\[{\d-]|$)", start):
        return "string"
    opens_json = re.match(r'\s*(\[\s*)*(\{\s*"|\[\s*["\d-])', start)
    types = {branch.get("type") for branch in branches if isinstance(branch.get("type"), str)}
    if opens_json and types & {"array", "object"} and "string" not in types:
        return "json"
    return "string" if types and types <= {"string", "null"} else "held"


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
        key = yield from _read_glm_key(source)
        if key is None and goes_on == "<arg_key>":
            return False
        while key is not None:
            key = yield from _read_glm_value(source, writer.start_value(key))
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


def _read_glm_key(source: Scanner) -> Step[str | None]:
    if not (yield from source.take("<arg_key>")):
        return None
    key = (yield from source.span("[^<]")).strip()
    is_closed = yield from source.take("</arg_key>")
    yield from source.space()
    if not (yield from source.take("<arg_value>")):
        return None
    if not is_closed:
        yield from source.take("</arg_key>")
    return key


def _read_glm_value(source: Scanner, sink: Sink) -> Step[str | None]:
    """Read a value, and return the next key.

    The format has no escapes, so a closing tag counts only where the call goes on properly after it.
    """
    while end := (yield from source.until(("</arg_value>", "</arg_value", "</tool_call>"), sink)):
        source.mark()
        yield from source.space()
        if end != "</tool_call>":
            if (yield from source.peek("<arg_key>")):
                if (key := (yield from _read_glm_key(source))) is not None:
                    return key
            elif (yield from _ends_call(source)):
                return None
        elif (yield from source.at_end()):
            return None
        source.rewind()
        sink(end)
    return None


def _ends_call(source: Scanner) -> Step[bool]:
    """Tell whether the call is over. Its closing tags may be missing, repeated or cut short."""
    while not (yield from source.peek("</tool_call>", "<tool_call>")):
        if not (yield from source.take("</function>", "</function", "</tool_call")):
            return (yield from source.at_end())
        yield from source.space()
    return True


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
        has_key = yield from source.peek("<parameter=")
        key = yield from _read_qwen_key(source)
        if key is None and (has_key or not (yield from _ends_call(source))):
            return False
        while key is not None:
            yield from source.take("\n")
            key = yield from _read_qwen_value(source, writer, writer.start_value(key))
            writer.end_value()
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
        elif (yield from _ends_call(source)):
            return None
        source.rewind()
        sink(end)
    return None
