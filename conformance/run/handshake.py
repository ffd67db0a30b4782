"""The first requests of a run: where the API is, which model to ask for, and whether it is the scripted one."""

import asyncio
import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass

from conformance.apis.answer import Answer
from conformance.apis.values import as_dicts, as_text, compact, show
from conformance.errors import EndpointError
from conformance.judge.doubts import obstacle
from conformance.scripted import HANDSHAKE, Handshake, read_handshake
from conformance.terms import Api
from conformance.wire.client import Connection, Endpoint
from conformance.wire.exchange import Ending, Request

NO_SUCH_ROUTE = (404, 405, 501)
HANDSHAKE_TOKENS = 100


@dataclass(frozen=True)
class Greeting:
    url: str
    model: str
    apis: list[Api]
    scripted: Handshake | None
    notice: str | None


def greet(endpoint: Endpoint, bases: Sequence[str], model: str | None) -> Greeting:
    """Tries each base URL in turn. Raises EndpointError, with one line, if no run could tell anything."""
    misses = []
    for base in bases:
        try:
            return _greet_at(dataclasses.replace(endpoint, url=base), model)
        except _NotHere as miss:
            misses.append(str(miss))
    raise EndpointError(misses[0])


class _NotHere(Exception):
    """Another base URL may do better."""


def _greet_at(endpoint: Endpoint, model: str | None) -> Greeting:
    listing = _ask(endpoint, Request(api=Api.CHAT, url=f"{endpoint.url}/models", body=""), "GET")
    if listing.exchange.ending in (Ending.UNREACHABLE, Ending.STALLED):
        raise EndpointError(f"cannot reach {endpoint.url}: {listing.exchange.detail}")
    entries = [
        entry for payload in listing.payloads if listing.ok for entry in as_dicts(payload.data.get("data"))
    ]
    listed = [name for entry in entries if (name := as_text(entry.get("id")))]
    name = model or _choose(endpoint, listed)
    answers = {api: _say_hello(endpoint, api, name, stream=False) for api in Api}
    if not any(answer.ok and (answer.payloads or answer.streamed) for answer in answers.values()):
        raise _explain(endpoint, answers, model, listed)
    apis = [api for api, answer in answers.items() if answer.status not in NO_SUCH_ROUTE]
    scripted = next(filter(None, map(_handshake_in, answers.values())), None)
    if scripted is None and not any(answer.served for answer in answers.values()):
        scripted = _handshake_in(_say_hello(endpoint, apis[0], name, stream=True))
    unlisted = listed and name not in listed and not scripted
    notice = f"the endpoint answers to {show(name)}, but lists only {show(listed)}" if unlisted else None
    return Greeting(endpoint.url, name, apis, scripted, notice)


def _choose(endpoint: Endpoint, listed: list[str]) -> str:
    ours = [name for name in listed if "scripted" in name.lower()]
    if len(choices := ours or listed) > 1:
        raise EndpointError(
            f"{endpoint.url} has {len(choices)} models; choose one with --model: {show(choices)}"
        )
    return choices[0] if choices else "scripted"


def _say_hello(endpoint: Endpoint, api: Api, model: str, stream: bool) -> Answer:
    history, cap = ("messages", "max_tokens") if api is Api.CHAT else ("input", "max_output_tokens")
    body = {
        "model": model,
        history: [{"role": "user", "content": HANDSHAKE}],
        cap: HANDSHAKE_TOKENS,
        "stream": stream,
    }
    answer = _ask(endpoint, Request(api=api, url=endpoint.url + api.path, body=compact(body)), "POST")
    if api is Api.CHAT and answer.status in (401, 403):
        advice = "check the key" if endpoint.secrets.headers else "give a key with --api-key-env VAR"
        raise EndpointError(
            f"{endpoint.url} answers HTTP {answer.status}; {advice}: {show(answer.error_text)}"
        )
    return answer


def _ask(endpoint: Endpoint, request: Request, method: str) -> Answer:
    async def send() -> Answer:
        async with Connection(endpoint) as connection:
            return Answer(await connection.send(request, method=method))

    return asyncio.run(send())


def _handshake_in(answer: Answer) -> Handshake | None:
    return read_handshake(answer.turn.text) or read_handshake(answer.exchange.body.decode(errors="replace"))


def _explain(
    endpoint: Endpoint, answers: dict[Api, Answer], model: str | None, listed: list[str]
) -> Exception:
    answer = next((each for each in answers.values() if each.status not in NO_SUCH_ROUTE), answers[Api.CHAT])
    said = f"HTTP {answer.status} {show(answer.error_text)}" if answer.status else answer.exchange.detail
    if why := obstacle(answer):
        return EndpointError(f"{endpoint.url}: {why}")
    refused = 400 <= answer.status < 500
    if model and listed and model not in listed and (refused or "model" in answer.error_text.lower()):
        return EndpointError(f"{endpoint.url} has no model {show(model)}; it lists {show(listed)}")
    if refused and not listed and answer.turn.failure and "model" in answer.error_text.lower():
        advice = f"has no model {show(model)}" if model else "lists no model; give one with --model"
        return EndpointError(f"{endpoint.url} {advice}: {said}")
    if answer.status in NO_SUCH_ROUTE or (answer.ok and answer.exchange.ending is Ending.COMPLETE):
        return _NotHere(f"{endpoint.url} is not an OpenAI-compatible base URL: {said}")
    return EndpointError(
        f"{endpoint.url} does not answer a one-line request: {said} {answer.exchange.detail}".strip()
    )
