"""Cuts a prompt into atoms: special tokens, tags, words and single signs.

An atom's key is the same however it is escaped, and white space is no atom. So a text is found again even where a
server spells it otherwise. Atoms only find things; verdicts come from the characters themselves.
"""

import html
import itertools
import operator
import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

_ESCAPE = (
    r"\\+u[dD][89abAB][0-9a-fA-F]{2}\\+u[dD][c-fC-F][0-9a-fA-F]{2}|\\+u[0-9a-fA-F]{4}"
    r"|&(?:lt|gt|amp|quot|apos|#\d{2,6}|#x[0-9a-fA-F]{2,5});"
)
_SKIPPED = r"\\+[nrt]|\\+(?!u[0-9a-fA-F]{4}|\\)|\s+"
_TAG = (
    r"(?:<|&lt;|\\+u003[cC])([|｜][^\s<>\\&]{1,48}[|｜]|/?[A-Za-z][A-Za-z0-9_:|]{1,40})(?:>|&gt;|\\+u003[eE])"
)
_LITERALS = {"True": "true", "False": "false", "None": "null", "nil": "null"}
NUMBER = re.compile(r"(?<![\w.])-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?(?!\w)")
_TERM = re.compile(rf"({NUMBER.pattern})|\w+|\?")
_JSON_ESCAPE = re.compile(r'(?:\\u[0-9a-fA-F]{4})+|\\["\'\\/bfnrt]')
_SIMPLE = {"b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t"}


@dataclass
class Atoms:
    keys: list[str] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)


class Lexer:
    def __init__(self, special: Collection[str] = ()) -> None:
        tokens = [re.escape(token) for token in sorted(special, key=len, reverse=True)]
        self._atom = re.compile(
            "|".join(["[A-Za-z0-9]+", *tokens, _TAG, f"({_ESCAPE})", f"({_SKIPPED})", "."]), re.S
        )

    def atoms(self, text: str) -> Atoms:
        found = Atoms()
        self.add(found, text, 0, len(text))
        return found

    def keys(self, text: str) -> list[str]:
        return self.atoms(text).keys

    def add(self, atoms: Atoms, text: str, start: int, end: int) -> None:
        for found in self._atom.finditer(text, start, end):
            key, tag, escape, skipped = found.group(0, 1, 2, 3)
            key = f"<{tag}>" if tag else _unescaped_sign(escape) if escape else key
            if not (skipped or key.isspace()):
                atoms.keys.append(key)
                atoms.starts.append(found.start())
                atoms.ends.append(found.end())


def _unescaped_sign(escape: str) -> str:
    return html.unescape(escape) or escape if escape[0] == "&" else unescaped(re.sub(r"\\+", r"\\", escape))


def unescaped(text: str) -> str:
    """Undoes one level of JSON's or Python's escapes."""

    def plain(found: re.Match[str]) -> str:
        if found[0][1] == "u":
            return bytes.fromhex(found[0].replace("\\u", "")).decode("utf-16-be", "surrogatepass")
        return _SIMPLE.get(found[0][1], found[0][1])

    return _JSON_ESCAPE.sub(plain, text)


def is_markup(key: str) -> bool:
    return len(key) > 1 and not key.isalnum()


def terms(text: str) -> Counter[str]:
    """Counts the words and numbers of a text, whatever their spelling. A question mark can mean "optional"."""
    found = _TERM.finditer(html.unescape(unescaped(text)))
    return Counter(_number(each[0]) if each[1] else _LITERALS.get(each[0], each[0]) for each in found)


def _number(text: str) -> str:
    if text.lstrip("-").isdigit():
        return text
    return str(int(number)) if (number := float(text)).is_integer() else repr(number)


def common_ends(first: Sequence[str], second: Sequence[str]) -> tuple[int, int]:
    """Returns how many items the two share at their start, and how many more at their end."""
    start = sum(1 for _ in itertools.takewhile(bool, map(operator.eq, first, second)))
    end = sum(1 for _ in itertools.takewhile(bool, map(operator.eq, reversed(first), reversed(second))))
    return start, min(end, len(first) - start, len(second) - start)
