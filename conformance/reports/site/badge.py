"""The parts of a badge: the mode and the scores, then each client's verdict."""

from dataclasses import dataclass

from conformance.reports.card import Card
from conformance.reports.verdicts import ClientStatus
from conformance.reports.words import CLIENTS, MARKS

_COLOURS = {
    ClientStatus.WORKS: "#1a7f37",
    ClientStatus.PARTIAL: "#9a6700",
    ClientStatus.BROKEN: "#c62828",
    ClientStatus.NO_API: "#c62828",
    ClientStatus.UNKNOWN: "#656d76",
    ClientStatus.NOT_RUN: "#656d76",
}
_LETTER_WIDTH, _PADDING = 6.2, 14


@dataclass(frozen=True)
class Segment:
    text: str
    colour: str
    left: int
    width: int


def segments(card: Card) -> list[Segment]:
    parts = [(f"conformance ({card.target.mode}) {card.score_text}", "#30363d")]
    parts += [(f"{MARKS[v.status]} {CLIENTS[v.client]}", _COLOURS[v.status]) for v in card.verdicts]
    placed, left = [], 0
    for text, colour in parts:
        placed.append(Segment(text, colour, left, round(len(text) * _LETTER_WIDTH) + _PADDING))
        left += placed[-1].width
    return placed
