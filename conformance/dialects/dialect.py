"""A model family's output format, with its chat template."""

import re
from pathlib import Path
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from conformance.records.base import Spec, stored_as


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
    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    name: str
    template_source: str = Field(repr=False)
    template: Path
    """Where `template_source` was read from, for messages."""
    template_markers: Annotated[list[str], stored_as("telltales")]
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

    # The earlier name, which users' programs may use.
    telltales = property(lambda self: self.template_markers)

    @property
    def special(self) -> list[str]:
        return [*self.control, *self.markers]

    def split(self, text: str) -> list[str]:
        """`text` as its special tokens and the runs between them."""
        return [run for run in re.split(f"({'|'.join(map(re.escape, self.special))})", text) if run]
