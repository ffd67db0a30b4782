"""A prompt that does not fit the context has to be reported so that an agent compacts its conversation."""

from collections.abc import Iterator

from conformance.apis.common.overflow import claim_on_overflow, is_overflow_report
from conformance.apis.common.rule import CLIENTS, Problem, rule
from conformance.apis.common.subjects import AnyResponse
from conformance.core.jsonvalues import show
from conformance.core.records.terms import Level

KNOWN_TO_ALL = "maximum context length is N tokens"


@rule(
    "error.unknown-overflow",
    Level.MUST,
    source=CLIENTS,
    explained_by={"error.status-5xx", "error.late-overflow", "error.messages-frame", "error.responses-frame"},
)
def overflow_is_recognised(subject: AnyResponse) -> Iterator[Problem]:
    """An overflow has a wording, code or status that the agents know. They then compact and go on, and else stop.

    All of them know HTTP 400 with "maximum context length is N tokens" in the message.
    """
    response, step = subject.response, subject.step
    is_meant = bool(step and step.expected.answer == "overflow")
    if step and not (is_meant or step.expected.captured):
        return  # The context is too small for a case that is about something else.
    if is_overflow_report(response, is_meant) and (claim := claim_on_overflow(response)).breaks:
        form = "an error event" if response.ok else f"HTTP {response.status}"
        yield Problem(
            f"the overflow is reported in a way that does not make every agent compact: {form}, "
            f"{show(response.error_text)}; they all know HTTP 400 with {show(KNOWN_TO_ALL)}",
            at=response.turn.failure.span if response.ok and response.turn.failure else response.whole,
            seen=claim,
        )
