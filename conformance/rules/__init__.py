"""Rules: small functions from an exchange to problems, one module a topic."""

from conformance.rules import (
    chat,
    cuts,
    errors,
    framing,
    harness,
    http,
    output,
    prompt,
    reply,
    responses,
    shape,
    tools,
    witness,
)
from conformance.rules.base import RULES, Problem, Rule

__all__ = ["RULES", "Problem", "Rule"]

# Importing a topic registers its rules.
_TOPICS = (
    chat,
    cuts,
    errors,
    framing,
    harness,
    http,
    output,
    prompt,
    reply,
    responses,
    shape,
    tools,
    witness,
)
