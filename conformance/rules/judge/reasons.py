"""Why a response neither passes nor fails."""

from collections.abc import Sequence
from typing import Literal

from conformance.apis import decode_exchange
from conformance.apis.common.compare import is_as_written, lack_of_cooperation
from conformance.apis.common.error_classes import is_context_overflow, is_throttled
from conformance.apis.common.response import MAX_EVENTS, DecodedResponse
from conformance.apis.common.subjects import Step
from conformance.apis.common.turn import Finish, Turn
from conformance.core.jsonvalues import show
from conformance.core.records.exchange import Ending
from conformance.core.records.expectation import Expectation
from conformance.core.records.recording import Attempt
from conformance.core.records.terms import Mode
from conformance.rules.timing import too_quick_to_tell
from conformance.wire.client import is_out_of_quota, is_rate_limited

DecodedSteps = Sequence[tuple[DecodedResponse, Expectation]]


def error_reason(response: DecodedResponse) -> str | None:
    """Why the answer cannot be judged at all."""
    exchange = response.exchange
    if exchange.ending is Ending.UNREACHABLE:
        return f"the endpoint could not be reached: {exchange.detail}"
    if exchange.ending in (Ending.TOO_SLOW, Ending.TOO_LARGE):
        return exchange.detail
    if response.framing.too_many_events:
        return f"the stream has more than {MAX_EVENTS:,} events"
    if is_out_of_quota(exchange):
        return f"the quota is used up (HTTP {response.status}): {show(response.error_text)}"
    if is_rate_limited(exchange) or (response.request.body and is_throttled(response)):
        return f"rate-limited (HTTP {response.status}): {show(response.error_text)}"
    if response.status in (401, 402, 403, 407):
        return f"access was refused (HTTP {response.status}): {show(response.error_text)}"
    if 300 <= response.status < 400:
        return f"a redirect to {show(exchange.headers.get('location', ''))}, which is never followed"
    return None


def planted_fault_reason(step: Step) -> str | None:
    """Why a fault of our upstream did not put the gateway to the test."""
    assert step.upstream
    if step.response.exchange.ending in (Ending.UNREACHABLE, Ending.TOO_SLOW, Ending.TOO_LARGE):
        return step.response.exchange.detail
    if step.upstream.behaviour == "trickle" and (
        step.response.exchange.ending is not Ending.HUNG_UP or step.response.turn.finish
    ):
        return "no output came before the end, so the client could not hang up in the middle"
    return None


def inconclusive_reason(step: Step) -> str | None:
    """Why an answer in which no rule found a fault still does not show that the case holds."""
    response, expected, turn = step.response, step.expected, step.response.turn
    if not response.served:
        may_refuse = expected.answer not in ("served", "cut") or not expected.agreed
        if is_context_overflow(response) and expected.answer != "overflow":
            return f"the server's context is too small for this case: {show(response.error_text)}"
        if expected.captured and not response.ok:
            return f"the request was not served (HTTP {response.status}): {show(response.error_text)}"
        return None if may_refuse else f"the model's answer ended in an error: {show(response.error_text)}"
    if expected.answer == "overflow":
        return "the server took the whole prompt, or does not count tokens; its context may be larger"
    if expected.answer == "refused":
        return None
    if expected.capped:
        return "a real model's output is always capped, so this case's own limit was not sent"
    if expected.more_input and step.input_growth is None:
        return "the server does not count input tokens"
    if expected.gradual and (why := too_quick_to_tell(step)):
        return why
    if expected.any_reply:
        return None
    if step.mode is Mode.ANY_MODEL:
        if expected.needs_script:
            return "only the scripted model can be known to write what this case is about"
        if expected.has_tripwire and not (expected.exact_text or expected.calls):
            return "only the scripted model can show what reached its prompt"
        return lack_of_cooperation(turn, expected)
    if expected.violates_request and turn.finish is Finish.FILTERED:
        return (
            "the server ended the answer for a reason of its own, which does not show that it held the model"
        )
    if expected.violates_request and turn.finish is not Finish.STOP:
        return "the model, held to the request, did not finish within the limit"
    if expected.answer == "cut" and turn.finish is not Finish.CUT:
        return "the answer was not cut"
    return None


def decoded_steps(attempt: Attempt) -> DecodedSteps:
    return [(decode_exchange(step.exchange), step.expected) for step in attempt.steps]


def control_for(steps: DecodedSteps, mode: Mode) -> Literal["text", "call"] | None:
    """A pass that rests on a refusal or on an absence counts only if the server serves an ordinary request too."""
    offers_tools = any(response.request.tools for response, _ in steps)
    served = [(response.turn, expected) for response, expected in steps if response.served]
    if any(turn.calls or (expected.any_reply and expected.answer == "served") for turn, expected in served):
        return None
    said = [expected for turn, expected in served if _is_its_answer(turn, expected, mode)]
    # A text where a call was possible proves nothing of a server that can deliver no call.
    if any(not offers_tools or expected.has_tripwire or expected.more_input for expected in said):
        return None
    return "call" if offers_tools else "text"


def control_failure(
    steps: DecodedSteps, control: DecodedResponse, wanted: Expectation, mode: Mode
) -> str | None:
    what = "call" if wanted.calls else "question"
    if not control.served:
        return f"this shows nothing, since an ordinary {what} is not served either"
    only_refused = not any(response.served for response, _ in steps)
    if only_refused or _is_its_answer(control.turn, wanted, mode):
        return None
    return f"this shows nothing, since an ordinary {what} does not get through either"


def _is_its_answer(turn: Turn, expected: Expectation, mode: Mode) -> bool:
    if expected.any_reply:
        return False
    if mode is Mode.SCRIPTED:
        return not turn.is_empty and is_as_written(turn, expected)
    return bool(turn.calls if expected.calls else turn.text.strip())
