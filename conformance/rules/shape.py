"""The fields of chunks, events and bodies. The shapes themselves are in conformance/schemas."""

from collections.abc import Iterator

from conformance.apis.answer import Answer
from conformance.apis.responses import event_type
from conformance.apis.turn import read_failure
from conformance.apis.values import as_int, as_text
from conformance.rules.base import Problem, rule
from conformance.rules.schema import faults
from conformance.rules.subjects import ResponsesStream
from conformance.terms import Api, Client, Level


def _owned_by(owner: str | None, answer: Answer) -> Iterator[Problem]:
    for fault, payload in faults(answer):
        if fault.owner == owner:
            yield Problem(fault.what, at=payload.span, cause=fault.what)


@rule("chat.required-fields", Level.MUST, breaks={Client.OPENCODE, Client.SDK}, explained_by={"http.body"})
def chat_has_the_fields_that_clients_need(answer: Answer) -> Iterator[Problem]:
    """`choices` is always an array, a streamed call has an `index`, and `arguments` is a string."""
    yield from _owned_by("chat.required-fields", answer)


@rule("chat.shape", Level.SHOULD, explained_by={"http.body"})
def chat_has_the_specified_shape(answer: Answer) -> Iterator[Problem]:
    """Chunks and completions have the specified fields and types; `finish_reason` is null until the end."""
    if answer.api is Api.CHAT:
        yield from _owned_by(None, answer)


@rule("responses.event-type", Level.MUST, breaks={Client.CODEX, Client.SDK})
def events_have_a_type(stream: ResponsesStream) -> Iterator[Problem]:
    """Clients dispatch on the `type` in an event's data, not on its `event:` line."""
    for payload in stream.answer.payloads:
        # A keep-alive of the server's own, such as `event: ping`, is skipped by every client.
        of_the_api = payload.data and (payload.event_name or "response.").startswith("response.")
        if of_the_api and not as_text(payload.data.get("type")) and not read_failure(payload):
            yield Problem("an event's data has no `type`", at=payload.span)


@rule("responses.required-fields", Level.MUST, breaks={Client.CODEX, Client.SDK}, explained_by={"http.body"})
def responses_has_the_fields_that_clients_need(answer: Answer) -> Iterator[Problem]:
    """A response has an `id`, a call a `call_id`, a `name` and string `arguments`, and reasoning a `summary`.

    Codex silently drops an item that it cannot parse. An item that has only just been added may
    lack them; that is `responses.shape`.
    """
    for fault, payload in faults(answer):
        if fault.owner == "responses.required-fields" and not _is_provisional(payload.data, fault.what):
            only_codex = "summary" in fault.what or fault.what.startswith("response")
            yield Problem(
                fault.what, at=payload.span, cause=fault.what, breaks={Client.CODEX} if only_codex else None
            )


@rule("responses.event-index", Level.MUST, breaks={Client.SDK})
def events_say_where_they_belong(answer: Answer) -> Iterator[Problem]:
    """Item and delta events carry `output_index`, and text events `content_index`; the SDK needs both.

    No two items share an `output_index`. Newer SDKs get by without it for as long as a response has only one item.
    """
    for problem in _owned_by("responses.event-index", answer):
        yield Problem(problem.message, at=problem.at)
    # An item that loses its index while still open is `responses.item-done`'s to report.
    finished = set()
    for payload in answer.payloads:
        kind, index = event_type(payload), as_int(payload.data.get("output_index"))
        if kind == "response.output_item.done" and index is not None:
            finished.add(index)
        elif kind == "response.output_item.added" and index in finished:
            yield Problem(f"a second item is added at output_index {index}", at=payload.span, cause="shared")


@rule("responses.usage-fields", Level.MUST, breaks={Client.CODEX})
def usage_counters_are_integers(answer: Answer) -> Iterator[Problem]:
    """Usage may be absent, but Codex fails the turn on a counter that is null or missing."""
    yield from _owned_by("responses.usage-fields", answer)


@rule("responses.shape", Level.SHOULD, explained_by={"http.body"})
def responses_has_the_specified_shape(answer: Answer) -> Iterator[Problem]:
    """Responses, items and events have the specified fields and types."""
    if answer.api is Api.RESPONSES:
        yield from _owned_by(None, answer)
        final = {problem.cause for problem in responses_has_the_fields_that_clients_need(answer)}
        yield from (p for p in _owned_by("responses.required-fields", answer) if p.cause not in final)


def _is_provisional(event: dict[str, object], what: str) -> bool:
    early = (
        "response.created",
        "response.in_progress",
        "response.output_item.added",
        "response.content_part.added",
    )
    return event.get("type") in early and not what.startswith("response.")
