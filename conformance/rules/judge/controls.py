"""A pass that rests on a refusal or on an absence counts only if the server serves an ordinary request."""

from collections.abc import Sequence
from typing import Literal

from conformance.apis import decode_exchange
from conformance.apis.common.compare import is_as_written
from conformance.apis.common.response import DecodedResponse
from conformance.apis.common.turn import Turn
from conformance.core.records.expectation import Expectation
from conformance.core.records.recording import Attempt
from conformance.core.records.terms import Mode

DecodedSteps = Sequence[tuple[DecodedResponse, Expectation]]


def decoded_steps(attempt: Attempt) -> DecodedSteps:
    return [(decode_exchange(step.exchange), step.expected) for step in attempt.steps]


def control_for(steps: DecodedSteps, mode: Mode) -> Literal["text", "call"] | None:
    """The control that an attempt needs, or None if it shows by itself that the server works."""
    offers_tools = any(response.request.tools for response, _ in steps)
    served = [(response.turn, expected) for response, expected in steps if response.served]
    if any(turn.calls or (expected.any_reply and expected.answer == "served") for turn, expected in served):
        return None
    said = [expected for turn, expected in served if _is_its_answer(turn, expected, mode)]
    # A text where a call was possible proves nothing of a server that can deliver no call.
    if any(not offers_tools or expected.has_tripwire or expected.more_input for expected in said):
        return None
    return "call" if offers_tools else "text"


def control_failure(
    steps: DecodedSteps, control: DecodedResponse, wanted: Expectation, mode: Mode
) -> str | None:
    what = "call" if wanted.calls else "question"
    if not control.served:
        return f"this shows nothing, since an ordinary {what} is not served either"
    only_refused = not any(response.served for response, _ in steps)
    if only_refused or _is_its_answer(control.turn, wanted, mode):
        return None
    return f"this shows nothing, since an ordinary {what} does not get through either"


def _is_its_answer(turn: Turn, expected: Expectation, mode: Mode) -> bool:
    if expected.any_reply:
        return False
    if mode is Mode.SCRIPTED:
        return not turn.is_empty and is_as_written(turn, expected)
    return bool(turn.calls if expected.calls else turn.text.strip())
