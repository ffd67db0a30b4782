"""What a gateway makes of an upstream that is slow, refuses or fails."""

from collections.abc import Iterator

from conformance.apis.common.compare import is_as_written
from conformance.apis.common.rule import Problem, rule
from conformance.apis.common.subjects import GatewayResponse
from conformance.apis.common.turn import Finish
from conformance.core.jsonvalues import show
from conformance.core.records.exchange import Ending
from conformance.core.records.terms import Level
from conformance.core.records.upstream import REFUSAL

_SOURCE = "what our upstream sent"
_FAILURES = {"cut": "was cut off", "cut-once": "was cut off", "end-early": "ended early", "stall": "stalled"}


@rule("gateway.buffered", Level.MUST, source=_SOURCE)
def events_are_passed_on(gateway: GatewayResponse) -> Iterator[Problem]:
    """Events are passed on as they come. The upstream stops half-way until the client has seen some output."""
    if any(seen.gave_up_waiting for seen in gateway.upstream.requests):
        yield Problem(
            f"half of the answer was sent, and none of it reached the client in {gateway.upstream.max_delay:g} s"
        )


@rule("gateway.status", Level.MUST, source="lemonade-sdk/lemonade#2674")
def status_keeps_its_meaning(gateway: GatewayResponse) -> Iterator[Problem]:
    """A 400 stays a refusal, a 429 a 429, and a 500 or 503 a 5xx. Clients decide by the status whether to retry."""
    injected, response = gateway.upstream.behaviour, gateway.response
    if not isinstance(injected, int):
        return
    allowed = {400: (400, 413, 422), 429: (429,)}.get(injected, range(500, 600))
    if response.status not in allowed:
        became = f"HTTP {response.status}" if response.status else "a dropped connection"
        cause = "success" if response.ok else str(injected)
        yield Problem(
            f"the upstream's {injected} became {became}: {show(response.error_text)}",
            at=response.whole,
            cause=cause,
        )


@rule("gateway.error-details", Level.SHOULD, source=_SOURCE, explained_by={"gateway.status"})
def error_keeps_its_details(gateway: GatewayResponse) -> Iterator[Problem]:
    """A 400 keeps the upstream's words, and a 429 its Retry-After."""
    injected, exchange = gateway.upstream.behaviour, gateway.response.exchange
    if injected == 400 and REFUSAL.encode() not in exchange.body:
        yield Problem(
            "the upstream's reason for its 400 was lost", at=gateway.response.whole, cause="message"
        )
    if injected == 429 and "retry-after" not in exchange.headers:
        yield Problem("the upstream's Retry-After was lost", cause="Retry-After")


@rule("gateway.failure", Level.MUST, source="BerriAI/litellm#40578", explained_by={"gateway.repeated"})
def failure_stays_a_failure(gateway: GatewayResponse) -> Iterator[Problem]:
    """When the upstream stops half-way, the client gets an error, and never a success or a quiet end."""
    response, turn = gateway.response, gateway.response.turn
    what = _FAILURES.get(str(gateway.upstream.behaviour))
    if not (what and response.ok) or is_as_written(turn, gateway.step.expected):
        return
    if response.served and turn.finish is Finish.STOP:
        message = f"the upstream {what}, and the client got a success with the text {show(turn.text, 80)}"
        yield Problem(message, at=turn.finish_span, cause="success")
    # Where the upstream itself ends quietly, a gateway that passes the bytes on has hidden nothing.
    elif (
        gateway.upstream.behaviour != "end-early"
        and not (turn.failure or turn.finish)
        and response.exchange.ending is Ending.COMPLETE
    ):
        yield Problem(
            f"the upstream {what}, and the answer ended with no error", at=response.end, cause="silence"
        )
    elif response.exchange.ending is Ending.STALLED:
        yield Problem(
            f"the upstream {what}, and the client was left waiting", at=response.end, cause="waiting"
        )


@rule("gateway.repeated", Level.MUST, source=_SOURCE)
def retry_repeats_nothing(gateway: GatewayResponse) -> Iterator[Problem]:
    """A gateway that asks again after a failure does not send what the client already has."""
    text, written = gateway.response.turn.text.strip(), gateway.step.expected.text
    if len(gateway.upstream.requests) > 1 and not written.startswith(text):
        message = f"after {len(gateway.upstream.requests)} tries, the client has the text {show(text, 400)}"
        yield Problem(message, at=gateway.response.turn.text_span)


@rule("gateway.cancel", Level.MUST, source=_SOURCE)
def hang_up_cancels_the_upstream(gateway: GatewayResponse) -> Iterator[Problem]:
    """When the client hangs up, the gateway does too, or the model goes on writing for nobody."""
    response = gateway.response
    if (
        response.exchange.ending is Ending.HUNG_UP
        and not response.turn.finish
        and not gateway.upstream.requests[-1].cancelled
    ):
        yield Problem(
            f"the client hung up, and the gateway read the upstream to its end, {gateway.upstream.max_delay:g} s later"
        )


@rule("gateway.appended", Level.SHOULD, source="lemonade-sdk/lemonade#2674")
def nothing_is_appended(gateway: GatewayResponse) -> Iterator[Problem]:
    """A stream ends where its API ends it. `[DONE]` belongs to chat alone."""
    response = gateway.response
    if response.framing.done and not response.decoded_by.sends_end_marker and response.served:
        yield Problem("`[DONE]` was appended to a stream of an API that has none", at=response.framing.done)
