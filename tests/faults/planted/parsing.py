"""The model's output is parsed into something else than it wrote."""

import contextlib
import json
from collections.abc import Callable

from conformance.core.clients.profiles import Client
from tests.faults.fault import both, fault
from tests.faults.reply import Reply
from tests.faults.writer import Said, failed_stream, retell

AGENTS = [Client.CODEX, Client.OPENCODE]
CALL = both("basics/tool-call")


def with_arguments(reply: Reply, change: Callable[[str], str]) -> Reply:
    return retell(reply, lambda said: [setattr(c, "arguments", change(c.arguments)) for c in said.calls])


def with_values(reply: Reply, change: Callable[[str], object]) -> Reply:
    """With `change` made to each argument that is a string."""

    def each(arguments: str) -> str:
        values = json.loads(arguments).items()
        return json.dumps({key: change(value) if isinstance(value, str) else value for key, value in values})

    return with_arguments(reply, each)


def with_text(reply: Reply, change: Callable[[str], str]) -> Reply:
    return retell(reply, lambda said: setattr(said, "text", change(said.text)))


@fault("reply.arguments", *both("values/strings-that-look-typed"), reports=["lablup/mlxcel#1336"])
def types_guessed_from_the_text(reply: Reply) -> Reply:
    def guess(value: str) -> object:
        with contextlib.suppress(ValueError):
            return json.loads(value)
        return value

    return with_values(reply, guess)


@fault(
    "reply.arguments", *both("values/padding", "stream-indented-line"), reports=["vllm-project/vllm#48846"]
)
def values_stripped(reply: Reply) -> Reply:
    return with_values(reply, str.strip)


@fault("reply.arguments", *both("values/markup"), reports=["vllm-project/vllm#44060"])
def value_ends_at_an_embedded_tag(reply: Reply) -> Reply:
    return with_values(reply, lambda value: value.partition("</param")[0])


@fault("error.late", *both("values/shell-command"), reports=["ollama/ollama#12358"])
def value_fed_to_an_xml_parser(reply: Reply) -> Reply:
    return failed_stream(reply.api, "XML syntax error") if b"&&" in retell(reply, size=10_000).body else reply


@fault("reply.calls", *both("slips/closing-tag-on-same-line"), reports=["ggml-org/llama.cpp#26763"])
def value_swallows_the_next_call(reply: Reply) -> Reply:
    first_alone = retell(reply, lambda said: said.calls.pop())
    return with_values(first_alone, lambda value: f"{value}</parameter>\n</function>")


@fault(
    "reply.arguments",
    *both("parallel/token-sizes", "stream-whole"),
    reports=["vllm-project/vllm#31778"],
    breaks=AGENTS,
)
def arguments_lost(reply: Reply) -> Reply:
    return with_arguments(reply, lambda arguments: "")


@fault("tools.empty-arguments", *both("zero-arguments/all-optional"))
def empty_string_for_no_arguments(reply: Reply) -> Reply:
    return with_arguments(reply, lambda arguments: "" if arguments == "{}" else arguments)


@fault("reply.calls", *both("zero-arguments/among-calls"), reports=["sgl-project/sglang#37921"])
def calls_after_an_empty_one_lost(reply: Reply) -> Reply:
    def stop_there(said: Said) -> None:
        del said.calls[[call.arguments for call in said.calls].index("{}") + 1 :]

    return retell(reply, stop_there)


@fault(
    "tools.arguments-json", *both("unicode/split-escape"), reports=["ggml-org/llama.cpp#16415"], breaks=AGENTS
)
def arguments_end_inside_an_escape(reply: Reply) -> Reply:
    return with_arguments(reply, lambda arguments: json.dumps(json.loads(arguments)).partition("\\u")[0])


@fault("reply.arguments", *both("unicode/split-escape"), reports=["ggml-org/llama.cpp#16415"])
def text_before_an_escape_repeated(reply: Reply) -> Reply:
    return with_values(reply, lambda value: value.partition("–")[0] + '"' + value)


@fault("tools.arguments-json", *both("unicode/accented-arguments"), reports=["vllm-project/vllm#13826"])
def arguments_sent_again_unescaped(reply: Reply) -> Reply:
    return with_arguments(reply, lambda arguments: json.dumps(json.loads(arguments))[:-2] + arguments)


@fault("reply.text", *both("unicode/byte-tokens"), reports=["mudler/LocalAI#677"])
def each_byte_decoded_alone(reply: Reply) -> Reply:
    return with_text(reply, lambda text: text.encode().decode("ascii", errors="replace"))


@fault("reply.whitespace", *both("preamble/trailing-newlines"), reports=["ggml-org/llama.cpp#19513"])
def preamble_trimmed(reply: Reply) -> Reply:
    return with_text(reply, str.rstrip)


@fault("reply.text", *both("preamble/before-call"))
def preamble_lost(reply: Reply) -> Reply:
    return with_text(reply, lambda text: "")


@fault("reply.calls", *CALL, *both("basics/tool-call", "plain"), reports=["ml-explore/mlx#3460"])
def call_left_as_text(reply: Reply) -> Reply:
    def unparse(said: Said) -> None:
        said.text, said.calls = f"<tool_call>{said.calls[0].name}</tool_call>", []

    return retell(reply, unparse)


@fault("reply.calls", *CALL, breaks=[Client.CODEX])
def name_keeps_a_prefix(reply: Reply) -> Reply:
    return retell(
        reply, lambda said: [setattr(call, "name", f"functions.{call.name}") for call in said.calls]
    )


@fault("tools.call-ids", *both("parallel/two-tools"))
def one_id_for_all_calls(reply: Reply) -> Reply:
    return retell(reply, lambda said: [setattr(call, "id", "call_0") for call in said.calls])


@fault(
    "reply.reasoning", *both("reasoning/token-grouping", "stream-whole"), reports=["vllm-project/vllm#43055"]
)
def end_of_reasoning_lost(reply: Reply) -> Reply:
    return retell(reply, lambda said: setattr(said, "reasoning", said.reasoning.rpartition(" ")[0]))


@fault("reply.reasoning-absent", *both("reasoning/before-text"))
def reasoning_withheld(reply: Reply) -> Reply:
    return retell(reply, lambda said: setattr(said, "reasoning", ""))


@fault(
    "reply.vanished",
    *both("slips/value-of-another-type", "stream-integer"),
    reports=["ml-explore/mlx-lm#1310"],
)
def call_with_a_wrong_type_dropped(reply: Reply) -> Reply:
    return retell(reply, lambda said: said.calls.clear())
