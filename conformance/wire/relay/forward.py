"""Passes a request on to one origin, and gives the answer as it comes."""

import contextlib
from collections.abc import AsyncIterator, Iterable

import httpx

from conformance.wire.client import CONNECT_SECONDS, tls_context
from conformance.wire.relay.app import Headers, Incoming

# They are about one connection, and not about the message.
_HOP_BY_HOP = {
    *(b"connection", b"keep-alive", b"proxy-authenticate", b"proxy-authorization", b"proxy-connection"),
    *(b"te", b"trailer", b"transfer-encoding", b"upgrade", b"expect", b"host"),
}


def end_to_end(headers: Iterable[tuple[bytes, bytes]]) -> Headers:
    return [(name, value) for name, value in headers if name.lower() not in _HOP_BY_HOP]


class Forwarder:
    """It sets no limit of time, follows no redirect, and keeps no cookie."""

    def __init__(self, origin: str) -> None:
        self._origin = httpx.URL(origin)
        self._tls = tls_context(self._origin.scheme == "https")

    @contextlib.asynccontextmanager
    async def forward(self, incoming: Incoming) -> AsyncIterator[httpx.Response]:
        target = incoming.path + (f"?{incoming.query}" if incoming.query else "")
        request = httpx.Request(
            incoming.method,
            self._origin,
            headers=[each for each in end_to_end(incoming.headers) if each[0] != b"content-length"],
            content=incoming.body,
            extensions={"timeout": {"connect": CONNECT_SECONDS}, "target": target.encode("latin-1")},
        )
        # A connection for each request: some servers drop one after a stream, and a pool would hand it out again.
        async with httpx.AsyncHTTPTransport(verify=self._tls, trust_env=False) as transport:
            yield await transport.handle_async_request(request)
