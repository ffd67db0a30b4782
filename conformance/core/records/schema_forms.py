"""The forms of JSON Schema: as cases/schema-forms lists them, as a case asks for them, and as they were sent."""

from typing import Any, Literal

from pydantic import Field

from conformance.core.records.base import Spec, StoredModel

Support = Literal["strict", "ordinary", "disputed", "invalid"]


class SchemaForm(Spec):
    name: str | None = None
    """The form with no name is its keyword's plainest, and the keyword's other forms build on it."""
    builds_on: str | None = None
    """The name of a simpler form. Where both fail in the same way, that is one fault."""
    subschema: Any = Field(alias="schema")
    top: dict[str, Any] = {}
    """Keywords that the form needs at the top of the whole schema, such as `$defs`."""
    fits: list[Any] = []
    breaks: list[Any] = []
    nested: bool = False
    """Only JSON can tell the types of its values apart, so it is never an argument by itself."""
    core: bool = False
    """Every server with structured output has to take it."""


class SchemaFormGroup(Spec):
    """Forms that share a request."""

    purpose: str
    support: Support
    """What OpenAI does with them: takes them even as `strict`, takes them in an `ordinary` tool, or refuses them.

    The `disputed` ones are legal all the same, and the `invalid` ones are not.
    """
    keywords: dict[str, list[SchemaForm]]


class SchemaFormsUse(Spec):
    use: Literal["offered", "call", "strict-call", "answer"]
    """`offered` adds tools that are not called. The others also give the turn its script."""
    group: str = "all"
    """A file of cases/schema-forms. With `offered`, `all` stands for those that OpenAI takes in a tool."""

    @property
    def is_strict(self) -> bool:
        return self.use in ("strict-call", "answer")


class SentForm(StoredModel):
    name: str
    keyword: str = ""
    builds_on: list[str] = []
    """The names of simpler forms, with the simplest first."""
    support: Support = "ordinary"
    properties: list[str] = []
    """The properties that have this form and get a value."""


# In a strict schema, the forms stand between these two. The first has a plain enum, which the model tries to break.
FIRST, LAST = "first", "last"
# A strict tool has the forms inside this one argument, which every dialect writes as JSON.
ARGUMENT = "values"
