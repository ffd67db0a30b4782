"""Server-sent events by the WHATWG rules, with byte positions and no I/O."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

Span = tuple[int, int]

_LINE_END = re.compile(rb"\r\n|\r|\n")


@dataclass(frozen=True, slots=True)
class Event:
    name: str | None
    data: str
    span: Span


@dataclass
class Decoder:
    """Feed it the bytes in any split. What a client would skip is kept, for the rules."""

    first_comment: Span | None = None
    stray_lines: list[Span] = field(default_factory=list)
    """Lines of an unknown field that hold what looks like JSON or markup."""
    _line: bytearray = field(default_factory=bytearray)
    _line_start: int = 0
    _after_cr: bool = False
    _name: str | None = None
    _data: list[bytes] = field(default_factory=list)
    _span: Span | None = None

    def feed(self, chunk: bytes) -> Iterator[Event]:
        if not chunk:
            return
        position = int(self._after_cr and chunk.startswith(b"\n"))
        self._line_start += position
        self._after_cr = chunk.endswith(b"\r")
        for ending in _LINE_END.finditer(chunk, position):
            self._line += chunk[position : ending.start()]
            position = ending.end()
            if event := self._end_line(len(ending[0])):
                yield event
        self._line += chunk[position:]

    def close(self) -> Event | None:
        """The last event if no blank line ended it. Clients discard such an event."""
        if self._line:
            self._end_line(0)
        return self._dispatch()

    def _end_line(self, ending: int) -> Event | None:
        line, span = bytes(self._line), (self._line_start, self._line_start + len(self._line))
        self._line.clear()
        self._line_start = span[1] + ending
        if span[0] == 0:
            line = line.removeprefix(codecs.BOM_UTF8)
        if not line:
            return self._dispatch()
        name, _, value = line.partition(b":")
        value = value.removeprefix(b" ")
        if name == b"data":
            self._data.append(value)
        elif name == b"event":
            self._name = value.decode(errors="replace") or None
        else:
            if not name:
                self.first_comment = self.first_comment or span
            elif (
                name not in (b"id", b"retry")
                and (b"{" in line or b"<" in line)
                and len(self.stray_lines) < 100
            ):
                self.stray_lines.append(span)
            return None
        self._span = ((self._span or span)[0], span[1])
        return None

    def _dispatch(self) -> Event | None:
        name, data, span = self._name, self._data, self._span
        self._name, self._data, self._span = None, [], None
        return Event(name, b"\n".join(data).decode(errors="replace"), span) if data and span else None
