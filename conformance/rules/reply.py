"""What reached the client, against what the scripted model is known to have written."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from conformance.apis.common.compare import (
    Difference,
    argument_change,
    call_names,
    is_as_written,
    kind_of_change,
)
from conformance.apis.common.excuses import ROOT_CAUSE_RULES, Excuse
from conformance.apis.common.request import ResultPart
from conformance.apis.common.rule import CASE, Problem, rule
from conformance.apis.common.subjects import ScriptedResponse, Step
from conformance.apis.common.turn import Finish, Turn
from conformance.core.clients.claims import claim_on
from conformance.core.jsonvalues import Json, NotJson, parse_json, same_json, show
from conformance.core.records.expectation import Expectation
from conformance.core.records.terms import Level, Mode
from conformance.rules.schema_keys import forbidden_key, suspect_in
from conformance.wire.sse import Span

AGAINST_THE_SCRIPT = frozenset({"reply.calls", "reply.arguments", "reply.text"})
"""A server's grammar can be the cause of what these rules find."""
MARKUP = "markup"
_MARKER = re.compile(r"<[^<>\s]{1,40}>|\[/?[A-Z_]{2,20}\]")
_AFTER_A_RESULT = "reply.text/as-reasoning-after-a-result"
_LEFT_SCRIPT = "forbidden"
_CALL_FAULTS = ("tools.namespace", "tools.custom", "tools.choice")
_UNSPECIFIED = {Excuse.UNAGREED}
_OFF_SCRIPT = {Excuse.UNAGREED, Excuse.FORCED_CALL, Excuse.UNUSUAL_SCRIPT}


def _against_the_script(
    rule_id: str,
    step: Step,
    change: Difference,
    at: Span | None,
    lead: str = "",
    shows_the_script: bool = False,
) -> Problem:
    """Blames a grammar only where the server's logprobs show it, and the parser only where its count does."""
    if departure := step.expected.departure:
        place = f"after {show(departure.after)}" if departure.after else "at the start"
        wanted, taken = (
            show(each) if each else "a token with no text" for each in (departure.wanted, departure.taken)
        )
        message = (
            f"the script has {change.written}, and the server's grammar forbade it: {place}, the model's token "
            f"was {wanted}, and the server took {taken}. "
            f"Off its script, the model went on to give the client {change.got}"
        )
        return Problem(lead + message, at=at, cause="grammar", fault=_key_of_a_departure(rule_id, step))
    if step.left_script and not shows_the_script and (usage := step.response.turn.usage):
        message = (
            f"the script has {change.written}; the client got {change.got}. The server counts {usage.output} output "
            f"tokens, not the script's {step.expected.script_tokens[-1]}, so the model may have written something else"
        )
        return Problem(lead + message, at=at, cause=_LEFT_SCRIPT)
    # A blank value may take as many tokens as the script's, so the count does not show which was written.
    source = "the script has" if step.left_script is not False or change.is_blank else "the model wrote"
    return Problem(f"{lead}{source} {change.written}; the client got {change.got}", at=at, cause=change.cause)


def _key_of_a_departure(rule_id: str, step: Step) -> str:
    request, called = step.response.request, {call.name for call in step.expected.calls}
    schemas = (
        [tool.schema for tool in request.tools if tool.name in called] if called else [request.json_schema]
    )
    keyword = "" if rule_id == "reply.calls" else suspect_in(schemas)
    return forbidden_key(keyword) or f"{rule_id}: {_LEFT_SCRIPT}"


def _as_reasoning(rule_id: str, reply: ScriptedResponse, written: Sequence[str]) -> Problem | None:
    """Finds an answer, or the names of its calls, in the reasoning that the client got."""
    got, own = reply.turn.reasoning, reply.expected.reasoning
    is_there = bool(written) and all(each and got.count(each) > own.count(each) for each in written)
    if reply.turn.text.strip() or reply.turn.calls or not is_there:
        return None
    message = f"the client got the model's answer as the reasoning {show(got)}, and no text or call"
    problem = Problem(
        message, at=reply.response.whole, cause="as reasoning", fault="reply.text: as reasoning"
    )
    request = reply.response.request
    last_parts = [part for message in request.messages[-1:] for part in message.parts[-1:]]
    if not any(isinstance(part, ResultPart) for part in last_parts):
        return problem
    # An agent may ask again in a user's message, which a server that fails only after results then answers.
    usual, closer = (
        claim_on(name, reply.response.api, request.stream) for name in (rule_id, _AFTER_A_RESULT)
    )
    return replace(problem, seen=usual.corrected_by(closer))


def leaks_a_marker(got: str, expected: Expectation) -> bool:
    """Says whether the text has markup of the model's format, which is in the script but not in its text."""
    return any(each in expected.script and each not in expected.text for each in _MARKER.findall(got))


def after_the_slip(step: Step, message: str) -> str:
    slip = step.expected.slip
    return f"{message}; in its script, the model {slip.mistake}" if slip else message


def if_on_script(step: Step, message: str, at: Span | None, cause: str) -> Iterator[Problem]:
    """A grammar that pushes the model off its script makes it write something else, which nobody knows."""
    if step.left_script is False:
        yield Problem(after_the_slip(step, message), at=at, cause=cause)
    elif step.expected.slip:
        yield _unproven(step)


def _unproven(step: Step) -> Problem:
    why = "shows that the model left its script" if step.left_script else "does not show what the model wrote"
    message = f"the client got {_shown(step.response.turn)}, but the server's count of tokens {why}"
    return Problem(after_the_slip(step, message), inconclusive=True)


def _shown(turn: Turn) -> str:
    return show({"text": turn.text, "calls": [[call.name, call.arguments] for call in turn.calls]}, 300)


def _is_exact(reply: ScriptedResponse) -> bool:
    return reply.expected.answer != "cut" and not reply.expected.violates_request


@rule(
    "reply.calls",
    Level.MUST,
    source=CASE,
    explained_by={*ROOT_CAUSE_RULES, *_CALL_FAULTS},
    excuses=_OFF_SCRIPT,
)
def calls_arrive(reply: ScriptedResponse) -> Iterator[Problem]:
    """The client gets the calls that the model wrote, in order, and no others."""
    got, written = call_names(reply.turn.calls), call_names(reply.expected.calls)
    if _is_exact(reply) and got != written:
        text = (
            f", and the text {show(reply.turn.text)}"
            if reply.turn.text.strip() != reply.expected.text.strip()
            else ""
        )
        cause = "lost" if len(got) < len(written) else "added" if len(got) > len(written) else "renamed"
        custom = {tool.name for tool in reply.response.request.tools if tool.type == "custom"}
        cause = "custom call lost" if cause == "lost" and not custom.isdisjoint(written) else cause
        span = reply.turn.calls[-1].span if got else reply.turn.text_span or reply.turn.finish_span
        wanted = f"calls to {show(written)}" if written else "no call"
        problem = _as_reasoning("reply.calls", reply, written) or _against_the_script(
            "reply.calls", reply.step, Difference(cause, wanted, show(got) + text), span
        )
        yield replace(problem, circumstance="name-added-to") if _only_later_deltas_differ(reply) else problem


def _only_later_deltas_differ(reply: ScriptedResponse) -> bool:
    """Each call starts under its right name. Some clients keep that, and others join what comes later to it."""
    calls, written, body = reply.turn.calls, reply.expected.calls, reply.response.exchange.body
    return len(calls) == len(written) and all(
        call.name.startswith(each.name)
        and call.namespace == each.namespace
        and f'"{each.name}"'.encode() in body[slice(*call.span)]
        for call, each in zip(calls, written, strict=True)
    )


@rule(
    "reply.arguments",
    Level.MUST,
    source=CASE,
    explained_by={*ROOT_CAUSE_RULES, "tools.strict"},
    excuses=_OFF_SCRIPT,
)
def arguments_arrive_unchanged(reply: ScriptedResponse) -> Iterator[Problem]:
    """Arguments decode to the values that the model wrote, wherever its tokens split."""
    if _is_exact(reply) and call_names(reply.turn.calls) == call_names(reply.expected.calls):
        for call, written in zip(reply.turn.calls, reply.expected.calls, strict=True):
            if call.values is not None and (change := argument_change(call, written)):
                lead, quoted = (
                    f"in the call to {call.name}, ",
                    is_only_quoted(call.values, written.arguments),
                )
                yield _against_the_script(
                    "reply.arguments", reply.step, change, call.span, lead, shows_the_script=quoted
                )


def is_only_quoted(got: Json, written: Json) -> bool:
    """Each value arrived, though some as a string of its JSON. So the model wrote them, whatever the count says."""

    def arrived(value: Any, wanted: Any) -> bool:
        with contextlib.suppress(NotJson):
            return same_json(value, wanted) or (
                isinstance(value, str) and same_json(parse_json(value), wanted)
            )
        return False

    return got.keys() == written.keys() and all(arrived(got[key], written[key]) for key in written)


@rule(
    "reply.text",
    Level.MUST,
    source=CASE,
    explained_by={*ROOT_CAUSE_RULES, "reply.calls", "tools.choice", "output.stop", "output.json"},
    excuses=_OFF_SCRIPT,
)
def text_arrives_unchanged(reply: ScriptedResponse) -> Iterator[Problem]:
    """The client gets the text that the model wrote, with no markup or reasoning in it."""
    got, written = reply.turn.text, reply.expected.text
    if _is_exact(reply) and got.strip() != written.strip():
        span = reply.turn.text_span or reply.turn.finish_span
        cause = (
            MARKUP if leaks_a_marker(got, reply.expected) else kind_of_change(got.strip(), written.strip())
        )
        problem = _as_reasoning("reply.text", reply, [written.strip()]) or _against_the_script(
            "reply.text", reply.step, Difference(cause, show(written), show(got)), span
        )
        # A client shows such text, and still runs the calls.
        is_extra = reply.expected.calls and not written.strip()
        yield replace(problem, circumstance="added-to-calls") if is_extra else problem


@rule("reply.whitespace", Level.SHOULD, source="ggml-org/llama.cpp#19513", excuses=_UNSPECIFIED)
def text_keeps_its_edges(reply: ScriptedResponse) -> Iterator[Problem]:
    """Whitespace round the text is kept, so that the replayed turn is what the model wrote.

    Leading newlines are not judged: in many formats they close the reasoning.
    """
    got, written = reply.turn.text, reply.expected.text
    if written in got and got in reply.expected.script:
        return  # The white space is the format's own.
    if _is_exact(reply) and got.strip() == written.strip() != "" and got.lstrip("\n") != written.lstrip("\n"):
        yield Problem(f"the model wrote {show(written)}; the client got {show(got)}", at=reply.turn.text_span)


@rule(
    "reply.reasoning",
    Level.MUST,
    source=CASE,
    explained_by={*ROOT_CAUSE_RULES, "reply.text", "reply.calls"},
    excuses=_UNSPECIFIED,
)
def reasoning_arrives_unchanged(reply: ScriptedResponse) -> Iterator[Problem]:
    """Reasoning that is returned at all is returned whole."""
    got, written = reply.turn.reasoning.strip(), reply.expected.reasoning.strip()
    if _is_exact(reply) and got and got != written:
        yield Problem(
            f"the model reasoned {show(written)}; the client got {show(got)}", at=reply.response.whole
        )


@rule(
    "reply.reasoning-absent",
    Level.SHOULD,
    source=CASE,
    explained_by={*ROOT_CAUSE_RULES, "reply.text", "reply.calls"},
    excuses=_UNSPECIFIED,
)
def reasoning_is_returned(reply: ScriptedResponse) -> Iterator[Problem]:
    """Reasoning is returned, so that the client can show it and send it back."""
    if _is_exact(reply) and reply.expected.reasoning.strip() and not reply.turn.reasoning.strip():
        yield Problem(
            "the model was scripted to reason, and no reasoning was returned", at=reply.response.whole
        )


@rule(
    "reply.vanished",
    Level.MUST,
    source="ml-explore/mlx-lm#1310",
    explained_by=ROOT_CAUSE_RULES,
    excuses={Excuse.SCRIPT_UNPROVEN},
)
def irregular_output_is_not_dropped(reply: ScriptedResponse) -> Iterator[Problem]:
    """Output that a server cannot parse reaches the client as a call, as text or as an error. It is never dropped."""
    turn = reply.turn
    if turn.finish is not Finish.STOP or (reply.expected.reasoning and not turn.reasoning):
        return  # It may be in reasoning that the server keeps to itself.
    got = [turn.reasoning, turn.text, *(call.name + call.arguments for call in turn.calls)]
    if lost := [word for word in reply.expected.keeps if not any(word in text for text in got)]:
        if reply.expected.slip and reply.step.left_script is not False:
            yield _unproven(reply.step)
            return
        message = (
            f"the model wrote {show(lost[0])}, which was dropped with no error; the client got {_shown(turn)}"
        )
        cause = "part of a call" if turn.calls else "output"
        yield Problem(
            after_the_slip(reply.step, message), at=turn.finish_span, cause=cause, fault="reply.vanished"
        )


@rule("reply.unagreed", Level.NOTE, source=CASE)
def open_question_is_reported(step: Step) -> Iterator[Problem]:
    """Where no answer is agreed, one that differs from the case's is only reported."""
    response, expected = step.response, step.expected
    if expected.agreed:
        return
    if expected.answer in ("refused", "overflow"):
        if response.served:
            yield Problem("a doubtful request was answered", at=response.end, cause="answered")
    elif response.status >= 400 or (response.ok and response.turn.failure):
        yield Problem(
            f"the server gave an error: {show(response.error_text)}", at=response.end, cause="refused"
        )
    elif (
        response.served
        and step.mode is Mode.SCRIPTED
        and not (expected.any_reply or expected.keeps or is_as_written(response.turn, expected))
    ):
        yield Problem(
            f"the client got {_shown(response.turn)}", at=response.turn.finish_span, cause="differs"
        )
