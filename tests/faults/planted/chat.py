"""Faults in the chunks and completions of the chat API."""

import itertools
import json

from conformance.core.clients.profiles import Client
from tests.faults.fault import fault
from tests.faults.reply import Json, Reply
from tests.faults.writer import retell

TEXT, CALL = "basics/text-answer[chat-stream]", "basics/tool-call[chat-stream]"
OPENCODE = [Client.OPENCODE]


@fault("chat.shape", TEXT, reports=["mudler/LocalAI#1194"])
def finish_reason_key_only_at_the_end(reply: Reply) -> Reply:
    return reply.changing(
        "finish_reason", lambda choice: choice["finish_reason"] or choice.pop("finish_reason")
    )


@fault("chat.shape", TEXT, reports=["ollama/ollama#4357"])
def empty_finish_reason(reply: Reply) -> Reply:
    return reply.swapping("finish_reason", None, "")


@fault("chat.finish-reason", TEXT, CALL, breaks=OPENCODE)
def no_finish_reason(reply: Reply) -> Reply:
    return reply.changing("finish_reason", lambda choice: choice.update(finish_reason=None))


@fault("chat.finish-matches", CALL)
def stop_after_a_call(reply: Reply) -> Reply:
    return reply.swapping("finish_reason", "tool_calls", "stop")


@fault("chat.role", TEXT)
def no_role(reply: Reply) -> Reply:
    return reply.dropping("role")


@fault("chat.placement", TEXT, reports=["cline/cline#10148"])
def running_usage_in_every_chunk(reply: Reply) -> Reply:
    *chunks, last = reply.payloads()
    prompt = last["usage"]["prompt_tokens"]
    counts = (
        {"prompt_tokens": prompt, "completion_tokens": n, "total_tokens": prompt + n}
        for n in itertools.count()
    )
    return reply.holding([*(chunk | {"usage": next(counts)} for chunk in chunks), last])


@fault("chat.placement", TEXT)
def role_in_every_delta(reply: Reply) -> Reply:
    return reply.changing("delta", lambda choice: choice["delta"].update(role="assistant"))


@fault("chat.stable-id", TEXT)
def new_id_on_each_chunk(reply: Reply) -> Reply:
    return reply.holding([chunk | {"id": f"chatcmpl-{n}"} for n, chunk in enumerate(reply.payloads())])


@fault("chat.after-finish", TEXT)
def finish_before_the_last_word(reply: Reply) -> Reply:
    *start, word, finish, usage = reply.payloads()
    return reply.holding([*start, finish, word, usage])


@fault("chat.required-fields", TEXT, breaks=OPENCODE)
def usage_chunk_without_choices(reply: Reply) -> Reply:
    return reply.changing("choices", lambda chunk: chunk["choices"] or chunk.pop("choices"))


@fault("chat.required-fields", CALL, breaks=OPENCODE)
def call_without_index(reply: Reply) -> Reply:
    return reply.changing("function", lambda call: call.pop("index"))


@fault(
    "chat.required-fields",
    CALL,
    "basics/tool-call[chat-plain]",
    reports=["huggingface/text-generation-inference#2136"],
    breaks=OPENCODE,
)
def chat_arguments_as_an_object(reply: Reply) -> Reply:
    whole = retell(reply, size=10_000)
    return whole.changing("arguments", lambda call: call.update(arguments=json.loads(call["arguments"])))


@fault("chat.call-start", CALL, breaks=OPENCODE)
def call_without_id(reply: Reply) -> Reply:
    return reply.changing("function", lambda call: call.pop("id", None))


@fault("chat.call-start", CALL, breaks=OPENCODE)
def name_in_the_second_delta(reply: Reply) -> Reply:
    held: Json = {}

    def delay(call: Json) -> None:
        name = call["function"].pop("name", None)
        call["function"] |= held
        held.clear()
        held.update({"name": name} if name else {})

    return reply.changing("function", delay)


@fault(
    "chat.call-index",
    "parallel/same-tool-twice[chat-stream]",
    "parallel/replay[chat-stream]",
    reports=["ollama/ollama#15457", "BerriAI/litellm#33678"],
)
def every_call_has_index_zero(reply: Reply) -> Reply:
    return reply.changing("function", lambda call: call.update(index=0))


@fault("sdk.raises", CALL)
def calls_numbered_from_one(reply: Reply) -> Reply:
    return reply.changing("function", lambda call: call.update(index=call["index"] + 1))


@fault("sdk.same-turn", CALL)
def new_call_id_on_each_delta(reply: Reply) -> Reply:
    numbers = itertools.count()
    return reply.changing("function", lambda call: call.update(id=f"call_{next(numbers)}"))
