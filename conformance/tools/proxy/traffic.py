"""Passes requests and answers on unchanged, and hands over a copy of each exchange."""

import asyncio
import re
import ssl
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import httpx

from conformance.apis import api_at
from conformance.apis.common.api import Api
from conformance.core.records.exchange import Ending
from conformance.wire.address import is_loopback
from conformance.wire.client import Limits, Received, kept_alive_text, root_cause
from conformance.wire.encodings import is_compressed
from conformance.wire.relay.app import Headers, Incoming, Outgoing
from conformance.wire.relay.forward import Forwarder, end_to_end
from conformance.wire.stalls import EventWatch, has_events


@dataclass
class Copy(Received):
    """An exchange as far as it has come. It still holds the client's keys."""

    incoming: Incoming
    heard_at: float = field(default_factory=time.monotonic)

    @property
    def api(self) -> Api | None:
        """It is None for a request that is only passed on."""
        return api_at(self.incoming.path) if self.incoming.method == "POST" else None


class Traffic:
    """A handler for the relay. `on_copy` must return at once."""

    def __init__(self, base_url: str, limits: Limits, on_copy: Callable[[Copy], None]) -> None:
        self._forwarder, self._limits, self._on_copy = Forwarder(base_url), limits, on_copy
        self._root = httpx.URL(base_url).path.rstrip("/").removesuffix("/v1")

    async def __call__(self, incoming: Incoming, outgoing: Outgoing) -> None:
        # A web page can point a name of its own at 127.0.0.1. The server cannot notice, since `Host` is replaced.
        if not is_loopback(re.sub(r":\d*$", "", incoming.header_texts().get("host", "")).strip("[]")):
            await outgoing.error(403, "The proxy answers only to localhost and loopback addresses as Host.")
            return
        if incoming.wants_a_websocket:
            # On this status Codex goes on over HTTP.
            await outgoing.error(426, "The proxy passes HTTP only.")
            return
        # This lets a client that is set to plain /v1 reach a server at /api/v1.
        path = incoming.path if incoming.path.startswith(f"{self._root}/") else self._root + incoming.path
        copy = Copy(replace(incoming, path=path, headers=_asking_for_what_we_read(incoming.headers)))
        copy.stall_timeout = self._limits.stall_timeout
        watching = asyncio.create_task(self._watch_for_a_stall(copy))
        try:
            await self._pass_on(copy, outgoing)
        finally:
            watching.cancel()
            self._on_copy(copy)

    async def _pass_on(self, copy: Copy, outgoing: Outgoing) -> None:
        limit = self._limits.body_bytes if copy.api else 0
        try:
            async with self._forwarder.forward(copy.incoming) as response:
                copy.start(response)
                copy.heard_at = time.monotonic()
                await outgoing.start(response.status_code, end_to_end(response.headers.raw))
                async for data in response.aiter_raw():
                    copy.heard_at = time.monotonic()
                    if len(copy.body) <= limit:
                        copy.add(data)
                    await outgoing.write(data)
                copy.ending = Ending.COMPLETE
                await outgoing.end()
        except (httpx.HTTPError, ssl.SSLError) as error:
            is_down = isinstance(error, httpx.ConnectError | httpx.ConnectTimeout)
            copy.ending, copy.detail = Ending.UNREACHABLE if is_down else Ending.BROKEN, root_cause(error)
            # Otherwise the client's connection is cut, as the server cut ours.
            if not outgoing.started:
                await outgoing.error(502, f"The proxy got no answer from the server: {copy.detail}")

    async def _watch_for_a_stall(self, copy: Copy) -> None:
        """The request goes on: when to give up is for the client to decide."""
        if not copy.api:
            return
        limits, watch = self._limits, EventWatch(copy.api.name, self._limits.stall_timeout)
        detail = limits.stall_text
        while (left := copy.heard_at + limits.stall_seconds - time.monotonic()) > 0:
            if self._shows_its_events(copy):
                now = copy.seconds
                if seconds := watch.ran_out(copy.body, copy.arrivals, now):
                    detail = kept_alive_text(seconds)
                    break
                # The client hangs up a moment after this is due, so the sleep must be no longer.
                left = min(left, watch.due - now if watch.due > now else 1)
            await asyncio.sleep(left)
        so_far = replace(copy, body=copy.body.copy(), arrivals=copy.arrivals.copy())
        so_far.ending, so_far.detail = so_far.give_up(), detail
        self._on_copy(so_far)

    def _shows_its_events(self, copy: Copy) -> bool:
        is_whole = len(copy.body) <= self._limits.body_bytes
        is_plain = not is_compressed(copy.headers.get("content-encoding", ""))
        return is_whole and is_plain and has_events(copy.status, copy.headers)


def _asking_for_what_we_read(headers: Headers) -> Headers:
    """An answer in Brotli or Zstandard could not be judged."""

    def readable(encodings: bytes) -> bytes:
        kept = [each for each in encodings.split(b",") if each.strip().startswith((b"gzip", b"deflate"))]
        return b",".join(kept).strip() or b"identity"

    return [(name, readable(value) if name == b"accept-encoding" else value) for name, value in headers]
