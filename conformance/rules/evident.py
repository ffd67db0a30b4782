"""Faults that show on any model, whatever it meant to write."""

import itertools
import json
import re
from collections.abc import Iterator

from conformance.apis.common.excuses import CORRUPT_STREAM_RULES
from conformance.apis.common.request import NeutralRequest
from conformance.apis.common.response import DecodedResponse
from conformance.apis.common.rule import CASE, Problem, rule
from conformance.apis.common.subjects import AnyResponse, Step
from conformance.apis.common.turn import Finish
from conformance.core.jsonvalues import show
from conformance.core.records.terms import Level, Mode

# These are the ways in which the known families of models open a call.
_OPENER = re.compile(
    r"<[|｜]?([\w-]+:)?tool[_▁]?calls?[\w▁]*[|｜]?>|\[TOOL_CALLS\]"
    r"|<function=|<invoke name=|<\|python_tag\|>|\bto=functions\."
)
_CODE = re.compile(r"```.*?(```|\Z)|`[^`\n]*`", re.S)
# The tool's name comes within this many characters of the opener.
_REACH = 120
_MAX_OPENERS = 50


@rule(
    "reply.markup",
    Level.MUST,
    measured_as="reply.calls",
    source="ml-explore/mlx#3460",
    explained_by=CORRUPT_STREAM_RULES,
)
def calls_are_not_left_as_text(subject: AnyResponse) -> Iterator[Problem]:
    """A real model's call to an offered tool comes back as a call, not as its markup in the text.

    Markup inside a code span, or with broken JSON in it, may be the model's doing, and is not reported.
    """
    response, step, turn = subject.response, subject.step, subject.response.turn
    if step and (step.mode is Mode.SCRIPTED or not (step.expected.calls or step.expected.captured)):
        return
    if (
        not response.served
        or turn.finish is not Finish.STOP
        or turn.calls
        or response.request.tool_choice == "none"
    ):
        return
    if call := unparsed_call(turn.text, response.request):
        yield Problem(f"the model's call was left in the text: {show(call)}", at=turn.text_span)


def unparsed_call(text: str, request: NeutralRequest) -> str | None:
    """Gives `text` from its first whole call to an offered tool on, if it holds one outside a code span."""
    text = _CODE.sub("", text)
    for opener in itertools.islice(_OPENER.finditer(text), _MAX_OPENERS):
        rest = text[opener.start() :]
        words = set(re.findall(r"[\w-]+", rest[:_REACH]))
        if any(tool.name in words for tool in request.tools) and _is_well_formed(rest):
            return rest
    return None


def _is_well_formed(markup: str) -> bool:
    """A call in JSON has to be whole JSON, and a call in tags has to close them."""
    start = re.search(r'\{\s*["}]', markup[: 2 * _REACH])
    if start is None or re.search(r"<(parameter|arg_key)", markup[: start.start()]):
        return bool(re.search(r"</(function|invoke|[\w:]*tool_call)>|tool_call\|>", markup))
    try:
        json.JSONDecoder().raw_decode(markup, start.start())
    except (ValueError, RecursionError):
        return False
    return True


@rule("reply.empty", Level.MUST, measured_as="reply.text", source=CASE, explained_by={*CORRUPT_STREAM_RULES})
def not_every_answer_is_empty(step: Step) -> Iterator[Problem]:
    """A real model may say nothing once. If it also says nothing to the plainest request, its output is being lost."""
    wanted = step.expected.text.strip() or step.expected.calls
    responses = (step.response, step.control)
    if step.mode is Mode.ANY_MODEL and wanted and all(each and _is_empty_success(each) for each in responses):
        yield Problem(
            "the answer is empty, and so is the answer to an ordinary request", at=step.response.end
        )


def _is_empty_success(response: DecodedResponse) -> bool:
    return response.served and response.turn.finish is Finish.STOP and response.turn.is_empty
