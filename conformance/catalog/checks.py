"""Mistakes in a case that would otherwise be blamed on the server."""

from collections.abc import Sequence

from conformance.catalog.case import Case
from conformance.catalog.script import Call
from conformance.catalog.tools import Tool
from conformance.terms import Api
from conformance.userschema import violation
from conformance.yamlfile import Document


def check_case(document: Document, case: Case) -> None:
    calls_before = 0
    for index, turn in enumerate(case.spec.turns):
        tools = case.tools[index]
        if case.api is Api.CHAT and any(tool.type != "function" for tool in tools):
            raise document.error(("tools",), "the chat API has only function tools; add `apis: [responses]`")
        if turn.fresh or case.spec.delivery == "overlap":
            calls_before = 0
        if len(turn.results or ()) != calls_before:
            message = f"needs one result for each of the {calls_before} calls in the turn before"
            raise document.error(("turns", index, "results"), message)
        if turn.expect.more_input and index == 0:
            raise document.error(("turns", 0, "expect", "more_input"), "there is no turn before this one")
        calls_before = sum(isinstance(part, Call) for part in turn.expected_reply)
        settings = case.settings(index)
        if (
            case.spec.driver
            or not turn.expect.agreed
            or "tools" in {**settings.fields, **settings.chat, **settings.responses}
        ):
            continue
        for position, part in enumerate(turn.model):
            if isinstance(part, Call) and (fault := _fault_in(part, tools)):
                raise document.error(("turns", index, "model", position, "call"), fault)


def _fault_in(call: Call, tools: Sequence[Tool]) -> str | None:
    if call.namespace:
        tools = [inner for tool in tools if tool.name == call.namespace for inner in tool.tools]
    tool = next((tool for tool in tools if tool.name == call.call), None)
    if tool is None:
        return f"{call.call} is not among the tools that this turn offers"
    fault = violation(call.arguments, tool.parameters)
    return fault and f"the arguments break the tool's schema: {fault}"
