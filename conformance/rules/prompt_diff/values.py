"""Reads a value that a prompt spells as JSON or as Python, and compares two of them."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal, InvalidOperation
from typing import Any

from conformance.core.jsonvalues import MAX_JSON_DEPTH, Location
from conformance.rules.prompt_diff.atoms import NUMBER, unescaped

ABSENT: Any = object()
_LONGEST_RETRY = 80
_STRING = r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'"""
_TOKEN = re.compile(rf"\s*({_STRING}|{NUMBER.pattern}|[A-Za-z]+|[][{{}},:])", re.S)
_WORDS = {"true": True, "false": False, "null": None, "True": True, "False": False, "None": None}
_PYTHON_ESCAPE = re.compile(r"\\\\|\\x([0-9a-f]{2})|\\U(000[0-9a-f]{5})")
_ESCAPE = re.compile(r"\\u[0-9a-fA-F]{4}|\\.")


@dataclass(frozen=True)
class Number:
    value: Decimal
    text: str = field(compare=False)


@dataclass
class Spelt:
    """A value, and how it is written."""

    value: Any = None
    text: str = ""
    end: int = 0
    is_python: bool = False
    spacing: set[str] = field(default_factory=set)
    escapes: dict[str, str] = field(default_factory=dict)
    """Maps each escape that JSON does not demand to a string that has it."""


def read_value(text: str, start: int = 0) -> Spelt | None:
    """Reads the value that starts at `start`, if there is one."""
    spelt = _read(text, start)
    return spelt if spelt.text else None


def values_at(starts: re.Pattern[str], text: str) -> Iterator[Spelt]:
    """Yields each outermost value that begins with a match."""
    searched = 0
    while found := starts.search(text, searched):
        spelt = _read(text, found.start())
        # A broken value may hold whole ones. It is searched again only if that is cheap.
        is_done = spelt.text or spelt.end - found.start() > _LONGEST_RETRY
        searched = spelt.end if is_done else found.end()
        if spelt.text:
            yield spelt


def _read(text: str, start: int) -> Spelt:
    """The result has no `text` if the value is broken, and then `end` says how far reading got."""
    spelt = Spelt(end=start)

    def token() -> str:
        if not (found := _TOKEN.match(text, spelt.end)):
            raise ValueError
        if spelt.end > start and (sign := text[spelt.end - 1]) in ",:":
            spelt.spacing.add(sign + text[spelt.end : found.start(1)][:1])
        spelt.end = found.end()
        return found[1]

    def value(first: str, depth: int) -> Any:
        if first in ("[", "{") and depth < MAX_JSON_DEPTH:
            items, closer = [], "]" if first == "[" else "}"
            following = token()
            while following != closer:
                item = value(following, depth + 1)
                if first == "{" and not (isinstance(item, str) and token() == ":"):
                    raise ValueError
                items.append(item if first == "[" else (item, value(token(), depth + 1)))
                if (following := token()) == ",":
                    following = token()
                elif following != closer:
                    raise ValueError
            if first == "{" and len(dict(items)) < len(items):
                raise ValueError
            return items if first == "[" else dict(items)
        spelt.is_python |= first[0] == "'" or first in ("True", "False", "None")
        if first[0] in "'\"":
            spelt.escapes |= {each: first for each in _ESCAPE.findall(first) if each[1] in "u/"}
            return unescaped(_PYTHON_ESCAPE.sub(_as_json_escape, first[1:-1]))
        return _WORDS[first] if first in _WORDS else Number(Decimal(first), first)

    try:
        spelt.value = value(token(), 0)
    except (ValueError, InvalidOperation):
        return spelt
    spelt.text = text[start : spelt.end]
    return spelt


def _as_json_escape(found: re.Match[str]) -> str:
    code = found[1] or found[2]
    return json.dumps(chr(int(code, 16)))[1:-1] if code else found[0]


def read_whole(text: str) -> Spelt | None:
    found = read_value(text)
    return found if found and not text[found.end :].strip() else None


def changes(expected: Any, observed: Any, at: Location = ()) -> Iterator[tuple[Location, Any, Any]]:
    """Yields each place where the meaning differs, with `ABSENT` for a key that one side lacks."""
    if isinstance(expected, dict) and isinstance(observed, dict):
        for key in expected | observed:
            yield from changes(expected.get(key, ABSENT), observed.get(key, ABSENT), (*at, key))
    elif isinstance(expected, list) and isinstance(observed, list) and len(expected) == len(observed):
        for index, pair in enumerate(zip(expected, observed, strict=True)):
            yield from changes(*pair, (*at, index))
    elif expected != observed and not _are_one_number(expected, observed):
        yield at, expected, observed


def _are_one_number(expected: Any, observed: Any) -> bool:
    """A fraction passes through a double, so any spelling of that double is the same number."""
    if not (isinstance(expected, Number) and isinstance(observed, Number)):
        return False
    is_fraction = not expected.text.lstrip("-").isdigit()
    return expected == observed or (is_fraction and float(expected.value) == float(observed.value))


def respellings(expected: Spelt, observed: Spelt, is_whole: bool) -> Iterator[tuple[str, str, str]]:
    """Yields each way in which the two are written otherwise, with a sample from each side.

    Unless `is_whole`, content differs as well, and an escape may have gone with it.
    """
    if observed.is_python != expected.is_python:
        yield "Python spelling" if observed.is_python else "JSON spelling", expected.text, observed.text
        return
    yield from _respellings(expected.value, observed.value)
    for ours, theirs in ((expected, observed), (observed, expected))[: 1 + is_whole]:
        if new := [string for escape, string in theirs.escapes.items() if escape not in ours.escapes]:
            samples = unescaped(new[0]), new[0]
            yield "escapes", *(samples if ours is expected else samples[::-1])
            break
    shared = {each[0] for each in expected.spacing} & {each[0] for each in observed.spacing}
    if any(each[0] in shared for each in expected.spacing ^ observed.spacing):
        yield "spacing", expected.text, observed.text


def _respellings(expected: Any, observed: Any) -> Iterator[tuple[str, str, str]]:
    if isinstance(expected, dict) and isinstance(observed, dict):
        ours, theirs = (
            [key for key in expected if key in observed],
            [key for key in observed if key in expected],
        )
        if ours != theirs:
            yield "order of keys", ", ".join(ours), ", ".join(theirs)
        for key in ours:
            yield from _respellings(expected[key], observed[key])
    elif isinstance(expected, list) and isinstance(observed, list):
        for pair in zip(expected, observed, strict=False):
            yield from _respellings(*pair)
    elif _are_one_number(expected, observed) and expected.text != observed.text:
        yield "spelling of numbers", expected.text, observed.text


def written(value: Any) -> str:
    """Writes a value for a diff, with each number as the prompt spelt it."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{written(key)}: {written(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(written, value))}]"
    if isinstance(value, Number):
        return value.text
    return "" if value is ABSENT else json.dumps(value, ensure_ascii=False)
