"""What real clients made of one-field changes to a good exchange. `nox -s strictness` measures it."""

from enum import StrEnum

from conformance.core.records.base import StoredModel


class Effect(StrEnum):
    LOSES_REASONING = "loses reasoning"
    """The task is done, but the model's reasoning is not sent back to it."""
    BREAKS = "breaks"
    """The call does not run, or the answer is not shown."""


class MeasuredField(StoredModel):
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
    changes: dict[str, dict[str, Effect]]
    """The clients that did not cope, as NAME@VERSION, keyed by class of value."""


class Strictness(StoredModel):
    clients: list[str]
    fields: list[MeasuredField]
