"""The numbers: one llama layer that carries out a program's transitions.

Every token has a code of ±1s. Attention copies in the codes of the top cue and of the last tokens, and
sets the flags of the phrases in the prompt. Each neuron of the feed-forward block is one transition: it
fires when all its codes match and its flags are absent, and overwrites the token's code with the next one's.
"""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from conformance.scripted.layout import (
    BIG,
    BITS,
    CODE,
    CUE_HEAD,
    ENDS_PROMPT,
    FLAG_HEAD,
    FLAGS,
    FOUND_UNIT,
    GATE_GAIN,
    HEAD_SIZE,
    HEADS,
    HIT,
    IS_PHRASE,
    KEY_GAIN,
    LOGIT_UNIT,
    MODES,
    NEVER,
    ORDINARY,
    PHRASE_KEY,
    RANK,
    RANK_KEY,
    TIE_BREAK_BIAS,
    TURNING_PAIRS,
    VOTE,
    Matrix,
    Neuron,
    aim,
    found,
    zeros,
)
from conformance.scripted.loop_weights import aim_loops, embed_loops, loop_neurons, score_loops
from conformance.scripted.program import Program, Transition
from conformance.scripted.steps import WINDOW

WIDTH_UNIT = 32
RANK_UNIT = 1 / 16
# One rank, or being a phrase, adds this to an attention score.
ATTENTION_GAP = 32.0
# A flag's value is its share of the phrases in the prompt. One in 512 still closes a gate.
FLAG_GAIN = 2048.0
# The choices that come next have these logits, between the right token's and any other's.
FALLBACKS, CLOSING_LOGITS = (-1.0, -1.5), (-2.25, -3.75)
# The bias breaks ties between off-script tokens. On the script it is too small to outvote a scripted token;
# off it, where no transition fires, it is multiplied by this.
OFF_SCRIPT_GAIN = 32.0


@dataclass(frozen=True)
class Weights:
    """Queries and keys have RoPE's pairs side by side."""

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
    output: Matrix


def build_weights(program: Program, width_unit: int = WIDTH_UNIT) -> Weights:
    flag_dims, own_dimension, width = _dimensions(program, width_unit)
    codes = _codes(program.coded_tokens)
    neurons = [
        *_transition_neurons(program, codes, own_dimension, width),
        *(loop_neurons(program.loops, codes, width) if program.loops else ()),
    ]
    return Weights(
        _embedding(program, codes, width),
        np.full(width, BIG / math.sqrt(width), np.float32),
        *_attention(width, flag_dims),
        *_feed_forward(neurons, width),
        np.full(
            width, LOGIT_UNIT / VOTE * math.hypot(BIG, VOTE * math.sqrt(BITS)) / math.sqrt(width), np.float32
        ),
        _output(program, codes, own_dimension, width),
    )


def embedding_of(program: Program) -> Matrix:
    return _embedding(program, _codes(program.coded_tokens), _dimensions(program, WIDTH_UNIT)[2])


def _dimensions(program: Program, width_unit: int) -> tuple[int, dict[int, int], int]:
    """Gives the number of flags, the dimension of each runner-up, and the width of the state."""
    flag_dims = 1 + max(dim for dims in program.flags_of_token.values() for dim in dims)
    # Codes cannot rank what comes after the best token, so each runner-up has a dimension of its own.
    runners_up = sorted(
        {token for transition in program.transitions for token in transition.instead}.union(
            program.closing_tokens
        )
    )
    spare = itertools.chain(range(BITS, HIT), itertools.count(FLAGS + flag_dims))
    own_dimension = dict(zip(runners_up, spare, strict=False))
    width = _round_up(max(FLAGS + flag_dims, 1 + max(own_dimension.values())), width_unit)
    return flag_dims, own_dimension, width


def _codes(size: int) -> Matrix:
    """A code is the token's id in binary, with a parity bit, so any two differ in two places."""
    bits = (np.arange(size)[:, None] >> np.arange(BITS - 1)) & 1
    return np.asarray(np.column_stack([bits, bits.sum(axis=1) % 2]) * 2 - 1, np.float32)


def _embedding(program: Program, codes: Matrix, width: int) -> Matrix:
    embedding = zeros(len(program.vocabulary), width)
    embedding[: len(codes), CODE] = codes
    embedding[:, ORDINARY] = BIG
    embedding[list(program.prompt_ends), ENDS_PROMPT] = 1
    for token, rank in program.ranks.items():
        embedding[token, RANK] = rank * RANK_UNIT
    for token, dims in program.flags_of_token.items():
        embedding[token, [IS_PHRASE, *(FLAGS + dim for dim in dims)]] = 1
    if program.loops:
        embed_loops(embedding, program.loops, codes)
    return embedding


def _attention(width: int, flag_dims: int) -> tuple[Matrix, Matrix, Matrix, Matrix]:
    query, out = zeros(HEADS, HEAD_SIZE, width), zeros(width, HEADS, HEAD_SIZE)
    key, value = zeros(HEAD_SIZE, width), zeros(HEAD_SIZE, width)
    value[CODE, CODE] = np.eye(BITS)
    for head in range(HEADS):
        out[found(head), head, CODE] = np.eye(BITS) * FOUND_UNIT
        out[HIT + head, head, BITS] = 1
    value[BITS, ORDINARY] = 1 / BIG
    flags = slice(BITS + 1, BITS + 1 + flag_dims)
    value[flags, FLAGS : FLAGS + flag_dims] = out[FLAGS : FLAGS + flag_dims, FLAG_HEAD, flags] = np.eye(
        flag_dims
    )

    key[RANK_KEY, RANK], key[PHRASE_KEY, IS_PHRASE] = 1 / RANK_UNIT, 1
    gap = ATTENTION_GAP * HEAD_SIZE**0.5 / BIG
    query[CUE_HEAD, RANK_KEY, ORDINARY] = query[FLAG_HEAD, PHRASE_KEY, ORDINARY] = gap
    key[0 : 2 * TURNING_PAIRS : 2, ORDINARY] = KEY_GAIN / BIG
    for back in range(1, WINDOW):
        aim(query[back], ORDINARY, back, KEY_GAIN)
    aim_loops(query, key)
    return query.reshape(-1, width), key, value, out.reshape(width, -1)


def _transition_neurons(
    program: Program, codes: Matrix, own_dimension: dict[int, int], width: int
) -> Iterator[Neuron]:
    # This is 0 in a loop, which silences every transition.
    up = zeros(width)
    up[ORDINARY] = 1 / BIG
    # One neuron always fires, and each script takes back most of its vote.
    always = Neuron(2 * up, up, zeros(width))
    always.vote[TIE_BREAK_BIAS] = 1
    yield always
    for transition, vote in _votes(program, codes, own_dimension, width):
        gate = zeros(width)
        for back, token in enumerate(reversed(transition.after)):
            gate[found(back) if back else CODE] = codes[token] / (FOUND_UNIT if back else 1)
        if transition.cue is not None:
            gate[found(CUE_HEAD)] = codes[transition.cue] / FOUND_UNIT
        gate[ENDS_PROMPT] = 4 * transition.only_after_prompt
        # A full match adds up to 2, and any other token takes off at least 4.
        matched = len(transition.after) + (transition.cue is not None)
        gate[ORDINARY] = (2 - BITS * matched - gate[ENDS_PROMPT]) / BIG
        gate[[FLAGS + dim for dim in transition.flags_absent]] = -FLAG_GAIN
        yield Neuron(gate, up, vote)


def _feed_forward(neurons: list[Neuron], width: int) -> tuple[Matrix, Matrix, Matrix]:
    size = _round_up(len(neurons), 32)
    gate, up, down = zeros(size, width), zeros(size, width), zeros(size, width)
    for at, neuron in enumerate(neurons):
        gate[at], up[at], down[at] = neuron.gate, neuron.up, neuron.vote
    return gate * GATE_GAIN, up, np.ascontiguousarray(down.T) * (VOTE / 2 / GATE_GAIN)


def _votes(
    program: Program, codes: Matrix, own_dimension: dict[int, int], width: int
) -> list[tuple[Transition, Matrix]]:
    """A transition fires together with those that have a shorter key, so its vote cancels theirs."""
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
        vote = zeros(width)
        vote[CODE], vote[TIE_BREAK_BIAS] = codes[transition.token], 1 / 4 / OFF_SCRIPT_GAIN - 1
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


def _output(program: Program, codes: Matrix, own_dimension: dict[int, int], width: int) -> Matrix:
    """Turns votes into logits. Votes for the bias and for runners-up are kept small for the norm's sake."""
    size = len(codes)
    output = zeros(len(program.vocabulary), width)
    output[:size, CODE] = codes
    output[:, MODES] = NEVER
    output[:, ORDINARY] = -BITS * VOTE / BIG
    # Closing tokens come first, then single bytes, then the rest; no two tie, so sampling has no say.
    bias = np.interp(np.arange(size), [0, 256, size], [0.15, 0.35, 0.5])
    bias[program.closing_tokens] = np.linspace(0, 0.14, len(program.closing_tokens))
    output[:size, TIE_BREAK_BIAS] = -OFF_SCRIPT_GAIN * bias
    for token, dimension in own_dimension.items():
        output[token, dimension] = 2 * BITS
    if program.loops:
        score_loops(output, program.loops, codes)
    return output


def _round_up(size: int, unit: int) -> int:
    return -(-size // unit) * unit
