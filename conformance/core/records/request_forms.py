"""The ways in which an API allows one request to be written, from which cases are generated."""

from typing import Any, Literal

from conformance.core.records.base import Spec

Choices = dict[str, list[Any]]
"""The values to draw from, keyed by top-level field."""


class RequestForms(Spec):
    fields: Choices
    """These fields leave the answer alone, and any server has to take them."""
    when_streamed: Choices = {}
    with_tools: Choices = {}
    doubtful: Choices = {}
    """A server may refuse these, since they ask for something that it may lack."""
    for_the_model: list[dict[str, Any]] = []
    """Fields that a server may refuse; if it does not, their `$first` has to reach the model."""
    stop_field: str | None = None
    """The field that takes a list of stop sequences."""
    messages: dict[Literal["system", "user", "assistant", "call"], list[list[Any]]]
    """Raw messages that hold the texts `$first` and perhaps `$second`. A call has `$id`, and comes with its result."""
