"""What reached the model, seen from outside."""

from collections.abc import Iterator, Sequence

from conformance.apis import api_named
from conformance.apis.common.api import Api
from conformance.apis.common.excuses import Excuse
from conformance.apis.common.features import LATER_SYSTEM_MESSAGE, unusual_features
from conformance.apis.common.request import NeutralRequest, texts_in
from conformance.apis.common.rule import CASE, Problem, rule
from conformance.apis.common.subjects import ScriptedResponse, Step
from conformance.core.clients.profiles import MEASURED_CLIENTS
from conformance.core.records.terms import Level

NAMESPACE_LOST = "the functions of a namespace were dropped"


@rule("prompt.tripwire", Level.MUST, breaks=MEASURED_CLIENTS, source=CASE, excuses={Excuse.UNAGREED})
def prompt_is_whole_and_well_formed(reply: ScriptedResponse) -> Iterator[Problem]:
    """The prompt holds all that the request sent, rendered as the model was trained to see it.

    The scripted model says so when a phrase is missing from its prompt, or when one is there that
    only a wrong rendering makes.
    """
    for phrase, meaning in reply.expected.tripwire_messages.items():
        if phrase in reply.turn.text or phrase in reply.turn.reasoning:
            fault = loss_key(reply.response.request, reply.expected.lost_phrases.get(phrase, []))
            yield Problem(
                f"the prompt was wrong: {meaning}", at=reply.turn.text_span, cause=meaning, fault=fault
            )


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
        fault = uncounted_key(api_named(step.response.api), step.response.request)
        yield Problem(message, at=step.response.turn.usage.span, fault=fault)


def loss_key(request: NeutralRequest, phrases: Sequence[str]) -> str:
    """Many cases show that a server drops one kind of message. Any other loss is known by what its case calls it."""
    holders = [
        (message.role, index)
        for index, message in enumerate(request.messages)
        if any(phrase in text for phrase in phrases for text in texts_in(message.parts))
    ]
    if any(role == "developer" for role, _ in holders):
        return "prompt: developer message lost"
    if systems := [index for role, index in holders if role == "system"]:
        return "prompt: later system message lost" if max(systems) else "prompt: system message lost"
    return ""


def uncounted_key(api: Api, request: NeutralRequest) -> str:
    if any(tool.namespace for tool in request.tools):
        return f"prompt.tripwire: {NAMESPACE_LOST}"
    suspects = [name for name in unusual_features(api, request.body) if name != LATER_SYSTEM_MESSAGE]
    return f"prompt.input-tokens: {suspects[0]}" if suspects else ""
