"""From a copy of the traffic to an exchange that may be saved: inflated, and without the client's keys."""

import functools
import zlib
from urllib.parse import parse_qsl

from conformance.apis import APIS, api_at
from conformance.core.files import MIB
from conformance.core.jsonvalues import compact
from conformance.core.records.exchange import Ending, Exchange, Request
from conformance.tools.proxy.traffic import Copy
from conformance.wire.captures import replayable
from conformance.wire.client import KEPT_HEADERS, Limits, load_here
from conformance.wire.credentials import secrets_among


def exchange_of(copy: Copy, origin: str, limits: Limits) -> Exchange:
    incoming, sent_headers = copy.incoming, copy.incoming.header_texts()
    api = api_at(incoming.path)
    assert api
    keys = secrets_among([*sent_headers.items(), *parse_qsl(incoming.query)]).except_in(_public_words())
    sent = incoming.body.decode(errors="replace")
    if "content-encoding" in sent_headers:
        sent = compact({"stream": "event-stream" in copy.headers.get("content-type", "")})
    request = Request(
        api=api.name,
        url=origin + incoming.path,
        headers=replayable(sent_headers.items()),
        secret_headers=sorted(api.auth("").keys() & sent_headers.keys()),
        body=keys.blank_text(sent),
    )
    body, ending, detail, arrivals = bytes(copy.body), copy.ending, copy.detail, copy.arrivals
    if copy.headers.get("content-encoding", "").lower() in ("gzip", "deflate"):
        arrivals = []
        try:
            body = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(body, limits.body_bytes + 1)
        except zlib.error as error:
            ending, detail = Ending.UNDECODABLE, str(error)
    if max(len(body), len(copy.body)) > limits.body_bytes:
        body, ending = body[:MIB], Ending.TOO_LARGE
        detail = (
            f"the body is larger than {limits.body_bytes / MIB:g} MiB, so it was passed on and not judged"
        )
    return Exchange(
        request=request,
        status=copy.status,
        headers={name: keys.blank_text(copy.headers[name]) for name in KEPT_HEADERS if name in copy.headers},
        body=keys.blank(body),
        arrivals=arrivals,
        ending=ending,
        detail=keys.blank_text(detail),
        load=load_here(request.url) if ending is Ending.STALLED else None,
    )


@functools.cache
def _public_words() -> str:
    """A local server takes any key, such as `none`; blanking that word would change the verdict."""
    words = (word for api in APIS.values() for word in api.public_words())
    return " ".join([*words, "data event true false null"])
