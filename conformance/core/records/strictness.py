"""One-field changes to a good exchange, and what real clients made of them."""

from enum import StrEnum

from conformance.core.records.base import StoredModel


class Effect(StrEnum):
    LOSES_REASONING = "loses reasoning"
    """The task is done, but the model's reasoning is not sent back to it."""
    BREAKS = "breaks"
    """The call does not run, or the answer is not shown."""


class _Field(StoredModel):
    kind: str
    """The kind of the payload, as a rule can tell it from the bytes."""
    site: str
    """This says which payloads of that kind were changed."""
    path: str
    """Keys joined by dots. `[]` is each element, and `<x>` an object whose `type` is x."""
    good: str
    """The class of the unchanged value."""
    known: list[str] = []
    """The values of an enum."""


class ChangedField(_Field):
    """An entry of an API's strictness.json. The outcomes are in the clients' files."""

    classes: list[str]
    """The classes of value that are put in its place."""


class MeasuredField(_Field):
    changes: dict[str, dict[str, Effect]]
    """The clients that did not cope, as NAME@VERSION, keyed by class of value."""
