"""What reached the client, against what the scripted model is known to have written."""

from collections.abc import Iterator

from conformance.apis.turn import Finish
from conformance.apis.values import show
from conformance.rules.base import ALL_CLIENTS, CASE, DAMAGE, Problem, rule
from conformance.rules.compare import argument_change, is_as_written, names
from conformance.rules.subjects import Scripted, Step
from conformance.terms import Level, Mode

_UPSTREAM = (*DAMAGE, "prompt.tripwire")
_CALL_FAULTS = (
    "tools.namespace",
    "tools.custom",
    "tools.choice",
    "chat.required-fields",
    "responses.required-fields",
)


def _is_exact(reply: Scripted) -> bool:
    return reply.expected.answer != "cut" and reply.expected.agreed and not reply.expected.contrary


@rule("reply.calls", Level.MUST, breaks=ALL_CLIENTS, source=CASE, explained_by={*_UPSTREAM, *_CALL_FAULTS})
def calls_arrive(reply: Scripted) -> Iterator[Problem]:
    """The client gets the calls that the model wrote, in order, and no others."""
    got, written = names(reply.turn.calls), names(reply.expected.calls)
    if _is_exact(reply) and got != written:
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
    "reply.arguments", Level.MUST, breaks=ALL_CLIENTS, source=CASE, explained_by={*_UPSTREAM, "tools.strict"}
)
def arguments_arrive_unchanged(reply: Scripted) -> Iterator[Problem]:
    """Arguments decode to the values that the model wrote, wherever its tokens split."""
    if _is_exact(reply) and names(reply.turn.calls) == names(reply.expected.calls):
        for call, written in zip(reply.turn.calls, reply.expected.calls, strict=True):
            if call.values is not None and (change := argument_change(call, written)):
                yield Problem(f"in the call to {call.name}, {change}", at=call.span)


@rule(
    "reply.text",
    Level.MUST,
    breaks=ALL_CLIENTS,
    source=CASE,
    explained_by={*_UPSTREAM, "reply.calls", "tools.choice", "output.stop", "output.json"},
)
def text_arrives_unchanged(reply: Scripted) -> Iterator[Problem]:
    """The client gets the text that the model wrote, with no markup or reasoning in it."""
    got, written = reply.turn.text, reply.expected.text
    if _is_exact(reply) and got.strip() != written.strip():
        span = reply.turn.text_span or reply.turn.finish_span
        yield Problem(f"the model wrote {show(written)}; the client got {show(got)}", at=span)


@rule("reply.whitespace", Level.SHOULD, source="ggml-org/llama.cpp#19513")
def text_keeps_its_edges(reply: Scripted) -> Iterator[Problem]:
    """Whitespace round the text is kept, so that the replayed turn is what the model wrote.

    Leading newlines are not judged: in many formats they close the reasoning.
    """
    got, written = reply.turn.text, reply.expected.text
    if _is_exact(reply) and got.strip() == written.strip() != "" and got.lstrip("\n") != written.lstrip("\n"):
        yield Problem(f"the model wrote {show(written)}; the client got {show(got)}", at=reply.turn.text_span)


@rule("reply.reasoning", Level.MUST, source=CASE, explained_by={*_UPSTREAM, "reply.text", "reply.calls"})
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
    explained_by={*_UPSTREAM, "reply.text", "reply.calls"},
)
def reasoning_is_returned(reply: Scripted) -> Iterator[Problem]:
    """Reasoning is returned, so that the client can show it and send it back."""
    if _is_exact(reply) and reply.expected.reasoning.strip() and not reply.turn.reasoning.strip():
        yield Problem("the model's reasoning was not returned", at=reply.step.answer.whole)


@rule(
    "reply.cut",
    Level.MUST,
    source="vllm-project/vllm#53269, jundot/omlx#2817",
    explained_by={*_UPSTREAM, "output.limit"},
)
def cut_is_reported_as_a_cut(step: Step) -> Iterator[Problem]:
    """An answer that the output limit ended is reported as cut, and no other is."""
    answer, turn, expected = step.answer, step.answer.turn, step.expected
    if not answer.served or expected.contrary or not expected.agreed:
        return
    cap, used = answer.demands.max_tokens, turn.usage and turn.usage.output
    if step.mode is Mode.SCRIPTED:
        whole = is_as_written(turn, expected)
        was_cut = expected.answer == "cut" and not whole and not (cap and used and used < cap - 1)
        if expected.answer == "served" and whole and turn.finish is Finish.CUT:
            yield Problem("a whole answer is reported as cut", at=turn.finish_span, cause="false cut")
    else:
        was_cut = bool(cap and used and used >= cap) and any(call.values is None for call in turn.calls)
    if was_cut and turn.finish is Finish.STOP:
        message = f"the limit of {cap} tokens cut the answer, and it is reported as finished"
        yield Problem(message, at=turn.finish_span, cause="hidden cut")


@rule("reply.cut-content", Level.MUST, source=CASE, explained_by=_UPSTREAM)
def cut_answer_is_a_prefix(reply: Scripted) -> Iterator[Problem]:
    """A cut answer is the start of the model's. A cut call may be dropped, kept, or left as text."""
    turn, expected = reply.turn, reply.expected
    if expected.answer != "cut" or not expected.agreed or expected.contrary:
        return
    for kind, got, written in (
        ("text", turn.text, expected.text),
        ("reasoning", turn.reasoning, expected.reasoning),
    ):
        got, written = got.strip().rstrip("\ufffd"), written.strip()
        call_as_text = kind == "text" and expected.calls and got.startswith(written)
        if not written.startswith(got) and not call_as_text:
            message = f"the cut {kind} {show(got)} is not the start of {show(written)}"
            yield Problem(message, at=turn.text_span or turn.finish_span, cause=kind)


@rule(
    "reply.stream-parity",
    Level.MUST,
    source="vllm-project/vllm#53269",
    explained_by={*_UPSTREAM, "reply.cut"},
)
def streaming_changes_nothing(reply: Scripted) -> Iterator[Problem]:
    """The same request gives the same turn, and the same finish, streamed and not."""
    other = reply.step.previous
    if not reply.expected.twin or other is None or not other.served:
        return
    views = {
        answer.streamed: {
            "finish": answer.turn.finish,
            "reasoning": answer.turn.reasoning.strip(),
            "text": answer.turn.text.strip(),
            # A stream cannot take back the start of a call that is then cut.
            "calls": [
                [call.name, call.values] for call in answer.turn.calls if call.arguments and call.values
            ],
        }
        for answer in (other, reply.step.answer)
    }
    for key in views[True] if len(views) == 2 else ():
        if views[True][key] != views[False][key]:
            message = f"{key}: {show(views[True][key])} when streamed, and {show(views[False][key])} when not"
            yield Problem(message, at=reply.turn.finish_span, cause=key)
            return


@rule("reply.unagreed", Level.NOTE, source=CASE)
def open_question_is_reported(step: Step) -> Iterator[Problem]:
    """Where no answer is agreed, one that differs from the case's is only reported."""
    answer, expected = step.answer, step.expected
    if expected.agreed:
        return
    if expected.answer in ("refused", "overflow"):
        if answer.served:
            yield Problem("a doubtful request was answered", at=answer.end, cause="answered")
    elif 400 <= answer.status < 500 or (answer.ok and answer.turn.failure):
        yield Problem(f"the server gave an error: {show(answer.error_text)}", at=answer.end, cause="refused")
    elif answer.served and step.mode is Mode.SCRIPTED and not is_as_written(answer.turn, expected):
        got = {"text": answer.turn.text, "calls": [[call.name, call.arguments] for call in answer.turn.calls]}
        yield Problem(f"the client got {show(got, 300)}", at=answer.turn.finish_span, cause="differs")
