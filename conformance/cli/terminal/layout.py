"""Fits paragraphs on one screen, by giving its lines to those that matter most."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from rich.cells import cell_len

from conformance.core.text import one_line

LINES, COLUMNS = 25, 100
_CUT = " ..."


class Rank(IntEnum):
    """The lower the rank, the sooner a line gets its place."""

    FRAME = 0
    VERDICT = 1
    REASON = 2
    REST_OF_VERDICT = 3
    REST_OF_REASON = 4
    NOTE = 5
    REST_OF_NOTE = 6
    SPACE = 7
    EXTRA = 8


@dataclass(frozen=True)
class Paragraph:
    text: str
    first: Rank
    rest: Rank
    """The rank of its second line. Later lines rank a little lower, and none above the first."""
    indent: int = 0
    hanging: int = 2
    is_only_here: bool = True
    """The details do not repeat it. If it is cut, it is printed whole before the screen."""

    @property
    def lines(self) -> list[str]:
        text = one_line(self.text).expandtabs(1)
        margins = " " * self.indent, " " * (self.indent + self.hanging)
        # textwrap counts characters, and some take two columns.
        for width in range(COLUMNS, COLUMNS // 3, -1):
            lines = textwrap.wrap(
                text, width, initial_indent=margins[0], subsequent_indent=margins[1], break_on_hyphens=False
            )
            # A CI runner obeys a line that starts with two colons, and a server's words can end up there.
            lines = [
                line.replace("::", ": :", 1) if line.lstrip().startswith("::") else line for line in lines
            ]
            if all(cell_len(line) <= COLUMNS for line in lines):
                break
        return lines or [""]


BLANK = Paragraph("", Rank.SPACE, Rank.SPACE, is_only_here=False)


def fit(paragraphs: Sequence[Paragraph], room: int) -> tuple[list[str], list[str]]:
    """Gives what has to be printed before the screen, and the screen's lines, which are at most `room`."""
    wrapped = [each.lines for each in paragraphs]
    claims = sorted(
        (max(each.first, each.rest) if line else each.first, line, index)
        for index, each in enumerate(paragraphs)
        for line in range(len(wrapped[index]))
    )
    granted = [index for _, _, index in claims[:room]]
    before, screen = list[str](), list[str]()
    for index, (paragraph, lines) in enumerate(zip(paragraphs, wrapped, strict=True)):
        kept = lines[: granted.count(index)]
        if kept != lines:
            before += lines if paragraph.is_only_here else []
            kept[-1:] = map(_marked_as_cut, kept[-1:])
        screen += kept
    return before, screen


def _marked_as_cut(line: str) -> str:
    while cell_len(line) > COLUMNS - len(_CUT):
        start = line.rpartition(" ")[0]
        line = start if start.strip() else line[:-1]
    return line + _CUT
