"""Holds a prompt to one rendering."""

import itertools
import re
from collections.abc import Iterator, Sequence

from conformance.core.records.prompt import PromptExpectation, PromptPiece
from conformance.core.records.terms import Level
from conformance.rules.prompt_diff.arguments import argument_differences
from conformance.rules.prompt_diff.atoms import common_ends
from conformance.rules.prompt_diff.difference import Difference, differs, named, noun, one_of_each_kind
from conformance.rules.prompt_diff.gaps import LISTED_PARTS, MARKUP_KINDS, Gap, Gaps, without_dates
from conformance.rules.prompt_diff.locate import Item, Located
from conformance.rules.prompt_diff.structure import TEXTS, structure_differences
from conformance.rules.prompt_diff.texts import text_differences
from conformance.rules.prompt_diff.tools import tool_differences

_EXPLAINS = {LISTED_PARTS: MARKUP_KINDS, "name changed in an earlier call": ["name changed on a tool result"]}
_BLANK = re.compile(r"(?:\s|\\+[nrt]?)*+")
_BLANK_REVERSED = re.compile(r"(?:\s|[nrt]?\\+)*+")


def differences_from(
    expectation: PromptExpectation, pieces: Sequence[PromptPiece], observed: str
) -> tuple[list[Difference], int]:
    """Also returns how far apart the two prompts are."""
    located = Located(expectation, pieces, observed)
    structure = list(structure_differences(located, expectation))
    found = sorted(
        (item for item in (*located.items, *located.extra, *located.repeated) if item.found), key=located.span
    )
    spans = list(_with_their_ends(found, located))
    own = {id(item): index for index, item in enumerate(located.items)}
    content = [
        each
        for item, span in zip(found, spans, strict=True)
        if id(item) in own
        for each in _part_differences(item, observed[slice(*span)], expectation, located)
    ]
    gaps = []
    ends = [0, *itertools.chain(*spans), len(observed)]
    for index, (before, after) in enumerate(itertools.pairwise([None, *found, None])):
        first, second = (
            own.get(id(before), -2) if before else -1,
            own.get(id(after), -2) if after else len(own),
        )
        start, end = before.end if before else 0, after.start if after else len(located.expected)
        are_neighbours = -2 not in (first, second) and first + 1 == second
        expected = located.expected[start:end] if are_neighbours else None
        gaps.append(
            Gap(
                expected,
                observed[ends[2 * index] : ends[2 * index + 1]],
                before,
                after,
                start in located.joints,
            )
        )
    frames = [
        each.text
        for each in pieces
        if each.part is None or expectation.parts[each.part].kind in ("id", "name")
    ]
    is_disturbed = any(each.level is Level.MUST for each in structure)
    between = Gaps(expectation, gaps, frames).differences(is_disturbed)
    differences = [*structure, *content, *between]
    explained = {kind for each in differences for kind in _EXPLAINS.get(each.kind, ())}
    differences = [each for each in differences if each.kind not in explained]
    if not differences and any(gap.expected is None for gap in gaps):
        sentence = "The prompt has other markup than the template around a call's id or name."
        differences = [differs(Level.SHOULD, MARKUP_KINDS[0], sentence, located.expected, observed)]
    return one_of_each_kind(differences), located.distance


def _with_their_ends(found: list[Item], located: Located) -> Iterator[tuple[int, int]]:
    """Widens each part over the white space that the rendering has at its ends, if the prompt has that too."""
    observed, expected, done = located.observed, located.expected, 0
    cores = [located.span(item) for item in found]
    for item, (start, end), limit in zip(
        found, cores, [*(core[0] for core in cores[1:]), len(observed)], strict=False
    ):
        if item.atoms:
            first, last = located.ours.starts[item.atoms.start], located.ours.ends[item.atoms[-1]]
            # White space at a joint may be the part's or the joint's.
            frame_before = (
                ""
                if _ends_a_joint(item, located)
                else _blank_end(expected[max(item.start - 40, 0) : item.start])
            )
            frame_after = (
                "" if item.end in located.joints else _blank_start(expected[item.end : item.end + 40])
            )
            is_whole = (
                located.theirs.keys[item.found.start : item.found.stop] == item.keys if item.found else True
            )
            if expected[item.start : first] or not is_whole:
                lead = _blank_end(observed[done:start])
                start -= _edge(expected[item.start : first][::-1], frame_before[::-1], lead[::-1])
            if expected[last : item.end] or not is_whole:
                end += _edge(expected[last : item.end], frame_after, _blank_start(observed[end:limit]))
        done = end
        yield start, end


def _ends_a_joint(item: Item, located: Located) -> bool:
    return any(at in located.joints for at in range(item.start - 2, item.start + 1))


def _blank_start(text: str) -> str:
    found = _BLANK.match(text)
    return found[0] if found else ""


def _blank_end(text: str) -> str:
    found = _BLANK_REVERSED.match(text[::-1])
    return found[0][::-1] if found else ""


def _edge(edge: str, frame: str, blank: str) -> int:
    """Returns how much of the blank after a part is its own. The template has `edge` there, and then its `frame`."""
    return len(blank) - len(frame) if blank.endswith(frame) else common_ends(edge, blank)[0]


def _part_differences(
    item: Item, observed: str, expectation: PromptExpectation, located: Located
) -> Iterator[Difference]:
    part, expected = item.part, item.piece.text
    if part.kind == "system" and without_dates(observed.strip()) == without_dates(
        expectation.default_system.strip()
    ):
        observed = "" if observed.strip() != expected.strip() else observed
    if part.kind == "tools":
        yield from tool_differences(expected, observed, part, expectation)
    elif part.kind == "arguments":
        yield from argument_differences(expected, observed, part, expectation.argument_forms)
    elif (
        part.kind == "name"
        and expected != observed
        and item.start > min(each.start for each in located.items if each.number == item.number)
    ):
        sentence = (
            f"The prompt has another tool's name on the result of the call in message {part.message + 1}."
        )
        yield differs(Level.MUST, "name changed on a tool result", sentence, expected, observed)
    elif part.kind == "name" and expected != observed:
        sentence = f"The prompt has another tool's name for the call in message {part.message + 1}."
        yield differs(Level.MUST, "name changed in an earlier call", sentence, expected, observed)
    elif part.kind in TEXTS:
        is_joined = item.end in located.joints or _ends_a_joint(item, located)
        if not (is_joined and expected.strip() == observed.strip()):
            yield from text_differences(
                expected,
                observed,
                noun(part.kind),
                named(part),
                escaped=item.piece.escaped,
                ends_count=part.kind == "result",
            )
