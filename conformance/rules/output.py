"""The limits and formats that a request puts on the output, and the count of it."""

from collections.abc import Iterator

from conformance.core.jsonvalues import NotJson, parse_json, show
from conformance.core.userschema import violation
from conformance.protocol.turn import Finish
from conformance.records.terms import Level
from conformance.rulebook.groups import CORRUPT_STREAM_RULES
from conformance.rulebook.rule import Problem, rule
from conformance.rulebook.subjects import SuccessfulResponse

# Servers differ on whether the end token counts, and some finish a character or a marker first.
CAP_SLACK = 4


@rule("output.limit", Level.MUST, source="abetlen/llama-cpp-python#1907")
def output_cap_is_kept(served: SuccessfulResponse) -> Iterator[Problem]:
    """No more tokens are generated than the request allows."""
    cap, usage = served.response.constraints.max_tokens, served.turn.usage
    if cap and usage and usage.output and usage.output - usage.reasoning > cap + CAP_SLACK:
        yield Problem(f"the limit was {cap} tokens, and {usage.output} were generated", at=usage.span)


@rule("output.stop", Level.MUST)
def stop_sequence_is_left_out(served: SuccessfulResponse) -> Iterator[Problem]:
    """The text ends before a stop sequence."""
    for stop in served.response.constraints.stop:
        if stop in served.turn.text:
            yield Problem(f"the text holds the stop sequence {show(stop)}", at=served.turn.text_span)


@rule("output.json", Level.MUST, explained_by={*CORRUPT_STREAM_RULES, "reply.cut"})
def json_output_is_enforced(served: SuccessfulResponse) -> Iterator[Problem]:
    """With JSON mode or a strict schema, the text is JSON that fits."""
    schema, turn = served.response.constraints.json_schema, served.turn
    if schema is None or turn.calls or turn.finish is not Finish.STOP:
        return
    try:
        cause, fault = "schema", violation(parse_json(turn.text), schema)
    except NotJson:
        cause, fault = "not JSON", "it is not JSON"
    if fault:
        message = f"the output format was not enforced on {show(turn.text)}: {fault}"
        yield Problem(message, at=turn.text_span, cause=cause)


@rule("usage.present", Level.SHOULD, explained_by=CORRUPT_STREAM_RULES)
def usage_is_reported(served: SuccessfulResponse) -> Iterator[Problem]:
    """Usage is reported; on a chat stream, when `include_usage` asks. Agents need it to compact in time."""
    if served.response.constraints.usage and served.turn.usage is None:
        yield Problem("the answer has no usage", at=served.response.end)


@rule("usage.adds-up", Level.SHOULD)
def usage_is_plausible(served: SuccessfulResponse) -> Iterator[Problem]:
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
