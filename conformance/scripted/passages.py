"""Picks long runs of the cases' own text to be single tokens, because prefill is quadratic in tokens."""

import json
import re
from collections.abc import Collection, Iterable, Iterator

from conformance.core.records.tools import Tool
from conformance.scripted.finder import Finder

SHORTEST, LONGEST = 24, 200
# A server searches each prompt once for every such token.
MAX_PASSAGES = 3000
# These characters are the same in plain text and inside a JSON string.
_PLAIN = re.compile(rf"[ !#-\[\]-~]{{{SHORTEST},{LONGEST}}}")
_ANY = re.compile(rf"[\n -~]{{{SHORTEST},{LONGEST}}}")


def schema_texts(tools: Iterable[Tool]) -> Iterator[str]:
    """Spells each schema as most templates show it."""
    for tool in tools:
        yield from schema_texts(tool.tools)
        if tool.parameters:
            yield '", "parameters": ' + json.dumps(tool.parameters, ensure_ascii=False)


def choose_passages(
    texts: Collection[str], verbatim: Collection[str], reserved: Collection[str], sentences: Iterable[str]
) -> list[str]:
    """`verbatim` texts reach the prompt unescaped. No passage touches a `reserved` phrase in any text."""
    padding = [f" {sentence}" for sentence in sentences]
    guard, known = Finder(reserved), Finder([*reserved, *padding])
    candidates = {sentence for sentence in padding if len(sentence) >= SHORTEST}
    for pattern, group in ((_PLAIN, texts), (_ANY, verbatim)):
        candidates.update(run for text in group for gap in _gaps(text, known) for run in pattern.findall(gap))
    finder = Finder(candidates)
    for text in (*texts, *verbatim, *padding, *reserved):
        if covered := {at for span in guard.every(text) for at in range(span.start, span.end)}:
            spans = finder.every(text)
            candidates -= {s.phrase for s in spans if not covered.isdisjoint(range(s.start, s.end))}
    return sorted(candidates, key=lambda passage: (-len(passage), passage))[:MAX_PASSAGES]


def _gaps(text: str, finder: Finder) -> Iterator[str]:
    start = 0
    for span in finder.outermost(text):
        yield text[start : span.start]
        start = span.end
    yield text[start:]
