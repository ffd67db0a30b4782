"""Valid requests that are refused."""

import json
from collections.abc import Callable

from conformance.core.clients.profiles import Client
from conformance.core.jsonvalues import parse_object
from tests.faults.fault import Visit, both, fault
from tests.faults.reply import Json, Reply, objects
from tests.faults.writer import refusal

GRAMMAR = "Failed to parse grammar"


def refuse(visit: Visit, matches: Callable[[Json], object], message: str, status: int = 400) -> Reply | None:
    """If any object in the request matches."""
    return refusal(visit.api, message, status) if any(map(matches, objects(visit.request))) else None


@fault(
    "error.refused",
    *both("schemas/length-bounds", "stream-2000"),
    reports=["ggml-org/llama.cpp#27087"],
    breaks=[Client.CODEX, Client.OPENCODE],
)
def length_bound_of_2000_refused(visit: Visit) -> Reply | None:
    return refuse(visit, lambda schema: schema.get("maxLength") == 2000, GRAMMAR)


@fault(
    "error.refused",
    "schemas/length-bounds[chat-stream-65536]",
    "mcp/large-bound[chat-stream]",
    reports=["ggml-org/llama.cpp#25746", "docker/model-runner#534"],
)
def large_length_bound_refused(visit: Visit) -> Reply | None:
    return refuse(visit, lambda schema: schema.get("maxLength", 0) > 2000, GRAMMAR)


@fault("error.refused", *both("schemas/many-optional-parameters"), reports=["ggml-org/llama.cpp#21139"])
def many_parameters_refused(visit: Visit) -> Reply | None:
    return refuse(visit, lambda schema: len(schema.get("properties", ())) > 64, GRAMMAR)


@fault("error.refused", *both("schemas/patterns", "stream-unanchored"), reports=["ggml-org/llama.cpp#26930"])
def unanchored_pattern_refused(visit: Visit) -> Reply | None:
    return refuse(visit, lambda schema: schema.get("pattern", "^")[0] != "^", "Pattern must start with ^")


@fault("error.refused", "schemas/large-toolset[chat-stream]", reports=["ggml-org/llama.cpp#25895"])
def large_toolset_refused(visit: Visit) -> Reply | None:
    return refusal(visit.api, GRAMMAR) if len(json.dumps(visit.request["tools"])) > 100_000 else None


@fault(
    "error.refused",
    "codex/namespace-offered[responses-stream]",
    reports=["lmstudio-ai/lmstudio-bug-tracker#1810"],
)
def namespace_tool_refused(visit: Visit) -> Reply | None:
    return refuse(visit, lambda tool: tool.get("type") == "namespace", "Invalid tool type")


@fault("error.refused", "codex/web-search-tool[responses-stream]", reports=["lemonade-sdk/lemonade#2674"])
def web_search_refused(visit: Visit) -> Reply | None:
    return refuse(visit, lambda tool: tool.get("type") == "web_search", "The type of a tool must be function")


@fault(
    "error.status-5xx",
    *both("codex/two-developer-messages"),
    reports=["lmstudio-ai/lmstudio-bug-tracker#2298"],
)
def second_system_message_is_a_500(visit: Visit) -> Reply | None:
    late = any(message.get("role") in ("system", "developer") for message in visit.history[1:])
    return refusal(visit.api, "System message must be at the beginning", 500) if late else None


@fault(
    "error.refused",
    "history/empty-reasoning-item[responses-stream-no-content]",
    reports=["am17an/llama.cpp#50"],
)
def empty_reasoning_item_refused(visit: Visit) -> Reply | None:
    return refuse(
        visit, lambda item: item.get("type") == "reasoning" and not item.get("content"), "No content"
    )


@fault(
    "error.refused",
    "basics/empty-answer[chat-stream]",
    "history/reasoning-only-turn[chat-stream]",
    reports=["defilantech/LLMKube#935"],
)
def own_empty_turn_refused(visit: Visit) -> Reply | None:
    def is_empty(message: Json) -> bool:
        return message.get("role") == "assistant" and not (message["content"] or message.get("tool_calls"))

    return refuse(visit, is_empty, "An assistant message needs content or tool_calls")


@fault(
    "error.status-5xx",
    *both("history/own-cut-call"),
    "history/broken-arguments[chat-stream-two-objects]",
    reports=["noonghunna/club-3090#665", "BerriAI/litellm#33678"],
)
def broken_arguments_in_history_are_a_500(visit: Visit) -> Reply | None:
    return refuse(visit, lambda call: parse_object(call.get("arguments", "{}")) is None, "Bad arguments", 500)


@fault("error.refused", "input/result-parts[responses-stream]")
def result_parts_refused(visit: Visit) -> Reply | None:
    return refuse(visit, lambda item: isinstance(item.get("output"), list), "The output must be a string")
