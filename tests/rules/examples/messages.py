"""The Messages API, and side requests."""

import json
from dataclasses import replace

from tests.faults.planted import messages as planted
from tests.faults.reply import JSON, MESSAGES, Reply, frame
from tests.faults.writer import failed_stream, refusal
from tests.rules.build import RESPONSES, WANTS_READ, WANTS_TEXT, Examples, calls, case, record, says, step

TEXT, CALL = says(MESSAGES), calls(MESSAGES)
THINKING, WANTS_THINKING = says(MESSAGES, reasoning="Hm."), WANTS_TEXT | {"reasoning": "Hm."}
OVERFLOW, REFUSED = {"answer": "overflow"}, {"answer": "refused"}
STOPPED = WANTS_TEXT | {"whole_text": "Hello there. END"}


def with_event(reply, at, event):
    events = reply.payloads()
    events.insert(at, event)
    return reply.holding(events)


def beside(reply, name, answer, status=200):
    """A turn, and the answer to one of its side requests."""
    answer = (
        answer if isinstance(answer, Reply) else Reply(reply.api, json.dumps(answer).encode(), JSON, status)
    )
    side = step(answer, {"any_reply": True})
    request = side.exchange.request.model_copy(update={"side": name})
    return record(
        step(reply),
        side.model_copy(update={"exchange": side.exchange.model_copy(update={"request": request})}),
    )


def counted_first(tokens):
    start, *events = TEXT.payloads()
    start["message"]["usage"]["input_tokens"] = tokens
    return case(TEXT.holding([start, *events]))


COMPACTION = {"object": "response.compaction", "output": [{"type": "compaction", "encrypted_content": "x"}]}
NO_ROUTE = {"error": {"message": "no such route"}}

EXAMPLES = {
    "messages.event-name": Examples(
        fires=[case(planted.message_without_event_lines(TEXT))],
        quiet=[case(TEXT.replacing(b"event: message_stop\n", b""))],
    ),
    "messages.start": Examples(
        fires=[case(TEXT.without("message_start"))], quiet=[case(with_event(TEXT, 0, {"type": "ping"}))]
    ),
    "messages.end": Examples(
        fires=[case(planted.message_never_ends(TEXT)), case(TEXT.first_half())],
        quiet=[case(TEXT.without("message_stop")), case(failed_stream(MESSAGES, "No."))],
    ),
    "messages.block-start": Examples(
        fires=[
            case(planted.no_block_start(TEXT)),
            case(with_event(TEXT, -2, {"type": "content_block_stop", "index": 7})),
        ],
        quiet=[case(TEXT.swapping("index", 0, 1))],
    ),
    "messages.block-stop": Examples(
        fires=[case(planted.no_block_stop(TEXT)), case(with_event(TEXT, -2, TEXT.payloads()[-3]))],
        quiet=[
            case(planted.no_block_stop(calls(MESSAGES, cut=True)), WANTS_READ | {"answer": "cut"}),
            case(planted.blocks_stop_at_the_end(THINKING), WANTS_THINKING),
        ],
    ),
    "messages.delta-type": Examples(
        fires=[case(planted.separator_sent_into_a_call(CALL), WANTS_READ)],
        quiet=[
            case(
                with_event(
                    TEXT, 2, {"type": "content_block_delta", "index": 0, "delta": {"type": "citations_delta"}}
                )
            )
        ],
    ),
    "messages.text-in-start": Examples(
        fires=[case(planted.whole_text_in_the_start(TEXT))], quiet=[case(says(MESSAGES, stream=False))]
    ),
    "messages.order": Examples(
        fires=[
            case(planted.blocks_stop_at_the_end(THINKING), WANTS_THINKING),
            case(TEXT.swapping("index", 0, 1)),
            case(with_event(TEXT, 0, TEXT.payloads()[0])),
            case(TEXT.without("message_stop")),
        ],
        quiet=[case(with_event(THINKING, 2, {"type": "ping"}), WANTS_THINKING)],
    ),
    "messages.unknown-event": Examples(
        fires=[case(with_event(TEXT, 1, {"type": "progress"}))],
        quiet=[case(with_event(TEXT, 1, {"type": "ping"}))],
    ),
    "messages.required-fields": Examples(
        fires=[
            case(CALL.dropping("id", "tool_use"), WANTS_READ),
            case(
                says(MESSAGES, stream=False).swapping(
                    "content", [{"type": "text", "text": "Hello there."}], None
                )
            ),
        ],
        quiet=[case(CALL.dropping("role"), WANTS_READ)],
    ),
    "messages.shape": Examples(
        fires=[case(TEXT.dropping("stop_sequence")), case(CALL.dropping("input"), WANTS_READ)],
        quiet=[case(TEXT.changing("model", lambda message: message.update(container=None)))],
    ),
    "messages.call-promised": Examples(
        fires=[case(planted.tool_use_with_no_call(TEXT))], quiet=[case(CALL, WANTS_READ)]
    ),
    "messages.stop-reason": Examples(
        fires=[
            case(planted.end_turn_after_a_call(CALL), WANTS_READ),
            case(TEXT.swapping("stop_reason", "end_turn", "stop")),
            case(TEXT, STOPPED, stop_sequences=[" END"]),
        ],
        quiet=[
            case(TEXT, stop_sequences=[" END"]),
            case(
                TEXT.swapping("stop_reason", "end_turn", "stop_sequence").swapping(
                    "stop_sequence", None, " END"
                ),
                STOPPED,
                stop_sequences=[" END"],
            ),
        ],
    ),
    "messages.signature": Examples(
        fires=[case(THINKING.dropping("signature"), WANTS_THINKING)], quiet=[case(THINKING, WANTS_THINKING)]
    ),
    "messages.thinking-off": Examples(
        fires=[case(THINKING, WANTS_THINKING, thinking={"type": "disabled"})],
        quiet=[case(THINKING, WANTS_THINKING), case(TEXT, thinking={"type": "disabled"})],
    ),
    "messages.start-usage": Examples(fires=[counted_first(3)], quiet=[counted_first(0), counted_first(19)]),
    "messages.count-tokens": Examples(
        fires=[
            beside(TEXT, "count_tokens", {"input_tokens": 5}),
            beside(TEXT, "count_tokens", NO_ROUTE, 404),
        ],
        quiet=[beside(TEXT, "count_tokens", {"input_tokens": 22})],
    ),
    "error.messages-frame": Examples(
        fires=[case(Reply(MESSAGES, frame({"error": {"message": "prompt is too long"}})), OVERFLOW)],
        quiet=[case(failed_stream(MESSAGES, "prompt is too long"), OVERFLOW)],
    ),
    "error.messages-body": Examples(
        fires=[case(replace(refusal(RESPONSES, "No."), api=MESSAGES), REFUSED)],
        quiet=[case(refusal(MESSAGES, "No."), REFUSED), case(refusal(RESPONSES, "No."), REFUSED)],
    ),
    "responses.websocket": Examples(
        fires=[beside(says(RESPONSES), "websocket", NO_ROUTE, status) for status in (200, 404, 405)],
        quiet=[beside(says(RESPONSES), "websocket", NO_ROUTE, 426)],
    ),
    "responses.compaction": Examples(
        fires=[
            beside(says(RESPONSES), "compaction_trigger", says(RESPONSES)),
            beside(says(RESPONSES), "compact", NO_ROUTE, 500),
        ],
        quiet=[
            beside(says(RESPONSES), "compact", COMPACTION),
            beside(says(RESPONSES), "compact", NO_ROUTE, 404),
        ],
    ),
    "responses.compaction-empty": Examples(
        fires=[beside(says(RESPONSES), "compact", COMPACTION | {"output": []})],
        quiet=[
            beside(says(RESPONSES), "compact", COMPACTION),
            beside(says(RESPONSES), "compact", NO_ROUTE, 404),
        ],
    ),
}
