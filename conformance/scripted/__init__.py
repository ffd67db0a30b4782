"""Compiles cases and a dialect into a model that says exactly what each case needs.

Theory of operation. The model is a lookup table in the shape of a one-layer transformer. Its key is the prompt's
cue, the flags that the prompt sets, and the last four tokens; its value is the next token.

1. `writing` and `scripts` spell each turn in the dialect, once for each set of flags that changes it.
2. `cues` makes a phrase of each turn's last message one token, and ranks those tokens so that the turn's own wins
   in its prompt. A flag is set by a phrase too: a tripwire's, or one spelling of a namespaced tool.
3. `steps` splits each script into tokens so that no run of four comes twice, which makes the key unique.
4. `vocabulary` adds tokens that keep prompts short, and `program` lists the table's rows as transitions.
5. `weights` builds the layer. Attention gathers the key, and each feed-forward neuron is one transition.
6. `gguf_file` and `hf_folder` write it, and `cache` keeps it.

The functions here take a built-in dialect's name as well as a dialect. The modules take only the value.
"""

from collections.abc import Sequence
from pathlib import Path

from conformance.catalog.case import Case
from conformance.scripted import cache, expressible, scripts
from conformance.scripted.dialects.dialect import Dialect
from conformance.scripted.dialects.load import DEFAULT_DIALECT, DIALECTS, load_dialect, with_template
from conformance.scripted.phrases import (
    HANDSHAKE,
    NAMESPACE_DROPPED,
    NO_CUE,
    TRIPPED,
    Handshake,
    read_handshake,
)

__all__ = [
    "DEFAULT_DIALECT",
    "DIALECTS",
    "HANDSHAKE",
    "NAMESPACE_DROPPED",
    "NO_CUE",
    "TRIPPED",
    "Handshake",
    "cached_model",
    "left_out",
    "load_dialect",
    "read_handshake",
    "scripts_digest",
    "spoken",
]


def cached_model(cases: Sequence[Case], dialect: Dialect | str, template: Path | None = None) -> Path:
    return cache.cached_model(
        cases, with_template(_value(dialect), template) if template else _value(dialect)
    )


def left_out(case: Case, dialect: Dialect | str, reasoning: bool) -> str | None:
    return expressible.left_out(case, _value(dialect), reasoning)


def scripts_digest(cases: Sequence[Case], dialect: Dialect | str) -> str:
    return scripts.scripts_digest(cases, _value(dialect))


def spoken(case: Case, turn_index: int, dialect: Dialect | str) -> str:
    return scripts.spoken(case, turn_index, _value(dialect))


def _value(dialect: Dialect | str) -> Dialect:
    return load_dialect(dialect) if isinstance(dialect, str) else dialect
