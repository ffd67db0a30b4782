"""Renders a chat template once, to learn where it leaves the model."""

import functools
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from conformance.scripted.dialects.dialect import Dialect
from conformance.scripted.dialects.history import opener_in
from conformance.scripted.dialects.probes import QUESTION, sample_prompt
from conformance.scripted.dialects.renderer import open_renderer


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


def analyse_template(dialect: Dialect) -> Template:
    sample = _sample(dialect.template, dialect.template_source, dialect.begin, dialect.end)
    ending = sample.rpartition(QUESTION)[2]
    return Template(ending, dialect.split(ending or "\n")[-1], _thinking(ending, dialect), sample)


@functools.lru_cache(maxsize=16)
def _sample(path: Path, source: str, begin: str, end: str) -> str:
    with open_renderer(path, source, begin, end) as renderer:
        return sample_prompt(renderer)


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
