"""A slip of the model, a delta of several tokens or a long value is handled badly."""

from dataclasses import replace

from tests.faults.fault import Visit, both, fault
from tests.faults.reply import Reply
from tests.faults.writer import Said, opening, refusal, retell

WHOLE = 100_000
UNCLOSED_CALL = "slips/marker-of-a-call[chat-stream-missing-7]"


def everywhere(part: str) -> list[str]:
    name = "basics/long-parts-stream"
    return [*both(name, f"stream-{part}"), f"{name}[messages-stream-{part}]"]


@fault(
    "reply.silent",
    *(f"slips/reasoning-marker-before-call[chat-stream-{slip}-1]" for slip in ("missing", "last")),
    *(f"slips/reasoning-marker-on-other-apis[{api}-stream-1]" for api in ("responses", "messages")),
    reports=["sgl-project/sglang#19552"],
)
def call_stays_in_open_reasoning(reply: Reply) -> Reply:
    def unparse(said: Said) -> None:
        said.reasoning += "".join(
            f"<tool_call>{call.name}{call.arguments}</tool_call>" for call in said.calls
        )
        said.calls = []

    return retell(reply, unparse)


@fault("reply.vanished", UNCLOSED_CALL)
def unclosed_call_dropped(reply: Reply) -> Reply:
    return retell(reply, lambda said: said.calls.clear())


@fault("reply.slip-call", UNCLOSED_CALL)
def unclosed_call_sent_twice(reply: Reply) -> Reply:
    return retell(reply, lambda said: said.calls.append(said.calls[0]))


@fault("reply.slip-error", UNCLOSED_CALL)
def unclosed_call_is_a_500(reply: Reply) -> Reply:
    return refusal(reply.api, "Failed to parse the model's output", 500)


@fault(
    "chat.finish-reason", "slips/token-runs-past-a-marker[chat-stream]", reports=["ggml-org/llama.cpp#19503"]
)
def grammar_aborts_at_the_token(reply: Reply) -> Reply:
    return replace(reply.with_body(opening(reply.api)), ending="reset")


@fault("reply.stream-parity", UNCLOSED_CALL)
def unclosed_call_is_text_unless_streamed(reply: Reply) -> Reply:
    def unparse(said: Said) -> None:
        said.text, said.calls = said.calls[0].arguments, []

    return reply if reply.streamed else retell(reply, unparse)


@fault("reply.arguments", "slips/deltas-in-a-call[chat-stream]", reports=["vllm-project/vllm#31778"])
def arguments_lost_if_the_call_is_one_delta(visit: Visit) -> Reply:
    if "all at once" not in str(visit.history):
        return visit.forward()
    return retell(visit.forward(), lambda said: setattr(said.calls[0], "arguments", "{}"))


@fault("reply.held-back", *everywhere("string"), everywhere("nested")[0], reports=["vllm-project/vllm#30439"])
def long_value_sent_at_its_closing_tag(reply: Reply) -> Reply:
    return retell(reply, size=WHOLE)


@fault("reply.held-back", *everywhere("reasoning"))
def long_reasoning_sent_at_its_end(reply: Reply) -> Reply:
    return retell(reply, size=WHOLE)
