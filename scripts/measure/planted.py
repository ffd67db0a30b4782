"""The faults that are put to real clients: those that the tests plant, and more that only a task can show."""

import json
import re
from dataclasses import replace

from conformance.scripted.phrases import NO_CUE
from tests.faults.fault import Behaviour, Visit, on_answer
from tests.faults.planted import FAULTS
from tests.faults.planted.parsing import with_arguments
from tests.faults.reply import DONE, Reply, frame
from tests.faults.writer import Said, failed_stream, failure_event, opening, refusal, retell, write
from tests.support.apis import Api

ERROR = "the worker crashed"


def _drop_the_connection(visit: Visit) -> Reply:
    raise ConnectionResetError


def _stream_of(visit: Visit, rest: bytes) -> Reply:
    return Reply(visit.api, opening(visit.api) + rest) if visit.request.get("stream") else visit.forward()


def _error(event: dict[str, object]) -> Behaviour:
    return lambda visit: _stream_of(visit, frame(event) + DONE * (visit.api == Api.CHAT))


def _on_the_last_answer(behaviour: Behaviour) -> Behaviour:
    return lambda visit: behaviour(visit) if visit.memory["turn"] == 2 else visit.forward()


def _spelt_with(letter: bytes) -> Behaviour:
    """Replaces the ü of the last answer."""
    return _on_the_last_answer(on_answer(lambda reply: reply.replacing(b"\\u00fc", letter)))


def _cut_answer_as_completed(reply: Reply) -> Reply:
    def cut(said: Said) -> None:
        said.text, said.cut = said.text[:10], True

    return FAULTS["cut_sent_as_completed"].behaviour(Visit(reply.api, {}, lambda _: retell(reply, cut)))


def _before_the_last_event(more: bytes) -> Behaviour:
    def spoil(reply: Reply) -> Reply:
        head, gap, last = reply.body.removesuffix(b"\n\n").rpartition(b"\n\n")
        return reply.with_body(head + gap + more + last + gap) if reply.streamed else reply

    return on_answer(spoil)


def _error_before_the_end(visit: Visit) -> Reply:
    event = {"type": "error", "code": "server_error", "message": ERROR, "param": None, "sequence_number": 99}
    error = frame(event) if visit.api == Api.RESPONSES else failure_event(visit.api, ERROR)
    return _before_the_last_event(error)(visit)


def _error_beside_the_answer(reply: Reply) -> Reply:
    error = {"error": {"message": ERROR, "code": "server_error"}}
    return reply if reply.streamed else reply.with_body(json.dumps(reply.payloads()[0] | error).encode())


def _one_id_for_all_calls(reply: Reply) -> Reply:
    return reply.replacing(b"call00001", b"call00000")


def _reasoning_never_closed(reply: Reply) -> Reply:
    events = reply.payloads()
    ends = (
        each for each in events if each.get("type") in ("content_block_stop", "response.output_item.done")
    )
    if b'"type": "reasoning"' in reply.body or b'"type": "thinking"' in reply.body:
        events.remove(next(ends))
    return reply.holding(events)


def _delta_after_its_stop(reply: Reply) -> Reply:
    *first, delta, stop, ending, end = reply.payloads()
    return (
        reply.holding([*first, stop, delta, ending, end]) if stop["type"] == "content_block_stop" else reply
    )


def _failure_before_output(visit: Visit) -> Reply:
    if visit.request.get("stream"):
        return failed_stream(visit.api, ERROR)
    return replace(refusal(visit.api, ERROR), status=200)


_MORE: dict[str, Behaviour] = {
    "http_500": lambda visit: refusal(visit.api, ERROR, 500),
    "http_400": lambda visit: refusal(visit.api, ERROR),
    "no_status": _drop_the_connection,
    "failure_before_output": _failure_before_output,
    "error_outside_data": lambda visit: _stream_of(visit, b"error: %b\n\n" % refusal(visit.api, ERROR).body),
    "bare_error_event": _error({"type": "error", "code": "server_error", "message": ERROR}),
    "error_as_a_string": _error({"error": ERROR}),
    "error_without_its_event_line": _error({"error": {"message": ERROR}}),
    "error_before_the_end": _error_before_the_end,
    "error_beside_the_answer": on_answer(_error_beside_the_answer),
    "stray_line_in_a_whole_answer": _before_the_last_event(b"warning: the cache is full\n\n"),
    "text_as_data_in_a_whole_answer": _before_the_last_event(b"data: the cache is full\n\n"),
    "text_as_data": lambda visit: _stream_of(visit, b"data: the cache is full\n\n"),
    "reasoning_never_closed": on_answer(_reasoning_never_closed),
    "delta_after_its_stop": on_answer(_delta_after_its_stop),
    "calls_without_item_ids": on_answer(lambda reply: reply.changing("call_id", lambda call: call.pop("id"))),
    "latin_1": _spelt_with(b"\xfc"),
    "line_break_in_json": _spelt_with(b"\n"),
    "question_dropped": lambda visit: write(visit.api, Said(NO_CUE), bool(visit.request.get("stream"))),
    "arguments_cut": on_answer(lambda reply: with_arguments(reply, lambda text: text[:-3])),
    "reasoning_lost": on_answer(lambda reply: retell(reply, lambda said: setattr(said, "reasoning", ""))),
    "one_id_for_all_calls": on_answer(_one_id_for_all_calls),
    "cut_answer_as_completed": _on_the_last_answer(on_answer(_cut_answer_as_completed)),
    "ends_before_the_blank_line": on_answer(lambda r: r.with_body(r.without("message_stop").body.rstrip())),
    "ends_in_the_usage": on_answer(lambda reply: reply.with_body(reply.body.removesuffix(DONE).rstrip())),
    "stream_flag_ignored": FAULTS["stream_flag_ignored"].behaviour,
}


def planted_on(api: str) -> dict[str, Behaviour]:
    """The tests' other faults change the request, or wait, and so need a real server."""
    others = {"chat", "responses", "messages"} - {api}
    return _MORE | {
        name: fault.behaviour
        for name, fault in FAULTS.items()
        if fault.spoil and name not in _MORE and others.isdisjoint(re.split(r"[.-]", fault.rule)[:2])
    }
