"""The faults that are put to the real clients, and what each client is expected to make of them."""

from dataclasses import dataclass

from conformance.core.clients.profiles import Client
from tests.faults.fault import Behaviour, Visit, on_answer
from tests.faults.planted import FAULTS
from tests.faults.planted.parsing import with_arguments
from tests.faults.reply import DONE, Reply, frame
from tests.faults.writer import Call, Said, failed_stream, opening, refusal, retell
from tests.support.apis import Api

ERROR = "the worker crashed"


@dataclass(frozen=True)
class Check:
    name: str
    rule: str
    behaviour: Behaviour
    needs_the_model: bool = False
    """It changes the request, so an answer that the reference gave earlier will not do."""
    shows: str = ""
    """A pattern for the task's fault, where the claim is about how the client fails."""


def planted(*names: str) -> list[Check]:
    faults = [FAULTS[name] for name in names]
    return [
        Check(each.name, each.rule, each.behaviour, needs_the_model=each.spoil is None) for each in faults
    ]


def _on_the_last_answer(name: str) -> Check:
    """The fault is about text, and would also damage the calls before it."""
    fault = FAULTS[name]

    def spoil(reply: Reply) -> Reply:
        return reply if b'"tool_use"' in reply.body else fault.spoil(reply)

    return Check(name, fault.rule, on_answer(spoil))


def _drop_the_connection(visit: Visit) -> Reply:
    raise ConnectionResetError


def _error_outside_data(visit: Visit) -> Reply:
    return Reply(visit.api, opening(visit.api) + b"error: " + refusal(visit.api, ERROR).body + b"\n\n")


def _drop_the_question(visit: Visit) -> Reply:
    next(each for each in reversed(visit.history) if each.get("role") == "user")["content"] = "Go on."
    return visit.forward()


def both_calls_at_once(reply: Reply) -> Reply:
    calls = [Call("bash", '{"command": "sh unpack.sh"}'), Call("depot_stamp_parcel", '{"city": "Zürich"}')]
    return retell(reply, lambda said: setattr(said, "calls", said.calls and calls))


def _two_calls_under_one_index(reply: Reply) -> Reply:
    return FAULTS["every_call_has_index_zero"].spoil(both_calls_at_once(reply))


def _cut_answer_as_completed(reply: Reply) -> Reply:
    def cut(said: Said) -> None:
        said.text, said.cut = said.text[:10], bool(said.text)

    return FAULTS["cut_sent_as_completed"].spoil(retell(reply, cut))


def _ends_before_the_blank_line(reply: Reply) -> Reply:
    return reply.with_body(reply.without("message_stop").body.rstrip())


def _calls_with_one_id(reply: Reply) -> Reply:
    doubled = retell(reply, lambda said: setattr(said, "calls", said.calls * 2))
    return doubled.changing("id", lambda block: block.update(id="toolu_1"), "tool_use")


def _spelt_with(letter: bytes) -> Behaviour:
    """In place of the ü of the last answer."""

    def spoil(reply: Reply) -> Reply:
        return reply if b"arguments" in (told := retell(reply)).body else told.replacing(b"\\u00fc", letter)

    return on_answer(spoil)


def _error(event: dict) -> Behaviour:
    return lambda visit: Reply(visit.api, opening(visit.api) + frame(event) + DONE * (visit.api == Api.CHAT))


_BREAK_ALL = [
    Check("http_500", "error.status-5xx", lambda visit: refusal(visit.api, ERROR, 500)),
    Check("http_400", "error.refused", lambda visit: refusal(visit.api, ERROR), shows=ERROR),
    Check("failure_before_output", "error.late", lambda visit: failed_stream(visit.api, ERROR)),
    Check("error_outside_data", "sse.stray-line", _error_outside_data),
    Check("no_status", "http.complete", _drop_the_connection),
    Check("latin_1", "http.utf8", _spelt_with(b"\xfc")),
    Check("line_break_in_json", "sse.data-json", _spelt_with(b"\n")),
    Check("question_dropped", "prompt.tripwire", _drop_the_question, needs_the_model=True),
    Check("arguments_cut", "tools.arguments-json", on_answer(lambda r: with_arguments(r, lambda a: a[:-3]))),
    *planted("failure_mid_answer", "stream_flag_ignored", "call_left_as_text", "arguments_lost"),
    _on_the_last_answer("each_byte_decoded_alone"),
]

BREAKS: dict[Client, list[Check]] = {
    Client.CODEX: [
        *_BREAK_ALL,
        *planted("no_final_blank_line", "type_only_in_the_event_line", "no_completed", "no_item_done"),
        *planted("response_without_id", "call_without_call_id", "item_arguments_as_an_object"),
        *planted("null_counters", "no_total_tokens", "empty_token_details"),
        *planted("namespace_left_out", "namespace_merged_into_the_name", "namespace_skipped"),
        *planted("whole_answer_reported_as_cut"),
        Check(
            "cut_answer_as_completed",
            "responses.status",
            on_answer(_cut_answer_as_completed),
            shows='shown the answer "The parcel",[^;]*$',  # And no error.
        ),
        Check(
            "bare_error_event",
            "error.responses-frame",
            _error({"type": "error", "code": "server_error", "message": ERROR}),
            shows="stream closed before response.completed",
        ),
    ],
    Client.OPENCODE: [
        *_BREAK_ALL,
        *planted("finish_chunk_left_open", "no_finish_reason", "call_without_id", "name_in_the_second_delta"),
        *planted("usage_chunk_without_choices", "call_without_index", "reset_before_the_last_chunk"),
        *planted("events_not_separated"),
        Check("two_calls_under_one_index", "chat.call-index", on_answer(_two_calls_under_one_index)),
        Check(
            "error_as_a_string", "error.chat-frame", _error({"error": ERROR}), shows="Type validation failed"
        ),
    ],
    Client.CLAUDE_CODE: [
        *_BREAK_ALL,
        *planted("message_without_event_lines", "no_message_start", "message_never_ends", "no_block_start"),
        *planted("no_block_stop", "whole_text_in_the_start", "tool_use_without_id"),
        *planted("tool_use_with_no_call"),
        _on_the_last_answer("text_becomes_empty_json"),
        Check("error_without_its_event_line", "error.messages-frame", _error({"error": {"message": ERROR}})),
        Check("cut_in_the_last_events", "sse.final-blank-line", on_answer(_ends_before_the_blank_line)),
        Check("one_id_for_two_calls", "tools.call-ids", on_answer(_calls_with_one_id)),
    ],
}

_HARM_NEITHER = planted("no_usage", "usage_of_zero", "stream_labelled_as_json", "crlf_line_ends")

# Their rules fire, and do not name this client.
COPES: dict[Client, list[Check]] = {
    Client.CODEX: [
        *_HARM_NEITHER,
        *planted(
            "no_event_lines", "deltas_never_closed", "sequence_stuck_at_zero", "deltas_name_another_item"
        ),
        *planted("event_after_completed", "no_created_at_or_model", "no_created", "no_item_added"),
        *planted("empty_final_output", "first_delta_lost", "no_indexes"),
        *planted("reset_before_the_last_chunk", "events_not_separated"),
    ],
    Client.OPENCODE: [
        *_HARM_NEITHER,
        *planted(
            "no_done", "no_role", "stop_after_a_call", "new_id_on_each_chunk", "finish_before_the_last_word"
        ),
        *planted("finish_reason_key_only_at_the_end", "usage_after_done"),
    ],
    Client.CLAUDE_CODE: planted(
        "no_message_stop", "end_turn_after_a_call", "tool_use_starts_without_input", "crlf_line_ends"
    ),
}

UNCHECKED = {
    "error.late-overflow": "the relay ends a task on any overflow; test_transports.py runs opencode on both forms",
    "responses.compaction-empty": "no task is long enough to compact; test_transports.py runs Codex on it",
    "client.task": "it is the real client's own verdict",
    "reply.markup": "it is for real models; reply.calls's check plants the same bytes",
    "reply.empty": "it is for real models; with no answer and no call, the task cannot be done",
    "prompt.input-tokens": "it is how a real model shows what prompt.tripwire's check plants",
    "server.alive": "to a client a dead server is a dropped connection, which http.complete's check plants",
    "http.stall": "the relay reads each answer to its end, so the client never meets the stall",
    "tools.custom": "Codex offers a custom tool only to OpenAI's own models, so the task has none",
}
