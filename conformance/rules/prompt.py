"""What reached the model, seen from outside."""

from collections.abc import Iterator

from conformance.apis.common.excuses import Excuse
from conformance.apis.common.rule import CASE, Problem, rule
from conformance.apis.common.subjects import ScriptedResponse, Step
from conformance.core.clients.profiles import MEASURED_CLIENTS
from conformance.core.records.terms import Level


@rule("prompt.tripwire", Level.MUST, breaks=MEASURED_CLIENTS, source=CASE, excuses={Excuse.UNAGREED})
def prompt_is_whole_and_well_formed(reply: ScriptedResponse) -> Iterator[Problem]:
    """The prompt holds all that the request sent, rendered as the model was trained to see it.

    The scripted model says so when a phrase is missing from its prompt, or when one is there that
    only a wrong rendering makes.
    """
    for phrase, meaning in reply.expected.tripwire_messages.items():
        if phrase in reply.turn.text or phrase in reply.turn.reasoning:
            yield Problem(f"the prompt was wrong: {meaning}", at=reply.turn.text_span, cause=meaning)


@rule(
    "prompt.input-tokens",
    Level.MUST,
    breaks=MEASURED_CLIENTS,
    source=CASE,
    excuses={Excuse.UNAGREED},
    explained_by={"prompt.tripwire"},
)
def more_input_counts_more_tokens(step: Step) -> Iterator[Problem]:
    """What a request adds shows in its input tokens; if not, it never reached the model."""
    growth, least = step.input_growth, step.expected.more_input
    if least and growth is not None and growth < least and step.response.turn.usage:
        message = (
            f"the count grew by {growth} tokens, not by {least} or more: input was dropped, or not counted"
        )
        yield Problem(message, at=step.response.turn.usage.span)
