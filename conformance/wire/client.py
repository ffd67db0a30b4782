"""Sends a request and records what comes back, within limits."""

import asyncio
import email.utils
import functools
import os
import re
import ssl
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar

import httpx

from conformance import __version__
from conformance.core.errors import InputError
from conformance.core.files import MIB
from conformance.core.records.exchange import Ending, Exchange, Request
from conformance.wire.address import is_loopback
from conformance.wire.encodings import Inflater, NotInflatable
from conformance.wire.secrets import Secrets
from conformance.wire.stalls import MAX_ARRIVALS, RESOLUTION, EventWatch, has_events

_Value = TypeVar("_Value")

_NO_QUOTA = re.compile(
    rb"insufficient[ _](quota|credit|balance)|credit balance is too low|billing_hard_limit", re.I
)
CONNECT_SECONDS = 10
# Others, such as cookies and account ids, are not ours to publish.
KEPT_HEADERS = ("content-type", "content-encoding", "location", "retry-after", "server")


HangUp = Callable[[bytearray], bool]
"""Sees the body so far after each read, and says whether to close the connection."""


@dataclass(frozen=True)
class Limits:
    stall_seconds: float = 120
    total_seconds: float = 600
    body_bytes: int = 32 * MIB
    wait_seconds: float = 120
    """One request may wait this long for a rate limit to end."""
    stall_is_given: bool = False
    """The user chose `stall_seconds`, so it also stands for each client's own limits."""

    @property
    def stall_timeout(self) -> float | None:
        return self.stall_seconds if self.stall_is_given else None

    @property
    def stall_text(self) -> str:
        return f"nothing came for {self.stall_seconds:g} s (--stall-timeout)"


def kept_alive_text(seconds: float) -> str:
    return f"only keep-alives came for {seconds:g} s (--stall-timeout)"


@dataclass(frozen=True)
class Endpoint:
    url: str
    secrets: Secrets = field(default_factory=Secrets)
    limits: Limits = Limits()
    use_proxies: bool = True


@functools.cache
def tls_context(needed: bool) -> ssl.SSLContext:
    """Loading the certificates takes longer than most cases. Without them, no handshake can succeed."""
    return httpx.create_ssl_context() if needed else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class Connection:
    """One kept-alive connection. Redirects are never followed, so the key goes nowhere else."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._left_open: object = None
        stall = endpoint.limits.stall_seconds
        try:
            self._client = httpx.AsyncClient(
                verify=tls_context(endpoint.use_proxies or not endpoint.url.startswith("http:")),
                trust_env=endpoint.use_proxies,
                timeout=httpx.Timeout(stall, connect=min(stall, CONNECT_SECONDS)),
                headers={"user-agent": f"llm-conformance/{__version__}", "accept-encoding": "identity"},
            )
        except (OSError, ValueError, ImportError, httpx.InvalidURL) as error:
            cause = type(error).__name__  # The message can quote a proxy's password.
            raise InputError(
                f"cannot use the environment's proxy or SSL_CERT_FILE settings ({cause})"
            ) from None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._client.aclose()

    async def send(self, request: Request, hang_up: HangUp | None = None) -> Exchange:
        waited, backoff = 0.0, 1.0
        while True:
            exchange = await self._send_once(request, hang_up)
            if exchange.reconnected and exchange.status is None and exchange.ending is Ending.BROKEN:
                # Whether a close is noticed before or after sending is a race, which must not decide a verdict.
                again = await self._send_once(request, hang_up)
                exchange = again.model_copy(update={"reconnected": True})
            if not is_rate_limited(exchange) or is_out_of_quota(exchange):
                return exchange
            pause = max(_retry_after(exchange.headers.get("retry-after", "")) or backoff, 0.1)
            if (waited := waited + pause) > self._endpoint.limits.wait_seconds:
                return exchange
            self._left_open = None
            await asyncio.sleep(pause)
            backoff *= 2

    async def _send_once(self, request: Request, hang_up: HangUp | None) -> Exchange:
        secrets, limits = self._endpoint.secrets, self._endpoint.limits
        headers = httpx.Headers({"content-type": "application/json"})
        headers.update(request.headers)
        headers.update(secrets.headers)
        url = request.url
        if secrets.query:
            url += ("&" if "?" in url else "?") + secrets.query
        got = _Reader(stall_timeout=limits.stall_timeout)
        try:
            async with (
                asyncio.timeout(limits.total_seconds),
                self._client.stream(
                    request.method, url, headers=headers, content=request.body.encode()
                ) as response,
            ):
                got.ending, got.detail = await got.read(response, request.api, limits.body_bytes, hang_up)
        except TimeoutError:
            got.ending = Ending.TOO_SLOW
            got.detail = f"not finished after {limits.total_seconds:g} s (--request-timeout)"
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
            got.ending, got.detail = Ending.UNREACHABLE, root_cause(error)
        except httpx.TimeoutException:
            got.ending, got.detail = got.give_up(), limits.stall_text
        except (httpx.HTTPError, httpx.InvalidURL, ssl.SSLError) as error:
            got.ending, got.detail = Ending.BROKEN, root_cause(error)
        except NotInflatable as error:
            got.ending, got.detail = Ending.UNDECODABLE, str(error)
        reconnected = self._left_open not in (None, got.socket)
        self._left_open = got.socket if got.stays_open and got.ending is Ending.COMPLETE else None
        sent = request.model_copy(update={"secret_headers": sorted(secrets.headers)})
        return got.as_exchange(sent, secrets, request.body).model_copy(update={"reconnected": reconnected})


@dataclass(kw_only=True)
class Received:
    """An answer as far as it has come. It outlives a failed read, so that the bytes before that are kept."""

    status: int | None = None
    headers: dict[str, str] = field(default_factory=dict)
    body: bytearray = field(default_factory=bytearray)
    arrivals: list[tuple[int, float]] = field(default_factory=list)
    ending: Ending = Ending.HUNG_UP
    detail: str = ""
    sent_at: float = field(default_factory=time.monotonic)
    given_up_at: float | None = None
    stall_timeout: float | None = None

    @property
    def seconds(self) -> float:
        return round(time.monotonic() - self.sent_at, 4)

    def start(self, response: httpx.Response) -> None:
        self.status, self.headers = response.status_code, dict(response.headers)
        self.add(b"")

    def add(self, data: bytes) -> None:
        self.body += data
        now = self.seconds
        if len(self.arrivals) >= MAX_ARRIVALS and now - self.arrivals[-2][1] < RESOLUTION:
            self.arrivals.pop()
        self.arrivals.append((len(self.body), now))

    def give_up(self) -> Ending:
        self.given_up_at = self.seconds
        return Ending.STALLED

    def as_exchange(self, request: Request, secrets: Secrets, own_text: str = "") -> Exchange:
        return Exchange(
            request=request,
            status=self.status,
            headers={
                name: secrets.blank_text(text) for name, text in self.headers.items() if name in KEPT_HEADERS
            },
            body=secrets.blank(bytes(self.body), own_text),
            arrivals=self.arrivals,
            ending=self.ending,
            load=_load_here(request.url) if self.ending is Ending.STALLED else None,
            given_up_at=self.given_up_at,
            stall_timeout=self.stall_timeout,
            detail=secrets.blank_text(self.detail)[:300],
        )


class _Reader(Received):
    socket: object = None
    stays_open = False

    async def read(
        self, response: httpx.Response, api: str, limit: int, hang_up: HangUp | None
    ) -> tuple[Ending, str]:
        self.start(response)
        self.socket = response.extensions.get("network_stream")
        has_an_end = "content-length" in response.headers or "transfer-encoding" in response.headers
        says_close = "close" in response.headers.get("connection", "").lower()
        self.stays_open = has_an_end and not says_close and response.http_version == "HTTP/1.1"
        watch = EventWatch(api, self.stall_timeout) if has_events(self.status, self.headers) else None
        inflater = Inflater(self.headers.get("content-encoding", ""))
        async for chunk in response.aiter_raw():
            # This is asked only when bytes come, so that a server which has hung is not said to send keep-alives.
            if watch and (seconds := watch.ran_out(self.body, self.arrivals, self.seconds)):
                return self.give_up(), kept_alive_text(seconds)
            self.add(inflater.feed(chunk, limit - len(self.body)))
            if max(len(self.body), response.num_bytes_downloaded) > limit:
                del self.body[MIB:]
                return Ending.TOO_LARGE, f"the body is larger than {limit / MIB:g} MiB (--max-body)"
            if hang_up and response.is_success and hang_up(self.body):
                return Ending.HUNG_UP, ""
        return Ending.COMPLETE, ""


def _load_here(url: str) -> float | None:
    if not (hasattr(os, "getloadavg") and is_loopback(httpx.URL(url).host)):
        return None
    return round(os.getloadavg()[0] / (os.cpu_count() or 1), 1)


def is_out_of_quota(exchange: Exchange) -> bool:
    """Unlike a rate limit, this does not end with waiting."""
    return exchange.status == 402 or (
        exchange.status in (400, 403, 429) and bool(_NO_QUOTA.search(exchange.body[:4000]))
    )


def is_rate_limited(exchange: Exchange) -> bool:
    return exchange.status == 429 or (exchange.status in (503, 529) and "retry-after" in exchange.headers)


def _retry_after(value: str) -> float | None:
    if value.strip().replace(".", "", 1).isdecimal():
        return float(value)
    try:
        return email.utils.parsedate_to_datetime(value).timestamp() - time.time()
    except (ValueError, OverflowError):
        return None


def root_cause(error: BaseException) -> str:
    message = str(error) or type(error).__name__
    while (inner := error.__cause__ or error.__context__) is not None:
        error = inner
        if isinstance(error, ConnectionError):
            return "connection refused" if isinstance(error, ConnectionRefusedError) else "connection reset"
    return message


def run_blocking(work: Coroutine[Any, Any, _Value]) -> _Value:
    """Works as `asyncio.run` does, also for a caller whose thread already runs a loop, as in an async test."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(asyncio.run, work).result()
    return asyncio.run(work)


def send_once(endpoint: Endpoint, request: Request) -> Exchange:
    async def send() -> Exchange:
        async with Connection(endpoint) as connection:
            return await connection.send(request)

    return run_blocking(send())
