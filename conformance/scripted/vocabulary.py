"""The model's tokens, spelt as a byte-level BPE tokeniser wants them."""

from collections.abc import Iterable
from enum import Enum, auto

from conformance.scripted.merges import Pair

_PRINTABLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
# GPT-2's convention: every other byte is shown as a letter from U+0100 on.
_SHOWN_AS = {byte: 256 + n for n, byte in enumerate(sorted(set(range(256)) - set(_PRINTABLE)))}


class Kind(Enum):
    ORDINARY = auto()
    """Reached by merges, or only ever said."""
    CONTROL = auto()
    PHRASE = auto()
    """Found in a prompt as it stands, before any merging."""
    PASSAGE = auto()
    """A phrase that only saves tokens, and gives way to the others."""


def spell(data: bytes) -> str:
    return data.decode("latin-1").translate(_SHOWN_AS)


class Vocabulary:
    def __init__(self, merges: Iterable[Pair]) -> None:
        self.kinds: dict[str, Kind] = {}
        self.ids: dict[str, int] = {}
        self.merges = [(spell(left), spell(right)) for left, right in merges]
        for token in (*(spell(bytes([byte])) for byte in range(256)), *map("".join, self.merges)):
            self.add(token, Kind.ORDINARY)

    def __len__(self) -> int:
        return len(self.ids)

    def add(self, token: str, kind: Kind) -> int:
        if kind is not Kind.ORDINARY or token not in self.kinds:
            self.kinds[token] = kind
        return self.ids.setdefault(token, len(self.ids))
