"""What an agent gets when the model slips. Servers may recover in different ways, so long as the agent can go on."""

import json
import re
from collections.abc import Iterator
from typing import Any

from conformance.apis.common.compare import argument_change
from conformance.apis.common.excuses import ROOT_CAUSE_RULES, Excuse
from conformance.apis.common.rule import CASE, Problem, rule
from conformance.apis.common.subjects import AnyResponse, ScriptedResponse, Step
from conformance.apis.common.turn import Finish, ToolCall
from conformance.core.jsonvalues import places, show
from conformance.core.records.expectation import Expectation, ExpectedCall
from conformance.core.records.terms import Level, Mode
from conformance.rules.errors import ERROR_WIDTH
from conformance.rules.evident import unparsed_call
from conformance.rules.reply import after_the_slip, if_on_script

_NAME = re.compile(r"[\w.:/-]+")
_SILENT = "the turn ends with no text and no call"


@rule(
    "reply.silent",
    Level.SHOULD,
    source="sgl-project/sglang#19552",
    explained_by={*ROOT_CAUSE_RULES, "reply.calls", "reply.vanished", "tools.choice"},
)
def call_does_not_end_in_silence(subject: AnyResponse) -> Iterator[Problem]:
    """A turn that ends in a call gives the client that call or some text, even if the model left its reasoning open.

    An agent takes a turn with neither for the end of its task. A call that more reasoning follows is only a draft.
    """
    response, step, turn = subject.response, subject.step, subject.response.turn
    if not response.served or turn.finish is not Finish.STOP or turn.calls or turn.text.strip():
        return
    if step is None or step.mode is not Mode.SCRIPTED:
        call = unparsed_call(turn.reasoning, response.request)
        if call and response.request.tool_choice != "none" and call.rstrip().endswith((">", "}", "]")):
            message = f"{_SILENT}, and the model's call is in its reasoning: {show(call)}"
            yield Problem(message, at=turn.finish_span, cause="in the reasoning")
    # No real model spells its markers as plain text, as the control of joined tokens does.
    elif step.expected.calls and not (step.expected.agreed or step.expected.grouping):
        last = step.expected.calls[-1]
        if all(word in turn.reasoning for word in (last.name, *_strings(last.arguments))):
            message = f"{_SILENT}, and the call is in its reasoning: {show(turn.reasoning, 400)}"
            yield Problem(after_the_slip(step, message), at=turn.finish_span, cause="in the reasoning")
        else:
            message = f"{_SILENT}, though the model wrote a call to {last.name}"
            yield from if_on_script(step, message, turn.finish_span, "dropped")


@rule(
    "reply.slip-call",
    Level.SHOULD,
    source=CASE,
    explained_by={*ROOT_CAUSE_RULES, "reply.vanished"},
)
def slip_gives_no_wrong_call(reply: ScriptedResponse) -> Iterator[Problem]:
    """After a slip with a marker, each call that the client gets is the one that the model meant or literally wrote.

    A format with no escapes cannot tell a stray tag from part of a value, so that reading is right too.
    """
    turn, expected = reply.turn, reply.expected
    if expected.slip is None or turn.finish is not Finish.STOP:
        return
    if len(turn.calls) > len(expected.calls):
        message = (
            f"the client got more calls than the model wrote: {show([call.name for call in turn.calls])}"
        )
        yield from if_on_script(reply.step, message, turn.calls[-1].span, "invented")
        return
    for call in turn.calls:
        meant = [each for each in expected.calls if each.name == call.name]
        if not meant and not (_NAME.fullmatch(call.name) and call.name in expected.script):
            yield from if_on_script(
                reply.step, f"the client got a call to {show(call.name)}", call.span, "name"
            )
        elif meant and not any(_is_a_reading(call, each, expected) for each in meant):
            message = (
                f"the client got a call to {call.name} with the arguments {show(call.values or call.arguments)}, "
                f"not {show(meant[0].arguments)}"
            )
            yield from if_on_script(reply.step, message, call.span, "arguments")


@rule("reply.slip-error", Level.SHOULD, source=CASE, excuses={Excuse.CRASH, Excuse.CONTEXT_TOO_SMALL})
def slip_does_not_fail_the_request(step: Step) -> Iterator[Problem]:
    """A slip with a marker does not fail the request. Output that is no call can come back as text.

    After an error the model never learns of its slip, and all that it wrote in that turn is lost.
    """
    response, failure = step.response, step.response.turn.failure
    # A server that also fails an ordinary call has another fault.
    if (
        step.expected.slip
        and (response.status >= 400 or failure)
        and (not step.control or step.control.served)
    ):
        how = "the stream ends in an error" if response.ok else f"the answer is HTTP {response.status}"
        message = after_the_slip(step, f"{how}: {show(response.error_text, ERROR_WIDTH)}")
        yield Problem(message, at=failure.span if failure else response.whole)


def _is_a_reading(call: ToolCall, meant: ExpectedCall, expected: Expectation) -> bool:
    if call.values is None or not argument_change(call, meant):
        return call.values is not None
    script, forms = _without_space(expected.script), expected.slip.argument_forms if expected.slip else []

    def is_written(key: str, value: Any) -> bool:
        text = value if isinstance(value, str) else json.dumps(value)
        return any(
            _without_space(form.replace("$key", key).replace("$value", text)) in script for form in forms
        )

    held = "".join((*call.values, *_strings(call.values)))
    return all(map(is_written, call.values, call.values.values())) and all(
        word in held for word in _strings(meant.arguments)
    )


def _strings(arguments: dict[str, Any]) -> list[str]:
    return [value for _, value in places(arguments) if isinstance(value, str)]


def _without_space(text: str) -> str:
    return "".join(text.split())
