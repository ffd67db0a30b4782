"""Lays out a badge: what was run, and each verdict in the words that the pages use."""

import textwrap
from collections import defaultdict
from dataclasses import dataclass

from conformance.core.records.terms import Mode
from conformance.core.text import one_line
from conformance.reports.by_server import Runs
from conformance.reports.overall import Overall
from conformance.reports.verdicts import ClientStatus
from conformance.reports.words import MARKS

_HEAD, _GREY = "#30363d", "#656d76"
_COLOURS = {
    ClientStatus.WORKS: "#1a7f37",
    ClientStatus.PARTIAL: "#9a6700",
    ClientStatus.BROKEN: "#c62828",
    ClientStatus.NO_API: "#c62828",
}
# Lines are wrapped so that a phone shows the badge at its full size.
_COLUMNS, _LETTER_WIDTH, _PADDING, _LINE_HEIGHT = 54, 6.2, 6, 15


@dataclass(frozen=True)
class Band:
    colour: str
    top: int
    height: int
    lines: list[tuple[str, int, int]]
    """Each has its text, its baseline and its width."""


def bands_of(runs: Runs) -> list[Band]:
    lead = runs.lead
    model = "the scripted model" if lead.target.mode is Mode.SCRIPTED else "its own model"
    about = [f"conformance of {lead.title}, on {model}", runs.scope]
    if len(runs.cards) == 1 and (lead.is_passed_subset or not lead.partial) and not lead.is_short:
        about.append(lead.score_text)
    alike: dict[str, list[Overall]] = defaultdict(list)
    for each in runs.verdicts:
        if each.was_run:
            alike[each.label].append(each)
    texts = [(_HEAD, about)]
    for label, group in alike.items():
        status, titles = group[0].usual.status, ", ".join(each.usual.title for each in group)
        # A verdict with an exception must not look like one without.
        is_mixed = status is ClientStatus.WORKS and len(group[0].clauses) > 1
        colour = _COLOURS.get(ClientStatus.PARTIAL if is_mixed else status, _GREY)
        texts.append((colour, [f"{MARKS[status]} {titles}: {label}"]))
    bands, top = [], 0
    for colour, paragraphs in texts:
        wrapped = [
            line
            for each in paragraphs
            for line in textwrap.wrap(one_line(each), _COLUMNS, break_on_hyphens=False)
        ]
        lines = [
            (line, top + 14 + index * _LINE_HEIGHT, round(len(line) * _LETTER_WIDTH))
            for index, line in enumerate(wrapped)
        ]
        bands.append(Band(colour, top, len(lines) * _LINE_HEIGHT + _PADDING - 1, lines))
        top += bands[-1].height + 1
    return bands
