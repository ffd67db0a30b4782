"""Input that is accepted, and never reaches the model as it was sent."""

from tests.faults.fault import Visit, both, fault
from tests.faults.reply import objects

TRIPWIRE = "prompt.tripwire"


def strip(value: object, *keys: str) -> None:
    for found in list(objects(value)):
        for key in keys:
            found.pop(key, None)


def skip_namespaces(visit: Visit) -> None:
    visit.request["tools"] = [tool for tool in visit.request.get("tools", ()) if tool["type"] != "namespace"]


@fault(
    TRIPWIRE,
    "codex/namespace-offered[responses-stream]",
    "codex/namespace-call[responses-stream]",
    reports=["ggml-org/llama.cpp#23229"],
)
def namespace_skipped(visit: Visit) -> None:
    skip_namespaces(visit)


@fault(
    "prompt.input-tokens", "input/namespace-is-counted[responses-plain]", reports=["ggml-org/llama.cpp#23229"]
)
def namespace_skipped_and_not_counted(visit: Visit) -> None:
    skip_namespaces(visit)


@fault("prompt.input-tokens", *both("usage/counts-tools", "plain"))
def tools_dropped(visit: Visit) -> None:
    visit.request.pop("tools", None)


@fault(
    TRIPWIRE,
    *both("input/schema-keywords", "stream-const"),
    *both("input/schema-keywords", "stream-any-of"),
    *both("input/schema-keywords", "stream-additional-properties"),
    reports=["ollama/ollama#11444"],
)
def schema_keywords_dropped(visit: Visit) -> None:
    strip(visit.request["tools"], "const", "anyOf", "additionalProperties")


@fault(TRIPWIRE, *both("input/tool-description"))
def descriptions_dropped(visit: Visit) -> None:
    strip(visit.request["tools"], "description")


@fault(TRIPWIRE, *both("schemas/many-tools"))
def only_64_tools_kept(visit: Visit) -> None:
    del visit.request["tools"][64:]


@fault(TRIPWIRE, "codex/instructions-and-developer[responses-stream]")
def instructions_dropped(visit: Visit) -> None:
    del visit.request["instructions"]


@fault(TRIPWIRE, *both("input/system-prompt"))
def system_message_dropped(visit: Visit) -> None:
    visit.history[:] = [message for message in visit.history if message["role"] != "system"]


@fault(TRIPWIRE, *both("input/earlier-turns"), reports=["ollama/ollama#14259"])
def oldest_turn_dropped(visit: Visit) -> None:
    del visit.history[:2]


@fault(TRIPWIRE, *both("input/reasoning-in-a-loop"))
def replayed_reasoning_dropped(visit: Visit) -> None:
    visit.history[:] = [item for item in visit.history if item.get("type") != "reasoning"]
    strip(visit.history, "reasoning_content")


@fault("reply.unagreed", *both("input/trailing-call"))
def trailing_call_dropped(visit: Visit) -> None:
    visit.history.pop()


@fault(TRIPWIRE, *both("input/content-parts"), *both("input/result-parts"))
def only_the_first_part_kept(visit: Visit) -> None:
    for message in visit.history:
        for key in ("content", "output"):
            if isinstance(message.get(key), list):
                del message[key][1:]


@fault(TRIPWIRE, "input/text-beside-call[chat-stream]")
def text_beside_a_call_dropped(visit: Visit) -> None:
    for message in visit.history:
        if "tool_calls" in message:
            message["content"] = None


@fault(TRIPWIRE, *both("preamble/history"), reports=["ggml-org/llama.cpp#19513"])
def preamble_closed_as_its_own_turn(visit: Visit) -> None:
    """The reference joins assistant messages that touch, so a user message has to part them."""
    at = next(n for n, message in enumerate(visit.history) if message.get("role") == "assistant")
    message = visit.history[at]
    parted = [{"role": "assistant", "content": message["content"]}, {"role": "user", "content": "Go on."}]
    visit.history[at : at + 1] = parted + ([message | {"content": ""}] if "tool_calls" in message else [])


@fault(
    "error.accepted",
    "input/previous-response[responses-stream]",
    "input/previous-response[responses-plain]",
    reports=["ollama/ollama#15404"],
)
def previous_response_ignored(visit: Visit) -> None:
    del visit.request["previous_response_id"]
