"""The rules on the fields of events and bodies. The shapes themselves are in shapes.yaml."""

import functools
import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from conformance.apis.responses.parser import event_type, read_failure
from conformance.apis.responses.subjects import ResponsesResponse, ResponsesStream
from conformance.core.jsonvalues import as_int, as_text, show
from conformance.profiles import Client
from conformance.protocol.response import DecodedResponse
from conformance.protocol.shapes import ShapeFault, load_shapes, shape_faults
from conformance.protocol.turn import Payload
from conformance.records.terms import Level
from conformance.rulebook.groups import SDK_RULES
from conformance.rulebook.rule import Problem, rule

SHAPES = Path(__file__).with_name("shapes.yaml")
_OBJECTS = ("response", "usage", "item", "part")
_EARLY_EVENTS = (
    "response.created",
    "response.in_progress",
    "response.output_item.added",
    "response.content_part.added",
)


@dataclass(frozen=True)
class _Fault:
    shape: ShapeFault
    payload: Payload
    steps: list[str]
    """The path from the nearest response, usage, item or part, so that it is the same in every event."""

    @property
    def problem(self) -> Problem:
        value = self.shape.value
        kind = value.get("type") if isinstance(value, dict) and self.steps[-1] in ("item", "part") else None
        of_type = f" of type {show(kind, 40)}" if isinstance(kind, str) else ""
        what = f"{'.'.join(self.steps)}{of_type} {self.shape.complaint}"
        return Problem(what, at=self.payload.span, cause=what)

    @property
    def is_provisional(self) -> bool:
        """A later event can still supply what this one lacks."""
        of_an_output = self.steps[0] in ("item", "part") or self.steps == ["response"]
        return of_an_output and self.payload.data.get("type") in _EARLY_EVENTS


class ShapedResponse(ResponsesResponse):
    """A response, checked against the shapes once for all the rules here."""

    @functools.cached_property
    def _all_faults(self) -> list[_Fault]:
        return list(_faults(self.response))

    def faults(self, owner: str | None) -> list[_Fault]:
        return [fault for fault in self._all_faults if fault.shape.owner == owner]


def _faults(response: DecodedResponse) -> Iterator[_Fault]:
    shapes = load_shapes(SHAPES)
    for payload in response.payloads:
        name = event_type(payload) if response.streamed else "response"
        if name not in shapes or response.streamed != ("." in name) or read_failure(payload):
            continue
        for fault in shape_faults(payload.data, shapes[name], response.streamed):
            yield _Fault(fault, payload, _steps([name, *fault.path]))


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
def events_have_a_type(stream: ResponsesStream) -> Iterator[Problem]:
    """Clients dispatch on the `type` in an event's data, not on its `event:` line."""
    for payload in stream.response.payloads:
        # A keep-alive of the server's own, such as `event: ping`, is skipped by every client.
        of_the_api = payload.data and (payload.event_name or "response.").startswith("response.")
        if of_the_api and not as_text(payload.data.get("type")) and not read_failure(payload):
            yield Problem("an event's data has no `type`", at=payload.span)


@rule(
    "responses.required-fields",
    Level.MUST,
    breaks={Client.CODEX, Client.SDK},
    explained_by={"http.body"},
    explains={*SDK_RULES, "tools.call-ids", "tools.empty-arguments"},
)
def responses_has_the_fields_that_clients_need(subject: ShapedResponse) -> Iterator[Problem]:
    """A response has an `id`, a call a `call_id`, a `name` and string `arguments`, and reasoning a `summary`.

    Codex silently drops an item that it cannot parse. An item that has only just been added may
    lack them; that is `responses.shape`.
    """
    for fault in subject.faults("responses.required-fields"):
        if not fault.is_provisional:
            only_codex = fault.shape.is_about("summary") or fault.steps[0] not in ("item", "part")
            yield replace(
                fault.problem,
                breaks={Client.CODEX} if only_codex else None,
                explains=["reply.calls"] if fault.shape.is_about("name") else [],
            )


@rule("responses.event-index", Level.MUST, breaks={Client.SDK}, explains=SDK_RULES)
def events_say_where_they_belong(subject: ShapedResponse) -> Iterator[Problem]:
    """Item and delta events carry `output_index`, and text events `content_index`; the SDK needs both.

    No two items share an `output_index`.
    """
    for fault in subject.faults("responses.event-index"):
        yield replace(fault.problem, cause="")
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
    yield from (fault.problem for fault in subject.faults("responses.usage-fields"))


@rule("responses.shape", Level.SHOULD, explained_by={"http.body"})
def responses_has_the_specified_shape(subject: ShapedResponse) -> Iterator[Problem]:
    """Responses, items and events have the specified fields and types."""
    yield from (fault.problem for fault in subject.faults(None))
    needed = subject.faults("responses.required-fields")
    reported = {fault.problem.cause for fault in needed if not fault.is_provisional}
    yield from (fault.problem for fault in needed if fault.problem.cause not in reported)
