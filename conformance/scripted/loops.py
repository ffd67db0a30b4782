"""The tokens of the two replies that are no fixed script: the mirror and the draws.

Each starts and ends as a script does, by transitions. In between, the model says tokens that no prompt holds,
and `loop_weights` makes each of those lead to the next.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from conformance.core import draws, mirror_reply
from conformance.core.draws import DRAWS_CUE, LOGITS, draw_word
from conformance.core.mirror_reply import GROUPS, MIRROR_CUE, REACHES, Source, token_word
from conformance.scripted.dialects.dialect import Dialect
from conformance.scripted.dialects.template import Thinking
from conformance.scripted.steps import WINDOW
from conformance.scripted.vocabulary import BLANKS, Vocabulary

LOOP_CUES = (MIRROR_CUE, DRAWS_CUE)
_THOUGHT = "No need to think."

T = TypeVar("T")
Rows = dict[tuple[int, ...], int]


@dataclass
class Loops:
    """Token ids. Lists of lists are by reach or by group."""

    steps: list[int]
    waits: list[list[int]]
    agains: list[int]
    too_long: int
    failed: int
    end: int
    draws_start: int
    draws_openers: set[int] = field(default_factory=set)
    rows: dict[str, Rows] = field(default_factory=dict)
    """By cue, the token that follows each run of last tokens."""
    own: list[int] = field(default_factory=list)
    """What the model may have said before it starts to read."""
    echoes: list[dict[int, int]] = field(default_factory=list)
    """The word for each token that a prompt can hold."""
    draws: list[list[int]] = field(default_factory=list)


def add_loops(vocabulary: Vocabulary, dialect: Dialect, thinking: Thinking) -> Loops:
    """Adds the tokens that need a code of their own."""

    def said(text: str) -> int:
        return vocabulary.said(text.encode())

    steps = range(len(REACHES))
    loops = Loops(
        steps=[said(mirror_reply.step_word(step)) for step in steps],
        waits=[[said(mirror_reply.wait_word(step, turn)) for turn in (0, 1)] for step in steps],
        agains=[said(mirror_reply.again_word(group)) for group in range(len(GROUPS))],
        too_long=said(mirror_reply.TOO_LONG),
        failed=said(mirror_reply.FAILED),
        end=said(mirror_reply.END),
        draws_start=said(draws.START),
    )
    closing = dict(_chain([loops.end, *map(said, dialect.split(dialect.text.close)), said(dialect.end)]))
    closing |= {(loops.too_long,): loops.end, (loops.failed,): loops.end}
    for cue, opener, first in (
        (MIRROR_CUE, mirror_reply.OPENER, loops.steps[0]),
        (DRAWS_CUE, draws.OPENER, loops.draws_start),
    ):
        opening = _opening(opener, dialect, thinking)
        openers = {said(text) for text in opening.values() if text.endswith(opener)}
        rows = {tuple(map(said, after)): said(text) for after, text in opening.items()}
        loops.rows[cue] = rows | {(token,): first for token in sorted(openers)} | closing
        if cue == MIRROR_CUE:
            loops.own = sorted(set(rows.values()))
        else:
            loops.draws_openers = openers
    return loops


def add_words(loops: Loops, vocabulary: Vocabulary, dialect: Dialect) -> None:
    """Adds the tokens that need no code of their own, so they come last and no limit counts them."""
    special = {*dialect.special, *dialect.other_tokens}
    readable = {
        vocabulary.ids[token]: (data, Source.SPECIAL if token in special else Source.TEXT)
        for token, data in vocabulary.readable()
    }
    readable = {token: (b"%d" % n, Source.OWN) for n, token in enumerate(loops.own)} | readable
    loops.echoes = [
        {token: vocabulary.said(token_word(*what, group).encode()) for token, what in readable.items()}
        for group in range(len(GROUPS))
    ]
    loops.draws = [
        [vocabulary.said(draw_word(rank, turn).encode()) for rank in range(len(LOGITS))] for turn in (0, 1)
    ]


def _opening(opener: str, dialect: Dialect, thinking: Thinking) -> dict[tuple[str, ...], str]:
    """How the model gets from the prompt's last tokens into an answer.

    The mirror has to show where the prompt ended, so the reply's first token is always one that no prompt holds.
    That is why the answer's frame is spelt as text, in one token with `opener`.
    """
    answer = dialect.text.open + opener
    rows: dict[tuple[str, ...], str] = {(): answer}
    if thinking is Thinking.OPENED and dialect.reasoning:
        before, close, gap = dialect.reasoning.close.partition(dialect.reasoning.close.strip())
        closer = dialect.split(close)
        # With thinking off, the prompt has closed the block itself.
        closed = [closer, *([*closer, blank] for blank in BLANKS)]
        closed += [[dialect.answers_after]] if dialect.answers_after else []
        rows = {(): _THOUGHT + before} | {tuple(after[-WINDOW:]): answer for after in closed}
        rows |= _chain([_THOUGHT + before, *closer, gap + answer])
    if dialect.text.open.strip():
        rows[tuple(dialect.split(dialect.text.open)[-WINDOW:])] = opener
    return rows


def _chain(tokens: Sequence[T]) -> Iterator[tuple[tuple[T, ...], T]]:
    for at in range(1, len(tokens)):
        yield tuple(tokens[:at][-WINDOW:]), tokens[at]
