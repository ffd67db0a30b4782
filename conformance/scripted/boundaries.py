"""Finds the byte offsets at which the tokens of a run of pieces may end."""

import bisect
import itertools
from collections.abc import Iterator, Sequence

from conformance.scripted.dialects.pieces import Piece, joined
from conformance.scripted.dialects.writing import LONGEST_TOKEN


class Segment:
    def __init__(self, pieces: Sequence[Piece], final: bool) -> None:
        self.data = joined(pieces)
        self.final = final
        """The last piece ends the turn."""
        self._pieces = pieces
        self._ends = list(itertools.accumulate(len(piece.data) for piece in pieces))
        choices = (end for piece, end in zip(pieces, self._ends, strict=True) if piece.otherwise)
        self._last_choice = max(choices, default=0)

    def piece_at(self, start: int) -> Piece:
        return self._pieces[self._index(start)]

    def piece_end(self, start: int) -> int:
        return self._ends[self._index(start)]

    def future(self, start: int) -> memoryview | None:
        """All that is said from `start` on, unless that depends on the prompt or the server."""
        return memoryview(self.data)[start:] if self.final and start >= self._last_choice else None

    def token_ends(self, start: int, join_first: bool) -> list[int]:
        """Lists the ends of a token from `start`, best first: as written, joined to the next pieces, then shorter."""
        if self.piece_at(start).special:
            return [self.piece_end(start)]
        plain = itertools.takewhile(lambda index: not self._pieces[index].special, self._joinable(start))
        ends = [self.piece_end(start), *(self._ends[index] for index in plain)]
        longest = min(ends[-1] - 1, start + LONGEST_TOKEN)
        # A token never ends inside a character, unless the case asked for that.
        shorter = [
            end for end in range(longest, start, -1) if self.data[end] & 0xC0 != 0x80 and end not in ends
        ]
        if join_first:
            ends[:2] = reversed(ends[:2])
        return ends + shorter

    def ends_past_markers(self, start: int) -> list[int]:
        """Lists the ends that make a marker part of a token of plain text, which is the last resort."""
        if self.piece_at(start).special:
            return []
        past = itertools.dropwhile(lambda index: not self._pieces[index].special, self._joinable(start))
        return [self._ends[index] for index in past]

    def _index(self, start: int) -> int:
        return bisect.bisect_right(self._ends, start)

    def _joinable(self, start: int) -> Iterator[int]:
        """The later pieces that a token from `start` may take in."""
        for index in range(self._index(start) + 1, len(self._pieces) - self.final):
            too_long = self._ends[index] - start > LONGEST_TOKEN
            if too_long or self._pieces[index - 1].firm or self._pieces[index].otherwise:
                return
            yield index
