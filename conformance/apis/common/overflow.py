"""Which agents compact on a server's report of a context overflow, by what their files have measured."""

from conformance.apis.common.error_classes import is_context_overflow
from conformance.apis.common.response import DecodedResponse
from conformance.apis.common.turn import read_error
from conformance.core.clients.claims import Claim, claim_on
from conformance.core.clients.profiles import PROFILES
from conformance.core.records.overflow import BARE, EVENT

MAX_MESSAGE = 4000


def is_overflow_report(response: DecodedResponse, is_meant: bool) -> bool:
    """`is_meant` says that the prompt was made too long on purpose, so that any error is about that."""
    failed = response.status >= 400 or (
        response.streamed and response.turn.failure and response.turn.is_empty
    )
    return bool(failed) and (is_meant or is_context_overflow(response))


def claim_on_a_wrong_frame(rule_id: str, response: DecodedResponse) -> Claim | None:
    """An agent that stops on other errors in a wrong frame may still compact on an overflow."""
    is_bare = all(not each.type for each in response.payloads if read_error(each))
    if not (is_bare and is_overflow_report(response, is_meant=False)):
        return None
    return claim_on(rule_id, response.api, stream=True).corrected_by(claim_on_overflow(response, BARE))


def claim_on_overflow(response: DecodedResponse, form_in_a_stream: str = EVENT) -> Claim:
    """A client that compacts on no report at all, or was never tried, is in neither set."""
    form, failure = form_in_a_stream if response.ok else str(response.status), response.turn.failure
    report = (form, failure.code.split() if failure else [], response.error_text[:MAX_MESSAGE])
    api, stream = response.api, response.request.stream
    breaks, copes = set(), set()
    for name, client in PROFILES.items():
        outcomes = {}
        for version in client.versions if client.can_send(api, stream) else ():
            known = (each.overflow for each in client.measurements(version, api, stream) if each.overflow)
            handling = next(known, None)
            outcomes[version] = handling and handling.compacts(*report)
        breaks |= {f"{name}@{version}" for version, compacts in outcomes.items() if compacts is False}
        if outcomes and all(outcomes.values()):
            copes.add(name)
    return Claim(frozenset(breaks), frozenset(copes))
