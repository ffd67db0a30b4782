"""A model's tokens, and the way from a prompt to them."""

import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any

from . import images

# This marks a place in a prompt that no token may span. It is random so that no request can hold it.
_SEAM = secrets.token_hex(12)
_SLICE = 2**15


@dataclass(frozen=True)
class Vocabulary:
    pieces: list[bytes]
    control: frozenset[int]
    enders: frozenset[int]
    bos: int | None
    eos: int
    adds_bos: bool
    split: Callable[[bytes], list[int]]
    see: images.See | None = None

    @property
    def bos_text(self) -> str:
        return "" if self.bos is None else self.pieces[self.bos].decode(errors="replace")

    @property
    def eos_text(self) -> str:
        return self.pieces[self.eos].decode(errors="replace")

    def defuse(self, value: Any) -> Any:
        """Keep a client's text as text: a file that holds `<|im_end|>` must not end the turn."""
        if isinstance(value, str):
            return self._control_text.sub(lambda found: found[0][0] + _SEAM + found[0][1:], value)
        if isinstance(value, list):
            return [self.defuse(item) for item in value]
        if isinstance(value, dict):
            return {self.defuse(key): self.defuse(item) for key, item in value.items()}
        return value

    def tokenise(self, prompt: str) -> list[int]:
        tokens = images.read(prompt, self._tokenise_text, self.see)
        if self.adds_bos and self.bos is not None and tokens[:1] != [self.bos]:
            tokens.insert(0, self.bos)
        return tokens

    def _tokenise_text(self, text: str) -> list[int]:
        return [token for part in text.split(_SEAM) for token in self.split(part.encode(errors="replace"))]

    def far_exceeds(self, prompt: str, limit: int) -> bool:
        """Tell a huge prompt from its first slices: llama.cpp's tokeniser is quadratic in markers."""
        prompt = images.without_images(prompt)
        if len(prompt) < 8 * limit:
            return False
        counts = (len(self.tokenise(prompt[at : at + _SLICE])) for at in range(0, len(prompt), _SLICE))
        return any(total > 2 * limit for total in accumulate(counts))

    @cached_property
    def _control_text(self) -> re.Pattern[str]:
        texts = (self.pieces[token].decode(errors="replace") for token in self.control)
        return re.compile("|".join(re.escape(text) for text in texts if len(text) > 1) or "(?!)")
