"""Passes a request on to one origin, and gives the answer as it comes."""

import contextlib
import urllib.request
from collections.abc import AsyncIterator

import httpx

from conformance.core.errors import InputError
from conformance.wire.address import is_loopback
from conformance.wire.client import CONNECT_SECONDS, tls_context
from conformance.wire.relay.app import Headers, Incoming

# These headers are about one connection, and not about the message.
_HOP_BY_HOP = {
    *(b"connection", b"keep-alive", b"proxy-authenticate", b"proxy-authorization", b"proxy-connection"),
    *(b"te", b"trailer", b"transfer-encoding", b"upgrade", b"expect", b"host"),
}


def end_to_end(headers: Headers) -> Headers:
    """Leaves out the headers of one connection: the standard ones, and those that `Connection` names."""
    named = b",".join(value for name, value in headers if name.lower() == b"connection").lower().split(b",")
    left_out = _HOP_BY_HOP.union(map(bytes.strip, named))
    return [(name, value) for name, value in headers if name.lower() not in left_out]


class Forwarder:
    """It sets no limit of time, follows no redirect, and keeps no cookie."""

    def __init__(self, origin: str) -> None:
        self._origin = url = httpx.URL(origin)
        is_direct = is_loopback(url.host) or urllib.request.proxy_bypass(url.netloc.decode())
        proxies = {} if is_direct else urllib.request.getproxies()
        proxy = proxies.get(url.scheme) or proxies.get("all")
        self._proxy = proxy if not proxy or "://" in proxy else f"http://{proxy}"
        self._tls = tls_context(url.scheme == "https")
        try:
            self._transport()
        except (ValueError, ImportError, httpx.InvalidURL) as error:
            # The error's message can quote the proxy's password.
            raise InputError(
                f"cannot use the environment's proxy settings ({type(error).__name__})"
            ) from None

    def _transport(self) -> httpx.AsyncHTTPTransport:
        return httpx.AsyncHTTPTransport(verify=self._tls, trust_env=False, proxy=self._proxy)

    @contextlib.asynccontextmanager
    async def forward(self, incoming: Incoming) -> AsyncIterator[httpx.Response]:
        target = (incoming.path + (f"?{incoming.query}" if incoming.query else "")).encode("latin-1")
        # httpx normalises a URL's path. `target` avoids that, but would also replace a proxy's CONNECT line.
        request = httpx.Request(
            incoming.method,
            self._origin.copy_with(raw_path=target) if self._proxy else self._origin,
            headers=[each for each in end_to_end(incoming.headers) if each[0] != b"content-length"],
            content=incoming.body,
            extensions={
                "timeout": {"connect": CONNECT_SECONDS},
                **({} if self._proxy else {"target": target}),
            },
        )
        # No connection is kept: some servers drop one after a stream, and a pool would hand it out again.
        async with self._transport() as transport:
            yield await transport.handle_async_request(request)
