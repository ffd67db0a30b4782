"""Neutral prose that brings prompts and tools up to the sizes that real clients send."""

import functools
import itertools
import json
import zlib

from conformance.core.files import read_text
from conformance.core.paths import CASES
from conformance.core.records.tools import Passage, Tool

FILLER_WORDS = ("oak", "elm", "ash", "fir", "yew", "bay", "fig")


@functools.cache
def sentences() -> tuple[str, ...]:
    return tuple(line for line in read_text(CASES / "prose.txt").splitlines() if line)


def pad(text: str, size: int) -> str:
    """Whole sentences are added while they fit, so the result is at most one sentence short of `size`."""
    room = size - len(text.encode())
    if room <= 0:
        return text
    start = zlib.crc32(text.encode()) % len(sentences())
    pieces = [text]
    for sentence in itertools.islice(itertools.cycle(sentences()), start, None):
        if (room := room - len(sentence.encode()) - 1) < 0:
            break
        pieces.append(sentence)
    return " ".join(pieces)


def pad_passage(passage: Passage) -> Passage:
    return Passage(text=pad(passage.text, passage.pad_to))


def pad_tool(tool: Tool) -> Tool:
    tool = tool.model_copy(update={"tools": [pad_tool(inner) for inner in tool.tools]})
    if not tool.pad_to:
        return tool
    sent = {"type": tool.type} | tool.model_dump(exclude_defaults=True, exclude={"pad_to"})
    description = tool.description or ""
    room = tool.pad_to - len(json.dumps(sent, separators=(",", ":")))
    return tool.model_copy(
        update={"description": pad(description, len(description.encode()) + room), "pad_to": 0}
    )


def filler(words: int) -> str:
    return "".join(f" {word}" for word in itertools.islice(itertools.cycle(FILLER_WORDS), words))
