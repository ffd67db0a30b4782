"""The limits and formats that a request puts on the output."""

from collections.abc import Iterator

from conformance.apis.common.excuses import CORRUPT_STREAM_RULES
from conformance.apis.common.rule import Problem, rule
from conformance.apis.common.subjects import Step, SuccessfulResponse
from conformance.apis.common.turn import Finish
from conformance.core.jsonvalues import NotJson, parse_json, show
from conformance.core.records.terms import Level, Mode
from conformance.core.userschema import violation
from conformance.rules.schema_keys import unenforced_key

# Servers differ on whether the end token counts, and some finish a character or a marker first.
CAP_SLACK = 4


@rule("output.limit", Level.MUST, source="abetlen/llama-cpp-python#1907")
def output_cap_is_kept(served: SuccessfulResponse) -> Iterator[Problem]:
    """No more tokens are generated than the request allows."""
    cap, usage = served.response.request.max_tokens, served.turn.usage
    if cap and usage and usage.output and usage.output - usage.reasoning > cap + CAP_SLACK:
        yield Problem(f"the limit was {cap} tokens, and {usage.output} were generated", at=usage.span)


@rule("output.stop", Level.MUST)
def stop_sequence_is_left_out(served: SuccessfulResponse) -> Iterator[Problem]:
    """The text ends before a stop sequence."""
    for stop in served.response.request.stop:
        if stop in served.turn.text:
            yield Problem(f"the text holds the stop sequence {show(stop)}", at=served.turn.text_span)


@rule("output.thinking-off", Level.SHOULD)
def effort_of_none_gives_no_reasoning(step: Step) -> Iterator[Problem]:
    """With a reasoning effort of `none`, the answer has no reasoning, or the request is refused."""
    response = step.response
    # The scripted model reasons if its script does, whatever the prompt says.
    is_real_model = step.mode is Mode.ANY_MODEL
    if (
        is_real_model
        and response.request.settings.get("reasoning_effort") == "none"
        and response.turn.reasoning
    ):
        yield Problem(
            f"the reasoning effort was none, and the model reasoned: {show(response.turn.reasoning)}"
        )


@rule("output.json", Level.MUST, explained_by={*CORRUPT_STREAM_RULES, "reply.cut"})
def json_output_is_enforced(served: SuccessfulResponse) -> Iterator[Problem]:
    """With JSON mode or a strict schema, the text is JSON that fits."""
    schema, turn = served.response.request.json_schema, served.turn
    if schema is None or turn.calls or turn.finish is not Finish.STOP:
        return
    try:
        broken = violation(parse_json(turn.text), schema, check_formats=True)
    except NotJson:
        why, cause, keyword = "it is not JSON", "not JSON", ""
    else:
        if broken is None:
            return
        why, cause, keyword = broken.message, broken.keyword or "schema", broken.keyword
    yield Problem(
        f"the output format was not enforced on {show(turn.text)}: {why}",
        at=turn.text_span,
        cause=cause,
        fault=unenforced_key(keyword),
    )
