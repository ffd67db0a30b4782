"""Faults of the Messages API."""

import json
from dataclasses import replace

from conformance.core.clients.profiles import Client
from tests.faults.fault import Visit, fault
from tests.faults.reply import JSON, MESSAGES, Json, Reply, frame, objects
from tests.faults.writer import Said, refusal, retell, write

CLAUDE_CODE = [Client.CLAUDE_CODE]


def on(case: str, form: str = "stream") -> str:
    return f"{case}[{MESSAGES}-{form}]"


TEXT, CALL, THINKING = on("basics/text-answer"), on("basics/tool-call"), on("reasoning/before-text")
PARALLEL = on("parallel/two-tools")


def _blocks(visit: Visit, kind: str) -> list[Json]:
    return [found for found in objects(visit.history) if found.get("type") == kind]


def _in_the_first_block(reply: Reply) -> Reply:
    """Later blocks are never started, and their deltas join the first."""
    start, first, *events, stop, delta, end = reply.payloads()
    deltas = [event | {"index": 0} for event in events if "delta" in event]
    return reply.holding([start, first, *deltas, stop | {"index": 0}, delta, end])


@fault("messages.event-name", TEXT, breaks=CLAUDE_CODE)
def message_without_event_lines(reply: Reply) -> Reply:
    return reply.with_body(
        b"\n".join(line for line in reply.body.split(b"\n") if not line.startswith(b"event:"))
    )


@fault("messages.start", TEXT, breaks=CLAUDE_CODE)
def no_message_start(reply: Reply) -> Reply:
    return reply.without("message_start")


@fault("messages.end", TEXT, breaks=CLAUDE_CODE)
def message_never_ends(reply: Reply) -> Reply:
    return reply.without("message_delta", "message_stop")


@fault("messages.block-start", TEXT, breaks=CLAUDE_CODE)
def no_block_start(reply: Reply) -> Reply:
    return reply.without("content_block_start")


@fault("messages.block-stop", CALL, breaks=CLAUDE_CODE)
def no_block_stop(reply: Reply) -> Reply:
    return reply.without("content_block_stop")


@fault("messages.block-stop", THINKING, reports=["ollama/ollama#17101"], breaks=CLAUDE_CODE)
def thinking_takes_the_index_of_open_text(reply: Reply) -> Reply:
    start, *events = reply.payloads()
    text = write(MESSAGES, Said(" "), size=100).payloads()[1:3]
    return reply.holding([start, *text, *events])


@fault("messages.delta-type", PARALLEL, reports=["sgl-project/sglang#24293"], breaks=CLAUDE_CODE)
def separator_sent_into_a_call(reply: Reply) -> Reply:
    newline = {"type": "content_block_delta", "index": 0, "delta": {"type": "text_delta", "text": "\n"}}
    events = reply.payloads()
    events.insert(events.index({"type": "content_block_stop", "index": 0}), newline)
    return reply.holding(events)


@fault("messages.delta-type", THINKING, reports=["BerriAI/litellm#32357"], breaks=CLAUDE_CODE)
def thinking_and_text_share_a_block(reply: Reply) -> Reply:
    start, first, *events = _in_the_first_block(reply).payloads()
    return reply.holding([start, start, first | {"content_block": {"type": "text", "text": ""}}, *events])


@fault("messages.delta-type", TEXT, reports=["BerriAI/litellm#29286"], breaks=CLAUDE_CODE)
def text_becomes_empty_json(reply: Reply) -> Reply:
    return reply.changing(
        "index",
        lambda event: event.update(delta={"type": "input_json_delta", "partial_json": ""}),
        "content_block_delta",
    )


@fault("messages.text-in-start", TEXT, breaks=CLAUDE_CODE)
def whole_text_in_the_start(reply: Reply) -> Reply:
    text = "".join(found["text"] for found in objects(reply.payloads()) if found.get("type") == "text_delta")
    kept = [event for event in reply.payloads() if event.get("delta", {}).get("type") != "text_delta"]
    return reply.holding(kept).swapping("text", "", text)


@fault("reply.text", THINKING, reports=["BerriAI/litellm#30765"])
def first_text_after_thinking_lost(reply: Reply) -> Reply:
    events = reply.payloads()
    events.remove(next(event for event in events if event.get("delta", {}).get("type") == "text_delta"))
    return reply.holding(events)


@fault("tools.arguments-json", PARALLEL, reports=["sgl-project/sglang#39782"], breaks=CLAUDE_CODE)
def calls_share_a_block(reply: Reply) -> Reply:
    return _in_the_first_block(reply)


@fault(
    "reply.reasoning-absent",
    THINKING,
    on("reasoning/before-text", "plain"),
    reports=["ggml-org/llama.cpp#18542"],
)
def thinking_never_sent(reply: Reply) -> Reply:
    return retell(reply, lambda said: setattr(said, "reasoning", ""))


@fault("messages.required-fields", CALL, breaks=CLAUDE_CODE)
def tool_use_without_id(reply: Reply) -> Reply:
    return reply.dropping("id", "tool_use")


@fault("messages.call-promised", TEXT, breaks=CLAUDE_CODE)
def tool_use_with_no_call(reply: Reply) -> Reply:
    return reply.swapping("stop_reason", "end_turn", "tool_use")


@fault("messages.order", THINKING)
def blocks_stop_at_the_end(reply: Reply) -> Reply:
    *events, delta, end = reply.payloads()
    return reply.holding(
        [*sorted(events, key=lambda event: event["type"] == "content_block_stop"), delta, end]
    )


@fault("messages.order", TEXT)
def no_message_stop(reply: Reply) -> Reply:
    return reply.without("message_stop")


@fault("messages.shape", CALL)
def tool_use_starts_without_input(reply: Reply) -> Reply:
    return reply.dropping("input", "tool_use")


@fault("messages.signature", THINKING)
def thinking_without_a_signature(reply: Reply) -> Reply:
    return retell(reply).dropping("signature")


@fault("messages.stop-reason", CALL)
def end_turn_after_a_call(reply: Reply) -> Reply:
    return reply.swapping("stop_reason", "tool_use", "end_turn")


@fault(
    "messages.stop-reason",
    on("stop/ends-the-answer", "stream-list"),
    on("stop/ends-the-answer", "plain-list"),
    reports=["vllm-project/vllm#45807"],
)
def stop_sequence_not_reported(reply: Reply) -> Reply:
    return retell(reply, lambda said: setattr(said, "stop_sequence", None))


@fault("messages.thinking-off", on("anthropic/thinking-disabled"))
def thinking_cannot_be_disabled(visit: Visit) -> None:
    del visit.request["thinking"]


@fault("usage.twins", on("usage/streamed-and-plain"), reports=["vllm-project/vllm#40912"])
def cached_tokens_counted_twice(visit: Visit) -> Reply:
    def count_twice(usage: Json) -> None:
        whole = usage["input_tokens"] + usage["cache_read_input_tokens"]
        usage.update(input_tokens=whole, cache_read_input_tokens=0 if visit.request["stream"] else whole - 1)

    return visit.forward().changing("cache_read_input_tokens", count_twice)


@fault(
    "messages.count-tokens", on("anthropic/count-tokens", "plain"), reports=["router-for-me/CLIProxyAPI#679"]
)
def count_leaves_out_system_and_tools(visit: Visit) -> None:
    if "count_tokens" in visit.path:
        del visit.request["system"], visit.request["tools"]


@fault(
    "error.status-5xx",
    on("claude-code/answer", "stream-default"),
    reports=["ollama/ollama#17774"],
    breaks=CLAUDE_CODE,
)
def later_system_message_is_a_500(visit: Visit) -> Reply | None:
    is_late = any(message["role"] == "system" for message in visit.history)
    return refusal(MESSAGES, "System message must be at the beginning.", 500) if is_late else None


@fault("error.strict", on("claude-code/environment"), reports=["lmstudio-ai/lmstudio-bug-tracker#1399"])
def system_role_refused(visit: Visit) -> Reply | None:
    is_late = any(message["role"] == "system" for message in visit.history)
    return refusal(MESSAGES, "role: expected 'user' or 'assistant'") if is_late else None


@fault("error.strict", on("claude-code/tool-addition"), reports=["vllm-project/vllm#57324"])
def tool_addition_refused(visit: Visit) -> Reply | None:
    return refusal(MESSAGES, "unknown block type tool_addition") if _blocks(visit, "tool_addition") else None


@fault("error.status-5xx", on("tool-choice/none"), reports=["BerriAI/litellm#24443"])
def tool_choice_none_is_a_500(visit: Visit) -> Reply | None:
    is_none = visit.request.get("tool_choice") == {"type": "none"}
    return refusal(MESSAGES, "Incompatible tool choice param submitted", 500) if is_none else None


@fault("tools.choice", on("tool-choice/named", "stream-other-tool"), reports=["ollama/ollama#17921"])
def named_tool_ignored(visit: Visit) -> None:
    del visit.request["tool_choice"]


@fault("prompt.tripwire", on("input/reasoning-in-a-loop"), reports=["ggml-org/llama.cpp#20120"])
def thinking_block_dropped(visit: Visit) -> None:
    for message in visit.history:
        if isinstance(message["content"], list):
            message["content"] = [block for block in message["content"] if block["type"] != "thinking"]


@fault("reply.unagreed", on("claude-code/billing-header"), reports=["ggml-org/llama.cpp#21793"])
def billing_line_kept_in_the_prompt(visit: Visit) -> None:
    visit.request["system"][0]["text"] = f" {visit.request['system'][0]['text']}"


@fault(
    "error.status-5xx",
    on("claude-code/answer", "stream-default"),
    reports=["lmstudio-ai/lmstudio-bug-tracker#2220"],
    breaks=CLAUDE_CODE,
)
def built_in_schemas_make_no_grammar(visit: Visit) -> Reply | None:
    is_large = any(found.get("maxLength", 0) > 2000 for found in objects(visit.request["tools"]))
    return (
        refusal(MESSAGES, "Engine protocol returned 400: failed to parse grammar", 500) if is_large else None
    )


@fault(
    "error.silent-overflow",
    on("errors/context-overflow"),
    on("errors/context-overflow", "plain"),
    reports=["lemonade-sdk/lemonade#3006"],
)
def overflow_is_an_empty_message(visit: Visit) -> Reply:
    return write(MESSAGES, Said(input_tokens=0, output_tokens=0), visit.request["stream"])


@fault("error.messages-frame", on("errors/context-overflow"), breaks=CLAUDE_CODE)
def error_without_its_event_line(reply: Reply) -> Reply:
    start = write(MESSAGES, Said()).payloads()[0]
    return Reply(MESSAGES, frame(start) + frame({"error": {"message": "prompt is too long"}}))


@fault("error.messages-body", on("errors/no-input"))
def refusal_in_openais_envelope(reply: Reply) -> Reply:
    return replace(reply, body=json.dumps({"error": {"message": "No messages."}}).encode(), content_type=JSON)
