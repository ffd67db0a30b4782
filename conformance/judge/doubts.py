"""Why an answer may settle nothing, either way."""

from conformance.apis.answer import MAX_EVENTS, Answer
from conformance.apis.turn import Finish
from conformance.apis.values import show
from conformance.rules.compare import lack_of_cooperation
from conformance.rules.excuses import overflowed, throttled
from conformance.rules.prompt import input_growth
from conformance.rules.subjects import Step
from conformance.terms import Mode
from conformance.wire.client import is_rate_limited
from conformance.wire.exchange import Ending


def obstacle(answer: Answer) -> str | None:
    """Why the answer cannot be judged at all."""
    exchange = answer.exchange
    if exchange.ending is Ending.UNREACHABLE:
        return f"the endpoint could not be reached: {exchange.detail}"
    if exchange.ending in (Ending.TOO_SLOW, Ending.TOO_LARGE):
        return exchange.detail
    if answer.too_many_events:
        return f"the stream has more than {MAX_EVENTS:,} events"
    if is_rate_limited(exchange) or (answer.demands.body and throttled(answer)):
        return f"rate-limited (HTTP {answer.status}): {show(answer.error_text)}"
    if answer.status in (401, 402, 403, 407):
        return f"access was refused (HTTP {answer.status}): {show(answer.error_text)}"
    if 300 <= answer.status < 400:
        return f"a redirect to {show(exchange.headers.get('location', ''))}, which is never followed"
    return None


def doubt(step: Step) -> str | None:
    """Why an answer in which no rule found a fault still does not show that the case holds."""
    answer, expected, turn = step.answer, step.expected, step.answer.turn
    if not answer.served:
        may_refuse = expected.answer not in ("served", "cut") or not expected.agreed
        if overflowed(answer) and expected.answer != "overflow":
            return f"the server's context is too small for this case: {show(answer.error_text)}"
        return None if may_refuse else f"the model's answer ended in an error: {show(answer.error_text)}"
    if expected.answer == "overflow":
        return "the server took the whole prompt, or does not count tokens; its context may be larger"
    if expected.answer == "refused":
        return None
    if expected.more_input and input_growth(step) is None:
        return "the server does not count input tokens"
    if step.mode is Mode.ANY_MODEL:
        if expected.needs_script:
            return "only the scripted model can be known to write what this case is about"
        if expected.has_tripwire and not (expected.exact_text or expected.calls):
            return "only the scripted model can show what reached its prompt"
        return lack_of_cooperation(turn, expected)
    if expected.contrary and turn.finish is not Finish.STOP:
        return "the model, held to the request, did not finish within the limit"
    if expected.answer == "cut" and turn.finish is not Finish.CUT:
        return "the answer was not cut"
    return None
