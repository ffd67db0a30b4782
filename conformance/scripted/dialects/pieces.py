"""A piece of a script: some bytes that the case wants for one token."""

from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Piece:
    data: bytes
    special: bool = False
    """The piece is one of the dialect's own tokens."""
    is_markup: bool = field(default=False, compare=False)
    """The piece belongs to the format, and is no part of a value."""
    firm: bool = False
    """A token has to end here."""
    otherwise: tuple[tuple["Piece", ...], ...] = ()
    """The model says one of these from here on if the server forbids this piece. The best comes first."""


def joined(pieces: Sequence[Piece]) -> bytes:
    return b"".join(piece.data for piece in pieces)


def without_first(size: int, pieces: Sequence[Piece]) -> list[Piece]:
    """Drops the first `size` bytes. What is left of a special token is plain text."""
    kept = []
    for piece in pieces:
        if size < len(piece.data):
            kept.append(
                Piece(piece.data[size:], is_markup=piece.is_markup, firm=piece.firm) if size > 0 else piece
            )
        size -= len(piece.data)
    return kept
