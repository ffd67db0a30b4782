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
ONE, RANK, IS_PHRASE, ENDS_PROMPT, RELUCTANCE, LAMPS = range(CUE + BITS, CUE + BITS + 6)

# ONE holds this constant. It dwarfs the rest of the hidden state, which makes RMSNorm a fixed scaling.
BIG = 1024.0
VOTE = 1024.0
RANK_UNIT = 1 / 16
# RoPE turns the first pairs of a head fast enough to tell places apart, and the last ones not at all.
TURNING_PAIRS = 20
RANK_KEY, PHRASE_KEY = HEAD_SIZE - 2, HEAD_SIZE - 4
# What one rank, or being a phrase, adds to an attention score.
ATTENTION_GAP = 32.0
GATE_GAIN = 8.0
# A lamp is as bright as its share of the phrases in the prompt. One in 512 still shuts a gate.
LAMP_GAIN = 2048.0
# In these units the right token's logit is 0 and any other's -4 or less, each with its reluctance taken off.
# Being so near 0, the right one is safe from repeat penalties. In between lie the choices that come next.
LOGIT_UNIT = 512.0
FALLBACKS, WAYS_OUT = (-1.0, -1.5), (-2.25, -3.75)
# Reluctance weighs a quarter of a unit on the script. Off it, nothing else counts, and it weighs this much.
ADRIFT = 32.0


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


def build_weights(program: Program, width_unit: int = 32) -> Weights:
    lamps = 1 + max(lamp for lit in program.lit_by.values() for lamp in lit)
    # Codes cannot rank what comes after the best token, so each runner-up has a dimension of its own.
    runners_up = sorted({token for rule in program.rules for token in rule.instead}.union(program.ways_out))
    own_dimension = {token: LAMPS + lamps + n for n, token in enumerate(runners_up)}
    width = _round_up(LAMPS + lamps + len(own_dimension), width_unit)
    embedding = _embedding(program, own_dimension, width)
    return Weights(
        embedding,
        np.full(width, BIG / math.sqrt(width), np.float32),
        *_attention(width, lamps),
        *_feed_forward(program, embedding[:, :BITS], own_dimension, width),
        _output_norm(own_dimension, width),
    )


def _embedding(program: Program, own_dimension: dict[int, int], width: int) -> Matrix:
    size = len(program.vocabulary)
    embedding = _zeros(size, width)
    # A token's id in binary, with a parity bit: any two codes differ in two places.
    bits = (np.arange(size)[:, None] >> np.arange(BITS - 1)) & 1
    embedding[:, :BITS] = np.column_stack([bits, bits.sum(axis=1) % 2]) * 2 - 1
    embedding[:, ONE] = BIG
    embedding[list(program.prompt_ends), ENDS_PROMPT] = 1
    # The ways out come first, then single bytes, then the rest; no two tie, so sampling has no say.
    embedding[:, RELUCTANCE] = np.interp(np.arange(size), [0, 256, size], [0.15, 0.35, 0.5])
    embedding[program.ways_out, RELUCTANCE] = np.linspace(0, 0.14, len(program.ways_out))
    for token, rank in program.ranks.items():
        embedding[token, RANK] = rank * RANK_UNIT
    for token, lit in program.lit_by.items():
        embedding[token, [IS_PHRASE, *(LAMPS + lamp for lamp in lit)]] = 1
    for token, dimension in own_dimension.items():
        embedding[token, dimension] = 1
    return embedding


def _attention(width: int, lamps: int) -> tuple[Matrix, Matrix, Matrix, Matrix]:
    query, out = _zeros(HEADS, HEAD_SIZE, width), _zeros(width, HEADS, HEAD_SIZE)
    key, value = _zeros(HEAD_SIZE, width), _zeros(HEAD_SIZE, width)
    value[:BITS, :BITS] = np.eye(BITS)
    value[BITS : BITS + lamps, LAMPS : LAMPS + lamps] = np.eye(lamps)

    key[RANK_KEY, RANK], key[PHRASE_KEY, IS_PHRASE] = 1 / RANK_UNIT, 1
    query[CUE_HEAD, RANK_KEY, ONE] = query[LAMP_HEAD, PHRASE_KEY, ONE] = ATTENTION_GAP * HEAD_SIZE**0.5 / BIG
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
    program: Program, codes: Matrix, own_dimension: dict[int, int], width: int
) -> tuple[Matrix, Matrix, Matrix]:
    votes = _votes(program, codes, own_dimension, width)
    size = _round_up(len(votes) + 1, 32)
    gate, up, down = _zeros(size, width), _zeros(size, width), _zeros(size, width)
    # The last neuron always fires, and each script takes back most of its vote.
    gate[-1, ONE], down[-1, RELUCTANCE] = 2 / BIG, 1
    for neuron, (rule, vote) in enumerate(votes):
        slots = {back * BITS: token for back, token in enumerate(reversed(rule.after))}
        slots |= {} if rule.cue is None else {CUE: rule.cue}
        for at, token in slots.items():
            gate[neuron, at : at + BITS] = codes[token]
        gate[neuron, ENDS_PROMPT] = 4 * rule.only_after_prompt
        # 2 on a full match; any other token takes off at least 4.
        gate[neuron, ONE] = (2 - BITS * len(slots) - gate[neuron, ENDS_PROMPT]) / BIG
        gate[neuron, [LAMPS + lamp for lamp in rule.dark]] = -LAMP_GAIN
        down[neuron] = vote
    up[:, ONE] = 1 / BIG
    return gate * GATE_GAIN, up, np.ascontiguousarray(down.T) * (VOTE / 2 / GATE_GAIN)


def _votes(
    program: Program, codes: Matrix, own_dimension: dict[int, int], width: int
) -> list[tuple[Rule, Matrix]]:
    """A rule never fires alone: so do all that ask for less. Its vote is what it wants, less theirs."""
    cast: dict[tuple[int | None, tuple[int, ...]], list[tuple[Rule, Matrix]]] = defaultdict(list)
    # Eighths are exact in any float, so votes that should cancel do.
    ways_out = dict(
        zip(program.ways_out, np.linspace(*WAYS_OUT, len(program.ways_out)) * 8 // 1 / 8, strict=True)
    )
    for rule in sorted(program.rules, key=lambda rule: (len(rule.after), len(rule.dark))):
        vote = _zeros(width)
        vote[:BITS], vote[RELUCTANCE] = codes[rule.token], 1 / 4 / ADRIFT - 1
        for token, logit in (ways_out | dict(zip(rule.instead, FALLBACKS, strict=False))).items():
            if token != rule.token:
                vote[own_dimension[token]] = (logit + BITS - codes[rule.token] @ codes[token]) / (2 * BITS)
        like_prompt = not rule.after or rule.after[-1] in program.prompt_ends
        for start in range(len(rule.after) + 1):
            for other, theirs in cast.get((rule.cue, rule.after[start:]), ()):
                if other.dark <= rule.dark and (like_prompt or not other.only_after_prompt):
                    vote -= theirs
        if vote.any():
            cast[rule.cue, rule.after].append((rule, vote))
    return [pair for pairs in cast.values() for pair in pairs]


def _output_norm(own_dimension: dict[int, int], width: int) -> Matrix:
    """Picks the dimensions that make the logits. Votes for the last two kinds are kept small for the norm's sake."""
    norm = _zeros(width)
    norm[:BITS] = 1
    norm[ONE] = -BITS * VOTE / BIG**2
    norm[RELUCTANCE] = -ADRIFT
    norm[list(own_dimension.values())] = 2 * BITS
    norm *= LOGIT_UNIT / VOTE * math.hypot(BIG, VOTE * math.sqrt(BITS)) / math.sqrt(width)
    return norm


def _zeros(*shape: int) -> Matrix:
    return np.zeros(shape, np.float32)


def _round_up(size: int, unit: int) -> int:
    return -(-size // unit) * unit
