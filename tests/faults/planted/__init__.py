"""The planted faults, one module a topic. Importing a topic registers its faults."""

from tests.faults.fault import FAULTS
from tests.faults.planted import (
    chat,
    errors,
    forms,
    framing,
    images,
    load,
    messages,
    parsing,
    prompts,
    refusals,
    responses,
    schemas,
    settings,
    slips,
    state,
)

__all__ = ["FAULTS"]

_TOPICS = (
    chat,
    errors,
    forms,
    framing,
    images,
    load,
    messages,
    parsing,
    prompts,
    refusals,
    responses,
    schemas,
    settings,
    slips,
    state,
)
