"""The limits and formats that a request puts on the output, and the count of it."""

from collections.abc import Iterator

from conformance.apis.turn import Finish
from conformance.apis.values import NotJson, parse_json, show
from conformance.rules.base import DAMAGE, Problem, rule
from conformance.rules.subjects import Served
from conformance.terms import Level
from conformance.userschema import violation

# Servers differ on whether the end token counts, and some finish a character or a marker first.
CAP_SLACK = 4


@rule("output.limit", Level.MUST, source="abetlen/llama-cpp-python#1907")
def output_cap_is_kept(served: Served) -> Iterator[Problem]:
    """No more tokens are generated than the request allows."""
    cap, usage = served.answer.demands.max_tokens, served.turn.usage
    if cap and usage and usage.output and usage.output - usage.reasoning > cap + CAP_SLACK:
        yield Problem(f"the limit was {cap} tokens, and {usage.output} were generated", at=usage.span)


@rule("output.stop", Level.MUST)
def stop_sequence_is_left_out(served: Served) -> Iterator[Problem]:
    """The text ends before a stop sequence."""
    for stop in served.answer.demands.stop:
        if stop in served.turn.text:
            yield Problem(f"the text holds the stop sequence {show(stop)}", at=served.turn.text_span)


@rule("output.json", Level.MUST, explained_by={*DAMAGE, "reply.cut"})
def json_output_is_enforced(served: Served) -> Iterator[Problem]:
    """With JSON mode or a strict schema, the text is JSON that fits."""
    schema, turn = served.answer.demands.json_schema, served.turn
    if schema is None or turn.calls or turn.finish is not Finish.STOP:
        return
    try:
        cause, fault = "schema", violation(parse_json(turn.text), schema)
    except NotJson:
        cause, fault = "not JSON", "it is not JSON"
    if fault:
        message = f"the output format was not enforced on {show(turn.text)}: {fault}"
        yield Problem(message, at=turn.text_span, cause=cause)


@rule("usage.present", Level.SHOULD, explained_by=DAMAGE)
def usage_is_reported(served: Served) -> Iterator[Problem]:
    """Usage is reported; on a chat stream, when `include_usage` asks. Agents need it to compact in time."""
    if served.answer.demands.usage and served.turn.usage is None:
        yield Problem("the answer has no usage", at=served.answer.end)


@rule("usage.adds-up", Level.SHOULD)
def usage_is_plausible(served: Served) -> Iterator[Problem]:
    """Input and output tokens are counted, and the total is their sum."""
    usage = served.turn.usage
    if usage is None or usage.input is None or usage.output is None:
        return
    if usage.input <= 0 or (usage.output <= 0 and not served.turn.is_empty):
        yield Problem(
            f"usage counts {usage.input} input and {usage.output} output tokens", at=usage.span, cause="zero"
        )
    elif usage.total not in (None, usage.input + usage.output):
        yield Problem(
            f"total_tokens is {usage.total}, not {usage.input} + {usage.output}", at=usage.span, cause="sum"
        )
