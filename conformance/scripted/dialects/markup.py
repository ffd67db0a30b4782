"""Compares rendered texts without cutting a special token in two."""

import itertools
import operator
import re
from collections.abc import Collection, Sequence

# Vendors spell special tokens with bars, in capitals between brackets, or as a bare tag.
_SURE = r"<[|｜][^\s<>]{1,48}[|｜]>|<\|\w{1,32}>|<\w{1,32}\|>|\[/?[A-Z_]{3,24}\]|<[A-Z]+_\d+>"
_TAG = r"</?[A-Za-z][\w:|]{1,40}>"
_TAG_START = r"</?[^\s<>$]*>?"


class Markup:
    """The special tokens of one template: its tokenizer's, or else whatever is spelt like one."""

    def __init__(self, known: Collection[str], guess: bool) -> None:
        spellings = [*map(re.escape, sorted(known, key=len, reverse=True)), *([_SURE, _TAG] if guess else [])]
        self._known = known
        self._token = re.compile("|".join(spellings))
        self._atom = re.compile("|".join([*spellings, _TAG_START, r"\$?\w+", "."]), re.S)

    def tokens(self, text: str) -> list[str]:
        return self._token.findall(text)

    def is_sure(self, token: str) -> bool:
        """A bare tag is as often plain text, like Qwen's `</parameter>`."""
        return token in self._known or "|" in token or bool(re.fullmatch(_SURE, token))

    def endings(self, text: str) -> list[str]:
        """Returns each ending of `text` that cuts no token, the shortest first."""
        atoms = self._atom.findall(text)
        return ["".join(atoms[start:]) for start in range(len(atoms), -1, -1)]

    def common_start(self, first: str, second: str) -> str:
        return "".join(_common(self._atom.findall(first), self._atom.findall(second)))

    def common_end(self, first: str, second: str) -> str:
        return "".join(_common(self._atom.findall(first)[::-1], self._atom.findall(second)[::-1])[::-1])


def _common(first: Sequence[str], second: Sequence[str]) -> Sequence[str]:
    return first[: sum(itertools.takewhile(bool, map(operator.eq, first, second)))]


def after(prefix: str, text: str) -> str | None:
    """Returns `text` without `prefix`, or None if it starts otherwise. White space in the prefix may differ."""
    found = re.match(r"\s*" * bool(prefix.strip()) + r"\s*".join(map(re.escape, prefix.split())), text)
    if not found:
        return None
    rest, trailing = text[found.end() :], prefix[len(prefix.rstrip()) :]
    return rest[len(_common(rest, trailing)) :]
