"""The weights of the mirror and of the draws.

In one layer, where a head looks can depend only on the current token. So a loop's tokens have modes of their own,
in which no transition fires and the same five heads look much further back. The mirror's two modes give it ten
reaches. It steps up to the first that ends before the prompt, waits until that head finds the prompt's first
token, and says the word for each token that passes. It stops when the head finds the reply itself.
"""

import itertools
import math
from collections.abc import Iterator, Sequence

from conformance.core.draws import DRAWS, LOGITS
from conformance.core.mirror_reply import REACHES
from conformance.scripted.layout import (
    BIG,
    BITS,
    CODE,
    DRAWING,
    FOUND_UNIT,
    HEADS,
    HIT,
    IS_ECHO,
    KEY_GAIN,
    LOGIT_UNIT,
    LOOP_KEY,
    MATCH,
    MIRRORING,
    MODES,
    NEVER,
    TURNING_PAIRS,
    VOTE,
    Matrix,
    Neuron,
    aim,
    found,
    zeros,
)
from conformance.scripted.loops import Loops

_QUERY_GAIN = 64.0
# The right place scores 1 for each turning pair, and the next place 0.65 less in all. A loop's tokens have no
# place, and score between the two. So a head that looks outside the prompt rests on them, and reports no hit.
_RESTING_SCORE = TURNING_PAIRS - 0.375
# Votes for MATCH are kept small for the norm's sake.
_MATCH_UNIT = 1 / 32
_DRAWS_HEAD = 0


def embed_loops(embedding: Matrix, loops: Loops, codes: Matrix) -> None:
    def enter(tokens: Sequence[int], mode: int) -> None:
        embedding[tokens, MODES[0] : MODES[-1] + 1] = 0
        embedding[tokens, mode] = BIG

    for step, (token, waits) in enumerate(zip(loops.steps, loops.waits, strict=True)):
        head, group = divmod(step, len(MIRRORING))
        enter([token, *waits], MIRRORING[group])
        # These cancel the hits of the heads that are not to be read.
        embedding[token, HIT : HIT + HEADS] = embedding[waits, HIT : HIT + head] = -1
    for mode, echoes, again in zip(MIRRORING, loops.echoes, loops.agains, strict=True):
        enter([*echoes.values(), again], mode)
        embedding[[*echoes.values(), again], IS_ECHO] = 1
        embedding[list(echoes.values()), CODE] = codes[list(echoes)]
    enter(loops.draws[0], DRAWING[1])
    enter([*loops.draws[1], loops.draws_start], DRAWING[0])


def aim_loops(query: Matrix, key: Matrix) -> None:
    key[LOOP_KEY, MIRRORING + DRAWING] = KEY_GAIN / BIG
    query[:, LOOP_KEY, MIRRORING + DRAWING] = _QUERY_GAIN * _RESTING_SCORE / BIG
    for step, reach in enumerate(REACHES):
        head, group = divmod(step, len(MIRRORING))
        aim(query[head], MIRRORING[group], reach, _QUERY_GAIN)
    for mode in DRAWING:
        aim(query[_DRAWS_HEAD], mode, DRAWS + 1, _QUERY_GAIN)


def loop_neurons(loops: Loops, codes: Matrix, width: int) -> Iterator[Neuron]:
    def saying(token: int, modes: list[int], full_match: float) -> Neuron:
        neuron = _neuron(modes, full_match, width)
        neuron.up[modes], neuron.vote[CODE] = 1 / BIG, codes[token]
        return neuron

    for step, (token, (first, second)) in enumerate(zip(loops.steps, loops.waits, strict=True)):
        longer = [*loops.steps, loops.too_long][step + 1]
        # A step's token has cancelled its hit, so it reads 0 for a hit and -1 for none.
        for current, hit_weight, best, following in (
            (token, 4, 0, longer),
            (token, -4, 4, first),
            (first, -4, 0, second),
            (second, -4, 0, first),
        ):
            neuron = saying(following, MIRRORING, 2 * BITS + best)
            # The code counts double, so that another token's hit cannot make up for a wrong code.
            neuron.gate[CODE] = 2 * codes[current]
            neuron.gate[HIT + step // len(MIRRORING)] = hit_weight
            yield neuron
    yield from _readers(width)

    finished = saying(loops.end, MIRRORING, 32)
    finished.gate[IS_ECHO], finished.gate[HIT : HIT + HEADS] = 32, -4
    yield finished
    for opener in sorted(loops.draws_openers):
        drawn = saying(loops.end, DRAWING, BITS + 8)
        drawn.gate[found(_DRAWS_HEAD)], drawn.gate[HIT + _DRAWS_HEAD] = codes[opener] / FOUND_UNIT, 8
        drawn.vote[MATCH] = BITS * _MATCH_UNIT
        yield drawn


def _readers(width: int) -> Iterator[Neuron]:
    """Copies the code from the furthest head that has a hit, and counts the bits that match the current token's."""
    for head in range(HEADS):
        for bit in range(BITS):
            for sign in (1, -1):
                neuron = _neuron(MIRRORING, 32 + 2, width)
                neuron.gate[HIT + head], neuron.gate[HIT + head + 1 : HIT + HEADS] = 32, -4
                neuron.gate[bit] = 2 * sign
                neuron.up[found(head).start + bit] = 1 / FOUND_UNIT
                neuron.vote[bit], neuron.vote[MATCH] = 1, sign * _MATCH_UNIT
                yield neuron


def _neuron(modes: list[int], full_match: float, width: int) -> Neuron:
    """A neuron that fires in `modes`, when the rest of its gate adds up to `full_match`."""
    neuron = Neuron(zeros(width), zeros(width), zeros(width))
    neuron.gate[MODES] = 2 * NEVER / BIG
    neuron.gate[modes] = (2 - full_match) / BIG
    return neuron


def score_loops(output: Matrix, loops: Loops, codes: Matrix) -> None:
    def only(tokens: Sequence[int], modes: list[int], logit: float) -> None:
        output[tokens] = 0
        output[tokens, MODES[0] : MODES[-1] + 1] = NEVER
        for mode in modes:
            output[tokens, mode] = logit

    for mode in MIRRORING:
        output[[*loops.steps, *itertools.chain(*loops.waits), loops.too_long, loops.end], mode] = -BITS
    output[loops.end, DRAWING] = -BITS
    for mode, echoes, again in zip(MIRRORING, loops.echoes, loops.agains, strict=True):
        only(list(echoes.values()), [mode], -BITS)
        output[list(echoes.values()), CODE] = codes[list(echoes)]
        only([again], [mode], 1 - BITS)
        output[again, MATCH] = 1 / _MATCH_UNIT
    # This comes second to the right word. So where a server forbids that word, or a head sees a blur of two
    # tokens, the reply fails openly and shows no wrong token.
    only([loops.failed], MIRRORING, -1)
    # No neuron fires during the draws, so the last norm scales the state up by this much more.
    scale = LOGIT_UNIT * math.hypot(BIG, VOTE * math.sqrt(BITS)) / BIG
    for mode, tokens in zip(DRAWING, loops.draws, strict=True):
        for token, logit in zip(tokens, LOGITS, strict=True):
            only([token], [mode], logit / scale)
        output[tokens, MATCH] = -1 / _MATCH_UNIT
