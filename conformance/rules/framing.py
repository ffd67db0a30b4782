"""How events are framed."""

import re
from collections.abc import Iterator

from conformance.apis.responses import ResponsesReading
from conformance.apis.values import as_text, show
from conformance.rules.base import ALL_CLIENTS, WHATWG, Problem, rule
from conformance.rules.subjects import ChatStream, ResponsesStream, Stream
from conformance.terms import Client, Level
from conformance.wire.exchange import Ending

# The standard lets a server add fields; beside a whole answer they lose nothing.
_OWN_FIELD = re.compile(rb"(?!error|data)[\w-]+:", re.I)


@rule("sse.final-blank-line", Level.MUST, breaks=ALL_CLIENTS, source=WHATWG)
def last_event_is_ended(stream: Stream) -> Iterator[Problem]:
    """A blank line ends every event. Without one, clients discard the last event."""
    answer, turn, last = stream.answer, stream.answer.turn, stream.answer.framing.unterminated
    # A stream that never says how it ended has that fault, whatever its last bytes are.
    if last is None or not (turn.finish or turn.failure) or answer.exchange.ending is not Ending.COMPLETE:
        return
    if last.data.strip() != "[DONE]":
        needed = last.span in (turn.finish_span, turn.failure and turn.failure.span)
        message = "no blank line ends the last event, so clients never see it"
        yield Problem(message, at=last.span, breaks=None if needed else ())


@rule("sse.data-json", Level.MUST, breaks=ALL_CLIENTS)
def data_is_json(stream: Stream) -> Iterator[Problem]:
    """The data of every event is one JSON object, or [DONE]."""
    answer, last = stream.answer, stream.answer.framing.unterminated
    # Codex skips such an event, and misses it only if it closed an item or the response.
    items = answer.reading.items if isinstance(answer.reading, ResponsesReading) else []
    breaks = ALL_CLIENTS - {Client.CODEX} if answer.served and all(item.done for item in items) else None
    for why, span in answer.not_json:
        if last is None or span != last.span:
            yield Problem(f"an event's data is not a JSON object: {why}", at=span, breaks=breaks)


@rule("sse.stray-line", Level.MUST, breaks=ALL_CLIENTS, source=WHATWG)
def nothing_is_outside_data(stream: Stream) -> Iterator[Problem]:
    """JSON goes in `data:` lines. Clients skip any other line, so an error written there is lost."""
    answer = stream.answer
    for span in answer.framing.decoder.stray_lines:
        if not (answer.served and _OWN_FIELD.match(answer.exchange.body, span[0])):
            message = "this line is not a `data:` field, so clients skip it"
            yield Problem(message, at=span, breaks=() if answer.served else None)


@rule("sse.event-name", Level.SHOULD)
def event_is_named_after_its_type(stream: ResponsesStream) -> Iterator[Problem]:
    """Each event of a response has an `event:` line that repeats its `type`."""
    for payload in stream.answer.payloads:
        kind = as_text(payload.data.get("type"))
        if kind and payload.event_name is None:
            yield Problem("events have no `event:` line", at=payload.span, cause="absent")
        elif kind and payload.event_name != kind:
            yield Problem(
                f"event {show(payload.event_name)} has type {show(kind)}", at=payload.span, cause="differs"
            )


@rule("sse.done", Level.SHOULD, explained_by={"sse.final-blank-line", "http.complete", "http.stall"})
def chat_stream_ends_in_done(stream: ChatStream) -> Iterator[Problem]:
    """A chat stream ends with `data: [DONE]` and a blank line."""
    framing = stream.answer.framing
    if stream.answer.served and framing.done is None:
        yield Problem("the stream does not end with [DONE]", at=stream.answer.end, cause="absent")
    elif framing.unterminated and framing.unterminated.span == framing.done:
        yield Problem("no blank line follows [DONE]", at=framing.done, cause="unterminated")


@rule("sse.after-done", Level.MUST, breaks={Client.SDK})
def nothing_follows_done(stream: Stream) -> Iterator[Problem]:
    """Nothing follows [DONE]: the SDK stops reading there."""
    done = stream.answer.framing.done
    for payload in stream.answer.payloads if done else ():
        if done and payload.span[0] > done[0]:
            yield Problem("an event follows [DONE]", at=payload.span)


@rule(
    "sse.risky", Level.NOTE, source="coder/coder#28185, abetlen/llama-cpp-python#1188, Soju06/codex-lb#1010"
)
def framing_suits_naive_readers(stream: Stream) -> Iterator[Problem]:
    """Comments, CR in line ends and a raw U+2028 are legal, but each has broken a hand-made reader."""
    if comment := stream.answer.framing.decoder.first_comment:
        yield Problem("the stream has comments", at=comment, cause="comment")
    for cause, pattern in (("CR in line ends", rb"\r"), ("a raw U+2028 or U+2029", rb"\xe2\x80[\xa8\xa9]")):
        if found := re.search(pattern, stream.answer.exchange.body):
            yield Problem(f"the stream has {cause}", at=found.span(), cause=cause)
