"""The ways in which an API allows a request to be written. `python -m scripts.request_forms` lists them."""

from typing import Any, Literal

from conformance.core.records.base import Spec

FormLevel = Literal["served", "ignorable", "refusable"]
"""A server has to serve the form; should serve it, since it can ignore it; or may refuse it with a 4xx."""
Answer = Literal["text", "call", "json"]
TEXT, ID = "$text", "$id"
"""In a form, these stand for a text that has to reach the model, and for an id that no other form has."""


class Form(Spec):
    """One way to write one part of a request, with whatever else a valid request then needs."""

    name: str
    level: FormLevel
    parent: str | None = None
    """The smaller form that this one holds, such as the message of which it sets one key."""
    known_as: str | None = None
    """The name that other cases give to the same feature, so that one fault has one key."""
    feature: str | None = None
    """The optional feature that it belongs to. Its level holds for a server that has the feature."""
    fields: dict[str, Any] = {}
    omit: list[str] = []
    tools: list[Any] = []
    history: list[Any] = []
    """Raw messages, after which the user can speak again."""
    opens: bool = False
    """It is the system prompt, which comes first and once."""
    cache_share: float = 0
    """How much it takes of the cache breakpoints that one request may have."""
    answer: Answer | None = None
    """What the model has to say to it, if not just anything."""
    any_reply: bool = False
    """It changes the reply into one that the suite does not read."""
    stream: bool | None = None
    """The only mode in which it is valid."""


class RequestForms(Spec):
    source: str = ""
    """The SDK from whose types they are derived, with its version."""
    stop_field: str | None = None
    """The field that takes a list of stop sequences."""
    forms: list[Form]
    """A parent comes before the forms that hold it."""
