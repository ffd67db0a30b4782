"""Faults in the events and items of the Responses API."""

import json

from conformance.core.clients.profiles import Client
from tests.faults.fault import fault
from tests.faults.reply import Json, Reply
from tests.faults.writer import Call, Said, retell

TEXT, CALL = "basics/text-answer[responses-stream]", "basics/tool-call[responses-stream]"
REASONED = "reasoning/before-call[responses-stream]"
NAMESPACED = "codex/namespace-call[responses-stream]"
CODEX = [Client.CODEX]


@fault("responses.created", TEXT)
def no_created(reply: Reply) -> Reply:
    return reply.without("response.created", "response.in_progress")


@fault("responses.terminal", TEXT, CALL, breaks=CODEX)
def no_completed(reply: Reply) -> Reply:
    return reply.without("response.completed")


@fault("responses.item-added", TEXT, CALL, reports=["BerriAI/litellm#22102"])
def no_item_added(reply: Reply) -> Reply:
    return reply.without("output_item.added")


@fault("responses.item-added", TEXT, reports=["BerriAI/litellm#22102"])
def no_content_parts(reply: Reply) -> Reply:
    return reply.without("content_part.added", "content_part.done")


@fault("responses.item-done", TEXT, CALL, reports=["BerriAI/litellm#22102"], breaks=CODEX)
def no_item_done(reply: Reply) -> Reply:
    return reply.without("output_item.done")


@fault("responses.item-done", TEXT, CALL, breaks=CODEX)
def output_only_in_the_final_response(reply: Reply) -> Reply:
    return reply.holding([event for event in reply.payloads() if "response" in event])


@fault("responses.lifecycle", TEXT, CALL)
def deltas_never_closed(reply: Reply) -> Reply:
    return reply.without("output_text.done", "arguments.done")


@fault("responses.final-output", TEXT, CALL)
def empty_final_output(reply: Reply) -> Reply:
    return reply.changing("output", lambda response: response.update(output=[]))


@fault("responses.deltas-match", TEXT, CALL)
def first_delta_lost(reply: Reply) -> Reply:
    events = reply.payloads()
    lost = next(event for event in events if "delta" in event)
    return reply.holding([event for event in events if event is not lost])


@fault("responses.status", "limits/cut-in-text[responses-stream-16]", breaks=CODEX)
def cut_sent_as_completed(reply: Reply) -> Reply:
    return reply.swapping("type", "response.incomplete", "response.completed")


@fault("responses.cut-item", "limits/cut-in-text[responses-stream-16]", reports=["vllm-project/vllm#57998"])
def cut_item_marked_completed(reply: Reply) -> Reply:
    return reply.swapping("status", "incomplete", "completed", kind="message")


@fault("responses.event-index", TEXT, REASONED, reports=["ggml-org/llama.cpp#20607"])
def no_indexes(reply: Reply) -> Reply:
    return reply.dropping("output_index").dropping("content_index")


@fault("responses.event-index", REASONED)
def one_index_for_two_items(reply: Reply) -> Reply:
    return reply.swapping("output_index", 1, 0)


@fault("responses.required-fields", TEXT, reports=["ggml-org/llama.cpp#20607"])
def no_created_at_or_model(reply: Reply) -> Reply:
    return reply.dropping("created_at").dropping("model")


@fault("responses.shape", TEXT)
def no_annotations(reply: Reply) -> Reply:
    return reply.dropping("annotations")


@fault("responses.required-fields", TEXT, breaks=CODEX)
def response_without_id(reply: Reply) -> Reply:
    return reply.changing("output", lambda response: response.pop("id"))


@fault("responses.required-fields", REASONED)
def reasoning_without_summary(reply: Reply) -> Reply:
    return reply.dropping("summary", kind="reasoning")


@fault("responses.required-fields", REASONED)
def null_summary(reply: Reply) -> Reply:
    return reply.swapping("summary", [], None, kind="reasoning")


@fault("responses.required-fields", CALL, breaks=CODEX)
def call_without_call_id(reply: Reply) -> Reply:
    return reply.dropping("call_id")


@fault(
    "responses.required-fields", CALL, reports=["huggingface/text-generation-inference#2136"], breaks=CODEX
)
def item_arguments_as_an_object(reply: Reply) -> Reply:
    def parse(call: Json) -> None:
        call["arguments"] = json.loads(call["arguments"] or "{}")

    return reply.without("arguments.delta").changing("arguments", parse, kind="function_call")


@fault("responses.usage-fields", TEXT, breaks=CODEX)
def null_counters(reply: Reply) -> Reply:
    return reply.changing("total_tokens", lambda usage: usage.update(input_tokens=None, output_tokens=None))


@fault("responses.usage-fields", TEXT, breaks=CODEX)
def null_cached_tokens(reply: Reply) -> Reply:
    return reply.changing("cached_tokens", lambda details: details.update(cached_tokens=None))


@fault("responses.usage-fields", TEXT, breaks=CODEX)
def empty_token_details(reply: Reply) -> Reply:
    return reply.dropping("cached_tokens").dropping("reasoning_tokens")


@fault("responses.usage-fields", TEXT, breaks=CODEX)
def no_total_tokens(reply: Reply) -> Reply:
    return reply.dropping("total_tokens")


@fault("responses.sequence", TEXT)
def sequence_stuck_at_zero(reply: Reply) -> Reply:
    return reply.changing("sequence_number", lambda event: event.update(sequence_number=0))


@fault("responses.stable-ids", TEXT)
def deltas_name_another_item(reply: Reply) -> Reply:
    return reply.changing("delta", lambda event: event.update(item_id="msg_other"))


@fault("responses.after-terminal", TEXT)
def event_after_completed(reply: Reply) -> Reply:
    return reply.holding(
        [*reply.payloads(), reply.payloads()[1] | {"sequence_number": len(reply.payloads())}]
    )


@fault("tools.namespace", NAMESPACED, reports=["ollama/ollama#15921"], breaks=CODEX)
def namespace_merged_into_the_name(reply: Reply) -> Reply:
    return reply.changing(
        "namespace", lambda call: call.update(name=f"{call.pop('namespace')}__{call['name']}")
    )


@fault("tools.namespace", NAMESPACED, breaks=CODEX)
def namespace_left_out(reply: Reply) -> Reply:
    return reply.dropping("namespace")


@fault("tools.custom", "codex/custom-tool[responses-stream]", reports=["antirez/ds4#745"], breaks=CODEX)
def custom_call_as_a_function_call(reply: Reply) -> Reply:
    def wrap(said: Said) -> None:
        said.calls = [Call(call.name, json.dumps({"input": call.arguments})) for call in said.calls]

    return retell(reply, wrap)
