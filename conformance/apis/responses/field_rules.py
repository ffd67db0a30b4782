"""The rules on the fields of events and bodies. shapes.yaml and strictness.json say what each may hold."""

import functools
import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from conformance.apis.common.excuses import Excuse
from conformance.apis.common.groups import SDK_RULES
from conformance.apis.common.rule import Problem, rule
from conformance.apis.common.shapes import ShapeFault, load_shapes, shape_faults
from conformance.apis.common.strictness import Rejection, certain_rejections, load_strict_fields
from conformance.apis.common.turn import Payload
from conformance.apis.responses.event_types import EVENT_TYPES
from conformance.apis.responses.parser import event_type, read_failure
from conformance.apis.responses.subjects import ResponsesResponse, ResponsesStream
from conformance.core.clients.profiles import Client
from conformance.core.jsonvalues import as_int, as_text, show
from conformance.core.records.terms import Level
from conformance.core.validation import Location

SHAPES = Path(__file__).with_name("shapes.yaml")
STRICTNESS = Path(__file__).with_name("strictness.json")
_MEASURED_AS = {"response.incomplete": "response.completed"}
_OBJECTS = ("response", "usage", "item", "part")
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


@dataclass(frozen=True)
class _Fields:
    """What is wrong with the fields of one payload."""

    payload: Payload
    kind: str
    rejections: list[Rejection]
    faults: list[ShapeFault]
    """The faults of those fields that no graver rule is sure to report."""

    def shape_problem(self, fault: ShapeFault) -> Problem:
        what = f"{self.place(fault.path, fault.value)} {fault.complaint}"
        return Problem(what, at=self.payload.span, cause=what)

    def misplaces(self, fault: ShapeFault) -> bool:
        return self.kind in _INDEXED_EVENTS and any(map(fault.is_about, _INDEXES))

    def place(self, path: Location, value: Any) -> str:
        """Names a path from the nearest response, usage, item or part, so that it is the same in every event."""
        steps = _steps([self.kind, *path])
        kind = value.get("type") if isinstance(value, dict) and steps[-1] in ("item", "part") else None
        return ".".join(steps) + (f" of type {show(kind, 40)}" if isinstance(kind, str) else "")


class ShapedResponse(ResponsesResponse):
    """A response whose fields are checked once for all the rules here."""

    @functools.cached_property
    def fields(self) -> list[_Fields]:
        shapes, strict, streamed = load_shapes(SHAPES), load_strict_fields(STRICTNESS), self.response.streamed
        found = []
        for payload in self.response.payloads:
            kind = event_type(payload) if streamed else "response"
            if streamed == ("." in kind) and not read_failure(payload):
                rejections = strict.rejections(_MEASURED_AS.get(kind, kind), payload.data)
                faults = shape_faults(
                    payload.data, shapes.get(kind, {}), certain_rejections(rejections, streamed)
                )
                found.append(_Fields(payload, kind, rejections, faults))
        return found

    def rejected_under(self, rule_id: str) -> Iterator[Problem]:
        for each in self.fields:
            yield from (
                one.problem(each.payload, each.place) for one in each.rejections if _rule_of(one) == rule_id
            )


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


@rule("responses.event-type", Level.MUST, breaks={Client.CODEX, Client.SDK}, explains=SDK_RULES)
def events_have_a_type(subject: ShapedResponse) -> Iterator[Problem]:
    """Clients dispatch on the `type` in an event's data, not on its `event:` line."""
    if not subject.response.streamed:
        return
    breaks = {
        client for each in subject.rejected_under("responses.event-type") for client in each.breaks or ()
    }
    for payload in subject.response.payloads:
        # A keep-alive of the server's own, such as `event: ping`, is skipped by every client.
        of_the_api = payload.data and (payload.event_name or "response.").startswith("response.")
        if of_the_api and not as_text(payload.data.get("type")) and not read_failure(payload):
            yield Problem(
                "an event's data has no `type`",
                at=payload.span,
                breaks=breaks if payload.event_name else None,
            )


@rule("responses.unknown-event", Level.SHOULD, source="router-for-me/CLIProxyAPI#6007")
def events_are_the_apis_own(stream: ResponsesStream) -> Iterator[Problem]:
    """Every event has a type that the API defines. Codex and the SDK skip another; a strict client drops the turn."""
    for payload in stream.response.payloads:
        if (kind := as_text(payload.data.get("type"))) and kind not in EVENT_TYPES:
            yield Problem(f"the API defines no event of type {show(kind, 80)}", at=payload.span)


@rule(
    "responses.required-fields",
    Level.MUST,
    breaks={Client.CODEX, Client.SDK},
    explained_by={"http.body"},
    explains={*SDK_RULES, "tools.call-ids", "tools.empty-arguments"},
    excuses={Excuse.CLIENT_COPES},
)
def responses_has_the_fields_that_clients_need(subject: ShapedResponse) -> Iterator[Problem]:
    """No field is missing, or has a kind of value, that a real client was measured to fail on.

    Codex silently drops an item that it cannot parse, so a message without `role` is never shown.
    """
    yield from subject.rejected_under("responses.required-fields")


@rule("responses.event-index", Level.MUST, breaks={Client.SDK}, explains=SDK_RULES)
def events_say_where_they_belong(subject: ShapedResponse) -> Iterator[Problem]:
    """Item and delta events carry `output_index`, and text events `content_index`; the SDK needs both.

    No two items share an `output_index`.
    """
    yield from (replace(problem, cause="") for problem in subject.rejected_under("responses.event-index"))
    for each in subject.fields:
        yield from (
            replace(each.shape_problem(fault), cause="") for fault in each.faults if each.misplaces(fault)
        )
    # An item that loses its index while still open is `responses.item-done`'s to report.
    finished = set()
    for payload in subject.response.payloads:
        kind, index = event_type(payload), as_int(payload.data.get("output_index"))
        if kind == "response.output_item.done" and index is not None:
            finished.add(index)
        elif kind == "response.output_item.added" and index in finished:
            yield Problem(f"a second item is added at output_index {index}", at=payload.span, cause="shared")


@rule("responses.usage-fields", Level.MUST, breaks={Client.CODEX})
def usage_counters_are_integers(subject: ShapedResponse) -> Iterator[Problem]:
    """Usage may be absent, but Codex fails the turn on a counter that is null or missing."""
    yield from subject.rejected_under("responses.usage-fields")


@rule("responses.shape", Level.SHOULD, explained_by={"http.body"})
def responses_has_the_specified_shape(subject: ShapedResponse) -> Iterator[Problem]:
    """Responses, items and events have the specified fields and types."""
    for each in subject.fields:
        yield from (each.shape_problem(fault) for fault in each.faults if not each.misplaces(fault))
