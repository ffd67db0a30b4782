"""The server's count of tokens."""

from collections.abc import Iterator

from conformance.apis.common.compare import is_as_written
from conformance.apis.common.excuses import CORRUPT_STREAM_RULES
from conformance.apis.common.rule import CASE, Problem, rule
from conformance.apis.common.subjects import ScriptedResponse, Step, SuccessfulResponse
from conformance.core.records.terms import Level, Mode

# Markers and the end token may go uncounted, and a server may stop at the marker that closes a call.
COUNT_SLACK = 4


@rule("usage.present", Level.SHOULD, explained_by=CORRUPT_STREAM_RULES)
def usage_is_reported(served: SuccessfulResponse) -> Iterator[Problem]:
    """Usage is reported; on a chat stream, when `include_usage` asks. Agents need it to compact in time."""
    if served.response.request.usage and served.turn.usage is None:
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
    elif usage.reasoning > usage.output or (usage.cached or 0) > usage.input:
        what = "reasoning" if usage.reasoning > usage.output else "cached"
        yield Problem(
            f"usage counts more {what} tokens than the whole that they are part of", at=usage.span, cause=what
        )


@rule("usage.twins", Level.SHOULD, source="BerriAI/litellm#36114", explained_by={"usage.adds-up"})
def usage_is_the_same_streamed(step: Step) -> Iterator[Problem]:
    """The same request counts the same input streamed and not; from the scripted model, the same output too."""
    this, other = step.response, step.previous
    if not (step.expected.is_parity_request and other and this.served and other.served):
        return
    streamed, plain = (this.turn, other.turn) if this.streamed else (other.turn, this.turn)
    if not (streamed.usage and plain.usage):
        return
    counts = {"input": (streamed.usage.input, plain.usage.input)}
    if step.mode is Mode.SCRIPTED and all(is_as_written(turn, step.expected) for turn in (streamed, plain)):
        counts["output"] = (streamed.usage.output, plain.usage.output)
    for kind, (one, two) in counts.items():
        if one and two and abs(one - two) > 1:
            yield Problem(
                f"{one} {kind} tokens are counted when streamed, and {two} when not", at=this.end, cause=kind
            )


@rule("usage.script", Level.SHOULD, source=CASE, explained_by={"usage.adds-up"})
def usage_counts_what_was_written(reply: ScriptedResponse) -> Iterator[Problem]:
    """The counts of output and of reasoning tokens are those of the script."""
    usage, expected, written = reply.turn.usage, reply.expected, reply.expected.written_tokens
    if not (usage and usage.output and written and expected.agreed and is_as_written(reply.turn, expected)):
        return
    if all(abs(usage.output - count) > COUNT_SLACK for count in written):
        yield Problem(
            f"the model wrote {written[0]} tokens, and {usage.output} are counted",
            at=usage.span,
            cause="output",
        )
    elif usage.counts_reasoning and not usage.reasoning and reply.turn.reasoning.strip():
        yield Problem(
            "the model reasoned, and 0 reasoning tokens are counted", at=usage.span, cause="no reasoning"
        )
    elif usage.reasoning > COUNT_SLACK and not expected.reasoning:
        message = f"the model did not reason, and {usage.reasoning} reasoning tokens are counted"
        yield Problem(message, at=usage.span, cause="reasoning")
