"""Limits, formats and choices that are not kept, or not told."""

from conformance.core.clients.profiles import Client
from tests.faults.fault import Visit, both, fault
from tests.faults.planted.prompts import strip
from tests.faults.reply import Reply
from tests.faults.writer import Said, retell

TEXT = both("basics/text-answer")


@fault(
    "output.limit",
    "limits/field-names[chat-stream-max_completion_tokens]",
    reports=["abetlen/llama-cpp-python#1907"],
)
def max_completion_tokens_ignored(visit: Visit) -> None:
    del visit.request["max_completion_tokens"]


@fault("reply.cut", *both("limits/cut-in-arguments", "stream-required"), reports=["vllm-project/vllm#53269"])
def streamed_cut_reported_as_finished(reply: Reply) -> Reply:
    return retell(reply, lambda said: setattr(said, "cut", said.cut and not reply.streamed))


@fault("reply.cut", *both("limits/cut-in-reasoning"), reports=["jundot/omlx#2817"])
def cut_never_reported(reply: Reply) -> Reply:
    return retell(reply, lambda said: setattr(said, "cut", False))


@fault("reply.cut", *TEXT, breaks=[Client.CODEX])
def whole_answer_reported_as_cut(reply: Reply) -> Reply:
    return retell(reply, lambda said: setattr(said, "cut", True))


@fault("reply.cut-content", *both("limits/cut-in-reasoning"))
def cut_reasoning_returned_as_text(reply: Reply) -> Reply:
    def move(said: Said) -> None:
        said.text, said.reasoning = said.reasoning, ""

    return retell(reply, move)


@fault("reply.stream-parity", *both("limits/cut-in-text", "stream-16"))
def held_back_text_never_flushed(reply: Reply) -> Reply:
    return retell(reply, lambda said: setattr(said, "text", said.text[:-2])) if reply.streamed else reply


@fault(
    "tools.choice",
    *both("mcp/required-with-large-bound"),
    *both("tool-choice/none"),
    *both("tool-choice/named", "stream-other-tool"),
    reports=["docker/model-runner#534"],
)
def tool_choice_ignored(visit: Visit) -> None:
    del visit.request["tool_choice"]


@fault("tools.one-call", *both("parallel/switched-off"))
def parallel_switch_ignored(visit: Visit) -> None:
    del visit.request["parallel_tool_calls"]


@fault("tools.strict", *both("structured/strict-tool", "stream-enum"))
def strict_ignored(visit: Visit) -> None:
    strip(visit.request["tools"], "enum")


@fault(
    "output.json",
    *both("structured/schema-enforced"),
    *both("structured/json-mode"),
    reports=["ggml-org/llama.cpp#21922"],
)
def output_format_ignored(visit: Visit) -> None:
    strip(visit.request, "response_format", "format")


@fault("output.stop", "stop/honoured[chat-stream]", "stop/across-tokens[chat-plain-every-character]")
def stop_ignored(visit: Visit) -> None:
    del visit.request["stop"]


@fault("usage.present", *TEXT)
def no_usage(reply: Reply) -> Reply:
    return reply.dropping("usage")


@fault("usage.adds-up", *TEXT)
def usage_of_zero(reply: Reply) -> Reply:
    return retell(reply, lambda said: setattr(said, "input_tokens", 0))


@fault("output.json", *both("structured/keyword-enforced", "plain-maximum"), reports=["kekzl/imp#1567"])
def bounds_dropped_from_the_grammar(visit: Visit) -> None:
    strip(visit.request, "minimum", "maximum")


@fault("usage.twins", *both("usage/streamed-and-plain"), reports=["BerriAI/litellm#36114"])
def streamed_usage_leaves_out_the_tools(reply: Reply) -> Reply:
    return retell(reply, lambda said: setattr(said, "input_tokens", 22)) if reply.streamed else reply


@fault("usage.script", *both("usage/streamed-and-plain"))
def output_counted_as_one_chunk(reply: Reply) -> Reply:
    return retell(reply, lambda said: setattr(said, "output_tokens", 1))
