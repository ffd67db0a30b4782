"""Sends a request and its variations to the one server, within the budget, and says how each fails."""

from dataclasses import dataclass, field
from typing import Literal

import httpx

from conformance.apis import decode_exchange
from conformance.apis.common.api import Api
from conformance.apis.common.error_classes import gist_of
from conformance.apis.common.response import DecodedResponse
from conformance.apis.common.turn import Finish
from conformance.catalog.senders import senders_of
from conformance.core.jsonvalues import Json, as_text, compact, parse_object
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
SHORT_LIMIT = 16
"""The output limit of a request whose output does not matter. Vendors refuse a lower one."""
_GIVEN_UP = (Ending.STALLED, Ending.TOO_SLOW, Ending.TOO_LARGE)


class CannotGoOn(Exception):
    """No more requests can be sent, or judged. What was found so far stands."""

    def __init__(self, why: str, status: int | None = None) -> None:
        super().__init__(why)
        self.status = status


class OverBudget(CannotGoOn):
    """The user chose to stop here, so what was seen so far decides the exit code."""


@dataclass(frozen=True)
class ReplayFailure:
    """One way in which a request fails. Two are equal if different requests fail in the same way."""

    key: str
    status: int | None
    gist: str
    finding: Finding = field(compare=False)
    server_says: str = field(compare=False)
    probe: Literal["", "grammar", "count"] = ""
    """The kind of probe that shows it, if the request's own answer does not."""

    @property
    def is_refusal(self) -> bool:
        """It comes before any output."""
        return (self.status or 0) >= 400 or self.finding.rule == "error.late"


@dataclass(frozen=True)
class Answer:
    failures: list[ReplayFailure]
    """The failure that a user would notice first comes first."""
    result: Result
    response: DecodedResponse


@dataclass(frozen=True)
class Summary:
    """What is kept of each answer, so that no request is sent twice by accident."""

    failures: list[ReplayFailure]
    served: bool
    is_cut: bool
    has_calls: bool
    text_start: str
    input_tokens: int | None
    output_tokens: int | None


class Replayer:
    """Each method takes another API than the user's as `api`."""

    def __init__(self, access: Access, api: Api, headers: dict[str, str], budget: int | None) -> None:
        self.api, self.base = api, access.bases[0]
        self.requests = self.tokens = 0
        self._access = access
        secrets = self._endpoint(api).secrets
        self._budget = budget or (DEFAULT_BUDGET if secrets.headers or secrets.query else None)
        self._is_chosen, self._headers = bool(budget), headers
        self._seen: dict[str, Summary] = {}
        self._served: dict[str, Summary] = {}

    def _endpoint(self, api: Api) -> Endpoint:
        return self._access.endpoint(self.base, api.name)

    def request_for(self, body: Json, api: Api | None = None) -> Request:
        api = api or self.api
        return Request(
            api=api.name,
            url=self.base + api.path,
            headers={**api.headers, **(self._headers if api is self.api else {})},
            secret_headers=sorted(self._endpoint(api).secrets.headers),
            body=compact(body),
        )

    def listed_models(self) -> list[str]:
        self.requests += 1
        return models_in(ask_for_models(self._endpoint(self.api), self.api.name))

    def chat_template(self, model: str) -> str:
        """llama-server shows it. With several models, it has to be told whose."""
        self.requests += 1
        url = httpx.URL(f"{self.base.removesuffix('/v1')}/props", params={"model": model})
        request = Request(api=self.api.name, url=str(url), body="", method="GET")
        answer = send_once(self._endpoint(self.api), request).body.decode(errors="replace")
        return as_text((parse_object(answer) or {}).get("chat_template"))

    def send(self, body: Json, api: Api | None = None) -> Answer:
        api = api or self.api
        request = self.request_for(body, api)
        if self.requests >= MAX_REQUESTS:
            raise CannotGoOn(f"it has sent its limit of {MAX_REQUESTS} requests")
        most = len(request.body) // CHARACTERS_A_TOKEN + (api.read_request(body).max_tokens or 0)
        if self._budget is not None and self.tokens + most > self._budget:
            # Nobody chose the default, so a diagnosis that it ends could not tell.
            raise (OverBudget if self._is_chosen else CannotGoOn)(
                f"the next request could go over the budget of {self._budget:,} tokens; --budget raises it"
            )
        self.requests += 1
        exchange = send_once(self._endpoint(api), request)
        response = decode_exchange(exchange)
        result = judge(as_captured("doctor", exchange, senders_of(exchange.request)))
        # A request that was given up on may still run to its end, and be paid for.
        self.tokens += most if exchange.ending in _GIVEN_UP else tokens_spent(response)
        # Whatever another API's route answers, it says nothing about the user's.
        if result.outcome is Outcome.ERROR and api is self.api:
            raise CannotGoOn(result.reason, exchange.status)
        says = "" if response.served else response.error_text[:MAX_ERROR]
        failures = [
            ReplayFailure(finding.symptom, response.status, gist_of(response) if says else "", finding, says)
            for finding in sorted(
                result.musts, key=lambda each: not each.rule.startswith(("http.", "error."))
            )
        ]
        self._seen[_key(request)] = summary = _summary(failures, response)
        if summary.served:
            self._served[_key(request)] = summary
        return Answer(failures, result, response)

    def seen(self, body: Json, api: Api | None = None, again: bool = False) -> Summary:
        """Sends it only if it has not been sent, or if asked to send it `again`."""
        key = _key(self.request_for(body, api))
        if again or key not in self._seen:
            self.send(body, api)
        return self._seen[key]

    def prefer_a_success(self, body: Json) -> None:
        """From now on `seen` gives the last answer to it that was served, if there was one."""
        key = _key(self.request_for(body))
        self._seen[key] = self._served.get(key) or self.seen(body)


def _key(request: Request) -> str:
    return digest(request.url + request.body, 32)


def _summary(failures: list[ReplayFailure], response: DecodedResponse) -> Summary:
    turn = response.turn
    return Summary(
        failures,
        response.served,
        turn.finish is Finish.CUT,
        bool(turn.calls),
        turn.text.lstrip()[:20],
        turn.usage.input if turn.usage else None,
        turn.usage.output if turn.usage else None,
    )
