"""How events are framed."""

import re
from collections.abc import Iterator

from conformance.apis.common.rule import WHATWG, Problem, rule
from conformance.apis.common.subjects import Stream
from conformance.core.records.exchange import Ending
from conformance.core.records.terms import Level

# The standard lets a server add fields; beside a whole answer they lose nothing.
_OWN_FIELD = re.compile(rb"(?!error|data)[\w-]+:", re.I)


@rule("sse.final-blank-line", Level.MUST, source=WHATWG)
def last_event_is_ended(stream: Stream) -> Iterator[Problem]:
    """A blank line ends every event. Without one, clients discard the last event."""
    response, turn, last = stream.response, stream.response.turn, stream.response.framing.unterminated
    # A stream that never says how it ended has that fault, whatever its last bytes are.
    if last is None or not (turn.finish or turn.failure) or response.exchange.ending is not Ending.COMPLETE:
        return
    needed = last.span in (turn.finish_span, turn.failure and turn.failure.span)
    if needed or (turn.usage and last.span == turn.usage.span):
        message = "no blank line ends the last event, so clients never see it"
        yield Problem(message, at=last.span, circumstance="" if needed else "only-usage")


@rule("sse.data-json", Level.MUST)
def data_is_json(stream: Stream) -> Iterator[Problem]:
    """The data of every event is one JSON object, or [DONE]."""
    response, last = stream.response, stream.response.framing.unterminated
    # A client that skips such an event misses it only if it closed an item or the response.
    whole = "whole-answer" if response.served and not response.turn.has_open_part else ""
    for why, span in response.framing.not_json:
        if last is None or span != last.span:
            yield Problem(f"an event's data is not a JSON object: {why}", at=span, circumstance=whole)


@rule("sse.stray-line", Level.MUST, source=WHATWG)
def nothing_is_outside_data(stream: Stream) -> Iterator[Problem]:
    """JSON goes in `data:` lines. Clients skip any other line, so an error written there is lost."""
    response = stream.response
    for span in response.framing.decoder.stray_lines:
        if not (response.served and _OWN_FIELD.match(response.exchange.body, span[0])):
            message = "this line is not a `data:` field, so clients skip it"
            yield Problem(message, at=span, circumstance="whole-answer" if response.served else "")


@rule("sse.after-done", Level.MUST)
def nothing_follows_done(stream: Stream) -> Iterator[Problem]:
    """Nothing follows [DONE]: the SDK stops reading there."""
    done = stream.response.framing.done
    for payload in stream.response.payloads:
        if done and payload.span[0] > done[0]:
            yield Problem("an event follows [DONE]", at=payload.span)


@rule(
    "sse.risky", Level.NOTE, source="coder/coder#28185, abetlen/llama-cpp-python#1188, Soju06/codex-lb#1010"
)
def framing_suits_naive_readers(stream: Stream) -> Iterator[Problem]:
    """Comments, CR in line ends and a raw U+2028 are legal, but each has broken a hand-made reader."""
    if comment := stream.response.framing.decoder.first_comment:
        yield Problem("the stream has comments", at=comment, cause="comment")
    for cause, pattern in (("CR in line ends", rb"\r"), ("a raw U+2028 or U+2029", rb"\xe2\x80[\xa8\xa9]")):
        if found := re.search(pattern, stream.response.exchange.body):
            yield Problem(f"the stream has {cause}", at=found.span(), cause=cause)
