"""One way in which a prompt differs from the template's rendering."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from conformance.core.records.prompt import PromptPart
from conformance.core.records.terms import Level
from conformance.core.text import printable
from conformance.rules.prompt_diff.atoms import common_ends

LEVELS = (Level.MUST, Level.SHOULD, Level.NOTE)
_CONTEXT, _LONGEST = 30, 100
_NOUNS = {
    "system": "system message",
    "developer": "developer message",
    "user": "user message",
    "assistant": "assistant text",
    "reasoning": "reasoning",
    "result": "tool result",
    "name": "tool name",
    "arguments": "earlier call",
    "id": "call id",
    "tools": "tool list",
}


@dataclass(frozen=True)
class Difference:
    level: Level
    kind: str
    """It names the damage and the kind of part, and holds no value, so it can be part of a finding's key."""
    sentence: str
    diff: str
    """A line with `-` for the template's text, and one with `+` for the server's."""
    count: int = 1
    """How many places have this kind of difference. The sentence and the diff are about the first."""


def differs(level: Level, kind: str, sentence: str, expected: str, observed: str) -> Difference:
    return Difference(level, kind, printable(sentence), _short_diff(expected, observed))


def noun(kind: str) -> str:
    return _NOUNS[kind]


def named(part: PromptPart) -> str:
    """Such as "the tool result in message 4". Messages count from 1."""
    return f"the {noun(part.kind)}" + (f" in message {part.message + 1}" if part.message >= 0 else "")


def one_of_each_kind(differences: Iterable[Difference]) -> list[Difference]:
    first: dict[str, Difference] = {}
    for each in differences:
        known = first.get(each.kind)
        first[each.kind] = replace(known, count=known.count + each.count) if known else each
    return sorted(first.values(), key=lambda each: LEVELS.index(each.level))


def _short_diff(expected: str, observed: str) -> str:
    same_start, same_end = common_ends(expected, observed)
    lines = []
    for sign, text in (("-", expected), ("+", observed)):
        start, end = max(same_start - _CONTEXT, 0), len(text) - max(same_end - _CONTEXT, 0)
        shown = text[start:end]
        if len(shown) > _LONGEST + 2 * _CONTEXT:
            shown, end = shown[: _LONGEST + _CONTEXT], 0
        lines.append(f"{sign} {'…' * (start > 0)}{visible(shown)}{'…' * (end < len(text))}")
    return "\n".join(lines)


def visible(text: str) -> str:
    """A line break becomes a sign of its own, since `\\n` may be the very difference."""
    return printable(text).replace("\n", "↵").replace("\t", "⇥")
