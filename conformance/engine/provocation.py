"""Finds what makes a server fail on a case's request, by sending it again with its features taken out."""

import bisect
import re
from collections.abc import Callable

from conformance.apis import decode_exchange
from conformance.apis.common.error_classes import is_context_overflow, own_words
from conformance.apis.common.features import MESSAGES, TOOLS, features_of
from conformance.apis.common.response import DecodedResponse
from conformance.catalog.conversation import OUTPUT_CAP
from conformance.core.jsonvalues import Json, edited
from conformance.core.records.exchange import Ending, Exchange
from conformance.core.records.recording import RecordedStep
from conformance.rules.errors import INVALID_REQUEST, THE_CALL, THE_LIMIT, THE_OUTPUT
from conformance.rules.judge.reasons import error_reason

_FAILURE = re.compile(rb'error"(?!: ?null)|error:|failed')


def may_have_failed(exchange: Exchange) -> bool:
    """A quick test, which spares most answers a second decoding."""
    is_answered = exchange.status is not None and exchange.ending is Ending.COMPLETE
    return is_answered and (exchange.status != 200 or bool(_FAILURE.search(exchange.body)))


def find_provocation(
    case: str, step: RecordedStep, is_scripted: bool, send: Callable[[Json], DecodedResponse]
) -> str | None:
    """Names the feature without which a failure goes away. It halves the list, so it takes about six requests."""
    failed, expected = decode_exchange(step.exchange), step.expected
    api = failed.decoded_by
    may_refuse = expected.answer not in ("served", "cut") or not expected.agreed
    is_no_fault = error_reason(failed) or (
        400 <= failed.status < 500 and (may_refuse or is_context_overflow(failed))
    )
    if is_no_fault or (failed.ok and not failed.turn.failure):
        return None
    if expected.answer == "overflow":
        return "a prompt that is too long"
    if expected.answer == "refused" or not failed.request.body:
        return INVALID_REQUEST + case
    # The answer is to end before the model can provoke anything. Vendors refuse a limit below 16.
    limit = 1 if is_scripted else 16

    def fails_alike(response: DecodedResponse) -> bool:
        is_about_another = len({_named_in(each, names) for each in (failed, response)} - {None}) > 1
        return not (response.served or is_about_another) and _error_of(response) == _error_of(failed)

    body = failed.request.body
    names = set(re.findall(r"`([^`]+)`", " ".join(features_of(api, body))))
    short = send(api.capped(body, limit))
    if short.served:
        usual = api.capped(body, OUTPUT_CAP)
        if usual != body and send(usual).served:
            return THE_LIMIT
        return THE_CALL if expected.calls else THE_OUTPUT
    # Some servers refuse a small limit for a reason of its own.
    body = api.capped(body, limit if fails_alike(short) else OUTPUT_CAP)
    features = features_of(api, body)

    def is_gone_without_the_first(count: int) -> bool:
        edits = {at: value for each in list(features.values())[:count] for at, value in each.items()}
        smaller = edited(body, edits)
        return not fails_alike(send({name: value for name, value in smaller.items() if value != []}))

    if not is_gone_without_the_first(len(features)):
        return "any request"
    feature = list(features)[bisect.bisect(range(1, len(features)), False, key=is_gone_without_the_first)]
    # Each doubtful request is odd in a way of its own, which only its case can name.
    return f"{feature} of {case}" if may_refuse and feature in (MESSAGES, TOOLS) else feature


def _error_of(response: DecodedResponse) -> tuple[int, list[str]]:
    return response.status, own_words(response.error_text[:2000])


def _named_in(response: DecodedResponse, names: set[str]) -> str | None:
    """One error can refuse each of several features in turn. One that quotes the request names them all."""
    named = names.intersection(re.findall(r"""(?<=["'`])\w+(?=["'`])""", response.error_text[:2000]))
    return named.pop() if len(named) == 1 else None
