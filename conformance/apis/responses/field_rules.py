"""The rules on the fields of events and bodies. shapes.json and strictness.json say what each may hold."""

import functools
import itertools
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from conformance.apis.common.excuses import SDK_RULES, Excuse
from conformance.apis.common.rule import CLIENTS, Problem, rule
from conformance.apis.common.shapes import ShapeFault, load_shapes
from conformance.apis.common.strictness import CheckedResponse, Rejection
from conformance.apis.common.turn import Payload
from conformance.apis.responses.parser import ResponsesParser, read_failure
from conformance.core.clients.claims import Claim, claim_on
from conformance.core.jsonvalues import Json, Location, as_dicts, as_int, as_text, show
from conformance.core.records.terms import Level

_OBJECTS = ("response", "usage", "item", "part")
_SAME_ID = "same-id-throughout"
_INDEXES = ("output_index", "content_index")
# SDKs before 3 look up the item or part of each of these, in any response.
_INDEXED_EVENTS = (
    "response.output_item.added",
    "response.output_item.done",
    "response.content_part.added",
    "response.content_part.done",
    "response.output_text.delta",
    "response.output_text.done",
    "response.function_call_arguments.delta",
)
# These are not in the SDK. OpenAI sends the first, and the others are Open Responses' names for `reasoning_text`.
_OTHER_EVENTS = ("keepalive", "response.reasoning.delta", "response.reasoning.done")


class ResponsesResponse(CheckedResponse[ResponsesParser]):
    parser = ResponsesParser
    shapes = Path(__file__).with_name("shapes.json")
    measured_as = {"response.incomplete": "response.completed"}

    def kind_of(self, payload: Payload) -> str | None:
        kind = payload.type if self.response.streamed else "response"
        return kind if self.response.streamed == ("." in kind) and not read_failure(payload) else None

    def place(self, kind: str, path: Location, value: Any) -> str:
        """Names a path from the nearest response, usage, item or part, so that it is the same in every event."""
        steps = _steps([kind, *path])
        own = (
            value.get("type") if isinstance(value, dict) and steps[-1] in ("item", "part", "tools") else None
        )
        return ".".join(steps) + (f" of type {show(own, 40)}" if isinstance(own, str) else "")

    def is_of_reasoning(self, payload: Payload) -> bool:
        return as_int(payload.data.get("output_index")) in self._reasoning_indexes

    @functools.cached_property
    def _reasoning_indexes(self) -> set[int]:
        """An index that another type of item shares is left out."""
        items = [(as_int(item.first.data.get("output_index")), item.type) for item in self.parsed.items]
        others = {index for index, kind in items if kind not in ("reasoning", "")}
        return {index for index, kind in items if kind == "reasoning" and index is not None} - others

    def rejected_under(self, rule_id: str) -> Iterator[Problem]:
        return (problem for each, problem in self.rejected() if _rule_of(each) == rule_id)


class ResponsesStream(ResponsesResponse):
    only_streams = True


def _misplaces(kind: str, fault: ShapeFault) -> bool:
    return kind in _INDEXED_EVENTS and any(name in _INDEXES for name in fault.missing or fault.path[-1:])


def _rule_of(rejection: Rejection) -> str:
    if rejection.path == ("type",):
        return "responses.event-type"
    if rejection.name in _INDEXES:
        return "responses.event-index"
    return "responses.usage-fields" if "usage" in rejection.path else "responses.required-fields"


def _steps(path: list[str | int]) -> list[str]:
    steps = [
        "item" if step == "output" and isinstance(following, int) else step
        for step, following in itertools.pairwise([*path, None])
        if isinstance(step, str)
    ]
    return steps[max((index for index, step in enumerate(steps) if step in _OBJECTS), default=0) :]


@rule("sse.event-name", Level.SHOULD)
def event_is_named_after_its_type(stream: ResponsesStream) -> Iterator[Problem]:
    """Each event of a response has an `event:` line that repeats its `type`."""
    for payload in stream.response.payloads:
        kind = as_text(payload.data.get("type"))
        if kind and payload.event_name is None:
            yield Problem("events have no `event:` line", at=payload.span, cause="absent")
        elif kind and payload.event_name != kind:
            yield Problem(
                f"event {show(payload.event_name)} has type {show(kind)}", at=payload.span, cause="differs"
            )


@rule("responses.event-type", Level.MUST, explains=SDK_RULES)
def events_have_a_type(subject: ResponsesResponse) -> Iterator[Problem]:
    """Clients dispatch on the `type` in an event's data, not on its `event:` line."""
    if not subject.response.streamed:
        return
    measured = [each.seen for each in subject.rejected_under("responses.event-type") if each.seen]
    seen = functools.reduce(Claim.and_also, measured) if measured else Claim()
    for payload in subject.response.payloads:
        # A keep-alive of the server's own, such as `event: ping`, is skipped by every client.
        of_the_api = payload.data and (payload.event_name or "response.").startswith("response.")
        if of_the_api and not as_text(payload.data.get("type")) and not read_failure(payload):
            yield Problem(
                "an event's data has no `type`",
                at=payload.span,
                seen=seen if payload.event_name else None,
            )


@rule("responses.unknown-event", Level.SHOULD, source="router-for-me/CLIProxyAPI#6007")
def events_are_the_apis_own(stream: ResponsesStream) -> Iterator[Problem]:
    """Every event has a type that the API defines. Codex and the SDK skip another; a strict client drops the turn."""
    known = {*load_shapes(stream.shapes).payloads, *_OTHER_EVENTS} - {"response"}
    for payload in stream.response.payloads:
        if (kind := as_text(payload.data.get("type"))) and kind not in known:
            yield Problem(f"the API defines no event of type {show(kind, 80)}", at=payload.span)


@rule(
    "responses.required-fields",
    Level.MUST,
    source=CLIENTS,
    explained_by={"http.body"},
    explains={*SDK_RULES, "tools.call-ids", "tools.empty-arguments"},
    excuses={Excuse.CLIENT_COPES},
)
def responses_has_the_fields_that_clients_need(subject: ResponsesResponse) -> Iterator[Problem]:
    """No field is missing, or has a kind of value, that a real client was measured to fail on.

    Codex silently drops an item that it cannot parse, so a message without `role` is never shown.
    """
    responses = as_dicts([payload.data.get("response") for payload in subject.response.payloads])
    ids_agree = all(each.get("id") == responses[0].get("id") for each in responses)
    items = as_dicts([payload.data.get("item") for payload in subject.response.payloads])
    calls = [item for item in items if item.get("type") == "function_call"]
    no_call_has_an_id = bool(calls) and not any("id" in call for call in calls)
    for each, problem in subject.rejected():
        # Each event was measured alone. A client may take any id, or none, if it is the same in all of them.
        if each.path == ("response", "id") and ids_agree:
            alike = claim_on(
                f"responses.required-fields/{_SAME_ID}", subject.response.api, subject.response.streamed
            )
            if each.seen.corrected_by(alike).breaks:
                yield replace(problem, circumstance=_SAME_ID)
        elif each.name == "id" and each.holder.get("type") == "function_call" and no_call_has_an_id:
            yield replace(problem, circumstance="no-item-id-throughout")
        elif _rule_of(each) == "responses.required-fields":
            yield problem


@rule("responses.event-index", Level.MUST, explains=SDK_RULES)
def events_say_where_they_belong(subject: ResponsesResponse) -> Iterator[Problem]:
    """Item and delta events carry `output_index`, and text events `content_index`; the SDK needs both.

    No two items share an `output_index`.
    """
    yield from (replace(problem, cause="") for problem in subject.rejected_under("responses.event-index"))
    yield from (replace(each, cause="") for each in subject.rejected_under("responses.event-index"))
    for kind, fault, each in subject.misshapen:
        if _misplaces(kind, fault):
            # Whom this field breaks was measured, and is said above.
            yield replace(each, cause="", seen=Claim())
    # An item that loses its index while still open is `responses.item-done`'s to report.
    finished = set()
    for payload in subject.response.payloads:
        kind, index = payload.type, as_int(payload.data.get("output_index"))
        if kind == "response.output_item.done" and index is not None:
            finished.add(index)
        elif kind == "response.output_item.added" and index in finished:
            message = f"a second item is added at output_index {index}"
            yield Problem(message, at=payload.span, cause="shared", circumstance="shared")


@rule("responses.usage-fields", Level.MUST, source=CLIENTS)
def usage_counters_are_integers(subject: ResponsesResponse) -> Iterator[Problem]:
    """Usage may be absent, but Codex fails the turn on a counter that is null or missing."""
    yield from subject.rejected_under("responses.usage-fields")


@rule("responses.shape", Level.SHOULD, explained_by={"http.body"})
def responses_has_the_specified_shape(subject: ResponsesResponse) -> Iterator[Problem]:
    """Every field of a response, an item or an event fits the vendor's schema. Unknown fields are allowed."""
    for kind, fault, problem in subject.misshapen:
        if not (_misplaces(kind, fault) or _repeats_the_request(fault, subject.response.request.body)):
            yield problem


def _repeats_the_request(fault: ShapeFault, request: Json) -> bool:
    """A response repeats settings such as `tools`. What the client wrote there is no fault of the server."""
    path = fault.path[1:] if fault.path[:1] == ("response",) else fault.path
    sent: Any = request
    for step in path:
        try:
            sent = sent[step]
        except (LookupError, TypeError):
            return False
    lacked_too = fault.missing and isinstance(sent, dict) and sent.keys().isdisjoint(fault.missing)
    return bool(path) and bool(lacked_too or sent == fault.value)
