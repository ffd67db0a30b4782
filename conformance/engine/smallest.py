"""Makes a failing request small enough for a bug report, by sending it again with parts left out."""

from collections.abc import Callable, Iterator
from typing import Any

from conformance.apis import decode_exchange
from conformance.apis.common.error_classes import own_words
from conformance.apis.common.features import QUESTION
from conformance.apis.common.request import NeutralRequest
from conformance.apis.common.response import DecodedResponse
from conformance.catalog.conversation import OUTPUT_CAP
from conformance.core.jsonvalues import REMOVED, Json, Location, as_int, as_list, compact, edited, places
from conformance.core.records.exchange import Exchange, Request
from conformance.core.records.recording import Attempt, CaseRecording, RecordedStep
from conformance.rules.errors import THE_CALL, THE_LIMIT, THE_OUTPUT
from conformance.rules.judge.verdict import judge

SMALL_ENOUGH = 300
"""A request of this many characters is left as it is."""
MAX_REQUESTS = 40
_LONG_TEXT = 80
_PROSE_FIELDS = ("content", "description", "instructions", "system", "text")
_Edit = tuple[Location, Any]


def smallest_exchange(
    recording: CaseRecording, step: RecordedStep, send: Callable[[Request], Exchange]
) -> Exchange | None:
    """Gives None if nothing can be left out, or if the step does not show its faults by itself."""
    original = decode_exchange(step.exchange)
    body, symptoms = original.request.body, _symptoms(recording, step, step.exchange)
    if not (body and symptoms) or step.expected.answer in ("refused", "overflow"):
        return None
    best, made, left = None, dict[Location, Any](), MAX_REQUESTS - 1

    request = step.exchange.request
    plain = request.model_copy(update={"headers": dict(original.decoded_by.headers)})
    if plain != request and _symptoms(recording, step, exchange := send(plain)) == symptoms:
        best, request = exchange, plain

    def try_some(edits: list[_Edit]) -> None:
        nonlocal best, left
        edits = [(at, value) for at, value in edits if not any(at[: len(done)] == done for done in made)]
        if not (edits and left):
            return
        smaller = {name: value for name, value in edited(body, made | dict(edits)).items() if value != []}
        if _is_as_valid(original, smaller):
            left -= 1
            exchange = send(request.model_copy(update={"body": compact(smaller)}))
            if _symptoms(recording, step, exchange) == symptoms:
                best = exchange
                made.update(edits)
                return
        if len(edits) > 1:
            try_some(edits[: len(edits) // 2])
            try_some(edits[len(edits) // 2 :])

    if original.served and step.expected.prompt:
        return best  # The prompt that is expected is that of the whole body.
    needs_the_model = original.served or step.expected.provoked_by in (None, THE_CALL, THE_OUTPUT, THE_LIMIT)
    for edits in _around_an_answer(original, step) if needs_the_model else _around_an_error(original):
        try_some(edits)
    return best


def _symptoms(recording: CaseRecording, step: RecordedStep, exchange: Exchange) -> set[tuple[str, str]]:
    """An error may count the messages that it is about, so only its own words have to stay."""
    alone = Attempt(steps=[step.model_copy(update={"exchange": exchange})])
    result = judge(recording.model_copy(update={"attempts": [alone], "control": None}))
    response = decode_exchange(exchange)
    error = "" if response.served else f"{response.status} {own_words(response.error_text[:2000])}"
    return {(each.symptom, error or each.message) for each in result.musts}


def _around_an_error(failed: DecodedResponse) -> Iterator[list[_Edit]]:
    api, body = failed.decoded_by, failed.request.body
    # A smaller request may be served, and a model with no script for it can write up to an agent's large limit.
    yield [((name,), OUTPUT_CAP) for name in api.limit_fields if (as_int(body.get(name)) or 0) > OUTPUT_CAP]
    kept = {"model", api.history_field, *api.limit_fields, *api.essential_fields}
    yield [((name,), REMOVED) for name in body if name not in kept]
    for field in ("tools", api.history_field):
        yield [((field, index), REMOVED) for index in range(len(as_list(body.get(field))))]
    yield [(at, REMOVED) for at, _ in places(body) if _is_a_later_part(at)]
    yield [(at, QUESTION) for at, _ in _long_texts(body)]


def _is_a_later_part(at: Location) -> bool:
    return at[-2:-1] in (("content",), ("output",), ("system",)) and isinstance(at[-1], int) and at[-1] > 0


def _around_an_answer(wrong: DecodedResponse, step: RecordedStep) -> Iterator[list[_Edit]]:
    """A wrong answer is easily had from another request, so all that the script or a setting rests on stays."""
    body, expected = wrong.request.body, step.expected
    phrases = [phrase for each in expected.lost_phrases.values() for phrase in each]
    written = [compact(phrase)[1:-1] for phrase in phrases]
    if not all(each in compact(body) for each in written):
        return  # The phrase is one that only a template makes, so nobody knows what it comes from.
    needed = [*written, *(call.name for call in expected.calls), *filter(None, [wrong.request.named_tool])]

    def is_needed(value: Any) -> bool:
        return any(each in compact(value) for each in needed)

    tools = as_list(body.get("tools"))
    # A choice of tool, or a call that is not the script's, needs some tool.
    spare = [index for index, tool in enumerate(tools) if not is_needed(tool)]
    yield [(("tools", index), REMOVED) for index in spare[len(spare) == len(tools) :]]
    field = wrong.decoded_by.history_field
    last = (field, len(as_list(body.get(field))) - 1)
    yield [(at, "Be brief.") for at, text in _long_texts(body) if at[:2] != last and not is_needed(text)]


def _long_texts(body: Json) -> Iterator[tuple[Location, str]]:
    for at, value in places(body):
        if isinstance(value, str) and len(value) > _LONG_TEXT and at[-1] in _PROSE_FIELDS:
            yield at, value


def _is_as_valid(original: DecodedResponse, smaller: Json) -> bool:
    """The server must have no new reason to refuse the request."""
    return _flaws(original.decoded_by.read_request(smaller)) <= _flaws(original.request)


def _flaws(request: NeutralRequest) -> set[str]:
    names = [tool.name for tool in request.tools]
    checks = {
        "no question": all(message.role != "user" for message in request.messages),
        "no tool to call": request.forces_a_call and not names,
        "an unknown tool to call": request.named_tool not in (None, *names),
    }
    return {flaw for flaw, holds in checks.items() if holds} | (request.call_ids ^ request.result_ids)
