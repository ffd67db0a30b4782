"""The rules on the order of events. Claude Code asks again without streaming when a stream starts badly."""

from collections.abc import Iterator
from dataclasses import replace

from conformance.apis.common.excuses import Excuse
from conformance.apis.common.groups import CORRUPT_STREAM_RULES, LOST_EVENT_RULES, SDK_RULES
from conformance.apis.common.rule import Problem, rule
from conformance.apis.common.silence import describe_silence
from conformance.apis.common.turn import Finish, Payload, read_error
from conformance.apis.messages.parser import EVENT_TYPES, event_type
from conformance.apis.messages.subjects import MessagesResponse, MessagesStream
from conformance.core.clients.profiles import Client
from conformance.core.jsonvalues import as_dict, as_text, show
from conformance.core.records.terms import Level

_BOTH = {Client.CLAUDE_CODE, Client.ANTHROPIC_SDK}
_UNREAD = {*CORRUPT_STREAM_RULES, "messages.event-name", "messages.required-fields"}
_OF_THE_TURN = {
    *SDK_RULES,
    "reply.text",
    "reply.calls",
    "reply.arguments",
    "reply.reasoning",
    "tools.arguments-json",
}


def _carries_output(payload: Payload) -> bool:
    """Text or a call's JSON, without which the task is not done."""
    return as_dict(payload.data.get("delta")).get("type") in ("text_delta", "input_json_delta")


@rule("messages.event-name", Level.MUST, breaks=_BOTH, explains=SDK_RULES)
def events_are_named(stream: MessagesStream) -> Iterator[Problem]:
    """Each event has an `event:` line that repeats its `type`; clients skip any other."""
    for payload in stream.response.payloads:
        kind = as_text(payload.data.get("type"))
        # Nothing is lost with a ping, or with the event that only closes the message.
        if (
            kind in EVENT_TYPES
            and kind not in ("ping", "error", "message_stop")
            and payload.event_name not in EVENT_TYPES
        ):
            yield Problem(f"a {kind} event has no `event:` line of that name", at=payload.span)
        elif payload.event_name == "content_block_delta" != kind and _carries_output(payload):
            message = "the data of a content_block_delta event has no such `type`"
            yield Problem(message, at=payload.span, cause="type", breaks={Client.CLAUDE_CODE})


@rule("messages.start", Level.MUST, breaks=_BOTH, explained_by=_UNREAD, explains=SDK_RULES)
def stream_starts_with_the_message(stream: MessagesStream) -> Iterator[Problem]:
    """message_start comes before any block."""
    if stream.response.served and (move := stream.parsed.lifecycle.first_illegal(state="new")):
        yield Problem(
            f"the first event is {show(event_type(move.payload))}, not message_start", at=move.payload.span
        )


@rule(
    "messages.end",
    Level.MUST,
    breaks=_BOTH,
    explained_by={*LOST_EVENT_RULES, "http.stall", "http.body"},
    explains={"http.complete"},
    excuses={Excuse.CRASH},
)
def message_says_how_it_ended(subject: MessagesResponse) -> Iterator[Problem]:
    """A stream ends in message_delta and message_stop, or in an error. On silence, Claude Code retries and fails."""
    yield from (
        replace(each, breaks={Client.CLAUDE_CODE})
        for each in describe_silence(subject.response, "a stop_reason")
    )


@rule("messages.block-start", Level.MUST, breaks=_BOTH, explained_by=_UNREAD, explains=_OF_THE_TURN)
def blocks_are_started(stream: MessagesStream) -> Iterator[Problem]:
    """A delta or a stop belongs to a block that was started."""
    for block in stream.parsed.blocks:
        if move := block.lifecycle.first_illegal(state="new"):
            yield Problem(
                f"block {block.index} has a {move.event}, and was never started",
                at=move.payload.span,
                cause=move.event,
            )


@rule(
    "messages.block-stop",
    Level.MUST,
    breaks={Client.CLAUDE_CODE},
    source="ollama/ollama#17101",
    explained_by={*_UNREAD, "messages.block-start"},
    explains=SDK_RULES,
)
def blocks_are_stopped_once(stream: MessagesStream) -> Iterator[Problem]:
    """Claude Code uses a block only when it stops, and rejects anything for it later. A cut one may stay open."""
    finished = stream.response.served and stream.response.turn.finish is Finish.STOP
    for block in stream.parsed.blocks:
        if late := block.lifecycle.first_illegal(state="closed"):
            yield Problem(
                f"a {late.event} follows the stop of a {block.type} block",
                at=late.payload.span,
                cause=f"late {late.event}",
            )
        elif finished and block.lifecycle.first_illegal(event="end"):
            # Without its thinking, the task is still done.
            breaks = () if block.type == "thinking" else None
            yield Problem(
                f"a {block.type} block is never stopped", at=block.span, cause="never", breaks=breaks
            )


@rule(
    "messages.delta-type",
    Level.MUST,
    breaks=_BOTH,
    source="sgl-project/sglang#24293",
    explained_by=CORRUPT_STREAM_RULES,
    explains=_OF_THE_TURN,
)
def deltas_fit_their_block(stream: MessagesStream) -> Iterator[Problem]:
    """Text goes into a text block, thinking into a thinking block, and JSON into a tool_use block."""
    for block in stream.parsed.blocks:
        for payload in block.stray_deltas[:1]:
            # The SDK skips such a delta, which matters where that is all of the text or the call.
            is_lost = _carries_output(payload) and not (block.type == "tool_use" and block.deltas)
            yield Problem(
                f"a {payload.data['delta']['type']} is sent into a {show(block.type, 40)} block",
                at=payload.span,
                breaks=None if is_lost else {Client.CLAUDE_CODE},
            )


@rule("messages.text-in-start", Level.MUST, breaks={Client.CLAUDE_CODE}, explained_by=_UNREAD)
def text_comes_in_deltas(stream: MessagesStream) -> Iterator[Problem]:
    """A text block starts empty. Claude Code drops what its start holds."""
    for block in stream.parsed.blocks:
        if block.type == "text" and as_text(block.start.get("text")).strip():
            # It shows the whole text if the deltas repeat that start.
            yield Problem(
                f"a text block starts with {show(block.start['text'])}",
                at=block.span,
                breaks=() if block.deltas else None,
            )


@rule(
    "messages.order",
    Level.SHOULD,
    explained_by={*_UNREAD, "messages.block-start", "messages.block-stop", "messages.start"},
)
def events_come_in_order(stream: MessagesStream) -> Iterator[Problem]:
    """One message starts and stops once. Its blocks come one at a time, and are numbered from 0."""
    parsed = stream.parsed
    for move in parsed.lifecycle.illegal_moves:
        yield Problem(
            f"{show(event_type(move.payload))} comes when the message is {move.state}",
            at=move.payload.span,
            cause=move.state,
        )
    for payload in parsed.overlapping:
        yield Problem("a block starts before the one before it has stopped", at=payload.span, cause="overlap")
    for number, block in enumerate(parsed.blocks):
        if block.index not in (number, None):
            yield Problem(f"block number {number} has the index {block.index}", at=block.span, cause="index")
    if stream.response.served and (parsed.lifecycle.state != "ended" or stream.response.framing.unterminated):
        yield Problem(
            "the stream does not end in message_stop and a blank line",
            at=stream.response.end,
            cause="no stop",
        )


@rule("messages.unknown-event", Level.NOTE)
def events_are_of_known_types(stream: MessagesStream) -> Iterator[Problem]:
    """Anthropic may add types of event, and clients skip those that they do not know."""
    for payload in stream.response.payloads:
        if event_type(payload) not in EVENT_TYPES and not read_error(payload):
            yield Problem(
                f"the API defines no event of type {show(event_type(payload), 80)}", at=payload.span
            )


@rule("error.messages-frame", Level.MUST, breaks={Client.CLAUDE_CODE})
def error_is_an_error_event(stream: MessagesStream) -> Iterator[Problem]:
    """An error in a stream is an event named `error`. Claude Code skips any other, and blames the connection."""
    for payload in stream.response.payloads:
        if read_error(payload) and payload.event_name != "error":
            yield Problem("the error has no `event: error` line", at=payload.span)
