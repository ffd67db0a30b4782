"""The tokens of the two replies that are no fixed script: the mirror and the draws.

Each starts and ends as a script does, by transitions. In between, the model says tokens that no prompt holds,
and `loop_weights` makes each of those lead to the next.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from conformance.core import draws, mirror_reply
from conformance.core.draws import DRAWS_CUE, LOGITS, draw_word
from conformance.core.mirror_reply import GROUPS, MIRROR_CUE, REACHES, THOUGHT, Source, token_word
from conformance.scripted.dialects.dialect import Dialect
from conformance.scripted.dialects.template import Template, Thinking
from conformance.scripted.steps import WINDOW
from conformance.scripted.vocabulary import BLANKS, Vocabulary

LOOP_CUES = (MIRROR_CUE, DRAWS_CUE)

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
    opening: dict[int, str] = field(default_factory=dict)
    """The tokens that the model may have said before it starts to read, with their texts."""
    echoes: list[dict[int, int]] = field(default_factory=list)
    """The word for each token that a prompt can hold."""
    draws: list[list[int]] = field(default_factory=list)


def add_loops(vocabulary: Vocabulary, dialect: Dialect, template: Template) -> Loops:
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
        opening = _opening(opener, dialect, template)
        openers = {said(text) for text in opening.values() if text.endswith(opener)}
        rows = {tuple(map(said, after)): said(text) for after, text in opening.items()}
        loops.rows[cue] = rows | {(token,): first for token in sorted(openers)} | closing
        if cue == MIRROR_CUE:
            loops.opening = {said(text): text for text in opening.values()}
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
    frame = len(dialect.split(dialect.text.open + mirror_reply.OPENER)) - 1
    for number, (token, text) in enumerate(loops.opening.items()):
        if text.endswith(mirror_reply.OPENER):
            readable[token] = b"%d-%d" % (frame, number), Source.OWN
        elif text.startswith(THOUGHT):
            readable[token] = b"0-%d" % number, Source.OWN
        else:
            readable.setdefault(token, (text.encode(), Source.TEXT))
    loops.echoes = [
        {token: vocabulary.said(token_word(*what, group).encode()) for token, what in readable.items()}
        for group in range(len(GROUPS))
    ]
    loops.draws = [
        [vocabulary.said(draw_word(rank, turn).encode()) for rank in range(len(LOGITS))] for turn in (0, 1)
    ]


def _opening(opener: str, dialect: Dialect, template: Template) -> dict[tuple[str, ...], str]:
    """The way from the prompt's last tokens into an answer, as the token that follows each run of them."""
    answer = dialect.split(dialect.text.open + opener)
    rows = dict([((), answer[0]), *_chain(answer)])
    if template.thinking is Thinking.OPENED and dialect.reasoning:
        before, close, gap = dialect.reasoning.close.partition(dialect.reasoning.close.strip())
        closer = dialect.split(close)
        # With thinking off, the prompt has closed the block itself.
        closed = [closer, *([*closer, blank] for blank in BLANKS)]
        closed += [[dialect.answers_after]] if dialect.answers_after else []
        rows |= {tuple(after[-WINDOW:]): answer[0] for after in closed}
        # No prompt holds the thought, so the mirror shows that the model closed the block and the prompt did not.
        rows[()] = THOUGHT + before
        rows |= _chain([THOUGHT + before, *closer, *dialect.split(gap + dialect.text.open + opener)])
    for number, block in enumerate(template.other_blocks, 1):
        # Each block has a thought of its own, which leads to its closer.
        thought = THOUGHT + "." * number
        rows[tuple(dialect.split(block.opener))] = thought
        rows |= {(thought,): block.closer, (block.closer,): answer[0]}
    return rows


def _chain(tokens: Sequence[T]) -> Iterator[tuple[tuple[T, ...], T]]:
    for at in range(1, len(tokens)):
        yield tuple(tokens[:at][-WINDOW:]), tokens[at]
