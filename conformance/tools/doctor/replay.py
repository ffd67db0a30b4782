"""Sends a request and its variations to the one server, within the budget, and says how each fails."""

from dataclasses import dataclass, field

from conformance.apis import decode_exchange
from conformance.apis.common.api import Api
from conformance.apis.common.error_classes import gist_of
from conformance.apis.common.response import DecodedResponse
from conformance.catalog.senders import senders_of
from conformance.core.jsonvalues import Json, compact
from conformance.core.records.exchange import Ending, Request
from conformance.core.records.results import Finding, Result
from conformance.core.records.terms import Outcome
from conformance.core.text import digest
from conformance.engine.access import Access
from conformance.engine.executor import CHARACTERS_A_TOKEN, tokens_spent
from conformance.engine.handshake import ask_for_models, models_in
from conformance.rules.judge.verdict import as_captured, judge
from conformance.wire.client import Endpoint, send_once

MAX_REQUESTS = 200
MAX_ERROR = 2000
DEFAULT_BUDGET = 200_000
"""This many tokens are the budget if a key is given, since the requests may then be paid for."""
_GIVEN_UP = (Ending.STALLED, Ending.TOO_SLOW, Ending.TOO_LARGE)


class CannotGoOn(Exception):
    """No more requests can be sent, or judged. What was found so far stands."""

    def __init__(self, why: str, status: int | None = None) -> None:
        super().__init__(why)
        self.status = status


@dataclass(frozen=True)
class ReplayFailure:
    """One way in which a request fails. Two are equal if different requests fail in the same way."""

    key: str
    status: int | None
    gist: str
    finding: Finding = field(compare=False)
    server_says: str = field(compare=False)


@dataclass(frozen=True)
class Answer:
    failures: list[ReplayFailure]
    """The failure that a user would notice first comes first."""
    result: Result
    response: DecodedResponse


class Replayer:
    def __init__(self, access: Access, api: Api, headers: dict[str, str], budget: int | None) -> None:
        self.api, self.base = api, access.bases[0]
        self.requests = self.tokens = 0
        self._access = access
        secrets = self._endpoint.secrets
        self._budget = budget or (DEFAULT_BUDGET if secrets.headers or secrets.query else None)
        self._headers = {**api.headers, **headers}
        self._failures: dict[str, list[ReplayFailure]] = {}

    @property
    def _endpoint(self) -> Endpoint:
        return self._access.endpoint(self.base, self.api.name)

    def request_for(self, body: Json) -> Request:
        return Request(
            api=self.api.name,
            url=self.base + self.api.path,
            headers=self._headers,
            secret_headers=sorted(self._endpoint.secrets.headers),
            body=compact(body),
        )

    def listed_models(self) -> list[str]:
        self.requests += 1
        return models_in(ask_for_models(self._endpoint, self.api.name))

    def send(self, body: Json) -> Answer:
        request = self.request_for(body)
        if self.requests >= MAX_REQUESTS:
            raise CannotGoOn(f"it has sent its limit of {MAX_REQUESTS} requests")
        most = len(request.body) // CHARACTERS_A_TOKEN + (self.api.read_request(body).max_tokens or 0)
        if self._budget is not None and self.tokens + most > self._budget:
            raise CannotGoOn(
                f"the next request could go over the budget of {self._budget:,} tokens; --budget raises it"
            )
        self.requests += 1
        exchange = send_once(self._endpoint, request)
        response = decode_exchange(exchange)
        result = judge(as_captured("doctor", exchange, senders_of(exchange.request)))
        # A request that was given up on may still run to its end, and be paid for.
        self.tokens += most if exchange.ending in _GIVEN_UP else tokens_spent(response)
        if result.outcome is Outcome.ERROR:
            raise CannotGoOn(result.reason, exchange.status)
        says = "" if response.served else response.error_text[:MAX_ERROR]
        failures = [
            ReplayFailure(finding.symptom, response.status, gist_of(response) if says else "", finding, says)
            for finding in sorted(
                result.musts, key=lambda each: not each.rule.startswith(("http.", "error."))
            )
        ]
        self._failures[digest(request.body, 32)] = failures
        return Answer(failures, result, response)

    def failures(self, body: Json) -> list[ReplayFailure]:
        """Sends it only if it has not been sent."""
        known = self._failures.get(digest(compact(body), 32))
        return self.send(body).failures if known is None else known
