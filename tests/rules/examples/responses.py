from tests.faults.planted import framing, responses
from tests.faults.variations import LEGAL
from tests.faults.writer import Call, failed_stream
from tests.rules.build import RESPONSES, Examples, calls, case, says

TEXT, CALL = says(RESPONSES), calls(RESPONSES)
CUT, REASONED = says(RESPONSES, cut=True), says(RESPONSES, reasoning="Hm, well.")
FAILED = failed_stream(RESPONSES, "broken")


def mark_completed(reply):
    return reply.swapping("status", "incomplete", "completed", kind="function_call")


def drop_when_added(reply, key):
    return reply.changing("item", lambda event: event["item"].pop(key), kind="response.output_item.added")


EXAMPLES = {
    "responses.unknown-event": Examples(
        fires=[case(framing.events_of_the_vendors_own(TEXT))],
        quiet=[case(REASONED), case(LEGAL["a ping event"](TEXT)), case(FAILED)],
    ),
    "responses.created": Examples(
        fires=[case(responses.no_created(TEXT))], quiet=[case(TEXT), case(responses.no_created(FAILED))]
    ),
    "responses.terminal": Examples(
        fires=[case(responses.no_completed(TEXT)), case(TEXT.with_body(b"data: [DONE]\n\n"))],
        quiet=[case(CUT), case(FAILED)],
    ),
    "responses.after-terminal": Examples(
        fires=[case(responses.event_after_completed(TEXT))],
        quiet=[case(LEGAL["[DONE] after a response"](TEXT))],
    ),
    "responses.status": Examples(
        fires=[case(responses.cut_sent_as_completed(CUT))], quiet=[case(CUT), case(TEXT.dropping("status"))]
    ),
    "responses.item-added": Examples(
        fires=[case(responses.no_item_added(CALL)), case(responses.no_content_parts(TEXT))],
        quiet=[case(CALL.without("output_item.added", ".delta")), case(responses.no_indexes(REASONED))],
    ),
    "responses.item-done": Examples(
        fires=[case(responses.no_item_done(CALL)), case(responses.output_only_in_the_final_response(TEXT))],
        quiet=[case(CALL), case(responses.no_item_done(CUT))],
    ),
    "responses.lifecycle": Examples(
        fires=[case(responses.deltas_never_closed(TEXT)), case(TEXT.without("content_part.done"))],
        quiet=[case(TEXT.without(".delta", "output_text.done"))],
    ),
    "responses.deltas-match": Examples(
        fires=[case(responses.first_delta_lost(TEXT)), case(responses.first_delta_lost(CALL))],
        quiet=[case(TEXT.without(".delta")), case(REASONED.dropping("content", kind="reasoning"))],
    ),
    "responses.final-output": Examples(
        fires=[case(responses.empty_final_output(TEXT)), case(responses.empty_final_output(CALL))],
        quiet=[
            case(REASONED.changing("output", lambda response: response.update(output=response["output"][1:])))
        ],
    ),
    "responses.cut-item": Examples(
        fires=[
            case(responses.cut_item_marked_completed(CUT)),
            case(CUT.dropping("incomplete_details")),
            case(mark_completed(calls(RESPONSES, Call("read", '{"pa'), cut=True))),
        ],
        quiet=[case(CUT), case(mark_completed(calls(RESPONSES, cut=True)))],
    ),
    "responses.sequence": Examples(
        fires=[case(responses.sequence_stuck_at_zero(TEXT))],
        quiet=[case(TEXT.dropping("sequence_number")), case(TEXT.without(".delta"))],
    ),
    "responses.stable-ids": Examples(
        fires=[
            case(responses.deltas_name_another_item(TEXT)),
            case(TEXT.with_body(TEXT.body.replace(b"resp_1", b"resp_0", 1))),
        ],
        quiet=[case(TEXT.dropping("item_id"))],
    ),
    "responses.event-type": Examples(
        fires=[case(framing.type_only_in_the_event_line(TEXT))],
        quiet=[case(LEGAL["a ping event"](TEXT)), case(framing.events_of_the_vendors_own(TEXT))],
    ),
    "responses.required-fields": Examples(
        fires=[
            case(responses.response_without_id(TEXT)),
            case(responses.null_summary(REASONED)),
            case(responses.call_without_call_id(CALL)),
            case(drop_when_added(CALL, "name")),
            case(responses.no_created_at_or_model(TEXT)),
            case(TEXT.changing("role", lambda item: item.pop("id"))),
            case(TEXT.dropping("role")),
            case(TEXT.swapping("type", "output_text", "text")),
        ],
        quiet=[case(TEXT.dropping("annotations"))],
    ),
    "responses.event-index": Examples(
        fires=[
            case(CALL.dropping("output_index")),
            case(TEXT.dropping("content_index")),
            case(responses.one_index_for_two_items(REASONED)),
        ],
        quiet=[case(TEXT.dropping("item_id")), case(REASONED)],
    ),
    "responses.usage-fields": Examples(
        fires=[case(responses.null_counters(TEXT)), case(responses.empty_token_details(TEXT))],
        quiet=[case(TEXT.dropping("usage")), case(TEXT.dropping("input_tokens_details"))],
    ),
    "responses.shape": Examples(
        fires=[case(responses.no_annotations(TEXT)), case(TEXT.dropping("object"))],
        quiet=[case(LEGAL["extra fields"](REASONED)), case(TEXT.dropping("sequence_number"))],
    ),
}
