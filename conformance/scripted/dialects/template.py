"""Learns where a chat template leaves the model, and so which part of a rendered turn the model wrote."""

import functools
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from conformance.scripted.dialects.dialect import Dialect, ReasoningFrame
from conformance.scripted.dialects.markup import after
from conformance.scripted.dialects.probes import QUESTION, sample_prompt
from conformance.scripted.dialects.renderer import BUILT_IN, open_renderer
from conformance.scripted.dialects.switches import Block, Setting, blocks_opened, opener_in, other_endings


class Thinking(Enum):
    NEVER = auto()
    OPTIONAL = auto()
    """The model opens a think block when it has something to think."""
    OPENED = auto()
    """The prompt opens a think block, which the model has to close."""


@dataclass(frozen=True)
class Template:
    ending: str
    """The text that follows the question in a prompt."""
    last_token: str
    """The special token at the end of `ending`, or the text after the last one."""
    thinking: Thinking
    sample: str = ""
    """A whole prompt, with tools and one question."""
    other_blocks: tuple[Block, ...] = ()
    """The think blocks that a prompt opens only if the request asks. The model closes each at once."""
    other_efforts: tuple[str, ...] = ()
    """Under these efforts the prompt ends in a way that a script's reasoning does not fit."""


def analyse_template(dialect: Dialect) -> Template:
    sample, others = _samples(dialect.template, dialect.template_source, dialect.begin, dialect.end)
    ending = sample.rpartition(QUESTION)[2]
    blocks = blocks_opened(others, ending, dialect.reasoning, dialect.template_source)
    if dialect.reasoning and dialect.reasoning.servers_open_it:
        blocks = list(
            dict.fromkeys([*blocks, Block(dialect.reasoning.open, dialect.reasoning.close.strip())])
        )
    # The effort `none` switches thinking off, which the cases allow for.
    efforts = [
        value
        for (name, value), other in others.items()
        if name == "reasoning_effort" and value != "none" and not opener_in(other, dialect.reasoning)
    ]
    return Template(
        ending,
        dialect.split(ending or "\n")[-1],
        _thinking(ending, dialect),
        sample,
        tuple(each for each in blocks if {dialect.split(each.opener)[0], each.closer} <= {*dialect.special}),
        tuple(map(str, efforts)),
    )


@functools.lru_cache(maxsize=16)
def _samples(path: Path, source: str, begin: str, end: str) -> tuple[str, dict[Setting, str]]:
    with open_renderer(path, source, begin, end) as renderer:
        sample = sample_prompt(renderer)
        # No built-in template has a switch but the one that turns thinking off.
        return sample, {} if path.parent == BUILT_IN else other_endings(
            renderer, sample.rpartition(QUESTION)[2]
        )


def _thinking(ending: str, dialect: Dialect) -> Thinking:
    if dialect.reasoning is None:
        return Thinking.NEVER
    if opener_in(ending, dialect.reasoning):
        return Thinking.OPENED
    if dialect.origin != "built-in":
        return Thinking.OPTIONAL
    # A built-in dialect may be given a template of a model that does not reason.
    closed_already = dialect.text.open == "" and ending.rstrip().endswith(dialect.reasoning.close.strip())
    has_a_block = dialect.reasoning.open.strip() in dialect.template_source
    return Thinking.OPTIONAL if has_a_block and not closed_already else Thinking.NEVER


def output_of(turn: str, prompt: str, reasoning: ReasoningFrame | None, reasons: bool) -> str | None:
    """Recovers what the model wrote from a turn of the history. Returns None if it does not follow `prompt`.

    The two differ in think blocks: the prompt may open one, and the history may drop it or show an empty one.
    The result has a whole think block if the turn `reasons`, and else none.
    """
    opener = opener_in(prompt, reasoning)
    output = after(prompt.removesuffix(opener), turn)
    if output is None or reasoning is None:
        return output
    opened = after(reasoning.open, output)
    if reasons:
        return reasoning.open + output if opened is None else output
    inside = output if opened is None else opened
    closed = after(reasoning.close, inside)
    if closed is not None:
        return closed
    return inside if opener else output
