"""What the model says, in no particular dialect."""

from typing import Annotated, Any, Literal, Self

from pydantic import Discriminator, Field, Tag, model_validator

from conformance.core.records.base import Spec

END_OF_TURN = "<end-of-turn>"
MAX_PHRASES = 5
TokenSize = Annotated[int, Field(ge=1, le=32)]
Phrase = Annotated[str, Field(min_length=8)]


class Cut(Spec):
    """One token boundary inside the first occurrence of some text, as the dialect writes it."""

    inside: str = Field(min_length=1)
    after: int = Field(ge=1)
    """How many UTF-8 bytes of `inside` come before the boundary."""


class Slip(Spec):
    """A mistake with one of the markers and tags that the dialect writes for a part."""

    mistake: Literal["missing", "repeated", "cut-short", "late", "last"]
    """`cut-short` drops the last character. `late` moves it past the next marker or value, `last` to the turn's end."""
    marker: int = Field(ge=0)
    """The number of the marker, from 0."""
    wrap: bool = True
    """Past the last marker, counting starts again. If false, a dialect with no such slip leaves the case out."""


class Group(Spec):
    """Makes one token of each run of the turn's tokens, markers included, as if they came in one step."""

    size: Annotated[int, Field(ge=1)] | Literal["all"]
    """The tokens in a run. 1 is the control: it joins nothing, and spells each special token as plain text."""
    first: int | None = Field(default=None, ge=1)
    """The tokens in the first run, where that is not `size`."""


class Write(Spec):
    """How a part is spelt and split into tokens. Only a `slip` changes its value."""

    escape: Literal["raw", "ascii", "slashes"] = "raw"
    """`ascii` writes every other character of a JSON string as \\uXXXX, and `slashes` escapes each `/`."""
    numbers: Literal["shortest", "exponent", "trailing-zero"] = "shortest"
    """How a number with a fraction is spelt: 2.5, 2.5E0 or 2.50."""
    spacing: Literal["spaced", "compact", "indented"] = "spaced"
    split: Literal["words", "whole", "every-character", "every-byte"] | TokenSize = "words"
    """A number makes tokens of that many bytes, across values and tags."""
    cut: Cut | None = None
    slip: Slip | None = None
    group: Group | None = None
    """This applies to the whole turn, whichever part has it."""

    @property
    def is_unusual(self) -> bool:
        """A grammar may hold a real model to another spelling, and lose nothing."""
        return self.escape == "slashes" or self.numbers != "shortest" or self.spacing == "indented"


class Reasoning(Spec):
    reasoning: str
    exact: bool = False
    """On any model, nothing else counts as cooperating."""
    write: Write = Write()


class Text(Spec):
    text: str
    exact: bool = False
    """On any model, the answer has to contain this text to count as cooperating."""
    write: Write = Write()


class Call(Spec):
    call: str
    namespace: str | None = None
    arguments: dict[str, Any] = {}
    write: Write = Write()


class Raw(Spec):
    """Tokens as they are, by dialect. The case is left out for a dialect that is not listed."""

    raw: dict[str, list[str]]


def _kind_of_part(value: Any) -> str | None:
    keys = value if isinstance(value, dict) else getattr(value, "__dict__", ())
    return next((key.title() for key in ("reasoning", "text", "call", "raw") if key in keys), None)


Part = Annotated[
    Annotated[Reasoning, Tag("Reasoning")]
    | Annotated[Text, Tag("Text")]
    | Annotated[Call, Tag("Call")]
    | Annotated[Raw, Tag("Raw")],
    Discriminator(
        _kind_of_part,
        custom_error_type="part",
        custom_error_message="needs `reasoning`, `text`, `call` or `raw`",
    ),
]


class Tripwire(Spec):
    """Makes the prompt observable: the model says that it tripped, in place of its script."""

    missing: Phrase | Annotated[list[Phrase], Field(min_length=1, max_length=MAX_PHRASES)] | None = None
    """Trips when the rendered prompt lacks this phrase, or any of these."""
    found: str | None = Field(default=None, min_length=8)
    """Trips when the rendered prompt holds this phrase; `<end-of-turn>` is what closes an assistant's turn."""
    means: str
    """What the server did wrong, for the finding."""

    @property
    def phrases(self) -> list[str]:
        given = self.found or self.missing or []
        return [given] if isinstance(given, str) else given

    @model_validator(mode="after")
    def _one_phrase(self) -> Self:
        if (self.missing is None) == (self.found is None):
            raise ValueError("needs one of `missing` and `found`")
        return self
