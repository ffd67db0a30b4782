"""How a turn differs from the one that a case expects."""

from collections.abc import Sequence
from typing import NamedTuple

from conformance.apis.common.turn import Finish, ToolCall, Turn
from conformance.core.jsonvalues import same_json, show
from conformance.core.records.expectation import Expectation, ExpectedCall

# Anthropic calls its own count an estimate.
COUNT_TOLERANCE = 0.1


def are_close(one: int, other: int) -> bool:
    """Whether two counts of the same request's tokens agree."""
    return abs(one - other) <= max(4, COUNT_TOLERANCE * max(one, other))


def call_names(calls: Sequence[ToolCall | ExpectedCall]) -> list[str]:
    return [f"{call.namespace}.{call.name}" if call.namespace else call.name for call in calls]


class Difference(NamedTuple):
    cause: str
    written: str
    got: str
    is_blank: bool = False
    """The client got 0 or "", which is what the scripted model writes once it has left its script."""


def argument_change(call: ToolCall, expected: ExpectedCall) -> Difference | None:
    got, written = call.values or {}, expected.arguments
    for key in written | got:
        was, now = (
            f"{show(key)}: {show(each[key])}" if key in each else f"no {show(key)}" for each in (written, got)
        )
        is_blank = key in got and show(got[key]) in ("0", '""')
        if key not in got or key not in written:
            return Difference("added" if key in got else "missing", was, now, is_blank)
        if not same_json(got[key], written[key]):
            return Difference(kind_of_change(got[key], written[key]), was, now, is_blank)
    return None


def kind_of_change(got: object, written: object) -> str:
    """The kinds are coarse, so that one fault of a parser has one cause in all the cases that show it."""
    if not (isinstance(got, str) and isinstance(written, str)):
        return "changed" if type(got) is type(written) else "retyped"
    if got.split() == written.split():
        return "whitespace"
    if "\ufffd" in got and "\ufffd" not in written:
        return "undecoded"
    if got in written:
        return "shortened" if got else "lost"
    return "lengthened" if written in got else "changed"


def is_as_written(turn: Turn, expected: Expectation) -> bool:
    same_calls = call_names(turn.calls) == call_names(expected.calls) and all(
        call.values is not None and not argument_change(call, wanted)
        for call, wanted in zip(turn.calls, expected.calls, strict=True)
    )
    return same_calls and turn.text.strip() == expected.text.strip()


def lack_of_cooperation(turn: Turn, expected: Expectation) -> str | None:
    """Says why a real model's answer does not test the case. Returns None if it does."""
    if expected.answer == "cut":
        return None if turn.finish is Finish.CUT else "the model finished within the limit"
    if turn.finish is not Finish.STOP:
        return "the model did not finish within the limit"
    if sorted(call_names(turn.calls)) != sorted(call_names(expected.calls)):
        return f"the model called {show(call_names(turn.calls))}, not {show(call_names(expected.calls))}"
    unused = list(turn.calls)
    for wanted in () if expected.violates_request else expected.calls:
        if (call := next((call for call in unused if _covers(call, wanted)), None)) is None:
            return f"the model gave {wanted.name} other arguments than the case needs"
        unused.remove(call)
    if bool(expected.text.strip()) > bool(turn.text.strip()) or (
        expected.exact_text and expected.text.strip() not in turn.text
    ):
        return f"the model said {show(turn.text, 60)}, not {show(expected.text, 60)}"
    if not (expected.text.strip() or expected.calls) and turn.text.strip():
        return "the model did not stay silent"
    if expected.reasoning and (
        not turn.reasoning or (expected.exact_reasoning and expected.reasoning not in turn.reasoning)
    ):
        return "the model did not reason as the case needs"
    return None


def _covers(call: ToolCall, wanted: ExpectedCall) -> bool:
    """A model may add optional arguments, except where having none is the point."""
    if (
        call.values is None
        or call_names([call]) != call_names([wanted])
        or (call.values and not wanted.arguments)
    ):
        return False
    return all(
        key in call.values and same_json(call.values[key], value) for key, value in wanted.arguments.items()
    )
