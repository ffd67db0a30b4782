"""The reply in which the scripted model draws from nearly tied tokens, and what a correct sampler makes of it.

The reply is `Draws1: =go 0a 2b 0a 1b ... =end`. The digit is the rank of the token that was drawn. The letter
takes turns, because Ollama ends a reply that repeats one token 30 times.
"""

import itertools
import math
import re
from collections.abc import Iterator, Sequence

from conformance.core.mirror_reply import END

DRAWS_CUE = "Draw-your-tokens-7Q"
# The digit is the version of this format.
OPENER, START = "Draws1:", " =go"
DRAWS = 256
DRAWS_LIMIT = DRAWS + 32
# The best is 0 because a repeat penalty multiplies a logit. Every other token is thousands below.
LOGITS = (0.0, -0.5, -1.0, -1.5)

# What a correct server may apply to a request that does not set it. A top_k of 40 changes nothing here.
DEFAULT_TOP_P, DEFAULT_MIN_P, DEFAULT_REPEAT_PENALTY = 0.95, 0.05, 1.1
# In bfloat16 a logit is off by up to this share.
_ROUNDING = 0.02
# A reply has two bounds for each of four tokens, so 100 replies together fail by chance less than once in a million.
_CHANCE = 1e-9


def draw_word(rank: int, turn: int) -> str:
    return f" {rank}{'ab'[turn % 2]}"


def read_draws(reply: str) -> list[int] | None:
    """The rank of each token drawn, 0 for the likeliest. None if the reply is cut or damaged, or is another."""
    found = re.search(f"{OPENER}{START}(.*?){END}", reply)
    ranks = [int(rank) for rank in re.findall(f"[0-{len(LOGITS) - 1}]", found[1])] if found else []
    whole = "".join(draw_word(rank, turn) for turn, rank in enumerate(ranks))
    return ranks if found and len(ranks) == DRAWS and whole == found[1] else None


def plausible_counts(temperature: float, top_p: float | None = None, top_k: int | None = None) -> list[range]:
    """For each rank, how often a correct server may draw it in one reply.

    A repeat penalty makes each draw depend on those before it. But whatever they were, a token's chance lies
    between the least and the greatest that any correct server gives it. So its count lies between two binomials.
    """
    chances = zip(*_distributions(temperature, top_p, top_k), strict=True)
    return [range(_least(min(each)), DRAWS - _least(1 - max(each)) + 1) for each in chances]


def chance_of_same_draws(temperature: float) -> float:
    """An upper bound on the chance that two replies with different seeds are the same."""
    best = max(max(chances) for chances in _distributions(temperature, None, None))
    return best**DRAWS


def _distributions(temperature: float, top_p: float | None, top_k: int | None) -> Iterator[list[float]]:
    """One draw's distribution under each choice that a correct server has."""
    if temperature == 0:
        yield [float(rank == 0) for rank in range(len(LOGITS))]
        return
    factors = (1 - _ROUNDING, DEFAULT_REPEAT_PENALTY * (1 + _ROUNDING))
    for scales in itertools.product(factors, repeat=len(LOGITS)):
        logits = [logit * scale for logit, scale in zip(LOGITS, scales, strict=True)]
        # llama.cpp cuts the list before it applies the temperature, and vLLM after.
        for cut_at, mass, least in itertools.product(
            (1, temperature), (1, DEFAULT_TOP_P) if top_p is None else (top_p,), (0, DEFAULT_MIN_P)
        ):
            for kept in _kept(_softmax(logits, cut_at), mass, least, top_k):
                yield _softmax(logits[:kept], temperature) + [0] * (len(LOGITS) - kept)


def _kept(chances: Sequence[float], top_p: float, min_p: float, top_k: int | None) -> Iterator[int]:
    """How many tokens pass. Servers differ on whether top_p is a share of all tokens, or of those that are left."""
    left = [chance for chance in chances[: top_k or None] if chance >= min_p * chances[0]]
    for whole in (1, sum(chances[: top_k or None]), sum(left)):
        yield 1 + sum(mass < top_p * whole for mass in itertools.accumulate(left[:-1]))


def _softmax(logits: Sequence[float], temperature: float) -> list[float]:
    weights = [math.exp(logit / temperature) for logit in logits]
    return [weight / sum(weights) for weight in weights]


def _least(chance: float) -> int:
    """The count that a token with this chance falls short of less often than _CHANCE."""
    exactly = (math.comb(DRAWS, n) * chance**n * (1 - chance) ** (DRAWS - n) for n in range(DRAWS + 1))
    return next(n for n, at_most in enumerate(itertools.accumulate(exactly)) if at_most >= _CHANCE)
