"""Which agents compact on a server's report of a context overflow, by what their files have measured."""

from conformance.apis.common.error_classes import is_context_overflow
from conformance.apis.common.response import DecodedResponse
from conformance.core.clients.claims import Claim
from conformance.core.clients.profiles import PROFILES
from conformance.core.records.overflow import EVENT

MAX_MESSAGE = 4000


def is_overflow_report(response: DecodedResponse, is_meant: bool) -> bool:
    """`is_meant` says that the prompt was made too long on purpose, so that any error is about that."""
    failed = response.status >= 400 or (
        response.streamed and response.turn.failure and response.turn.is_empty
    )
    return bool(failed) and (is_meant or is_context_overflow(response))


def claim_on_overflow(response: DecodedResponse) -> Claim:
    """A client that compacts on no report at all, or was never tried, is in neither set."""
    form, failure = EVENT if response.ok else str(response.status), response.turn.failure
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
