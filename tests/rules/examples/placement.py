"""Fields in the wrong chunk or event."""

from tests.faults.planted import chat
from tests.faults.reply import MESSAGES
from tests.faults.variations import LEGAL
from tests.faults.writer import Call, failed_stream
from tests.rules.build import CHAT, HELLO, READ, RESPONSES, Examples, calls, case, says

ADDED, DONE, LAST = "response.output_item.added", "response.output_item.done", "response.completed"


def everything(api, stream=True):
    return calls(api, READ, Call("read", "{}"), text=HELLO, reasoning="Hm, well.", stream=stream)


def setting(reply, kind, holder, **values):
    return reply.changing(holder, lambda event: event[holder].update(values), kind)


def repeating(reply, at):
    payloads = reply.payloads()
    payloads.insert(at, payloads[at])
    return reply.holding(payloads)


def swapping_with_the_next(reply, at):
    payloads = reply.payloads()
    payloads[at], payloads[at + 1] = payloads[at + 1], payloads[at]
    return reply.holding(payloads)


def two_choices(reply):
    *chunks, usage = reply.payloads()
    both = [each | {"choices": [each["choices"][0] | {"index": n}]} for each in chunks for n in (0, 1)]
    return reply.holding([*both, usage])


def signed_at(reply, at):
    events, delta = reply.payloads(), {"type": "signature_delta", "signature": "c2ln"}
    events.insert(at, {"type": "content_block_delta", "index": 0, "delta": delta})
    return reply.holding(events)


def in_final_output(reply, change):
    return reply.changing("response", lambda event: change(event["response"]["output"]), LAST)


CHUNKS, EVENTS, BLOCKS = everything(CHAT), everything(RESPONSES), everything(MESSAGES)
TEXT, CALL, BODY = says(RESPONSES), calls(RESPONSES), says(RESPONSES, stream=False)
USAGE = BODY.payloads()[0]["usage"]

# By rule, and then by the cause that it has to give, alone.
MISPLACED = {
    "chat.placement": {
        "usage comes before the last chunk": case(chat.running_usage_in_every_chunk(CHUNKS)),
        "a chunk has no choice, and include_usage was not asked for": case(CHUNKS, stream_options=None),
        "delta.role comes again in a later chunk": case(chat.role_in_every_delta(CHUNKS)),
        "delta.role comes after output": case(swapping_with_the_next(CHUNKS, 0)),
        'role is "user", not assistant': case(CHUNKS.swapping("role", "assistant", "user")),
        "finish_reason comes again": case(repeating(CHUNKS, -2)),
        "model changes": case(CHUNKS.changing("usage", lambda chunk: chunk.update(model="other"))),
        "a call's name comes again after its first delta": case(
            calls(CHAT).changing("arguments", lambda function: function.update(name="read"))
        ),
        "a call's id comes again after its first delta": case(
            calls(CHAT).changing("function", lambda call: call.update(id="call00000"))
        ),
    },
    "responses.placement": {
        "response.created comes again": case(repeating(EVENTS, 0)),
        "response.created already has output": case(
            setting(TEXT, "response.created", "response", output=BODY.payloads()[0]["output"])
        ),
        "response.status is completed before the terminal event": case(
            setting(TEXT, "response.created", "response", status="completed")
        ),
        "response.usage comes before the terminal event": case(
            setting(TEXT, "response.created", "response", usage=USAGE)
        ),
        "response.completed_at comes before the terminal event": case(
            setting(TEXT, "response.created", "response", completed_at=2)
        ),
        "response.model changes": case(setting(TEXT, LAST, "response", model="other")),
        "the final response is still in_progress": case(
            BODY.swapping("status", "completed", "in_progress", kind=None)
        ),
        "a completed response has incomplete_details": case(
            setting(TEXT, LAST, "response", incomplete_details={"reason": "max_output_tokens"})
        ),
        "an incomplete response has completed_at": case(
            setting(says(RESPONSES, cut=True), "response.incomplete", "response", completed_at=2)
        ),
        "a finished message item is still in_progress": case(
            setting(TEXT, DONE, "item", status="in_progress")
        ),
        "a finished function_call item is still in_progress": case(
            in_final_output(CALL, lambda output: output[0].update(status="in_progress"))
        ),
        "a message item is completed before its deltas": case(
            setting(TEXT, ADDED, "item", status="completed")
        ),
        "a function_call item has arguments before its deltas": case(
            setting(CALL, ADDED, "item", arguments="{}")
        ),
        "a part has text before its deltas": case(
            setting(TEXT, "response.content_part.added", "part", text="Hel")
        ),
        "an item's call_id changes": case(setting(CALL, ADDED, "item", call_id="other")),
        "an item's id changes": case(in_final_output(EVENTS, lambda output: output[0].update(id="other"))),
        "other items": case(in_final_output(EVENTS, lambda output: output.pop(0))),
        "output_index": case(CALL.without(".delta").swapping("output_index", 0, 1)),
    },
    "messages.placement": {
        "message_start already has stop_reason": case(
            setting(BLOCKS, "message_start", "message", stop_reason="end_turn")
        ),
        "message_start already has content": case(
            setting(BLOCKS, "message_start", "message", content=[{"type": "text", "text": "Hi"}])
        ),
        "a block has thinking before its deltas": case(
            BLOCKS.swapping("thinking", "", "Hm", kind="thinking")
        ),
        "a block has input before its deltas": case(BLOCKS.swapping("input", {}, {"path": "a.txt"})),
        "stop_reason comes again": case(repeating(BLOCKS, -2)),
        "stop_reason comes before the last block has stopped": case(swapping_with_the_next(BLOCKS, -3)),
        "thinking follows its signature": case(signed_at(BLOCKS, 2)),
    },
}
IN_PLACE = {
    "chat.placement": [
        case(CHUNKS),
        case(two_choices(CHUNKS), n=2),
        case(LEGAL["usage on the finish chunk"](CHUNKS), stream_options=None),
        case(LEGAL["interleaved calls"](CHUNKS)),
        case(CHUNKS.changing("choices", lambda chunk: chunk.setdefault("usage", None))),
        case(
            chat.running_usage_in_every_chunk(CHUNKS),
            stream_options={"include_usage": True, "continuous_usage_stats": True},
        ),
        case(failed_stream(CHAT, "broken")),
    ],
    "responses.placement": [
        case(EVENTS),
        case(everything(RESPONSES, stream=False)),
        case(says(RESPONSES, cut=True)),
        case(setting(CALL.without(".delta"), ADDED, "item", arguments=READ.arguments, status="completed")),
        case(BODY.swapping("status", "completed", "queued"), background=True),
        case(failed_stream(RESPONSES, "broken")),
    ],
    "messages.placement": [case(BLOCKS), case(signed_at(BLOCKS, 5)), case(failed_stream(MESSAGES, "broken"))],
}
EXAMPLES = {rule: Examples(fires=[*MISPLACED[rule].values()][:1], quiet=IN_PLACE[rule]) for rule in MISPLACED}
