"""When an error comes, and in what form."""

from collections.abc import Iterator

from conformance.apis.answer import Answer
from conformance.apis.responses import event_type
from conformance.apis.turn import read_failure
from conformance.apis.values import as_dict, as_text, show
from conformance.rules.base import ALL_CLIENTS, CASE, Problem, rule
from conformance.rules.excuses import blames_the_model, overflowed
from conformance.rules.subjects import ChatStream, ResponsesStream, Step, Stream
from conformance.terms import Client, Level, Mode
from conformance.wire.exchange import Ending

# In characters: two requests that differ only in a word or two.
SAME_SIZE = 16

# A template's own words can come after a long preface.
ERROR_WIDTH = 600


def describe_silence(answer: Answer, ending: str) -> Iterator[Problem]:
    """For each API's rule that a stream has to say how it ended."""
    if not answer.ok or answer.turn.finish or answer.turn.failure:
        return
    broke = answer.exchange.ending is Ending.BROKEN
    if answer.payloads:
        how = "the connection broke" if broke else "the answer ended"
        yield Problem(f"{how} without {ending}, and with no error", at=answer.end)
    elif answer.streamed:
        message = f"HTTP {answer.status} and then no event: neither {ending}, nor an error"
        yield Problem(message, at=answer.whole, cause="no event")


def _excused(step: Step) -> bool:
    too_large = overflowed(step.answer) and not _is_known_to_fit(step)
    return too_large or (step.mode is Mode.ANY_MODEL and blames_the_model(step.answer))


def _is_known_to_fit(step: Step) -> bool:
    """Output has begun, or the server has just served a request of this size."""
    answer, before = step.answer, step.previous
    if step.expected.answer == "overflow" or step.mode is not Mode.SCRIPTED:
        return False
    size_served = len(before.exchange.request.body) + SAME_SIZE if before and before.served else 0
    return not answer.turn.is_empty or len(answer.exchange.request.body) <= size_served


@rule("error.status-5xx", Level.MUST, breaks=ALL_CLIENTS)
def status_is_not_5xx(answer: Answer) -> Iterator[Problem]:
    """No request earns a 5xx. A bad one is a 4xx; Codex retries a 500 thirty times and hides its text."""
    if answer.status >= 500:
        yield Problem(
            f"HTTP {answer.status}: {show(answer.error_text, ERROR_WIDTH)}",
            at=answer.whole,
            cause=_gist(answer),
        )


@rule("error.refused", Level.MUST, breaks=ALL_CLIENTS, source=CASE)
def valid_request_is_served(step: Step) -> Iterator[Problem]:
    """A request that agents really send is served. A clean refusal still stops the agent."""
    answer, expected = step.answer, step.expected
    if (
        400 <= answer.status < 500
        and expected.answer in ("served", "cut")
        and expected.agreed
        and not _excused(step)
    ):
        message = (
            f"a valid request was refused with HTTP {answer.status}: {show(answer.error_text, ERROR_WIDTH)}"
        )
        yield Problem(message, at=answer.whole, cause=_gist(answer))


@rule("error.body", Level.SHOULD)
def refusal_is_a_json_error(answer: Answer) -> Iterator[Problem]:
    """The body of a 4xx is {"error": {"message": ...}}."""
    error = as_dict(answer.payloads[0].data.get("error")) if answer.payloads and not answer.streamed else {}
    if 400 <= answer.status < 500 and not as_text(error.get("message")):
        yield Problem(f"the body of the HTTP {answer.status} has no error.message", at=answer.whole)


@rule("error.late", Level.MUST, breaks=ALL_CLIENTS)
def refusal_comes_before_the_headers(step: Step) -> Iterator[Problem]:
    """What a server can know before it generates is a 4xx. After HTTP 200, clients retry in vain.

    A context overflow may come as a failure event, as it does from OpenAI.
    """
    answer, failure = step.answer, step.answer.turn.failure
    may_be_an_event = answer.streamed and (step.expected.answer == "overflow" or _excused(step))
    if answer.ok and failure and answer.turn.is_empty and not may_be_an_event:
        message = f"an error came after HTTP {answer.status}, before any output: {show(failure.message, ERROR_WIDTH)}"
        yield Problem(message, at=failure.span, cause=_gist(answer))


@rule("error.mid-answer", Level.MUST, breaks=ALL_CLIENTS, source=CASE, model_may_cause=True)
def answer_does_not_fail(step: Step) -> Iterator[Problem]:
    """Generation that has started finishes. A well-formed failure still ends the agent's turn."""
    answer, failure = step.answer, step.answer.turn.failure
    if answer.ok and failure and not answer.turn.is_empty and step.expected.agreed and not _excused(step):
        yield Problem(
            f"the answer failed part-way: {show(failure.message, ERROR_WIDTH)}",
            at=failure.span,
            cause=_gist(answer),
        )


@rule("error.chat-frame", Level.MUST, breaks={Client.OPENCODE})
def chat_error_is_an_object(stream: ChatStream) -> Iterator[Problem]:
    """An error in a chat stream is `data: {"error": {"message": ...}}`; opencode cannot read another."""
    for payload in stream.answer.payloads:
        if read_failure(payload) and not as_text(as_dict(payload.data.get("error")).get("message")):
            yield Problem("the error is not an `error` object with a `message`", at=payload.span)


@rule("error.responses-frame", Level.MUST, breaks={Client.CODEX})
def responses_error_is_response_failed(stream: ResponsesStream) -> Iterator[Problem]:
    """A failed stream ends in response.failed, with a string `code` and a `message`, or Codex loses it."""
    failure, end = stream.answer.turn.failure, stream.reading.terminal
    error = as_dict(stream.reading.response.get("error"))
    if failure and end is None:
        yield Problem(
            "an error is not followed by response.failed", at=failure.span, cause="no response.failed"
        )
    elif end and event_type(end) == "response.failed":
        if not as_text(error.get("message")):
            yield Problem("response.failed has no error.message", at=end.span, cause="message")
        elif not isinstance(error.get("code"), str | None):
            yield Problem(f"error.code is {show(error['code'])}, not a string", at=end.span, cause="code")


@rule("error.false-success", Level.MUST, explained_by={"responses.status"})
def failure_is_not_followed_by_success(stream: Stream) -> Iterator[Problem]:
    """A stream that reported an error does not go on to report a normal finish."""
    turn = stream.answer.turn
    if turn.failure and turn.finish and turn.finish_span and turn.finish_span[0] > turn.failure.span[0]:
        yield Problem("a normal finish follows the error", at=turn.finish_span)


@rule("error.accepted", Level.MUST, source=CASE)
def invalid_request_is_refused(step: Step) -> Iterator[Problem]:
    """An invalid request is refused. To answer it is to drop part of it silently."""
    if step.expected.answer == "refused" and step.expected.agreed and step.answer.served:
        yield Problem(f"an invalid request was answered with HTTP {step.answer.status}", at=step.answer.end)


@rule(
    "error.silent-overflow", Level.MUST, source="ollama/ollama#14259, lmstudio-ai/lmstudio-bug-tracker#2339"
)
def overflow_is_reported(step: Step) -> Iterator[Problem]:
    """A prompt that does not fit is an error, not a shortened prompt or an empty answer."""
    turn, least = step.answer.turn, step.expected.least_input
    if step.expected.answer != "overflow" or not step.answer.served:
        return
    counted = turn.usage and turn.usage.input
    if turn.usage and counted and counted < least:
        message = f"a prompt of over {least:,} tokens was served as one of {counted:,}, with no error"
        yield Problem(message, at=turn.usage.span, cause="shortened")
    elif turn.is_empty and not counted:
        yield Problem(
            f"a prompt of over {least:,} tokens got an empty success", at=step.answer.end, cause="empty"
        )


def _gist(answer: Answer) -> str:
    """The start of an error's text, without the numbers that differ between cases."""
    words = "".join(char if char.isalpha() else " " for char in answer.error_text[:200]).split()
    return " ".join(words[:16])
