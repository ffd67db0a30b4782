"""A model family's output format, with its chat template. The docstrings are the comments of a dialect's file."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, ConfigDict, Field, model_validator

from conformance.core.records.base import Spec, stored_as
from conformance.scripted.dialects.features import FEATURES

NAME_PATTERN = r"^[a-z0-9][a-z0-9_-]{0,59}$"
Token = Annotated[str, Field(min_length=1, max_length=200)]
JsonType = Literal["integer", "number", "boolean", "null", "array", "object"]


def _holding(*placeholders: str) -> AfterValidator:
    def check(form: str) -> str:
        if missing := [name for name in placeholders if name not in form]:
            raise ValueError(f"needs {' and '.join(missing)}")
        return form

    return AfterValidator(check)


CallForm = Annotated[str, _holding("$name", "$arguments")]
ArgumentForm = Annotated[str, _holding("$key", "$value")]


class _Documented(Spec):
    model_config = ConfigDict(use_attribute_docstrings=True, validate_by_name=True, serialize_by_alias=True)


class Frame(_Documented):
    open: str = ""
    close: str = ""


class ReasoningFrame(Frame):
    in_prompt: str | None = None
    """How much of `open` a prompt that opens the block holds, where that is not all."""
    servers_open_it: bool = False
    """A server with a renderer of its own may open the block where the template does not."""

    @model_validator(mode="after")
    def _is_visible(self) -> Self:
        if not (self.open.strip() and self.close.strip()):
            raise ValueError("needs an `open` and a `close` that are more than white space")
        return self


class Items(Frame):
    between: str = ""
    empty: str = ""


class Nested(_Documented):
    string: Annotated[str, _holding("$value")]
    """A string inside an array or an object, with `$value`."""
    member: ArgumentForm
    """One member of an object, with `$key` and `$value`."""
    array: Items
    object: Items


class Calls(_Documented):
    open: str = ""
    """The text before a turn's first call."""
    call: CallForm
    """One call, with `$name` and `$arguments`. It may have `$id`, `$index` (from 0) or `$number` (from 1)."""
    between: str = ""
    """The text between two calls."""
    close: str = ""
    """The text after a turn's last call."""
    end: Token | None = None
    """The token that ends a turn of calls, where that is not the dialect's `end`."""
    in_history: CallForm | None = None
    """How the template renders an earlier call, where the model is known to write it otherwise."""
    argument: ArgumentForm | None = None
    """One argument, with `$key` and `$value`. Without it, the arguments are one JSON object."""
    between_arguments: str = ""
    """The text between two arguments."""
    escape: Literal["none", "json", "python"] = "none"
    """How a string is escaped in `argument`."""
    python: bool = False
    """An argument that is a boolean or null is spelt True, False or None."""
    compact: bool = False
    """JSON has no space after its commas and colons."""
    parallel: bool = True
    """Whether one turn can hold several calls."""
    with_text: bool = True
    """Whether one turn can hold text and then calls."""
    cannot_write: list[str] = []
    """Kinds of arguments that the template does not render as these forms do. Cases with one are left out."""
    argument_by_type: dict[JsonType, ArgumentForm] = {}
    """These forms replace `argument` for a value that is not a string."""
    preamble: Frame | None = None
    """The frame around text that comes before a call, where that is not the dialect's `text`."""
    nested: Nested | None = None
    """The syntax of arrays and objects, where that is not JSON."""

    @model_validator(mode="after")
    def _knows_its_limits(self) -> Self:
        if unknown := set(self.cannot_write) - FEATURES.keys():
            raise ValueError(f"cannot_write has {min(unknown)!r}; it takes: {', '.join(FEATURES)}")
        return self

    @property
    def forms(self) -> list[str]:
        nested = [self.nested.string, self.nested.member] if self.nested else []
        return [
            self.open,
            self.call,
            self.between,
            self.close,
            self.argument or "",
            *self.argument_by_type.values(),
            *nested,
        ]


class Format(_Documented):
    """All that a script's text and tokens depend on."""

    name: Annotated[str, Field(pattern=NAME_PATTERN)]
    """The name in results, and the key of raw scripts. A built-in dialect's name needs that dialect's calls."""
    begin: Token
    """The token that starts a prompt."""
    end: Token
    """The token that ends a turn."""
    control: list[Token]
    """Tokens that servers hide from the output."""
    markers: list[Token]
    """Tokens that servers show to their parser."""
    closers: list[Token]
    """The tokens that may follow the text of an assistant's finished turn in a prompt."""
    answers_after: Token | None = None
    """The token that ends a prompt after a tool's result, if the model then answers without reasoning."""
    moves_preamble: bool = False
    """The template shows the text beside an earlier call in another place than the model writes it."""
    text: Frame = Frame()
    """The frame around the model's text."""
    reasoning: ReasoningFrame | None = None
    """The frame around the model's reasoning."""
    json_fence: Frame | None = None
    """The frame around an answer in JSON, where a server's grammar demands that."""
    calls: Calls

    @model_validator(mode="after")
    def _has_its_tokens(self) -> Self:
        for token in (self.begin, self.end, self.calls.end, self.answers_after):
            if token and token not in self.special:
                raise ValueError(f"{token} has to be among `control` or `markers`")
        return self

    @property
    def special(self) -> list[str]:
        return [*self.control, *self.markers]

    def split(self, text: str) -> list[str]:
        """Splits `text` into its special tokens and the runs between them."""
        tokens = sorted((token for token in self.special if token in text), key=len, reverse=True)
        runs = re.split(f"({'|'.join(map(re.escape, tokens))})", text) if tokens else [text]
        return [run for run in runs if run]


class _Common(Format):
    format: Literal[1] = 1
    template_markers: Annotated[list[str], stored_as("telltales")] = []
    """Texts that every template of the dialect holds."""
    other_tokens: dict[Token, bool] = {}
    """The tokenizer's other special tokens, and whether servers hide each."""
    response_template: dict[str, Any] | None = None
    """The parser for `transformers serve`, which takes it from the model."""


class TemplateTable(_Documented):
    text: str = ""
    file: Path | None = None


class DialectFile(_Common):
    """What `conformance dialect` prints, and `--dialect FILE.toml` takes."""

    template: TemplateTable = TemplateTable()
    """The chat template: its `text`, or a `file` relative to this one. By default it is NAME.jinja beside NAME.toml."""


class Dialect(_Common):
    template_source: str = Field(repr=False)
    template: Path
    """The file that `template_source` was read from, for messages."""
    origin: Literal["built-in", "derived", "file"] = "built-in"
