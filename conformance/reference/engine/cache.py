"""Track the tokens that the KV cache holds for each sequence, so that a shared prefix is computed once."""

from dataclasses import dataclass, field
from typing import Protocol

from ..sampler import Logits


@dataclass(frozen=True)
class Chunk:
    sequence: int
    position: int
    tokens: list[int]
    wants_logits: bool


class Context(Protocol):
    """A model with one pool of `size` cache cells, which all its sequences draw on."""

    size: int
    batch_size: int
    sequences: int

    def decode(self, chunks: list[Chunk]) -> list[Logits | None] | None:
        """Return logits for each chunk that wants them, valid until the next call, or None if the pool is full.

        The chunks hold only text, or there is one and it holds only `ImageToken`s.
        """

    def truncate(self, sequence: int, length: int) -> bool:
        """A recurrent model can only go back to length 0, and returns False otherwise."""

    def share(self, source: int, target: int, length: int) -> bool:
        """Give the empty `target` the first cells of `source`, if the model can."""


@dataclass(eq=False)
class Sequence:
    id: int
    tokens: list[int] = field(default_factory=list)


class Cache:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._all = [Sequence(number) for number in range(context.sequences)]
        self._idle = list(self._all)  # The least recently used comes first.

    def acquire(self, tokens: list[int]) -> Sequence | None:
        """A sequence that holds as much of `tokens` as any does, short of the last: its logits are needed."""
        if not self._idle:
            return None
        wanted = tokens[:-1]
        shared = {sequence: _common_length(sequence.tokens, wanted) for sequence in self._all}
        best = max(self._all, key=lambda sequence: (shared[sequence], sequence in self._idle))
        length = shared[best]
        # Do not throw away a long prefix for the sake of its first few tokens.
        sequence = best if best in self._idle and 2 * length >= len(best.tokens) else self._idle[0]
        self._idle.remove(sequence)
        if sequence is best:
            kept = self._context.truncate(sequence.id, length)
        else:
            self.forget(sequence)
            kept = self._context.share(best.id, sequence.id, length)
        if kept:
            sequence.tokens = wanted[:length]
        else:
            self.forget(sequence)
        return sequence

    def release(self, sequence: Sequence) -> None:
        self._idle.append(sequence)

    def forget(self, sequence: Sequence) -> None:
        self._context.truncate(sequence.id, 0)
        sequence.tokens = []

    def evict(self) -> bool:
        oldest = next((sequence for sequence in self._idle if sequence.tokens), None)
        if oldest:
            self.forget(oldest)
        return oldest is not None


def _common_length(first: list[int], second: list[int]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((at for at, (one, other) in pairs if one != other), min(len(first), len(second)))
