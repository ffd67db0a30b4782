"""Mistakes in a case that would otherwise be blamed on the server."""

from collections.abc import Collection, Sequence

from conformance.apis import APIS, api_named
from conformance.catalog.case import Case
from conformance.catalog.forms import cannot_hold_forms
from conformance.catalog.images import mistakes
from conformance.catalog.optional import features
from conformance.core.clients.profiles import PROFILES
from conformance.core.jsonvalues import Location
from conformance.core.records.case import CaseSpec
from conformance.core.records.script import Call
from conformance.core.records.tools import ClientShape, Tool
from conformance.core.userschema import violation
from conformance.core.yamlfile import Document


def check_names(document: Document, spec: CaseSpec) -> None:
    for index, name in enumerate(spec.apis):
        _check_name(document, ("apis", index), name, APIS)
    for key, clients in (("needed_by", spec.needed_by), ("sent_by", spec.sent_by)):
        for index, name in enumerate(clients):
            _check_name(document, (key, index), name, PROFILES)
    for index, name in enumerate(spec.needs):
        _check_name(document, ("needs", index), name, features())
    for at, message in mistakes(spec):
        raise document.error(at, message)
    if spec.driver:
        _check_name(document, ("driver",), spec.driver.partition("@")[0], PROFILES)


def check_shape(document: Document, shape: ClientShape) -> None:
    _check_name(document, ("client",), shape.client, PROFILES)
    _check_name(document, ("api",), shape.api, APIS)
    if shape.api not in PROFILES[shape.client].apis:
        raise document.error(("api",), f"{shape.client} does not speak the {shape.api} API")


def _check_name(document: Document, at: Location, name: str, known: Collection[str]) -> None:
    if name not in known:
        raise document.error(at, f"should be {' or '.join(repr(str(each)) for each in known) or 'left out'}")


def check_case(document: Document, case: Case) -> None:
    if case.spec.forms and (why := cannot_hold_forms(case)):
        raise document.error(("forms",), why)
    api, calls_of = api_named(case.api), [0]
    storage = api.storage
    if case.names_replies and (storage is None or case.spec.driver or case.needs_upstream):
        able = ", ".join(name for name, each in APIS.items() if each.storage)
        raise document.error(("delivery",), f"needs `apis: [{able}]`, and no `driver` or `upstream`")
    side_requests = [*api.side_requests, *(storage.side_requests if storage else ())]
    for index, turn in enumerate(case.spec.turns):
        tools = case.tools[index]
        if why := api_named(case.api).cannot_express(tools):
            able = ", ".join(name for name, each in APIS.items() if not each.cannot_express(tools))
            raise document.error(("tools",), f"the {case.api} API {why}; add `apis: [{able}]`")
        for position, name in enumerate(turn.also):
            _check_name(document, ("turns", index, "also", position), name, side_requests)
        if turn.after and (turn.after > index or not _has_a_reply(case, turn.after - 1)):
            raise document.error(("turns", index, "after"), "needs an earlier turn that is to be answered")
        calls_before = 0 if turn.fresh or case.spec.delivery == "overlap" else calls_of[turn.after or index]
        if len(turn.results or ()) != calls_before:
            message = f"needs one result for each of the {calls_before} calls in the turn before"
            raise document.error(("turns", index, "results"), message)
        if turn.mirror and (case.spec.driver or turn.upstream or case.spec.delivery == "overlap"):
            message = "does not go with `driver`, `upstream` or `delivery: overlap`"
            raise document.error(("turns", index, "mirror"), message)
        if turn.expect.more_input and index == 0:
            raise document.error(("turns", 0, "expect", "more_input"), "there is no turn before this one")
        calls_of.append(sum(isinstance(part, Call) for part in turn.expected_reply))
        settings = case.settings(index)
        if case.spec.driver or not turn.expect.agreed or "tools" in settings.raw_fields(case.api):
            continue
        for position, part in enumerate(turn.model):
            if isinstance(part, Call) and (fault := _fault_in(part, tools)):
                raise document.error(("turns", index, "model", position, "call"), fault)


def _has_a_reply(case: Case, index: int) -> bool:
    turn = case.spec.turns[index]
    is_abandoned = turn.only_mirrors or turn.hang_up_after or turn.expect.answer in ("refused", "overflow")
    return not (is_abandoned or case.spec.delivery == "overlap")


def _fault_in(call: Call, tools: Sequence[Tool]) -> str | None:
    if call.namespace:
        tools = [inner for tool in tools if tool.name == call.namespace for inner in tool.tools]
    tool = next((tool for tool in tools if tool.name == call.call), None)
    if tool is None:
        return f"{call.call} is not among the tools that this turn offers"
    fault = violation(call.arguments, tool.parameters)
    return f"the arguments break the tool's schema: {fault.message}" if fault else None
