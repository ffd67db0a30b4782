"""Answers that the output limit ends, and the sameness of streamed and plain ones."""

from collections.abc import Iterator

from conformance.apis.common.compare import argument_change, is_as_written
from conformance.apis.common.excuses import ROOT_CAUSE_RULES, Excuse
from conformance.apis.common.response import DecodedResponse
from conformance.apis.common.rule import CASE, Problem, rule
from conformance.apis.common.subjects import ScriptedResponse, Step
from conformance.apis.common.turn import Finish, Turn
from conformance.core.jsonvalues import NotJson, parse_json, show
from conformance.core.records.terms import Level, Mode
from conformance.rules.reply import MARKUP, leaks_a_marker

# No dialect spends this many tokens on markers before its text.
ROOM_FOR_TEXT = 16


@rule(
    "reply.cut",
    Level.MUST,
    source="vllm-project/vllm#53269, jundot/omlx#2817",
    explained_by={*ROOT_CAUSE_RULES, "output.limit"},
    excuses={Excuse.UNAGREED},
)
def cut_is_reported_as_a_cut(step: Step) -> Iterator[Problem]:
    """An answer that the output limit ended is reported as cut, and no other is: Codex fails a cut turn."""
    response, turn, expected = step.response, step.response.turn, step.expected
    if not response.served:
        return
    cap, used = response.request.max_tokens, turn.usage and turn.usage.output
    if cap and used == cap and _lacks_what_was_required(response):
        was_cut = True
    elif expected.violates_request or expected.any_reply:
        return
    elif step.mode is Mode.SCRIPTED:
        whole = is_as_written(turn, expected)
        was_cut = expected.answer == "cut" and not whole and not (cap and used and used < cap - 1)
        if expected.answer == "served" and whole and turn.finish is Finish.CUT:
            yield Problem("a whole answer is reported as cut", at=turn.finish_span, cause="false cut")
    else:
        in_a_call = bool(cap and used and used >= cap) and any(call.values is None for call in turn.calls)
        on_the_limit = expected.answer == "cut" and used == cap and (cap or 0) >= ROOM_FOR_TEXT
        was_cut = in_a_call or (on_the_limit and _breaks_off(turn))
    if was_cut and turn.finish is Finish.STOP:
        message = f"the limit of {cap} tokens cut the answer, and it is reported as finished"
        yield Problem(message, at=turn.finish_span, cause="hidden cut", circumstance="hidden")


def _lacks_what_was_required(response: DecodedResponse) -> bool:
    """A forced call or whole JSON is missing. To enforce it, a server may hold the model back until the limit."""
    request, turn = response.request, response.turn
    if turn.calls:
        return False
    if request.json_schema is not None:
        try:
            parse_json(turn.text)
        except NotJson:
            return True
    return request.forces_a_call


def _breaks_off(turn: Turn) -> bool:
    """The turn ends in its reasoning or in mid-sentence. A real model could also finish on its last token."""
    text = turn.text.rstrip()
    return not turn.calls and (text[-1].isalnum() or text[-1] == "," if text else bool(turn.reasoning))


@rule("reply.cut-content", Level.MUST, source=CASE, explained_by=ROOT_CAUSE_RULES, excuses={Excuse.UNAGREED})
def cut_answer_is_a_prefix(reply: ScriptedResponse) -> Iterator[Problem]:
    """A cut answer is the start of the model's. A cut call may be dropped, kept, or left as text."""
    turn, expected = reply.turn, reply.expected
    if expected.answer != "cut" or expected.violates_request:
        return
    for kind, got, written in (
        ("text", turn.text, expected.text),
        ("reasoning", turn.reasoning, expected.reasoning),
    ):
        got, written = got.strip().rstrip("\ufffd"), written.strip()
        call_as_text = kind == "text" and expected.calls and got.startswith(written)
        if not written.startswith(got) and not call_as_text:
            message = f"the cut {kind} {show(got)} is not the start of {show(written)}"
            fault = f"reply.text: {MARKUP}" if kind == "text" and leaks_a_marker(got, expected) else ""
            yield Problem(message, at=turn.text_span or turn.finish_span, cause=kind, fault=fault)
    cap = reply.response.request.max_tokens or 0
    if turn.is_empty and expected.text.strip() and not expected.reasoning and cap >= ROOM_FOR_TEXT:
        message = f"the model wrote {cap} tokens of text; the client got none"
        yield Problem(message, at=turn.finish_span, cause="empty")
    for call, wanted in zip(turn.calls[:-1], expected.calls, strict=False):
        if call.values is not None and (change := argument_change(call, wanted)):
            yield Problem(
                f"in the call to {call.name}, before the cut, the script has {change.written}; "
                f"the client got {change.got}",
                at=call.span,
                cause="call",
            )


@rule(
    "reply.stream-parity",
    Level.MUST,
    source="vllm-project/vllm#53269",
    explained_by={
        *ROOT_CAUSE_RULES,
        "reply.cut",
        "reply.cut-content",
        "reply.calls",
        "reply.arguments",
        "reply.text",
        "reply.reasoning",
    },
    excuses={Excuse.TWINS_DIVERGED},
)
def streaming_changes_nothing(reply: ScriptedResponse) -> Iterator[Problem]:
    """The same request gives the same turn, and the same finish, streamed and not.

    A stream cannot take back the start of a call that is then cut, so that call is not compared.
    """
    this, other = reply.response, reply.step.previous
    if (
        not reply.expected.is_parity_request
        or other is None
        or not other.served
        or other.streamed == this.streamed
    ):
        return
    streamed, plain = (this.turn, other.turn) if this.streamed else (other.turn, this.turn)
    one, two = _view(streamed), _view(plain)
    call_as_text = len(streamed.calls) > len(plain.calls) and plain.text.strip().startswith(str(one["text"]))
    for key in one:
        if one[key] != two[key] and not (key == "text" and call_as_text):
            message = f"{key}: {show(one[key])} when streamed, and {show(two[key])} when not"
            yield Problem(message, at=reply.turn.finish_span, cause=key)
            return


def _view(turn: Turn) -> dict[str, object]:
    whole = turn.calls if turn.finish is Finish.STOP else [call for call in turn.calls if call.values]
    return {
        "finish": turn.finish,
        "reasoning": turn.reasoning.strip().rstrip("\ufffd"),
        "text": turn.text.strip().rstrip("\ufffd"),
        "calls": [[call.name, call.values] for call in whole if call.values is not None],
    }
