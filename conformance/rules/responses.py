"""The life of a response and of its items."""

import itertools
from collections.abc import Iterator

from conformance.apis.answer import Answer
from conformance.apis.responses import (
    CALL_TYPES,
    CHANNELS,
    TERMINALS,
    ResponsesReading,
    channel_value,
    event_type,
)
from conformance.apis.turn import Finish
from conformance.apis.values import arguments_text, as_dict, as_dicts, as_int, as_text, join_text, show
from conformance.rules.base import DAMAGE, LOST_EVENTS, Problem, rule
from conformance.rules.errors import describe_silence
from conformance.rules.subjects import ResponsesStream, Served
from conformance.terms import Api, Client, Level

_SPOKEN = ("message", "reasoning", *CALL_TYPES)


@rule("responses.created", Level.MUST, breaks={Client.SDK}, explained_by=DAMAGE)
def stream_starts_with_created(stream: ResponsesStream) -> Iterator[Problem]:
    """The SDK raises unless the first event is response.created."""
    if stream.answer.served and event_type(first := stream.answer.payloads[0]) != "response.created":
        yield Problem(f"the first event is {show(event_type(first))}, not response.created", at=first.span)


@rule(
    "responses.terminal",
    Level.MUST,
    breaks={Client.CODEX, Client.SDK},
    explained_by={*LOST_EVENTS, "http.stall", "http.body"},
)
def response_says_how_it_ended(answer: Answer) -> Iterator[Problem]:
    """A stream ends in response.completed, .incomplete or .failed. On silence, Codex retries and fails."""
    if answer.api is Api.RESPONSES:
        yield from describe_silence(answer, "response.completed, .incomplete or .failed")


@rule("responses.after-terminal", Level.SHOULD)
def nothing_follows_the_end(stream: ResponsesStream) -> Iterator[Problem]:
    """No event follows the terminal one."""
    if late := stream.reading.after_terminal:
        yield Problem(f"{show(event_type(late))} follows the terminal event", at=late.span)


@rule("responses.status", Level.MUST, breaks={Client.CODEX})
def terminal_event_fits_the_status(stream: ResponsesStream) -> Iterator[Problem]:
    """The terminal event agrees with the `status`: Codex takes any response.completed for a success."""
    end, status = stream.reading.terminal, stream.reading.response.get("status")
    if end and status in TERMINALS.values() and status != TERMINALS[event_type(end)]:
        yield Problem(f"{event_type(end)} carries status {show(status)}", at=end.span)


@rule("responses.item-added", Level.MUST, breaks={Client.SDK}, explained_by=DAMAGE)
def deltas_follow_their_item(stream: ResponsesStream) -> Iterator[Problem]:
    """The SDK raises on a delta whose item, or whose text part, was not added first."""
    for item in stream.reading.items:
        kinds = [event_type(event) for event in item.events]
        if item.type not in ("message", "function_call") or not item.deltas:
            continue
        if item.added is None:
            yield Problem(
                f"a {item.type} has deltas but no output_item.added", at=item.first.span, cause="item"
            )
        elif "response.output_text.delta" in kinds and not as_dict(item.added.data.get("item")).get(
            "content"
        ):
            first = kinds.index("response.output_text.delta")
            if "response.content_part.added" not in kinds[:first]:
                yield Problem(
                    "text comes before its content_part.added", at=item.events[first].span, cause="part"
                )


@rule("responses.item-done", Level.MUST, breaks={Client.CODEX}, explained_by=DAMAGE)
def every_item_is_closed(stream: ResponsesStream) -> Iterator[Problem]:
    """Codex runs a tool, and shows an answer, only when its output_item.done arrives."""
    if not stream.answer.served or stream.answer.turn.finish is not Finish.STOP:
        return
    for item in stream.reading.items:
        if item.done is None and item.type in _SPOKEN:
            yield Problem(f"a {item.type} item was never closed", at=item.first.span)
    announced = {item.type for item in stream.reading.items}
    for value in as_dicts(stream.reading.response.get("output")):
        if value.get("type") in ("message", *CALL_TYPES) and value["type"] not in announced:
            yield Problem(
                f"a {value['type']} item is only in the final response", at=stream.answer.turn.finish_span
            )


@rule(
    "responses.lifecycle", Level.SHOULD, explained_by={*DAMAGE, "responses.item-added", "responses.item-done"}
)
def runs_of_deltas_are_opened_and_closed(stream: ResponsesStream) -> Iterator[Problem]:
    """Each item is added before it is done, and each run of deltas and each part gets its `.done` event."""
    for item in stream.reading.items if stream.answer.turn.finish is Finish.STOP else ():
        kinds = {event_type(event) for event in item.events}
        wanted = [f"response.{channel}.done" for channel in item.deltas]
        wanted += ["response.content_part.done"] if "response.content_part.added" in kinds else []
        missing = [kind for kind in wanted if kind not in kinds] + (
            [] if item.added else ["output_item.added"]
        )
        for kind in missing:
            yield Problem(f"{kind} is never sent for a {show(item.type)} item", at=item.span, cause=kind)


@rule("responses.deltas-match", Level.MUST, explained_by=DAMAGE)
def deltas_add_up(stream: ResponsesStream) -> Iterator[Problem]:
    """Deltas add up to the value in their `.done` event and in the finished item."""
    for item in stream.reading.items:
        for channel, deltas in item.deltas.items():
            streamed = join_text(deltas) or None
            finals = [(channel_value(item.value, channel), item.span)] if item.done else []
            key = CHANNELS[channel][1]
            if ends := [
                e for e in item.events if event_type(e) == f"response.{channel}.done" and key in e.data
            ]:
                finals.append(("".join(arguments_text(end.data[key]) for end in ends), ends[-1].span))
            for final, span in finals:
                # A server may keep raw reasoning out of the finished item.
                if streamed and final != streamed and (final or item.type != "reasoning"):
                    message = (
                        f"{channel} deltas add up to {show(streamed)}, but the final value is {show(final)}"
                    )
                    yield Problem(message, at=span, cause=channel)


@rule(
    "responses.final-output", Level.MUST, breaks={Client.SDK}, explained_by={*DAMAGE, "responses.item-done"}
)
def final_response_repeats_the_items(stream: ResponsesStream) -> Iterator[Problem]:
    """The SDK returns the `output` of the terminal event, so it has to hold what was streamed."""
    end, turn = stream.reading.terminal, stream.answer.turn
    if (
        end is None
        or turn.finish is not Finish.STOP
        or not isinstance(stream.reading.response.get("output"), list)
    ):
        return
    final = ResponsesReading([end], streamed=True).turn
    calls, final_calls = ([[call.name, call.arguments] for call in each.calls] for each in (turn, final))
    if final.text != turn.text:
        yield Problem(f"the final output has the text {show(final.text)}, not {show(turn.text)}", at=end.span)
    elif final_calls != calls:
        yield Problem(f"the final output has the calls {show(final_calls)}, not {show(calls)}", at=end.span)


@rule("responses.cut-item", Level.SHOULD, source="vllm-project/vllm#57998")
def cut_is_marked_on_the_item(served: Served) -> Iterator[Problem]:
    """An incomplete response gives the reason, and its cut message or call is not marked completed."""
    reading, turn = served.answer.reading, served.turn
    if not isinstance(reading, ResponsesReading) or turn.finish is not Finish.CUT:
        return
    if not as_dict(reading.response.get("incomplete_details")).get("reason"):
        yield Problem("an incomplete response gives no reason", at=turn.finish_span, cause="reason")
    last = turn.items[-1] if turn.items else {}
    # A whole call, or a preamble to a call that was cut off, can be complete in a cut response.
    cut_call = last.get("type") == "function_call" and turn.calls[-1].values is None
    cut_text = last.get("type") == "message" and served.answer.demands.tools == ()
    if last.get("status") == "completed" and (cut_call or cut_text):
        yield Problem(
            f"the {last['type']} that was cut is marked completed", at=turn.finish_span, cause="item"
        )


@rule("responses.sequence", Level.SHOULD)
def sequence_numbers_rise(stream: ResponsesStream) -> Iterator[Problem]:
    """Where events have a `sequence_number`, it rises."""
    numbered = [
        (n, p) for p in stream.answer.payloads if (n := as_int(p.data.get("sequence_number"))) is not None
    ]
    for (before, _), (number, payload) in itertools.pairwise(numbered):
        if number <= before:
            yield Problem(f"sequence_number {number} follows {before}", at=payload.span)


@rule("responses.stable-ids", Level.SHOULD)
def ids_do_not_change(stream: ResponsesStream) -> Iterator[Problem]:
    """A response, and each of its items, keeps one `id` in all its events."""
    for item in stream.reading.items:
        ends = [as_dict(end.data.get("item")).get("id") for end in (item.added, item.done) if end]
        ids = set(map(as_text, [*ends, *(event.data.get("item_id") for event in item.events)])) - {""}
        if len(ids) > 1:
            yield Problem(f"one item has the ids {show(sorted(ids))}", at=item.span, cause="item")
    ids = {as_text(as_dict(payload.data.get("response")).get("id")) for payload in stream.answer.payloads} - {
        ""
    }
    if len(ids) > 1:
        yield Problem(f"one response has the ids {show(sorted(ids))}", at=stream.answer.end, cause="response")
