"""The HTTP message around the answer."""

from collections.abc import Iterator

from conformance.apis.common.excuses import Excuse
from conformance.apis.common.response import DecodedResponse
from conformance.apis.common.rule import Problem, rule
from conformance.core.jsonvalues import show
from conformance.core.records.exchange import Ending
from conformance.core.records.terms import Level


@rule("http.complete", Level.MUST, excuses={Excuse.CRASH})
def message_is_whole(response: DecodedResponse) -> Iterator[Problem]:
    """The HTTP message arrives whole; a dropped connection is a network error to a client that is still reading."""
    exchange = response.exchange
    if exchange.ending is Ending.BROKEN:
        when = "in the middle of the body" if response.status else "before any status"
        # Some clients keep what they have once the answer has ended.
        late = "after-the-finish" if response.turn.finish else ""
        yield Problem(
            f"the connection broke {when}: {exchange.detail}", at=response.end, cause=when, circumstance=late
        )
    elif exchange.ending is Ending.UNDECODABLE:
        yield Problem(f"the body does not match its Content-Encoding: {exchange.detail}", cause="encoding")


@rule("http.utf8", Level.MUST)
def body_is_utf8(response: DecodedResponse) -> Iterator[Problem]:
    """The body is UTF-8. A character whose bytes span tokens has to be held back until it is whole."""
    try:
        response.exchange.body.decode()
    except UnicodeDecodeError as error:
        cut_off = error.end == len(response.exchange.body) and response.exchange.ending is not Ending.COMPLETE
        if response.ok and not cut_off:
            yield Problem(f"the body is not UTF-8: {error.reason}", at=(error.start, error.end))


@rule("http.body", Level.MUST, explained_by={"http.stall", "error.late"})
def body_has_the_form_asked_for(response: DecodedResponse) -> Iterator[Problem]:
    """A success is events if `stream` was true, and otherwise one JSON object."""
    if not response.ok or response.exchange.ending in (Ending.BROKEN, Ending.UNDECODABLE):
        return
    if response.request.stream and not response.streamed:
        yield Problem(
            "a stream was asked for, and the body is not events", at=response.whole, cause="not events"
        )
    elif response.streamed and not response.request.stream:
        yield Problem("no stream was asked for, and the body is events", at=response.whole, cause="events")
    elif (not_json := response.framing.not_json) and not response.streamed:
        yield Problem(f"the body is not a JSON object: {not_json[0][0]}", at=response.whole, cause="not JSON")


@rule("http.content-type", Level.SHOULD, explained_by={"http.body"})
def content_type_fits(response: DecodedResponse) -> Iterator[Problem]:
    """A stream is text/event-stream, and any other success is application/json."""
    wanted = "text/event-stream" if response.streamed else "application/json"
    given = response.exchange.headers.get("content-type", "")
    if response.ok and given.partition(";")[0].strip().lower() != wanted:
        yield Problem(f"Content-Type is {show(given)}, not {wanted}", cause=wanted)


@rule("http.keep-alive", Level.SHOULD, source="RFC 9112, section 9.6", excuses={Excuse.CRASH})
def closing_is_announced(response: DecodedResponse) -> Iterator[Problem]:
    """A server that closes the connection after an answer says `Connection: close`, or the next request is lost."""
    if response.exchange.reconnected:
        yield Problem("the server dropped a connection that it had left open; the request was sent again")
