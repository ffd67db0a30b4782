"""Choose the next token."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from .constraint import Constraint
from .conversation import Sampling
from .errors import GenerationError
from .events import Logprob

Logits = NDArray[np.float32]

_NEGLIGIBLE = 20  # A token e^20 times less likely than the best is not worth sorting.


class Sampler:
    def __init__(self, settings: Sampling, constraint: Constraint | None) -> None:
        self._settings = settings
        self._constraint = constraint
        self._random = np.random.default_rng(None if settings.seed is None else settings.seed % 2**64)
        self._seen: Counter[int] = Counter()

    def pick(self, logits: Logits) -> int:
        logits = self._adjusted(logits)
        token = self._draw(logits)
        if self._constraint:
            # Checking one token is far cheaper than masking them all, and it usually passes.
            if not self._constraint.allows(token):
                token = self._draw(np.where(self._constraint.allowed(), logits, np.float32("-inf")))
            self._constraint.advance(token)
        self._seen[token] += 1
        return token

    def _adjusted(self, logits: Logits) -> Logits:
        settings = self._settings
        if not (settings.logit_bias or settings.frequency_penalty or settings.presence_penalty):
            return logits
        logits = logits.copy()
        logits[list(settings.logit_bias)] += np.array(list(settings.logit_bias.values()))
        counts = np.array(list(self._seen.values()))
        logits[list(self._seen)] -= counts * settings.frequency_penalty + settings.presence_penalty
        return logits

    def _draw(self, logits: Logits) -> int:
        settings = self._settings
        best = int(logits.argmax())
        if not np.isfinite(logits[best]):
            raise GenerationError("The model gave no usable token: its best logit is not finite.")
        if settings.temperature == 0:
            return best
        tokens = np.flatnonzero(logits >= logits[best] - _NEGLIGIBLE * settings.temperature)
        weights = np.exp((logits[tokens] - logits[best]).astype(np.float64) / settings.temperature)
        if settings.top_k or settings.top_p < 1 or settings.min_p:
            order = np.argsort(-weights)[: settings.top_k or None]
            order = order[weights[order] >= settings.min_p]
            mass = weights[order].cumsum()
            order = order[: np.searchsorted(mass, settings.top_p * mass[-1]) + 1]
            tokens, weights = tokens[order], weights[order]
        mass = weights.cumsum()
        return int(tokens[np.searchsorted(mass, self._random.random() * mass[-1])])


def logprob(logits: Logits, token: int, alternatives: int, pieces: list[bytes]) -> Logprob:
    shifted = logits - logits.max()
    values = np.maximum(shifted - np.log(np.exp(shifted).sum()), -9999)  # OpenAI reports no less.
    best = sorted(np.argpartition(-values, alternatives)[:alternatives], key=lambda other: -values[other])
    others = tuple(Logprob(pieces[other], float(values[other])) for other in best)
    return Logprob(pieces[token], float(values[token]), others)
