"""The first requests of a run: where the API is, which model to ask for, and whether it is the scripted one."""

from dataclasses import dataclass

from conformance.apis import APIS, decode_exchange
from conformance.apis.common.api import Api
from conformance.apis.common.error_classes import blames_the_limit
from conformance.apis.common.response import DecodedResponse, decode
from conformance.core.errors import EndpointError
from conformance.core.jsonvalues import Json, as_dicts, as_int, as_text, compact, places, show
from conformance.core.records.exchange import Ending, Request
from conformance.engine.access import Access
from conformance.rules.judge.reasons import error_reason
from conformance.scripted.phrases import HANDSHAKE, Handshake, read_handshake
from conformance.wire.client import Endpoint, send_once

NO_SUCH_ROUTE = (404, 405, 501)
HANDSHAKE_TOKENS = 100
# No specification of OpenAI's has such a field. llama-server's `n_ctx_train` is not the size that it serves.
_CONTEXT_FIELDS = (
    *("max_model_len", "n_ctx", "ctx_size", "max_input_tokens", "context_window", "max_context_window"),
    *("context_length", "max_context_length", "loaded_context_length"),
)


@dataclass(frozen=True)
class Probe:
    url: str
    model: str
    apis: list[str]
    scripted: Handshake | None
    notice: str | None
    limit_fields: dict[str, str]
    """The field in which the server takes an output limit, by API."""
    output_tokens: dict[str, int]
    """The number of tokens that the server counted for its answer, by API."""
    context_sizes: dict[str, int]
    """The fields of the model's entry in /models that give its context size."""
    refuses_temperature: frozenset[str] = frozenset()
    """The APIs on which the scripted model has to be asked without one."""


def probe_endpoint(access: Access, model: str | None, runner_url: str | None = None) -> Probe:
    """Tries each base URL in turn. Raises EndpointError, with one line, if no run could tell anything."""
    misses = []
    for base in [runner_url] if runner_url else access.bases:
        try:
            return _probe_at({api: access.endpoint(base, api) for api in APIS}, model)
        except _NotHere as miss:
            misses.append(str(miss))
    raise EndpointError(misses[0])


class _NotHere(Exception):
    """Another base URL may do better."""


def _probe_at(endpoints: dict[str, Endpoint], model: str | None) -> Probe:
    first, endpoint = next(iter(endpoints.items()))
    listing = ask_for_models(endpoint, first)
    if listing.exchange.ending in (Ending.UNREACHABLE, Ending.STALLED):
        raise EndpointError(f"cannot reach {endpoint.url}: {listing.exchange.detail}")
    listed = models_in(listing)
    name = model or _choose(endpoint, listed)
    responses = {api: _ask(endpoints[api], APIS[api], name, stream=False) for api in APIS}
    _check_key(endpoint, responses[first])
    responses = {api: each for api, each in responses.items() if api == first or _may_have(APIS[api], each)}
    if not any(map(_is_alive, responses.values())):
        raise _explain(endpoint, responses, model, listed)
    apis = [api for api, response in responses.items() if response.status not in NO_SUCH_ROUTE]
    scripted = next(filter(None, map(_handshake_in, responses.values())), None)
    if scripted is None and not any(response.served for response in responses.values()):
        scripted = _handshake_in(_ask(endpoints[apis[0]], APIS[apis[0]], name, stream=True))
    unlisted = listed and name not in listed and not scripted
    notice = f"the endpoint answers to {show(name)}, but lists only {show(listed)}" if unlisted else None
    limit_fields = {api: _limit_field(APIS[api], response) for api, response in responses.items()}
    counts = {
        api: usage.output for api, each in responses.items() if (usage := each.turn.usage) and usage.output
    }
    sizes = _context_sizes(listing, name)
    refusing = frozenset(
        api
        for api, each in responses.items()
        if scripted and each.served and _refuses_temperature(endpoints[api], APIS[api], name)
    )
    return Probe(endpoint.url, name, apis, scripted, notice, limit_fields, counts, sizes, refusing)


def ask_for_models(endpoint: Endpoint, api: str) -> DecodedResponse:
    return decode_exchange(
        send_once(endpoint, Request(api=api, url=f"{endpoint.url}/models", body="", method="GET"))
    )


def models_in(listing: DecodedResponse) -> list[str]:
    return [name for entry in _entries(listing) if (name := as_text(entry.get("id")))]


def _entries(listing: DecodedResponse) -> list[Json]:
    return [entry for each in listing.payloads if listing.ok for entry in as_dicts(each.data.get("data"))]


def _context_sizes(listing: DecodedResponse, model: str) -> dict[str, int]:
    entries = _entries(listing)
    # A server with one model may answer to any name.
    entry = next((each for each in entries if each.get("id") == model or len(entries) == 1), {})
    found = [(at[-1], as_int(value) or 0) for at, value in places(entry) if 1 <= len(at) <= 2]
    return {str(name): size for name, size in found if name in _CONTEXT_FIELDS and 0 < size < 2**40}


def _may_have(api: Api, response: DecodedResponse) -> bool:
    return not api.is_often_absent or response.status >= 500 or api.recognises(response.payloads)


def _is_alive(response: DecodedResponse) -> bool:
    return (response.ok and bool(response.payloads or response.streamed)) or blames_the_limit(response)


def _choose(endpoint: Endpoint, listed: list[str]) -> str:
    ours = [name for name in listed if "scripted" in name.lower()]
    if len(choices := ours or listed) > 1:
        raise EndpointError(
            f"{endpoint.url} has {len(choices)} models; choose one with --model: {show(choices)}"
        )
    return choices[0] if choices else "scripted"


def _ask(endpoint: Endpoint, api: Api, model: str, stream: bool, **settings: float) -> DecodedResponse:
    for limit_field in api.limit_fields:
        body = api.write_probe(model, HANDSHAKE, stream) | {limit_field: HANDSHAKE_TOKENS, **settings}
        request = Request(
            api=api.name, url=endpoint.url + api.path, headers=dict(api.headers), body=compact(body)
        )
        response = decode(api, send_once(endpoint, request))
        # OpenAI's reasoning models refuse the older field, and name it.
        if not (
            response.status in (400, 422)
            and limit_field in response.error_text
            and not blames_the_limit(response)
        ):
            break
    return response


def _limit_field(api: Api, response: DecodedResponse) -> str:
    accepted = response.ok or blames_the_limit(response)
    return next(
        (name for name in api.limit_fields if accepted and name in response.request.body),
        api.limit_fields[0],
    )


def _refuses_temperature(endpoint: Endpoint, api: Api, model: str) -> bool:
    if not api.may_refuse_temperature:
        return False
    return _ask(endpoint, api, model, stream=False, temperature=0).status in (400, 422)


def _check_key(endpoint: Endpoint, response: DecodedResponse) -> None:
    if response.status in (401, 403):
        advice = "check the key" if endpoint.secrets.headers else "give a key with --api-key-env VAR"
        raise EndpointError(
            f"{endpoint.url} answers HTTP {response.status}; {advice}: {show(response.error_text)}"
        )


def _handshake_in(response: DecodedResponse) -> Handshake | None:
    return read_handshake(response.turn.text) or read_handshake(
        response.exchange.body.decode(errors="replace")
    )


def _explain(
    endpoint: Endpoint, responses: dict[str, DecodedResponse], model: str | None, listed: list[str]
) -> Exception:
    response = next(
        (each for each in responses.values() if each.status not in NO_SUCH_ROUTE),
        next(iter(responses.values())),
    )
    said = (
        f"HTTP {response.status} {show(response.error_text)}" if response.status else response.exchange.detail
    )
    if why := error_reason(response):
        return EndpointError(f"{endpoint.url}: {why}")
    refused = 400 <= response.status < 500
    if model and listed and model not in listed and (refused or "model" in response.error_text.lower()):
        return EndpointError(f"{endpoint.url} has no model {show(model)}; it lists {show(listed)}")
    if refused and not listed and response.turn.failure and "model" in response.error_text.lower():
        advice = f"has no model {show(model)}" if model else "lists no model; give one with --model"
        return EndpointError(f"{endpoint.url} {advice}: {said}")
    if response.status in NO_SUCH_ROUTE or (response.ok and response.exchange.ending is Ending.COMPLETE):
        return _NotHere(f"{endpoint.url} is not an OpenAI-compatible base URL: {said}")
    return EndpointError(
        f"{endpoint.url} does not answer a one-line request: {said} {response.exchange.detail}".strip()
    )
