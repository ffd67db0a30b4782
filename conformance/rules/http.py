"""The HTTP message around the answer."""

from collections.abc import Iterator

from conformance.apis.answer import Answer
from conformance.apis.values import show
from conformance.rules.base import ALL_CLIENTS, Problem, rule
from conformance.rules.subjects import Step
from conformance.terms import Client, Level
from conformance.wire.exchange import Ending


@rule(
    "http.complete", Level.MUST, breaks=ALL_CLIENTS, explained_by={"chat.finish-reason", "responses.terminal"}
)
def message_is_whole(answer: Answer) -> Iterator[Problem]:
    """The HTTP message arrives whole; a dropped connection is a network error to a client that is still reading."""
    exchange = answer.exchange
    if exchange.ending is Ending.BROKEN:
        when = "in the middle of the body" if answer.status else "before any status"
        # Codex stops reading at the terminal event.
        breaks = ALL_CLIENTS - {Client.CODEX} if answer.turn.finish else None
        yield Problem(
            f"the connection broke {when}: {exchange.detail}", at=answer.end, cause=when, breaks=breaks
        )
    elif exchange.ending is Ending.UNDECODABLE:
        yield Problem(f"the body does not match its Content-Encoding: {exchange.detail}", cause="encoding")


@rule("http.stall", Level.MUST, breaks=ALL_CLIENTS, model_may_cause=True)
def answer_keeps_coming(step: Step) -> Iterator[Problem]:
    """The server does not go silent. The scripted model needs milliseconds, so a stall is the server's."""
    if step.answer.exchange.ending is Ending.STALLED:
        when = "after" if step.answer.status else "before"
        message = f"the server stalled {when} the headers: {step.answer.exchange.detail}"
        yield Problem(message, at=step.answer.end, cause=when)


@rule("http.utf8", Level.MUST, breaks=ALL_CLIENTS)
def body_is_utf8(answer: Answer) -> Iterator[Problem]:
    """The body is UTF-8. A character whose bytes span tokens has to be held back until it is whole."""
    try:
        answer.exchange.body.decode()
    except UnicodeDecodeError as error:
        cut_off = error.end == len(answer.exchange.body) and answer.exchange.ending is not Ending.COMPLETE
        if answer.ok and not cut_off:
            yield Problem(f"the body is not UTF-8: {error.reason}", at=(error.start, error.end))


@rule("http.body", Level.MUST, breaks=ALL_CLIENTS, explained_by={"http.stall", "error.late"})
def body_has_the_form_asked_for(answer: Answer) -> Iterator[Problem]:
    """A success is events if `stream` was true, and otherwise one JSON object."""
    if not answer.ok or answer.exchange.ending in (Ending.BROKEN, Ending.UNDECODABLE):
        return
    if answer.demands.stream and not answer.streamed:
        yield Problem(
            "a stream was asked for, and the body is not events", at=answer.whole, cause="not events"
        )
    elif answer.streamed and not answer.demands.stream:
        yield Problem("no stream was asked for, and the body is events", at=answer.whole, cause="events")
    elif answer.not_json and not answer.streamed:
        yield Problem(
            f"the body is not a JSON object: {answer.not_json[0][0]}", at=answer.whole, cause="not JSON"
        )


@rule("http.content-type", Level.SHOULD, explained_by={"http.body"})
def content_type_fits(answer: Answer) -> Iterator[Problem]:
    """A stream is text/event-stream, and any other success is application/json."""
    wanted = "text/event-stream" if answer.streamed else "application/json"
    given = answer.exchange.headers.get("content-type", "")
    if answer.ok and given.partition(";")[0].strip().lower() != wanted:
        yield Problem(f"Content-Type is {show(given)}, not {wanted}", cause=wanted)


@rule("http.keep-alive", Level.SHOULD, source="RFC 9112, section 9.6")
def closing_is_announced(answer: Answer) -> Iterator[Problem]:
    """A server that closes the connection after an answer says `Connection: close`, or the next request is lost."""
    if answer.exchange.reconnected:
        yield Problem("the server dropped a connection that it had left open; the request was sent again")
