"""Faults that show under overlap, after other requests, or in the backend's arithmetic."""

import itertools
from dataclasses import replace

from tests.faults.fault import Visit, both, fault
from tests.faults.planted.parsing import with_text
from tests.faults.reply import Reply
from tests.faults.writer import Said, failed_stream, failure_event, refusal, retell

FULL = "Context size has been exceeded."


def earlier_requests(visit: Visit) -> int:
    return int(next(visit.memory.setdefault("requests", itertools.count())))


def garbled(reply: Reply) -> Reply:
    return with_text(reply, lambda text: "?" * len(text))


@fault(
    "chat.finish-reason", "concurrency/long-and-short[chat-stream]", reports=["abetlen/llama-cpp-python#867"]
)
def long_answer_interrupted(reply: Reply) -> Reply:
    return reply.first_half() if len(reply.payloads()) > 100 else reply


@fault("reply.text", *both("concurrency/overlapping-reasoning"), reports=["waybarrios/vllm-mlx#649"])
def parser_state_shared(visit: Visit) -> Reply | None:
    def leave_reasoning(said: Said) -> None:
        said.text, said.reasoning = said.reasoning + said.text, ""

    return retell(visit.forward(), leave_reasoning) if earlier_requests(visit) else None


@fault("http.stall", "concurrency/disconnect[chat-stream]", reports=["mudler/LocalAI#2526"])
def slot_leaked_at_each_hang_up(visit: Visit) -> Reply | None:
    return Reply(visit.api, b"", ending="stall") if earlier_requests(visit) >= 4 else None


@fault("http.keep-alive", *both("concurrency/connection-reuse"))
def connection_closed_unannounced(reply: Reply) -> Reply:
    return replace(reply, ending="close")


@fault("error.mid-answer", "concurrency/warm-cache[chat-stream]", reports=["ggml-org/llama.cpp#25566"])
def cache_fills_mid_answer(visit: Visit) -> Reply | None:
    begun = visit.forward().first_half()
    return begun.with_body(begun.body + failure_event(visit.api, FULL)) if earlier_requests(visit) else None


@fault("error.late", "concurrency/warm-cache[responses-stream]", reports=["ggml-org/llama.cpp#25566"])
def cache_never_freed(visit: Visit) -> Reply | None:
    return failed_stream(visit.api, FULL) if earlier_requests(visit) else None


@fault(
    "error.status-5xx",
    "concurrency/together-beyond-context[chat-stream]",
    reports=["ggml-org/llama.cpp#23652"],
)
def shared_context_aborts_all(visit: Visit) -> Reply:
    return refusal(visit.api, FULL, 500)


@fault("reply.arguments", *both("concurrency/warm-cache"))
def first_answer_served_from_a_cache(visit: Visit) -> Reply:
    first: Reply = visit.memory.setdefault("first", visit.forward())
    return first


@fault(
    "reply.text",
    "backend/prompt-lengths[chat-stream-1100]",
    reports=["ggml-org/llama.cpp#18835", "vllm-project/vllm#50881"],
)
def garbage_after_a_long_prompt(reply: Reply) -> Reply:
    return garbled(reply) if reply.payloads()[-1]["usage"]["prompt_tokens"] > 512 else reply


@fault(
    "reply.text",
    "backend/many-sequences[chat-stream]",
    reports=["vllm-project/vllm#57017", "docker/model-runner#1056"],
)
def garbage_from_the_third_sequence(visit: Visit) -> Reply | None:
    return garbled(visit.forward()) if earlier_requests(visit) >= 2 else None
