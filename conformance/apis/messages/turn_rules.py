"""The rules on what a message says of itself: why it stopped, its thinking, and its counts."""

from collections.abc import Iterator

from conformance.apis.common.compare import is_as_written
from conformance.apis.common.groups import CORRUPT_STREAM_RULES
from conformance.apis.common.response import DecodedResponse
from conformance.apis.common.rule import Problem, rule
from conformance.apis.common.subjects import AnyResponse, SideResponse
from conformance.apis.common.turn import Finish
from conformance.apis.messages.parser import MessagesParser, input_count
from conformance.apis.messages.subjects import MessagesResponse, MessagesStream
from conformance.core.clients.profiles import Client
from conformance.core.jsonvalues import as_dict, as_int, as_text, show
from conformance.core.records.terms import Level, Mode

STOP_REASONS = (
    "end_turn",
    "max_tokens",
    "stop_sequence",
    "tool_use",
    "pause_turn",
    "refusal",
    "compaction",
    "model_context_window_exceeded",
)
# Anthropic calls its own count an estimate.
COUNT_TOLERANCE = 0.1


def _parser(response: DecodedResponse) -> MessagesParser | None:
    return response.parsed if isinstance(response.parsed, MessagesParser) and response.served else None


def _are_close(one: int, other: int) -> bool:
    return abs(one - other) <= max(4, COUNT_TOLERANCE * max(one, other))


@rule(
    "messages.call-promised",
    Level.MUST,
    breaks={Client.CLAUDE_CODE},
    explained_by={*CORRUPT_STREAM_RULES, "reply.calls", "messages.required-fields", "messages.block-start"},
)
def tool_use_comes_with_a_call(subject: MessagesResponse) -> Iterator[Problem]:
    """With the stop_reason `tool_use` and no call, Claude Code retries and fails."""
    turn = subject.response.turn
    if subject.parsed.ending.get("stop_reason") == "tool_use" and not turn.calls:
        yield Problem("stop_reason is tool_use, with no call", at=turn.finish_span)


@rule(
    "messages.stop-reason", Level.SHOULD, source="vllm-project/vllm#45807", explained_by=CORRUPT_STREAM_RULES
)
def stop_reason_fits_the_turn(subject: AnyResponse) -> Iterator[Problem]:
    """`stop_reason` is a known one: `tool_use` after a call, and `stop_sequence`, with the sequence, after one."""
    if not (parsed := _parser(subject.response)):
        return
    turn, reason, sequence = parsed.turn, parsed.ending.get("stop_reason"), parsed.ending.get("stop_sequence")
    if reason not in STOP_REASONS:
        yield Problem(f"stop_reason is {show(reason, 40)}", at=turn.finish_span, cause="unknown")
    elif turn.calls and reason == "end_turn":
        yield Problem("stop_reason is end_turn, after a call", at=turn.finish_span, cause="call")
    elif (sequence or _met_a_stop_sequence(subject) or reason == "stop_sequence") and not (
        reason == "stop_sequence" and sequence
    ):
        message = (
            f"a stop sequence ended it, with stop_reason {show(reason)} and stop_sequence {show(sequence)}"
        )
        yield Problem(message, at=turn.finish_span, cause="stop sequence")


def _met_a_stop_sequence(subject: AnyResponse) -> bool:
    step, response = subject.step, subject.response
    if not step or step.mode is not Mode.SCRIPTED or not is_as_written(response.turn, step.expected):
        return False
    return any(stop in step.expected.whole_text for stop in response.request.stop)


@rule("messages.signature", Level.SHOULD, explained_by={*CORRUPT_STREAM_RULES, "messages.block-start"})
def thinking_has_a_signature(subject: MessagesResponse) -> Iterator[Problem]:
    """A thinking block has a `signature`, if only an empty one, since a request that replays it needs one."""
    for block in subject.parsed.blocks if subject.response.turn.finish is Finish.STOP else ():
        if (
            block.type == "thinking"
            and not isinstance(block.start.get("signature"), str)
            and "signature" not in block.deltas
        ):
            yield Problem("a thinking block has no signature", at=block.span)


@rule("messages.thinking-off", Level.SHOULD)
def disabled_thinking_is_not_returned(subject: MessagesResponse) -> Iterator[Problem]:
    """With `thinking: {"type": "disabled"}`, the message has no thinking block."""
    if as_dict(subject.response.request.body.get("thinking")).get("type") == "disabled":
        for block in subject.parsed.blocks:
            if block.type == "thinking":
                yield Problem("thinking was disabled, and the message has a thinking block", at=block.span)


@rule("messages.start-usage", Level.SHOULD)
def first_count_is_the_real_one(stream: MessagesStream) -> Iterator[Problem]:
    """Where message_start counts the input, it agrees with the final count, unless the server ran tools of its own."""
    parsed, final = stream.parsed, stream.response.turn.usage
    is_plain = all(block.type in ("text", "thinking", "tool_use") for block in parsed.blocks)
    first = input_count(parsed.usages[0][0]) if parsed.usages else None
    if is_plain and first and final and final.input and not _are_close(first, final.input):
        yield Problem(
            f"message_start counts {first} input tokens, and the end {final.input}", at=parsed.usages[0][1]
        )


@rule("messages.count-tokens", Level.SHOULD, source="router-for-me/CLIProxyAPI#679")
def count_is_the_requests(side: SideResponse) -> Iterator[Problem]:
    """count_tokens gives about what the same request then uses. Without it, Claude Code estimates."""
    response, used = side.response, side.beside and side.beside.turn.usage and side.beside.turn.usage.input
    if side.name != "count_tokens":
        return
    count = (
        as_int(response.payloads[0].data.get("input_tokens")) if response.ok and response.payloads else None
    )
    if count is None:
        yield Problem(
            f"count_tokens gives no count: HTTP {response.status} {show(response.error_text)}",
            at=response.whole,
            cause="absent",
        )
    elif used and not _are_close(count, used):
        yield Problem(
            f"count_tokens gives {count}, and the request used {used}", at=response.whole, cause="differs"
        )


@rule("error.messages-body", Level.SHOULD, explained_by={"error.body"})
def refusal_has_the_envelope(response: DecodedResponse) -> Iterator[Problem]:
    """The body of a 4xx is {"type": "error", "error": {"type": ..., "message": ...}}."""
    if isinstance(response.parsed, MessagesParser) and 400 <= response.status < 500 and response.payloads:
        data = response.payloads[0].data
        if data.get("type") != "error" or not as_text(as_dict(data.get("error")).get("type")):
            yield Problem('the error lacks `type: "error"`, or its own `type`', at=response.whole)
