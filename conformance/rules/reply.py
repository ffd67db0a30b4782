"""What reached the client, against what the scripted model is known to have written."""

from collections.abc import Iterator

from conformance.apis.values import show
from conformance.rules.base import ALL_CLIENTS, CASE, UPSTREAM, Problem, rule
from conformance.rules.compare import argument_change, is_as_written, kind_of_change, names
from conformance.rules.schema import faults
from conformance.rules.subjects import Scripted, Step
from conformance.terms import Level, Mode

_CALL_FAULTS = ("tools.namespace", "tools.custom", "tools.choice")


def _is_exact(reply: Scripted) -> bool:
    return reply.expected.answer != "cut" and reply.expected.agreed and not reply.expected.contrary


def _lacks_a_name(reply: Scripted) -> bool:
    """That is a finding of the rules on required fields."""
    nameless = any(not call.name for call in reply.turn.calls)
    return nameless and any(fault.owner and "name" in fault.what for fault, _ in faults(reply.step.answer))


@rule("reply.calls", Level.MUST, breaks=ALL_CLIENTS, source=CASE, explained_by={*UPSTREAM, *_CALL_FAULTS})
def calls_arrive(reply: Scripted) -> Iterator[Problem]:
    """The client gets the calls that the model wrote, in order, and no others."""
    got, written = names(reply.turn.calls), names(reply.expected.calls)
    if _is_exact(reply) and got != written and not _lacks_a_name(reply):
        text = (
            f", and the text {show(reply.turn.text)}"
            if reply.turn.text.strip() != reply.expected.text.strip()
            else ""
        )
        cause = "lost" if len(got) < len(written) else "added" if len(got) > len(written) else "renamed"
        span = reply.turn.calls[-1].span if got else reply.turn.text_span or reply.turn.finish_span
        yield Problem(
            f"the model called {show(written)}; the client got {show(got)}{text}", at=span, cause=cause
        )


@rule(
    "reply.arguments", Level.MUST, breaks=ALL_CLIENTS, source=CASE, explained_by={*UPSTREAM, "tools.strict"}
)
def arguments_arrive_unchanged(reply: Scripted) -> Iterator[Problem]:
    """Arguments decode to the values that the model wrote, wherever its tokens split."""
    if _is_exact(reply) and names(reply.turn.calls) == names(reply.expected.calls):
        for call, written in zip(reply.turn.calls, reply.expected.calls, strict=True):
            if call.values is not None and (change := argument_change(call, written)):
                yield Problem(
                    f"in the call to {call.name}, {change.description}", at=call.span, cause=change.cause
                )


@rule(
    "reply.text",
    Level.MUST,
    breaks=ALL_CLIENTS,
    source=CASE,
    explained_by={*UPSTREAM, "reply.calls", "tools.choice", "output.stop", "output.json"},
)
def text_arrives_unchanged(reply: Scripted) -> Iterator[Problem]:
    """The client gets the text that the model wrote, with no markup or reasoning in it."""
    got, written = reply.turn.text, reply.expected.text
    if _is_exact(reply) and got.strip() != written.strip():
        span = reply.turn.text_span or reply.turn.finish_span
        cause = kind_of_change(got.strip(), written.strip())
        yield Problem(f"the model wrote {show(written)}; the client got {show(got)}", at=span, cause=cause)


@rule("reply.whitespace", Level.SHOULD, source="ggml-org/llama.cpp#19513")
def text_keeps_its_edges(reply: Scripted) -> Iterator[Problem]:
    """Whitespace round the text is kept, so that the replayed turn is what the model wrote.

    Leading newlines are not judged: in many formats they close the reasoning.
    """
    got, written = reply.turn.text, reply.expected.text
    if _is_exact(reply) and got.strip() == written.strip() != "" and got.lstrip("\n") != written.lstrip("\n"):
        yield Problem(f"the model wrote {show(written)}; the client got {show(got)}", at=reply.turn.text_span)


@rule("reply.reasoning", Level.MUST, source=CASE, explained_by={*UPSTREAM, "reply.text", "reply.calls"})
def reasoning_arrives_unchanged(reply: Scripted) -> Iterator[Problem]:
    """Reasoning that is returned at all is returned whole."""
    got, written = reply.turn.reasoning.strip(), reply.expected.reasoning.strip()
    if _is_exact(reply) and got and got != written:
        yield Problem(
            f"the model reasoned {show(written)}; the client got {show(got)}", at=reply.step.answer.whole
        )


@rule(
    "reply.reasoning-absent",
    Level.SHOULD,
    source=CASE,
    explained_by={*UPSTREAM, "reply.text", "reply.calls"},
)
def reasoning_is_returned(reply: Scripted) -> Iterator[Problem]:
    """Reasoning is returned, so that the client can show it and send it back."""
    if _is_exact(reply) and reply.expected.reasoning.strip() and not reply.turn.reasoning.strip():
        yield Problem("the model's reasoning was not returned", at=reply.step.answer.whole)


@rule("reply.unagreed", Level.NOTE, source=CASE)
def open_question_is_reported(step: Step) -> Iterator[Problem]:
    """Where no answer is agreed, one that differs from the case's is only reported."""
    answer, expected = step.answer, step.expected
    if expected.agreed:
        return
    if expected.answer in ("refused", "overflow"):
        if answer.served:
            yield Problem("a doubtful request was answered", at=answer.end, cause="answered")
    elif answer.status >= 400 or (answer.ok and answer.turn.failure):
        yield Problem(f"the server gave an error: {show(answer.error_text)}", at=answer.end, cause="refused")
    elif answer.served and step.mode is Mode.SCRIPTED and not is_as_written(answer.turn, expected):
        got = {"text": answer.turn.text, "calls": [[call.name, call.arguments] for call in answer.turn.calls]}
        yield Problem(f"the client got {show(got, 300)}", at=answer.turn.finish_span, cause="differs")
