"""Makes a model's mistakes with the markers of its format."""

import itertools
import operator
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from conformance.core.records.script import Slip
from conformance.scripted.dialects.pieces import Piece, joined, without_first

WrittenParts = list[list[Piece]]
"""The pieces of a turn, part by part."""

_BETWEEN_TAGS = re.compile(rb"(?<=>)(?=\s*<)")


def markers(part: Sequence[Piece]) -> list[str]:
    """Lists each special token, tag and other fixed text that the format puts round a part's values."""
    return [piece.data.strip().decode() for piece in _one_tag_each(part) if _is_marker(piece)]


def with_slip(parts: WrittenParts, index: int, slip: Slip) -> WrittenParts:
    """Makes the mistake with a marker of the part at `index`. A marker that moves may end up in a later part."""
    own = list(_one_tag_each(parts[index]))
    if not (places := [at for at, piece in enumerate(own) if _is_marker(piece)]):
        return parts
    at = places[slip.marker % len(places)]
    marker, slipped = own[at], [*map(list, parts[:index]), own, *map(list, parts[index + 1 :])]
    before, core, after = marker.data.partition(marker.data.strip())
    if slip.mistake == "repeated":
        own[at : at + 1] = [
            replace(marker, data=before + core),
            replace(marker, data=(before or after) + core + after),
        ]
    elif slip.mistake == "cut-short":
        own[at : at + 1] = _markup(before + core.decode()[:-1].encode() + after)
    elif slip.mistake == "missing":
        own[at : at + 1] = _markup(before or after)
    elif place := _later_place(slipped, index, at, to_the_end=slip.mistake == "last"):
        slipped[place[0]].insert(place[1], replace(marker, data=core + after))
        own[at : at + 1] = _markup(before)
    return slipped


def with_correction(slipped: Sequence[Piece], correct: Sequence[Piece]) -> list[Piece]:
    """Where a server's grammar forbids the slip, the model writes the turn correctly, as a real one would."""
    written = joined(slipped)
    shared = sum(itertools.takewhile(bool, map(operator.eq, written, joined(correct))))
    pieces, start = [], 0
    for piece in slipped:
        end, rest = start + len(piece.data), without_first(min(start, shared), correct)
        # A grammar may allow the start of a marker, or white space, and object only to what follows.
        may_be_forbidden = end >= shared and not written[shared:start].strip()
        has_other = bool(rest) and rest[0].data != piece.data
        pieces.append(replace(piece, otherwise=(tuple(rest),)) if may_be_forbidden and has_other else piece)
        start = end
    return pieces


def _is_marker(piece: Piece) -> bool:
    return piece.is_markup and not piece.data.isspace()


def _markup(data: bytes) -> list[Piece]:
    return [Piece(data, is_markup=True)] if data else []


def _one_tag_each(pieces: Sequence[Piece]) -> Iterator[Piece]:
    for piece in pieces:
        runs = _BETWEEN_TAGS.split(piece.data) if piece.is_markup and not piece.special else [piece.data]
        yield from (replace(piece, data=run) for run in runs)


def _later_place(parts: WrittenParts, index: int, at: int, to_the_end: bool) -> tuple[int, int] | None:
    """Finds the part and the position after the next marker or whole value, or at the end of the turn."""
    later = [
        (piece, (number, position + 1))
        for number, part in enumerate(parts)
        for position, piece in enumerate(part)
        if (number, position) > (index, at) and (_is_marker(piece) or not piece.is_markup)
    ]
    # A marker never lands inside a value, which would make another value of it.
    value = list(itertools.takewhile(lambda each: not each[0].is_markup, later))
    passed = later if to_the_end else value or later[:1]
    return passed[-1][1] if passed else None
