"""Reads one object in the middle of a text: JSON, or a dict as Python prints it."""

import ast
import json
import re
import warnings
from dataclasses import dataclass
from typing import Any

from conformance.core.files import MIB
from conformance.core.jsonvalues import NotJson, as_dict, compact, parse_json

# Python's parser takes about a hundred times the text in memory.
MAX_PYTHON = 4 * MIB
STRING = r""""(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'"""
# An object that was cut short ends at a quote that is not closed, or at a line that starts as a log's lines do.
_PART = re.compile(
    rf"""(?P<string>{STRING})|(?P<open>\{{)|(?P<close>\}})|(?://|\#)[^\n]*|(?P<cut>["']|\n(?=[A-Za-z`$]|\[?\d\d+[-:/]))"""
)
_PYTHON = re.compile(r"\{\s*'|[:,\[]\s*(?:True|False|None)\s*[,}\]]")
_TRAILING_COMMA = re.compile(r"\s*,\s*[}\]]")
_LOOKALIKES = {"\xa0": "a no-break space (U+00A0)", "“": "a curly quote", "”": "a curly quote"}


@dataclass(frozen=True)
class Literal:
    end: int
    value: Any = None
    json: str | None = None
    problem: str = ""
    is_python: bool = False


def literal_at(text: str, start: int) -> Literal:
    end = _end_of_object(text, start)
    source = text[start:end]
    try:
        return Literal(end, parse_json(source), source)
    except NotJson as error:
        if not _PYTHON.search(source):
            return Literal(end, problem=why_not_json(source, error))
    if len(source) > MAX_PYTHON:
        problem = f"a Python dict larger than the limit of {MAX_PYTHON // MIB} MiB; print it with json.dumps"
        return Literal(end, problem=problem, is_python=True)
    try:
        written = compact(as_dict(python_value(source)))
        return Literal(end, parse_json(written), written, is_python=True)
    except (ValueError, TypeError):
        problem = (
            "a Python dict that is cut short, or that holds more than plain values; print it with json.dumps"
        )
        return Literal(end, problem=problem, is_python=True)


def python_value(source: str) -> Any:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(source)
    except (SyntaxError, TypeError, MemoryError, RecursionError) as error:
        raise ValueError(error) from None


def why_not_json(source: str, error: NotJson) -> str:
    """Says where by the lines of `source`. It quotes none of it, which may hold a key."""
    cause = error.__context__
    if isinstance(cause, json.JSONDecodeError):
        here, before = source[cause.pos : cause.pos + 3], source[: cause.pos].rstrip()
        hints = {
            _LOOKALIKES.get(here[:1], ""): here[:1] in _LOOKALIKES,
            "`...` in place of a part": here.startswith(("...", "…")),
            "a comment": here.startswith(("//", "/*", "#")),
            "a comma before a closing bracket": _TRAILING_COMMA.match(
                source, len(before) - before.endswith(",")
            ),
            "single quotes, as Python writes them": here.startswith("'"),
            "a name without quotes, as in JavaScript or after a shell took them off": here[:1].isalpha()
            and before.endswith(("{", ",")),
            "no end, so it may be cut short": not here.strip() or cause.msg.startswith("Unterminated"),
        }
        if hint := next((hint for hint, applies in hints.items() if applies), None):
            return f"not valid JSON: it has {hint} (its line {cause.lineno}, column {cause.colno})"
    return f"not valid JSON: {error}"


def _end_of_object(text: str, start: int) -> int:
    depth = 0
    for part in _PART.finditer(text, start):
        if part.lastgroup == "cut":
            line_end = text.find("\n", part.start())
            return len(text) if line_end < 0 else line_end
        depth += (part.lastgroup == "open") - (part.lastgroup == "close")
        if not depth:
            return part.end()
    return len(text)
