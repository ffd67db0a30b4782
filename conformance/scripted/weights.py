"""The numbers: one llama layer that carries out a program's transitions.

Every token has a code of ±1s. Attention copies in the codes of the top cue and of the last tokens, and
sets the flags of the phrases in the prompt. Each neuron of the feed-forward block is one transition: it
fires when all its codes match and its flags are absent, and overwrites the token's code with the next one's.
Sizes are powers of two wherever they can be, so that 16-bit floats hold them exactly.
"""

import math
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from conformance.scripted.program import Program, Transition
from conformance.scripted.steps import WINDOW

Matrix = NDArray[np.float32]

CONTEXT = 131072
HEAD_SIZE = 64
CUE_HEAD, FLAG_HEAD, HEADS = 0, WINDOW, WINDOW + 1
ROPE_BASE = 1e9
NORM_EPSILON = 1e-6

BITS = 16
# Where things are in the hidden state. Slot n < WINDOW is the code of the token n places back.
CUE = WINDOW * BITS
ONE, RANK, IS_PHRASE, ENDS_PROMPT, TIE_BREAK_BIAS, FLAGS = range(CUE + BITS, CUE + BITS + 6)

# ONE holds this constant. It is far larger than the rest of the hidden state, which makes RMSNorm a fixed scaling.
BIG = 1024.0
VOTE = 1024.0
RANK_UNIT = 1 / 16
# RoPE turns the first pairs of a head fast enough to tell places apart, and the last ones not at all.
TURNING_PAIRS = 20
RANK_KEY, PHRASE_KEY = HEAD_SIZE - 2, HEAD_SIZE - 4
# What one rank, or being a phrase, adds to an attention score.
ATTENTION_GAP = 32.0
GATE_GAIN = 8.0
# A flag's value is its share of the phrases in the prompt. One in 512 still closes a gate.
FLAG_GAIN = 2048.0
# In these units the right token's logit is 0 and any other's -4 or less, less its tie-break bias.
# Being so near 0, the right one is safe from repeat penalties. In between lie the choices that come next.
LOGIT_UNIT = 512.0
FALLBACKS, CLOSING_LOGITS = (-1.0, -1.5), (-2.25, -3.75)
# The bias breaks ties between off-script tokens. On the script it is too small to outvote a scripted token;
# off it, where no transition fires, it is multiplied by this.
OFF_SCRIPT_GAIN = 32.0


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
    flag_dims = 1 + max(dim for dims in program.flags_of_token.values() for dim in dims)
    # Codes cannot rank what comes after the best token, so each runner-up has a dimension of its own.
    runners_up = sorted(
        {token for transition in program.transitions for token in transition.instead}.union(
            program.closing_tokens
        )
    )
    own_dimension = {token: FLAGS + flag_dims + n for n, token in enumerate(runners_up)}
    width = _round_up(FLAGS + flag_dims + len(own_dimension), width_unit)
    embedding = _embedding(program, own_dimension, width)
    return Weights(
        embedding,
        np.full(width, BIG / math.sqrt(width), np.float32),
        *_attention(width, flag_dims),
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
    # Closing tokens come first, then single bytes, then the rest; no two tie, so sampling has no say.
    embedding[:, TIE_BREAK_BIAS] = np.interp(np.arange(size), [0, 256, size], [0.15, 0.35, 0.5])
    embedding[program.closing_tokens, TIE_BREAK_BIAS] = np.linspace(0, 0.14, len(program.closing_tokens))
    for token, rank in program.ranks.items():
        embedding[token, RANK] = rank * RANK_UNIT
    for token, dims in program.flags_of_token.items():
        embedding[token, [IS_PHRASE, *(FLAGS + dim for dim in dims)]] = 1
    for token, dimension in own_dimension.items():
        embedding[token, dimension] = 1
    return embedding


def _attention(width: int, flag_dims: int) -> tuple[Matrix, Matrix, Matrix, Matrix]:
    query, out = _zeros(HEADS, HEAD_SIZE, width), _zeros(width, HEADS, HEAD_SIZE)
    key, value = _zeros(HEAD_SIZE, width), _zeros(HEAD_SIZE, width)
    value[:BITS, :BITS] = np.eye(BITS)
    value[BITS : BITS + flag_dims, FLAGS : FLAGS + flag_dims] = np.eye(flag_dims)

    key[RANK_KEY, RANK], key[PHRASE_KEY, IS_PHRASE] = 1 / RANK_UNIT, 1
    query[CUE_HEAD, RANK_KEY, ONE] = query[FLAG_HEAD, PHRASE_KEY, ONE] = ATTENTION_GAP * HEAD_SIZE**0.5 / BIG
    out[CUE : CUE + BITS, CUE_HEAD, :BITS] = np.eye(BITS)
    out[FLAGS : FLAGS + flag_dims, FLAG_HEAD, BITS : BITS + flag_dims] = np.eye(flag_dims)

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
    gate[-1, ONE], down[-1, TIE_BREAK_BIAS] = 2 / BIG, 1
    for neuron, (transition, vote) in enumerate(votes):
        slots = {back * BITS: token for back, token in enumerate(reversed(transition.after))}
        slots |= {} if transition.cue is None else {CUE: transition.cue}
        for at, token in slots.items():
            gate[neuron, at : at + BITS] = codes[token]
        gate[neuron, ENDS_PROMPT] = 4 * transition.only_after_prompt
        # 2 on a full match; any other token takes off at least 4.
        gate[neuron, ONE] = (2 - BITS * len(slots) - gate[neuron, ENDS_PROMPT]) / BIG
        gate[neuron, [FLAGS + dim for dim in transition.flags_absent]] = -FLAG_GAIN
        down[neuron] = vote
    up[:, ONE] = 1 / BIG
    return gate * GATE_GAIN, up, np.ascontiguousarray(down.T) * (VOTE / 2 / GATE_GAIN)


def _votes(
    program: Program, codes: Matrix, own_dimension: dict[int, int], width: int
) -> list[tuple[Transition, Matrix]]:
    """Transitions with a shorter key fire along with one, so its vote is the wanted output minus their votes."""
    cast: dict[tuple[int | None, tuple[int, ...]], list[tuple[Transition, Matrix]]] = defaultdict(list)
    # Eighths are exact in any float, so votes that should cancel do.
    closing_tokens = dict(
        zip(
            program.closing_tokens,
            np.linspace(*CLOSING_LOGITS, len(program.closing_tokens)) * 8 // 1 / 8,
            strict=True,
        )
    )
    for transition in sorted(
        program.transitions, key=lambda transition: (len(transition.after), len(transition.flags_absent))
    ):
        vote = _zeros(width)
        vote[:BITS], vote[TIE_BREAK_BIAS] = codes[transition.token], 1 / 4 / OFF_SCRIPT_GAIN - 1
        for token, logit in (closing_tokens | dict(zip(transition.instead, FALLBACKS, strict=False))).items():
            if token != transition.token:
                vote[own_dimension[token]] = (logit + BITS - codes[transition.token] @ codes[token]) / (
                    2 * BITS
                )
        like_prompt = not transition.after or transition.after[-1] in program.prompt_ends
        for start in range(len(transition.after) + 1):
            for other, theirs in cast.get((transition.cue, transition.after[start:]), ()):
                if other.flags_absent <= transition.flags_absent and (
                    like_prompt or not other.only_after_prompt
                ):
                    vote -= theirs
        if vote.any():
            cast[transition.cue, transition.after].append((transition, vote))
    return [pair for pairs in cast.values() for pair in pairs]


def _output_norm(own_dimension: dict[int, int], width: int) -> Matrix:
    """Picks the dimensions that make the logits. Votes for the last two kinds are kept small for the norm's sake."""
    norm = _zeros(width)
    norm[:BITS] = 1
    norm[ONE] = -BITS * VOTE / BIG**2
    norm[TIE_BREAK_BIAS] = -OFF_SCRIPT_GAIN
    norm[list(own_dimension.values())] = 2 * BITS
    norm *= LOGIT_UNIT / VOTE * math.hypot(BIG, VOTE * math.sqrt(BITS)) / math.sqrt(width)
    return norm


def _zeros(*shape: int) -> Matrix:
    return np.zeros(shape, np.float32)


def _round_up(size: int, unit: int) -> int:
    return -(-size // unit) * unit
