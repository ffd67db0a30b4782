"""The prompts that a template gives for one request. It is saved with the exchange, so judging needs no template."""

from typing import Any, Literal

from conformance.core.records.base import StoredModel

PartKind = Literal[
    "system", "developer", "user", "assistant", "reasoning", "result", "name", "arguments", "id", "tools"
]


class PromptPart(StoredModel):
    """One thing that the request sent."""

    kind: PartKind
    message: int = -1
    """The index of its message in the conversation, or -1 for the tools."""
    call: int | None = None
    """The number of the call that it belongs to or answers, counted from 0 through the conversation."""
    text: str = ""
    """Its text is kept here only if some rendering leaves it out."""
    names: list[str] = []
    """The keys of the arguments, or the names of the tools."""
    strings: list[str] = []
    """The keys of the arguments that are strings."""
    custom_input: str | None = None
    """The input of a custom tool's call. The server chooses the key under which the template gets it."""
    is_json: bool = False
    """The template shows each tool as one JSON object, and nothing else of it."""
    descriptions: dict[str, str] = {}
    """Maps each description among the tools to what it describes, where the template does not write JSON."""


class PromptPiece(StoredModel):
    """A stretch of a rendering: one part as the template shows it, or the template's own text between two."""

    text: str
    part: int | None = None
    escaped: bool = False
    """The template writes this text as a quoted string."""
    joint: bool = False
    """This stands between two texts of one message, which a server may join with any white space or none."""


class Rendering(StoredModel):
    runs: list[tuple[int, int]]
    """Its pieces, as slices of the expectation's."""
    variables: dict[str, Any] = {}
    """The template variables that gave it, besides those that the request fixes."""
    later_system: str = "in place"
    """Where it puts a system message that is not the first."""
    ignores: str = ""
    """The name of a variable that the request fixes otherwise. Such a rendering is wrong, and names the mistake."""


class KeywordWords(StoredModel):
    """How the rendered tools change when one schema keyword is taken out of them."""

    lost: dict[str, int] = {}
    gained: dict[str, int] = {}


class PromptExpectation(StoredModel):
    parts: list[PromptPart]
    pieces: list[PromptPiece]
    renderings: list[Rendering]
    """The first is the plainest."""
    begin: str
    """The start token."""
    control: list[str]
    markers: list[str]
    openers: dict[str, PartKind] = {}
    """Maps the markup that comes just before a text to the role that it gives that text."""
    default_system: str = ""
    """What the template writes in place of a system message where there is none."""
    argument_forms: list[str] = []
    """How one argument is framed, with `$key` and `$value`. It is empty where arguments are one JSON object."""
    keywords: dict[str, KeywordWords] = {}
    """This is filled only where the template does not show the tools as JSON."""
    optional: list[str] = []
    """Texts that have no place in a template, so that a server may add them to the tools or leave them out."""
    without_schema: list[str] = []
    """The tools that were sent with no schema, such as custom tools. The server may give them any."""
    extensions: dict[str, str] = {}
    """Maps a variable to the field that fixes it, where no specification has that field."""

    def pieces_of(self, rendering: Rendering) -> list[PromptPiece]:
        return [piece for start, stop in rendering.runs for piece in self.pieces[start:stop]]

    def text_of(self, rendering: Rendering) -> str:
        return "".join(piece.text for piece in self.pieces_of(rendering))
