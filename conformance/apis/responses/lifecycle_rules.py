"""The rules on the order of events, and on what they add up to."""

import itertools
from collections.abc import Iterator
from functools import partial

from conformance.apis.common.excuses import CORRUPT_STREAM_RULES, SDK_RULES
from conformance.apis.common.lifecycle import describe_silence, ending_rule
from conformance.apis.common.overflow import claim_on_a_wrong_frame
from conformance.apis.common.rule import Problem, rule
from conformance.apis.common.turn import Finish
from conformance.apis.responses.field_rules import ResponsesResponse, ResponsesStream
from conformance.apis.responses.parser import (
    CALL_TYPES,
    CHANNELS,
    TERMINALS,
    ResponsesParser,
    channel_value,
)
from conformance.core.jsonvalues import arguments_text, as_dict, as_dicts, as_int, as_text, join_text, show
from conformance.core.records.terms import Level

_OUTPUT_TYPES = ("message", "reasoning", *CALL_TYPES)
# A corrupt stream can lose any event, and the SDK's failure follows from the missing one.
_missing_event_rule = partial(rule, level=Level.MUST, explained_by=CORRUPT_STREAM_RULES, explains=SDK_RULES)


@_missing_event_rule("responses.created")
def stream_starts_with_created(stream: ResponsesStream) -> Iterator[Problem]:
    """The SDK raises unless the first event is response.created."""
    if stream.response.served and (move := stream.parsed.lifecycle.first_illegal(state="new")):
        first = move.payload
        yield Problem(f"the first event is {show(first.type)}, not response.created", at=first.span)


@ending_rule("responses.terminal")
def response_says_how_it_ended(subject: ResponsesResponse) -> Iterator[Problem]:
    """A stream ends in response.completed, .incomplete or .failed. On silence, Codex retries and fails."""
    yield from describe_silence(subject.response, "response.completed, .incomplete or .failed")


@rule("responses.after-terminal", Level.SHOULD)
def nothing_follows_the_end(stream: ResponsesStream) -> Iterator[Problem]:
    """No event follows the terminal one."""
    if late := stream.parsed.lifecycle.first_illegal(state="ended"):
        yield Problem(f"{show(late.payload.type)} follows the terminal event", at=late.payload.span)


@rule("responses.status", Level.MUST, explains={"error.false-success"})
def terminal_event_fits_the_status(stream: ResponsesStream) -> Iterator[Problem]:
    """The terminal event agrees with the `status`: Codex takes any response.completed for a success."""
    end, status = stream.parsed.terminal, stream.parsed.response.get("status")
    if end and status in TERMINALS.values() and status != TERMINALS[end.type]:
        yield Problem(f"{end.type} carries status {show(status)}", at=end.span)


@_missing_event_rule("responses.item-added")
def deltas_follow_their_item(stream: ResponsesStream) -> Iterator[Problem]:
    """The SDK raises on a delta whose item, or whose text part, was not added first."""
    for item in stream.parsed.items:
        if item.type not in ("message", "function_call") or not item.deltas:
            continue
        if item.lifecycle.first_illegal(state="new"):
            yield Problem(
                f"a {item.type} has deltas but no output_item.added", at=item.first.span, cause="item"
            )
        elif early := item.lifecycle.first_illegal(event="output_text.delta"):
            message = "text comes before its content_part.added"
            yield Problem(message, at=early.payload.span, cause="part", circumstance="part")


@_missing_event_rule("responses.item-done")
def every_item_is_closed(stream: ResponsesStream) -> Iterator[Problem]:
    """Codex runs a tool, and shows an answer, only when its output_item.done arrives."""
    if not stream.response.served or stream.response.turn.finish is not Finish.STOP:
        return
    for item in stream.parsed.items:
        if item.lifecycle.first_illegal(event="terminal") and item.type in _OUTPUT_TYPES:
            yield Problem(
                f"a {item.type} item was never closed",
                at=item.first.span,
                circumstance="reasoning" if item.type == "reasoning" else "",
            )
    announced = {
        kind for item in stream.parsed.items for kind in (item.type, as_text(item.value.get("type")))
    }
    for value in as_dicts(stream.parsed.response.get("output")):
        if value.get("type") in ("message", *CALL_TYPES) and value["type"] not in announced:
            yield Problem(
                f"a {value['type']} item is only in the final response", at=stream.response.turn.finish_span
            )


@rule(
    "responses.lifecycle",
    Level.SHOULD,
    explained_by={*CORRUPT_STREAM_RULES, "responses.item-added", "responses.item-done"},
)
def runs_of_deltas_are_opened_and_closed(stream: ResponsesStream) -> Iterator[Problem]:
    """Each item is added before it is done, and each run of deltas and each part gets its `.done` event."""
    if stream.response.turn.finish is not Finish.STOP:
        return
    for item in stream.parsed.items:
        kinds = {event.type for event in item.events}
        wanted = [f"response.{channel}.done" for channel in item.deltas]
        wanted += ["response.content_part.done"] if "response.content_part.added" in kinds else []
        missing = [kind for kind in wanted if kind not in kinds] + (
            [] if item.added else ["output_item.added"]
        )
        for kind in missing:
            yield Problem(f"{kind} is never sent for a {show(item.type)} item", at=item.span, cause=kind)


@rule("responses.deltas-match", Level.MUST, explained_by=CORRUPT_STREAM_RULES)
def deltas_add_up(stream: ResponsesStream) -> Iterator[Problem]:
    """Deltas add up to the value in their `.done` event and in the finished item."""
    for item in stream.parsed.items:
        for channel, deltas in item.deltas.items():
            streamed = join_text(deltas) or None
            finals = [(channel_value(item.value, channel), item.span)] if item.done else []
            key = CHANNELS[channel][1]
            if ends := [e for e in item.events if e.type == f"response.{channel}.done" and key in e.data]:
                finals.append(("".join(arguments_text(end.data[key]) for end in ends), ends[-1].span))
            for final, span in finals:
                # A server may keep raw reasoning out of the finished item.
                if streamed and final != streamed and (final or item.type != "reasoning"):
                    message = (
                        f"{channel} deltas add up to {show(streamed)}, but the final value is {show(final)}"
                    )
                    yield Problem(message, at=span, cause=channel)


@rule(
    "responses.final-output",
    Level.MUST,
    explained_by={*CORRUPT_STREAM_RULES, "responses.item-done"},
    explains=SDK_RULES,
)
def final_response_repeats_the_items(stream: ResponsesStream) -> Iterator[Problem]:
    """The SDK returns the `output` of the terminal event, so it has to hold what was streamed."""
    end, turn = stream.parsed.terminal, stream.response.turn
    if (
        end is None
        or turn.finish is not Finish.STOP
        or not isinstance(stream.parsed.response.get("output"), list)
    ):
        return
    final = ResponsesParser([end], streamed=True).turn
    calls, final_calls = ([[call.name, call.arguments] for call in each.calls] for each in (turn, final))
    if final.text != turn.text:
        yield Problem(f"the final output has the text {show(final.text)}, not {show(turn.text)}", at=end.span)
    elif final_calls != calls:
        yield Problem(f"the final output has the calls {show(final_calls)}, not {show(calls)}", at=end.span)


@rule("responses.cut-item", Level.SHOULD, source="vllm-project/vllm#57998")
def truncation_is_marked_on_the_item(subject: ResponsesResponse) -> Iterator[Problem]:
    """An incomplete response gives the reason, and its cut message or call is not marked completed."""
    parsed, turn = subject.parsed, subject.response.turn
    if not subject.response.served or turn.finish is not Finish.CUT:
        return
    if not as_dict(parsed.response.get("incomplete_details")).get("reason"):
        yield Problem("an incomplete response gives no reason", at=turn.finish_span, cause="reason")
    last = turn.items[-1] if turn.items else {}
    # A whole call, or a preamble to a truncated call, can be complete in a truncated response.
    is_truncated_call = last.get("type") == "function_call" and turn.calls[-1].values is None
    request = subject.response.request
    is_truncated_text = last.get("type") == "message" and request.body and not request.tools
    if last.get("status") == "completed" and (is_truncated_call or is_truncated_text):
        yield Problem(
            f"the {last['type']} that was cut is marked completed", at=turn.finish_span, cause="item"
        )


@rule("responses.sequence", Level.SHOULD)
def sequence_numbers_rise(stream: ResponsesStream) -> Iterator[Problem]:
    """Where events have a `sequence_number`, it rises."""
    numbered = [
        (n, p) for p in stream.response.payloads if (n := as_int(p.data.get("sequence_number"))) is not None
    ]
    for (before, _), (number, payload) in itertools.pairwise(numbered):
        if number <= before:
            yield Problem(f"sequence_number {number} follows {before}", at=payload.span)


@rule("responses.stable-ids", Level.SHOULD)
def ids_do_not_change(stream: ResponsesStream) -> Iterator[Problem]:
    """A response, and each of its items, keeps one `id` in all its events."""
    for item in stream.parsed.items:
        ends = [as_dict(end.data.get("item")).get("id") for end in (item.added, item.done) if end]
        ids = set(map(as_text, [*ends, *(event.data.get("item_id") for event in item.events)])) - {""}
        if len(ids) > 1:
            yield Problem(f"one item has the ids {show(sorted(ids))}", at=item.span, cause="item")
    ids = {
        as_text(as_dict(payload.data.get("response")).get("id")) for payload in stream.response.payloads
    } - {""}
    if len(ids) > 1:
        yield Problem(
            f"one response has the ids {show(sorted(ids))}", at=stream.response.end, cause="response"
        )


@rule("error.responses-frame", Level.MUST)
def responses_error_is_response_failed(stream: ResponsesStream) -> Iterator[Problem]:
    """A failed stream ends in response.failed, with a string `code` and a `message`, or Codex loses it."""
    failure, end = stream.response.turn.failure, stream.parsed.terminal
    error = as_dict(stream.parsed.response.get("error"))
    if failure and end is None:
        yield Problem(
            "an error is not followed by response.failed",
            at=failure.span,
            cause="no response.failed",
            seen=claim_on_a_wrong_frame("error.responses-frame", stream.response),
        )
    elif end and end.type == "response.failed":
        if not as_text(error.get("message")):
            yield Problem("response.failed has no error.message", at=end.span, cause="message")
        elif not isinstance(error.get("code"), str | None):
            yield Problem(f"error.code is {show(error['code'])}, not a string", at=end.span, cause="code")
