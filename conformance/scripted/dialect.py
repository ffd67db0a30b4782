"""A model family's output format, read from dialects/NAME.toml."""

import functools
import re
import tomllib
from pathlib import Path
from typing import Any

from conformance.catalog.base import Spec
from conformance.errors import InputError
from conformance.files import read_text

_FOLDER = Path(__file__).parent / "dialects"

DEFAULT_DIALECT = "hermes"
DIALECTS = tuple(sorted(path.stem for path in _FOLDER.glob("*.toml")))


class Frame(Spec):
    open: str = ""
    close: str = ""


class Calls(Spec):
    call: str
    """One call, with `$name`, `$arguments` and perhaps `$index`."""
    argument: str | None = None
    """One argument, with `$key` and `$value`. Without it, the arguments are one JSON object."""
    open: str = ""
    between: str = ""
    close: str = ""
    end: str | None = None
    """Ends a turn of calls, where that is not the dialect's `end`."""
    parallel: bool = True
    preamble: Frame | None = None
    """Around text that comes before a call, where that is not the dialect's `text`."""
    with_text: bool = True
    """Whether one turn can hold both text and calls."""


class Dialect(Spec):
    name: str
    telltales: list[str]
    """Texts that every template of the dialect holds."""
    begin: str
    end: str
    control: list[str]
    """Tokens that servers hide from the output."""
    markers: list[str]
    """Tokens that servers show to their parser."""
    closers: list[str]
    """What follows the text of an assistant's finished turn in a prompt."""
    text: Frame = Frame()
    reasoning: Frame | None = None
    json_fence: Frame | None = None
    """Around an answer in JSON, where a server's grammar demands that."""
    answers_after: str | None = None
    """Ends a prompt whose last message is a tool's result, where the model then answers without reasoning."""
    calls: Calls
    response_template: dict[str, Any] | None = None
    """For `transformers serve`, which takes its parser from the model."""

    @property
    def template(self) -> Path:
        return _FOLDER / f"{self.name}.jinja"

    @property
    def special(self) -> list[str]:
        return [*self.control, *self.markers]

    def split(self, text: str) -> list[str]:
        """`text` as its special tokens and the runs between them."""
        return [run for run in re.split(f"({'|'.join(map(re.escape, self.special))})", text) if run]


def load_dialect(name: str) -> Dialect:
    known = name.strip().lower().replace("_", "-")
    if known not in DIALECTS:
        raise InputError(f"no dialect named {name!r}; there are: {', '.join(DIALECTS)}")
    return _read(known)


@functools.cache
def _read(name: str) -> Dialect:
    return Dialect.model_validate({"name": name} | tomllib.loads(read_text(_FOLDER / f"{name}.toml")))
