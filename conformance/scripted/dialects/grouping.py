"""Makes one token of several, so that a server's parser gets them in one delta, as under speculative decoding."""

import itertools
from collections.abc import Sequence

from conformance.core.records.script import Group, Part, Raw
from conformance.scripted.dialects.pieces import Piece, joined


def group_of(parts: Sequence[Part]) -> Group | None:
    return next((part.write.group for part in parts if not isinstance(part, Raw) and part.write.group), None)


def grouped(pieces: Sequence[Piece], group: Group) -> list[Piece]:
    if group.size == 1:
        return [half for piece in pieces for half in _as_plain_text(piece)]
    size = len(pieces) if group.size == "all" else group.size
    ends = [0, *range(group.first or size, len(pieces), max(size, 1)), len(pieces)]
    runs = [pieces[start:end] for start, end in itertools.pairwise(ends) if start < end]
    return [run[0] if len(run) == 1 else Piece(joined(run), firm=True) for run in runs]


def _as_plain_text(piece: Piece) -> list[Piece]:
    """Two tokens cannot have one text, so the plain spelling of a special token takes two."""
    text = piece.data.decode() if piece.special else ""
    halves = (text[: len(text) // 2], text[len(text) // 2 :])
    return [Piece(half.encode(), firm=True) for half in halves] if all(halves) else [piece]
