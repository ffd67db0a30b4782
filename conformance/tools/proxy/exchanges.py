"""Saves a copy of the traffic as an exchange: inflated, and without the client's secrets."""

import functools
from dataclasses import replace
from pathlib import Path

from conformance.apis import APIS, api_named, decode_exchange
from conformance.catalog.senders import senders_of
from conformance.core.errors import InputError
from conformance.core.files import MIB
from conformance.core.jsonvalues import as_text
from conformance.core.records.exchange import Ending, Exchange, Request
from conformance.reports.store import save_recording
from conformance.rules.judge.verdict import as_captured
from conformance.tools.proxy.traffic import Copy
from conformance.wire.captures import replayable
from conformance.wire.client import Limits
from conformance.wire.credentials import clean_body, secrets_in_request
from conformance.wire.encodings import Inflater, NotInflatable, inflate, is_compressed
from conformance.wire.relay.app import MAX_REQUEST, Incoming


def save_copy(copy: Copy, origin: str, limits: Limits, folder: Path, name: str) -> str:
    """Gives the file's path inside `folder`."""
    exchange = _exchange_of(copy, origin, limits)
    if exchange.ending is Ending.HUNG_UP:
        # Codex hangs up as soon as it has the last event. That answer is whole, and is judged.
        whole = exchange.model_copy(update={"ending": Ending.COMPLETE})
        exchange = whole if _has_its_last_event(whole) else exchange
    return save_recording(folder, as_captured(name, exchange, senders_of(exchange.request)))


def _exchange_of(copy: Copy, origin: str, limits: Limits) -> Exchange:
    incoming, api = copy.incoming, copy.api
    assert api
    headers = incoming.header_texts()
    encoding = headers.get("content-encoding", "").strip().lower()
    sent = clean_body(
        _request_text(incoming, encoding),
        secrets_in_request(headers.items(), incoming.query),
        api.history_field,
    )
    secrets = sent.secrets.except_in(_public_words())
    request = Request(
        api=api.name,
        url=secrets.blank_text(origin + incoming.path),
        headers=replayable(headers.items()),
        secret_headers=sorted(api.auth("").keys() & headers.keys()),
        body=sent.text,
        compression=encoding if is_compressed(encoding) else None,
    )
    answer_encoding = copy.headers.get("content-encoding", "")
    got = replace(copy, arrivals=[] if is_compressed(answer_encoding) else copy.arrivals)
    try:
        got.body = bytearray(Inflater(answer_encoding).feed(bytes(copy.body), limits.body_bytes))
    except NotInflatable as error:
        got.ending, got.detail = Ending.UNDECODABLE, str(error)
    if max(len(got.body), len(copy.body)) > limits.body_bytes:
        got.body, got.ending = got.body[:MIB], Ending.TOO_LARGE
        got.detail = f"the body is larger than {limits.body_bytes / MIB:g} MiB, so it was only passed on"
    return got.as_exchange(request, secrets)


def _request_text(incoming: Incoming, encoding: str) -> str:
    """A body that cannot be inflated is not saved, since it could not be searched for secrets."""
    try:
        body = inflate(incoming.body, encoding, MAX_REQUEST)
    except NotInflatable as error:
        raise InputError(f"its request is compressed, and cannot be inflated: {error}") from None
    if len(body) > MAX_REQUEST:
        raise InputError(f"its request inflates to more than {MAX_REQUEST // MIB} MiB")
    return body.decode(errors="replace")


def _has_its_last_event(exchange: Exchange) -> bool:
    api, payloads = api_named(exchange.request.api), decode_exchange(exchange).payloads
    if api.end_marker and exchange.body.rstrip().endswith(api.end_marker.encode()):
        return True
    return any(as_text(payload.data.get("type")) in api.last_events for payload in payloads)


@functools.cache
def _public_words() -> str:
    """A local server takes any key, such as `none`. Blanking that word in its answer would change the verdict."""
    words = (word for api in APIS.values() for word in api.public_words())
    return " ".join([*words, "data event true false null"])
