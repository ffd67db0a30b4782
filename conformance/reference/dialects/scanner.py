"""Read text that is still arriving.

A parser is a generator written as if it had the whole output. Each method here suspends it until the
answer is certain, so its result cannot depend on how tokens split, and its cost is linear.
"""

import re
from collections.abc import Callable, Generator
from functools import cache
from typing import TypeVar

T = TypeVar("T")
Step = Generator[None, None, T]
Sink = Callable[[str], None]

NAME_CHARACTER = r"[\w.:/@-]"


class Scanner:
    def __init__(self) -> None:
        self._text = ""
        self._at = 0
        self._closed = False
        self._tape: list[str] = []

    def feed(self, text: str) -> None:
        self._text = self._text[self._at :] + text
        self._at = 0

    def close(self) -> None:
        self._closed = True

    def mark(self) -> None:
        self._tape.clear()

    def since_mark(self) -> str:
        """What looked like markup but was not can be handed back as text."""
        return "".join(self._tape)

    def rewind(self) -> None:
        """Go back to the mark, after a short look ahead."""
        seen = self.since_mark()
        if len(seen) <= self._at:
            self._at -= len(seen)
        else:
            self._text, self._at = seen + self._text[self._at :], 0
        self.mark()

    def until(self, markers: tuple[str, ...], sink: Sink) -> Step[str | None]:
        """Pass text to `sink` up to the first marker. Consume and return that, or None at the end."""
        whole, unfinished, longest = _patterns(markers)
        while True:
            end = len(self._text)
            if not self._closed and (tail := unfinished.search(self._text, max(self._at, end - longest))):
                end = tail.start()
            found = whole.search(self._text, self._at)
            if found and found.start() < end:
                self._pass(found.start(), sink)
                return self._advance(found.end())
            self._pass(end, sink)
            if self._closed:
                return None
            yield

    def peek(self, *markers: str) -> Step[str | None]:
        """The marker that comes next, if one does."""
        whole, unfinished, _ = _patterns(markers)
        while not self._closed and (self._at == len(self._text) or unfinished.match(self._text, self._at)):
            yield
        found = whole.match(self._text, self._at)
        return found[0] if found else None

    def take(self, *markers: str) -> Step[str | None]:
        marker = yield from self.peek(*markers)
        return marker and self._advance(self._at + len(marker))

    def at_end(self) -> Step[bool]:
        yield from self.peek()
        return self._at == len(self._text)

    def character(self) -> Step[str]:
        return "" if (yield from self.at_end()) else self._advance(self._at + 1)

    def stream(self, allowed: str, sink: Sink) -> Step[None]:
        """Pass characters to `sink` for as long as they are of the class `allowed`."""
        while True:
            found = _run(allowed).match(self._text, self._at)
            self._pass(found.end() if found else self._at, sink)
            if self._closed or self._at < len(self._text):
                return
            yield

    def span(self, allowed: str) -> Step[str]:
        parts: list[str] = []
        yield from self.stream(allowed, parts.append)
        return "".join(parts)

    def space(self) -> Step[str]:
        return self.span(r"\s")

    def name(self) -> Step[str]:
        return self.span(NAME_CHARACTER)

    def _pass(self, end: int, sink: Sink) -> None:
        if end > self._at:
            sink(self._advance(end))

    def _advance(self, end: int) -> str:
        text, self._at = self._text[self._at : end], end
        self._tape.append(text)
        return text


@cache
def _patterns(markers: tuple[str, ...]) -> tuple[re.Pattern[str], re.Pattern[str], int]:
    """Patterns for a whole marker, and for the start of one at the end of the text."""
    whole = "|".join(map(re.escape, sorted(markers, key=len, reverse=True)))
    starts = "|".join(re.escape(marker[:size]) for marker in markers for size in range(1, len(marker)))
    longest = max(map(len, markers), default=0)
    return re.compile(whole or "(?!)"), re.compile(rf"(?:{starts or '(?!)'})\Z"), longest


@cache
def _run(allowed: str) -> re.Pattern[str]:
    return re.compile(f"{allowed}+")
