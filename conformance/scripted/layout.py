"""Where things are in the hidden state, and the scales that all the weights share.

Sizes are powers of two wherever they can be, so that 16-bit floats hold them exactly.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from conformance.scripted.steps import WINDOW

Matrix = NDArray[np.float32]

CONTEXT = 131072
HEAD_SIZE = 64
# Head n, between these two, finds the token n places back.
CUE_HEAD, FLAG_HEAD, HEADS = 0, WINDOW, WINDOW + 1
ROPE_BASE = 1e9
NORM_EPSILON = 1e-6

BITS = 16
# The state starts with the token's own code, and then has the code that each head found.
CODE = slice(0, BITS)
# Those are written this small, so that votes for runners-up can use the same dimensions.
FOUND_UNIT = 1 / 16
# One dimension for each head says that it found an ordinary token, and none of a loop.
HIT = BITS * (1 + HEADS)
# Every token holds BIG in one of these, which is its mode: ordinary, or in one of two groups of either loop.
# That is far more than the rest of the state, which makes RMSNorm a fixed scaling.
ORDINARY, *_LOOP_MODES = MODES = list(range(HIT + HEADS, HIT + HEADS + 5))
MIRRORING, DRAWING = _LOOP_MODES[:2], _LOOP_MODES[2:]
RANK, IS_PHRASE, ENDS_PROMPT, TIE_BREAK_BIAS, IS_ECHO, MATCH, FLAGS = range(MODES[-1] + 1, MODES[-1] + 8)

BIG = 1024.0
VOTE = 1024.0
# A gate's sum is 2 when its neuron fires, and -2 or less when it does not. This multiplies it.
GATE_GAIN = 8.0
# Logits are in this unit. The right token's is 0, which is safe from repeat penalties, and any other's -4 or less.
LOGIT_UNIT = 512.0
# A token gets this logit in a mode that never says it.
NEVER = -64.0

# RoPE turns the first pairs of a head fast enough to tell places apart, and the last ones not at all.
TURNING_PAIRS = 20
RANK_KEY, PHRASE_KEY, LOOP_KEY = HEAD_SIZE - 2, HEAD_SIZE - 4, HEAD_SIZE - 6
KEY_GAIN = 16.0


@dataclass(frozen=True)
class Neuron:
    gate: Matrix
    up: Matrix
    vote: Matrix


def found(head: int) -> slice:
    return slice(BITS * (1 + head), BITS * (2 + head))


def aim(query: Matrix, mode: int, back: int, gain: float) -> None:
    """Makes one head's `query` find the token `back` places before any token in `mode`.

    All ordinary keys point one way, so a query that is turned back by that many places meets that key best.
    """
    angles = -back * ROPE_BASE ** (-2 * np.arange(TURNING_PAIRS) / HEAD_SIZE)
    query[0 : 2 * TURNING_PAIRS : 2, mode] = gain / BIG * np.cos(angles)
    query[1 : 2 * TURNING_PAIRS : 2, mode] = gain / BIG * np.sin(angles)


def zeros(*shape: int) -> Matrix:
    return np.zeros(shape, np.float32)
