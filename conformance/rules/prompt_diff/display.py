"""A whole prompt beside the template's rendering, for a person to read."""

import itertools
import re

from conformance.core.records.prompt import PromptExpectation
from conformance.rules.prompt_diff.align import align
from conformance.rules.prompt_diff.compare import nearest
from conformance.rules.prompt_diff.difference import visible
from conformance.rules.prompt_diff.gaps import without_dates


def prompt_diff(expectation: PromptExpectation, observed: str, context: int | None = 3) -> str:
    """Returns a diff from the nearest fair rendering, with `-` for the template and `+` for the server.

    It keeps `context` equal lines around each change, or all for None. Equal prompts then give no lines at all.
    """
    expected = expectation.text_of(nearest(expectation, observed).rendering)
    ours, theirs = (_lines(text, expectation) for text in (expected, observed))
    rows, done = [], 0
    for line, partner in zip(
        ours,
        align(
            [without_dates(each, times=False) for each in ours],
            [without_dates(each, times=False) for each in theirs],
        ),
        strict=True,
    ):
        if partner >= 0:
            rows += [("+", each) for each in theirs[done:partner]]
            done = partner + 1
        rows.append((" ", theirs[partner]) if partner >= 0 else ("-", line))
    rows += [("+", each) for each in theirs[done:]]
    changed = [at for at, (sign, _) in enumerate(rows) if sign != " "]
    if context is not None and not changed:
        return ""
    near = (
        set(range(len(rows)))
        if context is None
        else {at + by for at in changed for by in range(-context, context + 1)}
    )
    lines = []
    for is_near, group in itertools.groupby(range(len(rows)), key=near.__contains__):
        lines += [f"{rows[at][0]} {visible(rows[at][1])}" for at in group] if is_near else ["  …"]
    return "\n".join(lines)


def _lines(text: str, expectation: PromptExpectation) -> list[str]:
    """Some formats write a whole prompt on one line, so a control token also starts a line."""
    tokens = "|".join(map(re.escape, expectation.control))
    return [line for line in re.split(rf"(?<=\n)|(?={tokens})", text) if line]
