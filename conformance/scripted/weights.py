"""The numbers: one llama layer that carries out a program's rules.

Every token has a code of ±1s. Attention copies in the codes of the top cue and of the last tokens, and
lights the lamps of the phrases in the prompt. Each neuron of the feed-forward block is one rule: it
fires when all its codes match and its lamps are dark, and overwrites the token's code with the next one's.
Sizes are powers of two wherever they can be, so that 16-bit floats hold them exactly.
"""

import math
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from conformance.scripted.program import Program, Rule
from conformance.scripted.steps import WINDOW

Matrix = NDArray[np.float32]

CONTEXT = 131072
HEAD_SIZE = 64
CUE_HEAD, LAMP_HEAD, HEADS = 0, WINDOW, WINDOW + 1
ROPE_BASE = 1e9
NORM_EPSILON = 1e-6

BITS = 16
# Where things are in the hidden state. Slot n < WINDOW is the code of the token n places back.
CUE = WINDOW * BITS
ONE, RANK, LIGHTS, LAMPS = range(CUE + BITS, CUE + BITS + 4)

# This constant dwarfs the rest of the hidden state, which makes RMSNorm a fixed scaling.
BIG = 1024.0
VOTE = 256.0
RANK_UNIT = 1 / 16
# RoPE turns the first pairs of a head fast enough to tell places apart, and the last ones not at all.
TURNING_PAIRS = 20
RANK_KEY, LIGHTS_KEY = HEAD_SIZE - 2, HEAD_SIZE - 4
# What one rank, or being a phrase, adds to an attention score.
ATTENTION_GAP = 32.0
GATE_GAIN = 8.0
# A lamp is as bright as its share of the phrases in the prompt. One in 512 still shuts a gate.
LAMP_GAIN = 2048.0
# The right token's logit is 0, which no repeat penalty can scale; any other is two of these below, or more.
LOGIT_UNIT = 64.0


@dataclass(frozen=True)
class Weights:
    """The embedding is the output matrix too. Queries and keys have RoPE's pairs side by side."""

    embedding: Matrix
    norm: Matrix
    query: Matrix
    key: Matrix
    value: Matrix
    attention_out: Matrix
    gate: Matrix
    up: Matrix
    down: Matrix
    output_norm: Matrix


def build_weights(program: Program) -> Weights:
    codes = _codes(len(program.vocabulary))
    lamps = 1 + max(lamp for lit in program.lit_by.values() for lamp in lit)
    # Codes cannot rank a second choice, so each token that is one has a dimension of its own.
    fallbacks = sorted({rule.second for rule in program.rules if rule.second is not None})
    seconds = {token: LAMPS + lamps + n for n, token in enumerate(fallbacks)}
    width = _round_up(LAMPS + lamps + len(seconds), math.lcm(32, HEADS))

    embedding = _zeros(len(codes), width)
    embedding[:, :BITS], embedding[:, ONE] = codes, BIG
    for token, rank in program.ranks.items():
        embedding[token, RANK] = rank * RANK_UNIT
    for token, lit in program.lit_by.items():
        embedding[token, [LIGHTS, *(LAMPS + lamp for lamp in lit)]] = 1
    for token, dimension in seconds.items():
        embedding[token, dimension] = 1

    norm = np.full(width, BIG / math.sqrt(width), np.float32)
    output_norm = _zeros(width)
    gain = LOGIT_UNIT / VOTE * math.hypot(BIG, VOTE * math.sqrt(BITS)) / math.sqrt(width)
    output_norm[[*range(BITS), *seconds.values()]] = gain
    output_norm[ONE] = -gain * BITS * VOTE / BIG**2
    # A second choice's vote is up to twice a whole code's; scaled like this it hardly moves the norm.
    output_norm[list(seconds.values())] *= BITS * 2
    attention = _attention(width, lamps)
    return Weights(
        embedding, norm, *attention, *_feed_forward(program.rules, codes, seconds, width), output_norm
    )


def _codes(count: int) -> Matrix:
    """A token's id in binary, with a parity bit: any two codes differ in two places."""
    bits = (np.arange(count)[:, None] >> np.arange(BITS - 1)) & 1
    return np.array(np.column_stack([bits, bits.sum(axis=1) % 2]) * 2 - 1, np.float32)


def _attention(width: int, lamps: int) -> tuple[Matrix, Matrix, Matrix, Matrix]:
    query, out = _zeros(HEADS, HEAD_SIZE, width), _zeros(width, HEADS, HEAD_SIZE)
    key, value = _zeros(HEAD_SIZE, width), _zeros(HEAD_SIZE, width)
    value[:BITS, :BITS] = np.eye(BITS)
    value[BITS : BITS + lamps, LAMPS : LAMPS + lamps] = np.eye(lamps)

    key[RANK_KEY, RANK], key[LIGHTS_KEY, LIGHTS] = 1 / RANK_UNIT, 1
    query[CUE_HEAD, RANK_KEY, ONE] = query[LAMP_HEAD, LIGHTS_KEY, ONE] = ATTENTION_GAP * HEAD_SIZE**0.5 / BIG
    out[CUE : CUE + BITS, CUE_HEAD, :BITS] = np.eye(BITS)
    out[LAMPS : LAMPS + lamps, LAMP_HEAD, BITS : BITS + lamps] = np.eye(lamps)

    # All keys point one way, and each query is turned back by so many places: it meets that key best.
    speeds = ROPE_BASE ** (-2 * np.arange(TURNING_PAIRS) / HEAD_SIZE)
    key[0 : 2 * TURNING_PAIRS : 2, ONE] = 16 / BIG
    for back in range(1, WINDOW):
        query[back, 0 : 2 * TURNING_PAIRS : 2, ONE] = 16 / BIG * np.cos(-back * speeds)
        query[back, 1 : 2 * TURNING_PAIRS : 2, ONE] = 16 / BIG * np.sin(-back * speeds)
        out[back * BITS : (back + 1) * BITS, back, :BITS] = np.eye(BITS)
    return query.reshape(-1, width), key, value, out.reshape(width, -1)


def _feed_forward(
    rules: list[Rule], codes: Matrix, seconds: dict[int, int], width: int
) -> tuple[Matrix, Matrix, Matrix]:
    votes = _votes(rules, codes, seconds, width)
    size = _round_up(len(votes), 32)
    gate, up, down = _zeros(size, width), _zeros(size, width), _zeros(size, width)
    for neuron, (rule, vote) in enumerate(votes):
        slots = {back * BITS: token for back, token in enumerate(reversed(rule.after))}
        slots |= {} if rule.cue is None else {CUE: rule.cue}
        for at, token in slots.items():
            gate[neuron, at : at + BITS] = codes[token]
        # 2 on a full match; any other token takes off at least 4.
        gate[neuron, ONE] = (2 - BITS * len(slots)) / BIG
        gate[neuron, [LAMPS + lamp for lamp in rule.dark]] = -LAMP_GAIN
        down[neuron] = vote
    up[:, ONE] = 1 / BIG
    return gate * GATE_GAIN, up, np.ascontiguousarray(down.T) * (VOTE / 2 / GATE_GAIN)


def _votes(
    rules: list[Rule], codes: Matrix, seconds: dict[int, int], width: int
) -> list[tuple[Rule, Matrix]]:
    """A rule never fires alone: so do all that ask for less. Its vote is what it wants, less theirs."""
    cast: dict[tuple[int | None, tuple[int, ...]], list[tuple[Rule, Matrix]]] = defaultdict(list)
    for rule in sorted(rules, key=lambda rule: (rule.cue is not None, len(rule.after), len(rule.dark))):
        vote = _zeros(width)
        vote[:BITS] = codes[rule.token]
        if rule.second is not None:
            vote[seconds[rule.second]] = (BITS - 2 - codes[rule.token] @ codes[rule.second]) / (BITS * 2)
        for cue in {None, rule.cue}:
            for start in range(len(rule.after) + 1):
                vote -= sum(
                    v for other, v in cast.get((cue, rule.after[start:]), ()) if other.dark <= rule.dark
                )
        if vote.any():
            cast[rule.cue, rule.after].append((rule, vote))
    return [pair for pairs in cast.values() for pair in pairs]


def _zeros(*shape: int) -> Matrix:
    return np.zeros(shape, np.float32)


def _round_up(size: int, unit: int) -> int:
    return -(-size // unit) * unit
