"""The rules of Messages: on fields, on the order of events, and on what a message says of itself.

Claude Code asks again without streaming when a stream starts badly.
"""

import functools
from collections.abc import Iterator
from pathlib import Path

from conformance.apis.common.compare import are_close, is_as_written
from conformance.apis.common.excuses import CORRUPT_STREAM_RULES, SDK_RULES, Excuse
from conformance.apis.common.lifecycle import describe_silence, ending_rule
from conformance.apis.common.overflow import claim_on_a_wrong_frame
from conformance.apis.common.response import DecodedResponse
from conformance.apis.common.rule import Problem, rule
from conformance.apis.common.shapes import load_shapes
from conformance.apis.common.strictness import CheckedResponse
from conformance.apis.common.subjects import AnyResponse, SideResponse
from conformance.apis.common.turn import Finish, Payload, read_error
from conformance.apis.messages.parser import EVENT_TYPES, MessagesParser, input_count
from conformance.core.jsonvalues import as_dict, as_int, as_text, show
from conformance.core.records.terms import Level, Mode

_UNREAD = {*CORRUPT_STREAM_RULES, "messages.event-name", "messages.required-fields"}
_TURN_RULES = {
    *SDK_RULES,
    "reply.text",
    "reply.calls",
    "reply.arguments",
    "reply.reasoning",
    "tools.arguments-json",
}


class MessagesResponse(CheckedResponse[MessagesParser]):
    parser = MessagesParser
    shapes = Path(__file__).with_name("shapes.json")

    def kind_of(self, payload: Payload) -> str | None:
        if read_error(payload):
            return None
        return (payload.event_name or payload.type) if self.response.streamed else "message"

    def is_of_reasoning(self, payload: Payload) -> bool:
        return as_int(payload.data.get("index")) in self._thinking_indexes

    @functools.cached_property
    def _thinking_indexes(self) -> set[int]:
        """An index that another type of block shares is left out."""
        indexes = {block.index for block in self.parsed.blocks if block.index is not None}
        return indexes - {block.index for block in self.parsed.blocks if block.type != "thinking"}


class MessagesStream(MessagesResponse):
    only_streams = True


@rule(
    "messages.required-fields",
    Level.MUST,
    explained_by={"http.body"},
    explains={*SDK_RULES, "tools.call-ids"},
    excuses={Excuse.CLIENT_COPES},
)
def message_has_the_fields_that_clients_need(subject: MessagesResponse) -> Iterator[Problem]:
    """No field is missing, or has a kind of value, that a real client was measured to fail on.

    Claude Code dies on a call with no `id`, and forgets the thinking of a message with none.
    """
    yield from (problem for _, problem in subject.rejected())
    for block in subject.parsed.blocks:
        if block.type == "tool_use" and block.start.get("id") == "":
            what = "a tool_use block has an empty id"
            yield Problem(what, at=block.span, cause=what, circumstance="empty-call-id")


@rule("messages.shape", Level.SHOULD, explained_by={"http.body"})
def message_has_the_specified_shape(subject: MessagesResponse) -> Iterator[Problem]:
    """Every field of a message, a block or an event fits the vendor's schema. Unknown fields are allowed."""
    for _, fault, problem in subject.misshapen:
        # An unknown reason is for `messages.stop-reason`.
        if not (fault.path in (("stop_reason",), ("delta", "stop_reason")) and isinstance(fault.value, str)):
            yield problem


def _carries_output(payload: Payload) -> bool:
    """The delta has text or a call's JSON, without which the task is not done."""
    return as_dict(payload.data.get("delta")).get("type") in ("text_delta", "input_json_delta")


@rule("messages.event-name", Level.MUST, explains=SDK_RULES)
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
            yield Problem(message, at=payload.span, cause="type", circumstance="data-type")


@rule("messages.start", Level.MUST, explained_by=_UNREAD, explains=SDK_RULES)
def stream_starts_with_the_message(stream: MessagesStream) -> Iterator[Problem]:
    """message_start comes before any block."""
    if stream.response.served and (move := stream.parsed.lifecycle.first_illegal(state="new")):
        yield Problem(
            f"the first event is {show(move.payload.type)}, not message_start", at=move.payload.span
        )


@ending_rule("messages.end")
def message_says_how_it_ended(subject: MessagesResponse) -> Iterator[Problem]:
    """A stream ends in message_delta and message_stop, or in an error. On silence, Claude Code retries and fails."""
    yield from describe_silence(subject.response, "a stop_reason")


@rule("messages.block-start", Level.MUST, explained_by=_UNREAD, explains=_TURN_RULES)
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
                circumstance="late-event",
            )
        elif finished and block.lifecycle.first_illegal(event="end"):
            thinking = "thinking" if block.type == "thinking" else ""
            yield Problem(
                f"a {block.type} block is never stopped", at=block.span, cause="never", circumstance=thinking
            )


@rule(
    "messages.delta-type",
    Level.MUST,
    source="sgl-project/sglang#24293",
    explained_by=CORRUPT_STREAM_RULES,
    explains=_TURN_RULES,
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
                circumstance="" if is_lost else "nothing-lost",
            )


@rule("messages.text-in-start", Level.MUST, explained_by=_UNREAD)
def text_comes_in_deltas(stream: MessagesStream) -> Iterator[Problem]:
    """A text block starts empty. Claude Code drops what its start holds."""
    for block in stream.parsed.blocks:
        if block.type == "text" and as_text(block.start.get("text")).strip():
            # It shows the whole text if the deltas repeat that start.
            yield Problem(
                f"a text block starts with {show(block.start['text'])}",
                at=block.span,
                circumstance="with-deltas" if block.deltas else "",
                explains=["reply.text"] if block.deltas else [],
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
            f"{show(move.payload.type)} comes when the message is {move.state}",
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
        if payload.type not in EVENT_TYPES and not read_error(payload):
            yield Problem(f"the API defines no event of type {show(payload.type, 80)}", at=payload.span)


@rule("error.messages-frame", Level.MUST)
def error_is_an_error_event(stream: MessagesStream) -> Iterator[Problem]:
    """An error in a stream is an event named `error`. Claude Code skips any other, and blames the connection."""
    unnamed = [each for each in stream.response.payloads if read_error(each) and each.event_name != "error"]
    claim = claim_on_a_wrong_frame("error.messages-frame", stream.response) if unnamed else None
    for payload in unnamed:
        yield Problem("the error has no `event: error` line", at=payload.span, seen=claim)


@rule(
    "messages.call-promised",
    Level.MUST,
    explained_by={*CORRUPT_STREAM_RULES, "reply.calls", "messages.required-fields", "messages.block-start"},
)
def tool_use_comes_with_a_call(subject: MessagesResponse) -> Iterator[Problem]:
    """With the stop_reason `tool_use` and no call, Claude Code retries and fails."""
    turn = subject.response.turn
    if subject.parsed.ending.get("stop_reason") == "tool_use" and not turn.calls:
        yield Problem("stop_reason is tool_use, with no call", at=turn.finish_span)


@rule(
    "messages.stop-reason", Level.SHOULD, source="vllm-project/vllm#45807", explained_by=CORRUPT_STREAM_RULES
)
def stop_reason_fits_the_turn(subject: AnyResponse) -> Iterator[Problem]:
    """`stop_reason` is a known one: `tool_use` after a call, and `stop_sequence`, with the sequence, after one."""
    parsed = subject.response.parsed
    if not (isinstance(parsed, MessagesParser) and subject.response.served):
        return
    turn, reason, sequence = parsed.turn, parsed.ending.get("stop_reason"), parsed.ending.get("stop_sequence")
    if reason not in load_shapes(MessagesResponse.shapes).objects["BetaMessage"].fields["stop_reason"].enum:
        yield Problem(f"stop_reason is {show(reason, 40)}", at=turn.finish_span, cause="unknown")
    elif turn.calls and reason == "end_turn":
        yield Problem("stop_reason is end_turn, after a call", at=turn.finish_span, cause="call")
    elif (sequence or _met_a_stop_sequence(subject) or reason == "stop_sequence") and not (
        reason == "stop_sequence" and sequence
    ):
        message = (
            f"a stop sequence ended it, with stop_reason {show(reason)} and stop_sequence {show(sequence)}"
        )
        yield Problem(message, at=turn.finish_span, cause="stop sequence")


def _met_a_stop_sequence(subject: AnyResponse) -> bool:
    step, response = subject.step, subject.response
    if not step or step.mode is not Mode.SCRIPTED or not is_as_written(response.turn, step.expected):
        return False
    return any(stop in step.expected.whole_text for stop in response.request.stop)


@rule("messages.signature", Level.SHOULD, explained_by={*CORRUPT_STREAM_RULES, "messages.block-start"})
def thinking_has_a_signature(subject: MessagesResponse) -> Iterator[Problem]:
    """A thinking block has a `signature`, if only an empty one, since a request that replays it needs one."""
    for block in subject.parsed.blocks if subject.response.turn.finish is Finish.STOP else ():
        if (
            block.type == "thinking"
            and not isinstance(block.start.get("signature"), str)
            and "signature" not in block.deltas
        ):
            yield Problem("a thinking block has no signature", at=block.span)


@rule("messages.thinking-off", Level.SHOULD)
def disabled_thinking_is_not_returned(subject: MessagesResponse) -> Iterator[Problem]:
    """With `thinking: {"type": "disabled"}`, the message has no thinking block."""
    if as_dict(subject.response.request.body.get("thinking")).get("type") == "disabled":
        for block in subject.parsed.blocks:
            if block.type == "thinking":
                yield Problem("thinking was disabled, and the message has a thinking block", at=block.span)


@rule("messages.start-usage", Level.SHOULD)
def first_count_is_the_real_one(stream: MessagesStream) -> Iterator[Problem]:
    """Where message_start counts the input, it agrees with the final count, unless the server ran tools of its own."""
    parsed, final = stream.parsed, stream.response.turn.usage
    is_plain = all(block.type in ("text", "thinking", "tool_use") for block in parsed.blocks)
    first = input_count(parsed.usages[0][0]) if parsed.usages else None
    if is_plain and first and final and final.input and not are_close(first, final.input):
        yield Problem(
            f"message_start counts {first} input tokens, and the end {final.input}", at=parsed.usages[0][1]
        )


@rule("messages.count-tokens", Level.SHOULD, source="router-for-me/CLIProxyAPI#679")
def count_is_the_requests(side: SideResponse) -> Iterator[Problem]:
    """count_tokens gives about what the same request then uses. Without it, Claude Code estimates."""
    response, used = side.response, side.beside and side.beside.turn.usage and side.beside.turn.usage.input
    if side.name != "count_tokens":
        return
    count = (
        as_int(response.payloads[0].data.get("input_tokens")) if response.ok and response.payloads else None
    )
    if count is None:
        yield Problem(
            f"count_tokens gives no count: HTTP {response.status} {show(response.error_text)}",
            at=response.whole,
            cause="absent",
        )
    elif used and not are_close(count, used):
        yield Problem(
            f"count_tokens gives {count}, and the request used {used}", at=response.whole, cause="differs"
        )


@rule("error.messages-body", Level.SHOULD, explained_by={"error.body"})
def refusal_has_the_envelope(response: DecodedResponse) -> Iterator[Problem]:
    """The body of a 4xx is {"type": "error", "error": {"type": ..., "message": ...}}."""
    if isinstance(response.parsed, MessagesParser) and 400 <= response.status < 500 and response.payloads:
        data = response.payloads[0].data
        if data.get("type") != "error" or not as_text(as_dict(data.get("error")).get("type")):
            yield Problem('the error lacks `type: "error"`, or its own `type`', at=response.whole)
