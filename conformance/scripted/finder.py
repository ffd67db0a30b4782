"""Finds many phrases in a text, in one pass."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple


class Occurrence(NamedTuple):
    start: int
    end: int
    phrase: str


class Finder:
    def __init__(self, phrases: Iterable[str]) -> None:
        self._phrases = set(phrases)
        self._width = min(map(len, self._phrases), default=1)
        lengths = defaultdict(set)
        for phrase in self._phrases:
            lengths[phrase[: self._width]].add(len(phrase))
        self._lengths = {start: sorted(sizes, reverse=True) for start, sizes in lengths.items()}

    def every(self, text: str) -> list[Occurrence]:
        """Lists all occurrences from left to right, and the longest first."""
        return [
            Occurrence(at, at + size, text[at : at + size])
            for at in range(len(text))
            for size in self._lengths.get(text[at : at + self._width], ())
            if at + size <= len(text) and text[at : at + size] in self._phrases
        ]

    def outermost(self, text: str) -> list[Occurrence]:
        """Leaves out the occurrences inside another, which no tokeniser would see."""
        spans: list[Occurrence] = []
        for span in self.every(text):
            if not spans or span.end > spans[-1].end:
                spans.append(span)
        return spans
