"""Markdown in which text from a server or a case stays text: no markup, link or mention."""

import re
from collections.abc import Iterable, Sequence

from conformance.core.text import one_line, printable

_PLAIN = re.compile(r"(?!.*www\.)[A-Za-z0-9][A-Za-z0-9 ,./+()'%;-]*", re.IGNORECASE)


def inline(text: str) -> str:
    return text if _PLAIN.fullmatch(text) else code(text)


def sentence(text: str) -> str:
    """Keeps the code spans of a sentence of ours, if the rest of it is plain."""
    outside = re.sub(r'`[^`]+`|(?<=\w)_(?=\w)|"|:(?= )', "x", text)
    return text if _PLAIN.fullmatch(outside) and one_line(text) == text else code(text)


def code(text: str) -> str:
    text = one_line(text)
    fence = _fence(text, 1)
    pad = " " if "`" in text or text != text.strip() else ""
    return f"{fence}{pad}{text}{pad}{fence}" if text else ""


def block(text: str, language: str = "") -> str:
    fence = _fence(text, 3)
    return f"{fence}{language}\n{printable(text)}\n{fence}"


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Cells are Markdown already. A bar would end a cell even inside a code span."""
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
