"""Faults in what a server keeps from one request to the next."""

from collections.abc import Callable

from tests.faults.fault import Visit, fault
from tests.faults.reply import Json, Reply
from tests.faults.writer import refusal

PROMPT = "stored.prompt"


def through_a_store(
    visit: Visit,
    recall: Callable[[list[Json]], list[Json]] = list,
    keeps: Callable[[Json], bool] = lambda request: True,
) -> Reply:
    """Plays a server with a store of its own, whose `recall` gives the history that it puts before the new input."""
    request = dict(visit.request)
    if previous := request.pop("previous_response_id", None):
        if previous not in visit.memory:
            return refusal(visit.api, "no such response", 404)
        request["input"] = [*recall(visit.memory[previous]), *request["input"]]
    reply = visit.upstream(request)
    if reply.status == 200 and keeps(request):
        last = reply.payloads()[-1]
        response = last.get("response", last)
        visit.memory[response["id"]] = [*request["input"], *response["output"]]
    return reply.swapping("previous_response_id", None, previous) if reply.status == 200 else reply


def without(kind: str) -> Callable[[list[Json]], list[Json]]:
    return lambda items: [item for item in items if item.get("type") != kind]


@fault(PROMPT, "stored/tool-loop[responses-plain]", reports=["vllm-project/vllm#43244"])
def stored_call_left_out(visit: Visit) -> Reply:
    return through_a_store(visit, without("function_call"))


@fault(PROMPT, "stored/reasoning[responses-stream-stored]")
def stored_reasoning_left_out(visit: Visit) -> Reply:
    return through_a_store(visit, without("reasoning"))


@fault(PROMPT, "stored/conversation[responses-stream]")
def stored_history_doubled(visit: Visit) -> Reply:
    return through_a_store(visit, lambda items: [*items, *items[1:]])


@fault(PROMPT, "stored/conversation[responses-stream]")
def only_the_last_exchange_is_stored(visit: Visit) -> Reply:
    return through_a_store(visit, lambda items: [items[0], *items[-2:]])


@fault(PROMPT, "stored/instructions[responses-plain]")
def instructions_carry_over(visit: Visit) -> None:
    if "instructions" in visit.request:
        visit.memory["instructions"] = visit.request["instructions"]
    elif "previous_response_id" in visit.request:
        visit.request["instructions"] = visit.memory["instructions"]


@fault(PROMPT, "stored/branches[responses-stream]")
def branches_share_one_history(visit: Visit) -> Reply:
    def grown_in_place(items: list[Json]) -> list[Json]:
        before = list(items)
        items += visit.history
        return before

    return through_a_store(visit, grown_in_place)


@fault(PROMPT, "stored/not-stored[responses-plain]")
def unknown_response_taken_for_an_empty_history(visit: Visit) -> Reply:
    previous = visit.request.pop("previous_response_id", None)
    return visit.forward().swapping("previous_response_id", None, previous)


@fault(PROMPT, "stored/item-references[responses-plain]")
def referenced_items_skipped(visit: Visit) -> None:
    visit.request["input"] = without("item_reference")(visit.history)


@fault("error.refused", "stored/by-default[responses-plain]")
def stored_only_on_request(visit: Visit) -> Reply:
    return through_a_store(visit, keeps=lambda request: request.get("store") is True)


@fault("error.refused", "stored/conversation[responses-stream]")
def streamed_response_is_not_stored(visit: Visit) -> Reply:
    return through_a_store(visit, keeps=lambda request: not request["stream"])


@fault("prompt.content", "prompt/next-conversation[chat-plain]", reports=["ml-explore/mlx-lm#975"])
def cache_keeps_a_token_of_the_last_conversation(visit: Visit) -> None:
    system, user = visit.history
    if earlier := visit.memory.get(system["content"]):
        user["content"] = earlier.split()[0] + user["content"]
    visit.memory[system["content"]] = user["content"]


@fault("cache.reused", "cache/tool-loop[chat-plain]", reports=["ggml-org/llama.cpp#21831"])
def only_a_repeated_prompt_is_cached(visit: Visit) -> Reply:
    reply, is_later = visit.forward(), len(visit.history) > 1
    return reply.changing("cached_tokens", lambda usage: is_later and usage.update(cached_tokens=0))


@fault(
    "prompt.prefix",
    "prompt/claude-code[messages-stream]",
    reports=["ollama/ollama#18431"],
    bench="hermes_bench",
)
def later_system_messages_go_to_the_top(visit: Visit) -> None:
    for message in [each for each in visit.history if each["role"] == "system"]:
        visit.history.remove(message)
        text = message["content"]
        visit.request["system"] += [{"type": "text", "text": text}] if isinstance(text, str) else text


@fault("sampling.default", "sampling/default[chat-plain]", reports=["ollama/ollama#17744"])
def configured_temperature_replaced(visit: Visit) -> None:
    """The reference is set up with 1, so here the value that is put in is the lower one."""
    visit.request.setdefault("temperature", 0.25)
