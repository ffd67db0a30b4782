from tests.faults.planted import chat, framing
from tests.faults.variations import LEGAL
from tests.faults.writer import Call, failed_stream
from tests.rules.build import CHAT, READ, WANTS_READ, Examples, calls, case, says

TEXT, CALL, TWO_CALLS = says(CHAT), calls(CHAT), calls(CHAT, READ, Call("list", "{}"))
NAMED = {"type": "function", "function": {"name": "read"}}

EXAMPLES = {
    "chat.empty-field": Examples(
        fires=[
            case(framing.empty_call_list_beside_text(TEXT)),
            case(CALL.changing("arguments", lambda function: function.setdefault("name", "")), WANTS_READ),
        ],
        quiet=[case(CALL), case(LEGAL["null for what a delta lacks"](TEXT))],
    ),
    "chat.null-field": Examples(
        fires=[case(LEGAL["null for what a delta lacks"](TEXT))], quiet=[case(calls(CHAT, stream=False))]
    ),
    "chat.ignored-field": Examples(
        fires=[case(TEXT, n=2), case(TEXT, logprobs=True)],
        quiet=[
            case(TEXT, n=1),
            case(
                TEXT.changing("delta", lambda choice: choice.update(logprobs={"content": []})), logprobs=True
            ),
        ],
    ),
    "chat.finish-reason": Examples(
        fires=[case(chat.no_finish_reason(TEXT)), case(TEXT.first_half()), case(TEXT.with_body(b""))],
        quiet=[case(TEXT), case(failed_stream(CHAT, "broken"))],
    ),
    "chat.finish-matches": Examples(
        fires=[
            case(chat.stop_after_a_call(CALL)),
            case(TEXT.swapping("finish_reason", "stop", "tool_calls")),
        ],
        quiet=[case(chat.stop_after_a_call(CALL), tool_choice=NAMED), case(calls(CHAT, cut=True))],
    ),
    "chat.after-finish": Examples(fires=[case(chat.finish_before_the_last_word(TEXT))], quiet=[case(TEXT)]),
    "chat.role": Examples(
        fires=[case(chat.no_role(TEXT))],
        quiet=[case(TEXT.changing("delta", lambda choice: choice["delta"].update(role="assistant")))],
    ),
    "chat.stable-id": Examples(
        fires=[case(chat.new_id_on_each_chunk(TEXT))],
        quiet=[case(TEXT.with_body(TEXT.body.replace(b"chatcmpl-1", b"", 1)))],
    ),
    "chat.call-start": Examples(
        fires=[case(chat.call_without_id(CALL)), case(chat.name_in_the_second_delta(CALL))],
        quiet=[case(CALL, WANTS_READ), case(calls(CHAT, size=99), WANTS_READ)],
    ),
    "chat.call-index": Examples(
        fires=[case(chat.every_call_has_index_zero(TWO_CALLS))],
        quiet=[case(LEGAL["interleaved calls"](TWO_CALLS)), case(chat.new_call_id_on_each_delta(CALL))],
    ),
    "chat.required-fields": Examples(
        fires=[
            case(chat.usage_chunk_without_choices(TEXT)),
            case(chat.call_without_index(CALL)),
            case(chat.chat_arguments_as_an_object(CALL)),
            case(calls(CHAT, stream=False).dropping("name")),
        ],
        quiet=[case(TEXT.dropping("created")), case(LEGAL["null for what a delta lacks"](CALL))],
    ),
    "chat.shape": Examples(
        fires=[case(chat.empty_finish_reason(TEXT)), case(TEXT.swapping("created", 1, 1.5))],
        quiet=[case(LEGAL["extra fields"](TEXT)), case(says(CHAT, stream=False))],
    ),
}
