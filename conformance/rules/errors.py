"""When an error comes, and in what form."""

from collections.abc import Iterator

from conformance.apis import APIS
from conformance.apis.common.compare import is_as_written
from conformance.apis.common.error_classes import gist_of
from conformance.apis.common.excuses import Excuse
from conformance.apis.common.features import unusual_features
from conformance.apis.common.overflow import claim_on_overflow
from conformance.apis.common.response import DecodedResponse
from conformance.apis.common.rule import CASE, Problem, rule
from conformance.apis.common.subjects import AnyResponse, Step, Stream
from conformance.apis.common.turn import Finish, read_error
from conformance.core.jsonvalues import as_dict, as_text, show
from conformance.core.records.results import Finding
from conformance.core.records.terms import Level

# A template's own words can come after a long preface. A finding's message holds a little more than this.
ERROR_WIDTH = 3500
_NOT_ITS_FAULT = {Excuse.CONTEXT_TOO_SMALL, Excuse.MODEL_BLAMED}
FAILED_REQUEST_RULES = frozenset({"error.status-5xx", "error.refused", "error.late", "error.mid-answer"})
"""These see one kind of fault, which a server can report in any of these ways."""
QUOTES_AN_ERROR = FAILED_REQUEST_RULES | {
    *("error.strict", "error.ignorable", "error.late-overflow", "gateway.status"),
    *("reply.slip-error", "schema.refused", "stored.route"),
    *(f"{api}.{route}" for api in APIS for route in ("count-tokens", "compaction")),
}
"""The messages of these rules end in the server's error, as a JSON string."""
INVALID_REQUEST = "the invalid request of "
"""With a case's name after it, this is what provokes a failure on a request that is to be refused."""
REQUEST_OF = "the request of "
"""With a case's name after it, this stands in for what provoked a failure in results that do not say."""
THE_CALL, THE_OUTPUT, THE_LIMIT = "the model's call", "the model's output", "the output limit"


def fails_before_the_model(finding: Finding) -> bool:
    """Says whether the server fails on the request itself, whatever the model would write."""
    provoked_by = "" if finding.is_suspected else finding.provoked_by
    is_unknown = not provoked_by or provoked_by.startswith(REQUEST_OF)
    if finding.rule in ("error.refused", "error.strict", "error.ignorable"):
        return provoked_by not in (THE_CALL, THE_OUTPUT, THE_LIMIT)
    is_early = finding.rule in ("error.status-5xx", "error.late")
    return is_early and not is_unknown and provoked_by not in (THE_CALL, THE_OUTPUT, THE_LIMIT)


def failure_key(provoked_by: str | None) -> str:
    return f"error: {provoked_by}" if provoked_by else "error"


def _failure_key(response: DecodedResponse, step: Step | None) -> str:
    if step and step.expected.provoked_by:
        return failure_key(step.expected.provoked_by)
    return failure_key(next(iter(unusual_features(response.decoded_by, response.request.body)), None))


@rule("error.status-5xx", Level.MUST, excuses={Excuse.MALFORMED_OUTPUT})
def status_is_not_5xx(subject: AnyResponse) -> Iterator[Problem]:
    """No request gets a 5xx. A bad one is a 4xx; Codex retries a 500 thirty times and hides its text."""
    response, step = subject.response, subject.step
    if response.status >= 500:
        # Whatever was wrong with such a request, the fault is its status.
        may_be_refused = step and step.expected.answer not in ("served", "cut")
        message = f"HTTP {response.status}: {show(response.error_text, ERROR_WIDTH)}"
        yield Problem(
            message,
            at=response.whole,
            cause="in place of a 4xx" if may_be_refused else gist_of(response),
            fault=_failure_key(response, step),
            # Some agents compact on an overflow whatever its status.
            seen=claim_on_overflow(response) if step and step.expected.answer == "overflow" else None,
        )


@rule(
    "error.refused",
    Level.MUST,
    source=CASE,
    excuses={Excuse.UNAGREED, *_NOT_ITS_FAULT},
)
def valid_request_is_served(step: Step) -> Iterator[Problem]:
    """A valid request is served. A clean refusal still stops the client."""
    response, expected = step.response, step.expected
    if expected.captured and response.status in (404, 405):
        return  # The user may have the wrong route or model.
    if 400 <= response.status < 500 and expected.answer in ("served", "cut"):
        which = "the" if expected.captured else "a valid"
        message = f"{which} request was refused with HTTP {response.status}: {show(response.error_text, ERROR_WIDTH)}"
        yield Problem(message, at=response.whole, cause=gist_of(response), fault=_failure_key(response, step))


@rule("error.strict", Level.SHOULD, source="QwenLM/qwen-code#3421")
def request_of_a_real_client_is_tolerated(step: Step) -> Iterator[Problem]:
    """A request outside the specification that a real client sends is served, or each later one is refused too."""
    response, client = step.response, step.expected.wanted_by
    if client and 400 <= response.status < 500:
        message = f"a request that {client} sends was refused: {show(response.error_text, ERROR_WIDTH)}"
        yield Problem(message, at=response.whole, cause=client)


@rule("error.body", Level.SHOULD)
def refusal_is_a_json_error(response: DecodedResponse) -> Iterator[Problem]:
    """The body of a 4xx is {"error": {"message": ...}}."""
    error = (
        as_dict(response.payloads[0].data.get("error")) if response.payloads and not response.streamed else {}
    )
    if 400 <= response.status < 500 and not as_text(error.get("message")):
        yield Problem(f"the body of the HTTP {response.status} has no error.message", at=response.whole)


@rule("error.late", Level.MUST, excuses={Excuse.MALFORMED_OUTPUT, *_NOT_ITS_FAULT})
def refusal_comes_before_the_headers(step: Step) -> Iterator[Problem]:
    """What a server can know before it generates is a 4xx. After HTTP 200, clients retry in vain.

    A context overflow may come as a failure event, as from OpenAI's Responses; `error.late-overflow` is for chat.
    """
    response, failure = step.response, step.response.turn.failure
    may_be_an_event = response.streamed and step.expected.answer == "overflow"
    if response.ok and failure and response.turn.is_empty and not may_be_an_event:
        message = f"an error came after HTTP {response.status}, before any output: {show(failure.message, ERROR_WIDTH)}"
        yield Problem(message, at=failure.span, fault=_failure_key(response, step))


@rule(
    "error.mid-answer",
    Level.MUST,
    source=CASE,
    excuses={Excuse.UNAGREED, Excuse.MODEL_OUTPUT, *_NOT_ITS_FAULT},
)
def answer_does_not_fail(step: Step) -> Iterator[Problem]:
    """Generation that has started finishes. A well-formed failure still ends the agent's turn."""
    response, failure = step.response, step.response.turn.failure
    if response.ok and failure and not response.turn.is_empty:
        yield Problem(
            f"the answer failed part-way: {show(failure.message, ERROR_WIDTH)}",
            at=failure.span,
            cause=gist_of(response),
            circumstance=_place_of_the_failure(step),
            fault=_failure_key(response, step),
        )


def _place_of_the_failure(step: Step) -> str:
    """Some clients overlook an error in a plain body, in a stream that completes, or inside an ordinary event."""
    response, turn = step.response, step.response.turn
    if not response.streamed:
        return "plain"
    if not (turn.finish is Finish.STOP and is_as_written(turn, step.expected)):
        return ""
    return "whole-answer" if any(map(read_error, response.payloads)) else "whole-answer-no-error-event"


@rule("error.false-success", Level.MUST)
def failure_is_not_followed_by_success(stream: Stream) -> Iterator[Problem]:
    """A stream that reported an error does not go on to report a normal finish."""
    turn = stream.response.turn
    if turn.failure and turn.finish and turn.finish_span and turn.finish_span[0] > turn.failure.span[0]:
        circumstance = "" if turn.is_empty else "with-output"
        yield Problem("a normal finish follows the error", at=turn.finish_span, circumstance=circumstance)


@rule("error.accepted", Level.MUST, source=CASE, excuses={Excuse.UNAGREED})
def invalid_request_is_refused(step: Step) -> Iterator[Problem]:
    """An invalid request is refused. To answer it is to drop part of it silently."""
    if step.expected.answer == "refused" and step.response.served:
        yield Problem(
            f"an invalid request was answered with HTTP {step.response.status}", at=step.response.end
        )


@rule(
    "error.silent-overflow", Level.MUST, source="ollama/ollama#14259, lmstudio-ai/lmstudio-bug-tracker#2339"
)
def overflow_is_reported(step: Step) -> Iterator[Problem]:
    """A prompt that does not fit is an error, not a shortened prompt or an empty answer."""
    turn, least = step.response.turn, step.expected.least_input
    if step.expected.answer != "overflow" or not step.response.served:
        return
    counted = turn.usage and turn.usage.input
    if turn.usage and counted and counted < least:
        message = f"a prompt of over {least:,} tokens was served as one of {counted:,}, with no error"
        yield Problem(message, at=turn.usage.span, cause="shortened")
    elif turn.is_empty and not counted:
        yield Problem(
            f"a prompt of over {least:,} tokens got an empty success", at=step.response.end, cause="empty"
        )
