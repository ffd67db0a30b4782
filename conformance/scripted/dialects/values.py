"""Spells a value in a dialect that frames each argument."""

import json
import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any

from conformance.core.records.script import Write
from conformance.scripted.dialects.dialect import Calls, Nested

ESCAPES: dict[str, Callable[[str], str]] = {
    "none": lambda text: text,
    "json": lambda text: json.dumps(text, ensure_ascii=False)[1:-1],
    "python": lambda text: text.translate(
        {ord("\\"): "\\\\", ord("'"): "\\'", ord("\n"): "\\n", ord("\r"): "\\r"}
    ),
}
_SPACING: dict[str, dict[str, Any]] = {
    "spaced": {},
    "compact": {"separators": (",", ":")},
    "indented": {"indent": 2},
}
_STRING_OR_FRACTION = re.compile(r'"(?:[^"\\]|\\.)*"|(-?\d+\.\d++(?!e))')
_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean", list: "array", dict: "object"}


def json_text(value: Any, form: Calls, how: Write) -> str:
    spacing = "compact" if form.compact and how.spacing == "spaced" else how.spacing
    text = json.dumps(value, ensure_ascii=how.escape == "ascii", **_SPACING[spacing])
    if how.escape == "slashes":
        text = text.replace("/", "\\/")
    if how.numbers != "shortest":
        text = _STRING_OR_FRACTION.sub(lambda found: _respelt(found[0], how) if found[1] else found[0], text)
    # Half a surrogate pair has no UTF-8, but JSON can spell it.
    return text.encode(errors="backslashreplace").decode()


def _respelt(number: str, how: Write) -> str:
    return f"{Decimal(number):E}".replace("+", "") if how.numbers == "exponent" else f"{number}0"


def argument_form(value: Any, form: Calls) -> str:
    fitting = (own for kind, own in form.argument_by_type.items() if kind == _TYPES.get(type(value), "null"))
    return next(fitting, form.argument or "")


def spelling(value: Any, form: Calls, how: Write) -> Iterator[tuple[str, bool]]:
    """Yields the value's texts in order, each with whether it is the dialect's and may hold special tokens."""
    if isinstance(value, str):
        yield (
            json_text(value, form, how)[1:-1] if form.escape == "json" else ESCAPES[form.escape](value),
            False,
        )
    elif form.nested and isinstance(value, list | dict):
        yield from _nested(value, form, form.nested, how)
    elif form.python and (value is None or isinstance(value, bool)):
        yield str(value), False
    else:
        yield json_text(value, form, how), False


def _nested(value: Any, form: Calls, syntax: Nested, how: Write) -> Iterator[tuple[str, bool]]:
    if isinstance(value, str):
        before, _, behind = syntax.string.partition("$value")
        yield from [(before, True), *spelling(value, form, how), (behind, True)]
        return
    if not isinstance(value, list | dict):
        yield from spelling(value, form, how)
        return
    frame = syntax.array if isinstance(value, list) else syntax.object
    for index, (key, inner) in enumerate(value.items() if isinstance(value, dict) else enumerate(value)):
        yield frame.between if index else frame.open, True
        for text in re.split(r"(\$key|\$value)", "$value" if isinstance(value, list) else syntax.member):
            if text == "$value":
                yield from _nested(inner, form, syntax, how)
            else:
                yield (str(key), False) if text == "$key" else (text, True)
    yield frame.close if value else frame.empty, True
