"""What reached the model, seen from outside."""

from collections.abc import Iterator

from conformance.rules.base import ALL_CLIENTS, CASE, Problem, rule
from conformance.rules.subjects import Scripted, Step
from conformance.terms import Level


@rule("prompt.tripwire", Level.MUST, breaks=ALL_CLIENTS, source=CASE)
def prompt_is_whole_and_well_formed(reply: Scripted) -> Iterator[Problem]:
    """The prompt holds all that the request sent, rendered as the model was trained to see it.

    The scripted model says so when a phrase is missing from its prompt, or when one is there that
    only a wrong rendering makes.
    """
    for phrase, meaning in reply.expected.alarms.items() if reply.expected.agreed else ():
        if phrase in reply.turn.text or phrase in reply.turn.reasoning:
            yield Problem(f"the prompt was wrong: {meaning}", at=reply.turn.text_span, cause=meaning)


@rule("prompt.input-tokens", Level.MUST, source=CASE, explained_by={"prompt.tripwire"})
def more_input_counts_more_tokens(step: Step) -> Iterator[Problem]:
    """What a request adds shows in its input tokens; if not, it never reached the model."""
    growth, least = input_growth(step), step.expected.more_input
    if least and growth is not None and growth < least and step.expected.agreed and step.answer.turn.usage:
        message = (
            f"the count grew by {growth} tokens, not by {least} or more: input was dropped, or not counted"
        )
        yield Problem(message, at=step.answer.turn.usage.span)


def input_growth(step: Step) -> int | None:
    before, now = step.previous and step.previous.turn.usage, step.answer.turn.usage
    return now.input - before.input if before and now and before.input and now.input else None
