"""Holds a prompt to one rendering."""

import itertools
import re
from collections.abc import Iterator, Sequence

from conformance.core.records.prompt import PromptExpectation, PromptPiece
from conformance.core.records.terms import Level
from conformance.rules.prompt_diff.arguments import argument_differences
from conformance.rules.prompt_diff.atoms import common_ends, terms
from conformance.rules.prompt_diff.difference import Difference, differs, named, noun, one_of_each_kind
from conformance.rules.prompt_diff.gaps import (
    GENERATION_PROMPT,
    LISTED_PARTS,
    MARKUP,
    Gap,
    Gaps,
    without_dates,
)
from conformance.rules.prompt_diff.locate import Item, Located
from conformance.rules.prompt_diff.structure import TEXTS, structure_differences
from conformance.rules.prompt_diff.texts import text_differences
from conformance.rules.prompt_diff.tools import tool_differences

_RENAMED = ("name changed in an earlier call", "name changed on a tool result")
_EXPLAINS = {LISTED_PARTS: [MARKUP, GENERATION_PROMPT], _RENAMED[0]: [_RENAMED[1]]}
_LONGEST_FRAME = 40
_BLANK = re.compile(r"(?:\s|\\+[nrt]?)*+")
_BLANK_REVERSED = re.compile(r"(?:\s|[nrt]?\\+)*+")


def differences_from(
    expectation: PromptExpectation, pieces: Sequence[PromptPiece], observed: str
) -> tuple[list[Difference], int]:
    """Also returns how far apart the two prompts are."""
    located = Located(expectation, pieces, observed)
    structure = list(structure_differences(located, expectation))
    found = [item for item in (*located.items, *located.extra, *located.repeated) if item.found]
    found.sort(key=located.span)
    spans = list(_with_their_ends(found, located))
    own = {id(item) for item in located.items}
    content = [
        each
        for item, span in zip(found, spans, strict=True)
        if id(item) in own and item.piece.text != observed[slice(*span)]
        for each in _part_differences(item, observed[slice(*span)], expectation)
    ]
    gaps = list(_gaps(found, spans, located))
    frames = [p.text for p in pieces if p.part is None or expectation.parts[p.part].kind in ("id", "name")]
    is_disturbed = any(each.level is Level.MUST for each in structure)
    differences = [*structure, *content, *Gaps(expectation, gaps, frames).differences(is_disturbed)]
    if not structure and any(gap.expected is None for gap in gaps):
        sentence = "The prompt lacks or moves a call's id, or the tool's name on a result."
        differences.append(differs(Level.SHOULD, MARKUP, sentence, located.expected, observed))
    explained = {kind for each in differences for kind in _EXPLAINS.get(each.kind, ())}
    return one_of_each_kind(each for each in differences if each.kind not in explained), located.distance


def _gaps(found: list[Item], spans: list[tuple[int, int]], located: Located) -> Iterator[Gap]:
    neighbours = {(id(one), id(other)) for one, other in itertools.pairwise([None, *located.items, None])}
    ends = [0, *itertools.chain(*spans), len(located.observed)]
    for index, (before, after) in enumerate(itertools.pairwise([None, *found, None])):
        expected = located.expected[before.end if before else 0 : after.start if after else None]
        observed = located.observed[ends[2 * index] : ends[2 * index + 1]]
        yield Gap(expected if (id(before), id(after)) in neighbours else None, observed, before, after)


def _with_their_ends(found: list[Item], located: Located) -> Iterator[tuple[int, int]]:
    """Widens each part over the white space at its ends, as far as that is not the markup's."""
    observed, expected, done = located.observed, located.expected, 0
    cores = [located.span(item) for item in found]
    limits = [*(core[0] for core in cores[1:]), len(observed)]
    for item, (start, end), limit in zip(found, cores, limits, strict=False):
        if item.atoms and item.part.kind in TEXTS:
            first, last = located.ours.starts[item.atoms.start], located.ours.ends[item.atoms[-1]]
            lead, trail = expected[item.start : first], expected[last : item.end]
            is_damaged = observed[start:end] != expected[first:last]
            if (lead or is_damaged) and not item.joins_last:
                frame = _blank_end(expected[max(item.start - _LONGEST_FRAME, 0) : item.start])
                start -= _edge(lead[::-1], frame[::-1], _blank_end(observed[done:start])[::-1])
            if (trail or is_damaged) and not item.joins_next:
                frame = _blank_start(expected[item.end : item.end + _LONGEST_FRAME])
                end += _edge(trail, frame, _blank_start(observed[end:limit]))
        done = end
        yield start, end


def _blank_start(text: str) -> str:
    found = _BLANK.match(text)
    return found[0] if found else ""


def _blank_end(text: str) -> str:
    found = _BLANK_REVERSED.match(text[::-1])
    return found[0][::-1] if found else ""


def _edge(edge: str, frame: str, blank: str) -> int:
    """Returns how much of the blank after a part is its own. The template has `edge` there, and then its `frame`."""
    return len(blank) - len(frame) if blank.endswith(frame) else common_ends(edge, blank)[0]


def _part_differences(item: Item, observed: str, expectation: PromptExpectation) -> Iterator[Difference]:
    part, expected = item.part, item.piece.text
    if part.kind == "tools":
        yield from tool_differences(expected, observed, part, expectation)
    elif part.kind == "arguments":
        yield from argument_differences(expected, observed, part, expectation.argument_forms)
    elif part.kind == "name":
        where = "on the result of" if item.is_echo else "for"
        sentence = f"The prompt has another tool's name {where} the call in message {part.message + 1}."
        yield differs(Level.MUST, _RENAMED[item.is_echo], sentence, expected, observed)
    elif part.kind in TEXTS:
        # Where a system message is lost, the template puts its default one in that place.
        is_default = terms(without_dates(observed)) == terms(without_dates(expectation.default_system))
        yield from text_differences(
            expected,
            "" if is_default and part.kind == "system" and terms(expected) != terms(observed) else observed,
            noun(part.kind),
            named(part),
            escaped=item.piece.escaped,
            ends_count=part.kind == "result",
        )
