"""The reference behind a recorder that can misbehave. It is steered over HTTP, so that any process can run a case."""

import asyncio
import contextlib
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import httpx

from conformance.apis import APIS
from conformance.apis.common.api import Api
from conformance.core.cache import Progress
from conformance.core.jsonvalues import compact, parse_object
from conformance.core.records.exchange import Request
from conformance.core.records.upstream import REFUSAL, RETRY_AFTER, UpstreamLog, UpstreamRequest
from conformance.servers.start import Launch
from conformance.servers.state import Server, Watch
from conformance.servers.supervisor import Supervisor
from conformance.servers.upstream.control import CONTROL
from conformance.wire.relay.app import Incoming, Outgoing
from conformance.wire.relay.forward import Forwarder, end_to_end
from conformance.wire.relay.server import LOOPBACK, listen_on_loopback, serving

MAX_REQUESTS = 50
_EVENT = re.compile(rb".*?\n\n|.+", re.S)


class Upstream:
    def __init__(self, reference: Callable[[], Server]) -> None:
        self._reference = reference
        self._log = UpstreamLog()
        self._released = asyncio.Event()
        self._open: set[asyncio.Task[object]] = set()

    async def handle(self, incoming: Incoming, outgoing: Outgoing) -> None:
        if incoming.path == CONTROL:
            await self._control(incoming, outgoing)
            return
        server = await asyncio.to_thread(self._reference)
        incoming = replace(incoming, path=f"/v1{incoming.path.removeprefix('/v1')}")
        api = next((api for api in APIS.values() if incoming.path == f"/v1{api.path}"), None)
        try:
            if api is None or incoming.method != "POST":
                await _pass_on(server, incoming, outgoing)
            else:
                await self._answer(api, server, incoming, outgoing)
        except httpx.HTTPError:
            if not outgoing.started:
                await outgoing.error(502, "The reference behind this upstream did not answer.")

    async def _control(self, incoming: Incoming, outgoing: Outgoing) -> None:
        """PUT sets a behaviour, POST ends a pause, and DELETE goes back to normal. Each gives the log."""
        log = self._log
        if incoming.method == "PUT":
            self._log, self._released = UpstreamLog.model_validate_json(incoming.body), asyncio.Event()
        elif incoming.method == "POST":
            self._released.set()
        elif incoming.method == "DELETE":
            if self._open and log.behaviour == "trickle":
                await asyncio.wait(self._open)
            self._log = UpstreamLog()
        await outgoing.start(200, [(b"content-type", b"application/json")])
        await outgoing.write(log.model_dump_json().encode())
        await outgoing.end()

    async def _answer(self, api: Api, server: Server, incoming: Incoming, outgoing: Outgoing) -> None:
        log, task = self._log, asyncio.current_task()
        assert task
        request = Request(api=api.name, url=incoming.path, body=incoming.body.decode(errors="replace"))
        del log.requests[MAX_REQUESTS:]
        log.requests.append(UpstreamRequest(request=request))
        number = len(log.requests) - 1

        def note(**facts: bool) -> None:
            log.requests[number] = log.requests[number].model_copy(update=facts)

        self._open.add(task)
        try:
            if isinstance(log.behaviour, int):
                retry = [(b"retry-after", RETRY_AFTER.encode())] if log.behaviour == 429 else []
                await outgoing.error(log.behaviour, REFUSAL, retry)
            elif log.behaviour == "record" or (log.behaviour == "cut-once" and number):
                await _pass_on(server, incoming, outgoing)
            else:
                await self._misbehave(log, server, incoming, outgoing, note)
        except asyncio.CancelledError:
            note(cancelled=True)
            raise
        finally:
            self._open.discard(task)

    async def _misbehave(
        self,
        log: UpstreamLog,
        server: Server,
        incoming: Incoming,
        outgoing: Outgoing,
        note: Callable[..., None],
    ) -> None:
        async with _ask(server, incoming) as response:
            body = await response.aread()
        await outgoing.start(
            response.status_code, [(b"content-type", response.headers["content-type"].encode())]
        )
        events = _EVENT.findall(body)
        pieces = events if len(events) > 1 else [body[: len(body) // 2], body[len(body) // 2 :]]
        first, rest = pieces[: len(pieces) // 2], pieces[len(pieces) // 2 :]
        await outgoing.write(b"".join(first))
        if log.behaviour == "pause":
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._released.wait(), log.max_delay)
            note(gave_up_waiting=not self._released.is_set())
            await outgoing.write(b"".join(rest))
        elif log.behaviour == "trickle":
            # Some gateways notice that their client has gone only when they write to it.
            for piece in rest:
                await asyncio.sleep(log.max_delay / len(rest))
                await outgoing.write(piece)
        elif log.behaviour == "stall":
            await asyncio.sleep(log.max_delay)
        else:
            # This is long enough for the gateway to pass on what it has.
            await asyncio.sleep(log.max_delay / 50)
        if log.behaviour in ("pause", "trickle", "end-early"):
            await outgoing.end()


def _ask(server: Server, incoming: Incoming) -> contextlib.AbstractAsyncContextManager[httpx.Response]:
    """A gateway may call the model anything."""
    body = parse_object(incoming.body.decode(errors="replace")) or {}
    if isinstance(body.get("model"), str) and body["model"] != server.model:
        incoming = replace(incoming, body=compact(body | {"model": server.model}).encode())
    return Forwarder(server.url).forward(incoming)


async def _pass_on(server: Server, incoming: Incoming, outgoing: Outgoing) -> None:
    if incoming.wants_a_websocket:
        await outgoing.error(426, "This upstream has no WebSocket.")
        return
    async with _ask(server, incoming) as response:
        await outgoing.start(response.status_code, end_to_end(response.headers.raw))
        async for chunk in response.aiter_raw():
            await outgoing.write(chunk)
        await outgoing.end()


@contextlib.contextmanager
def open_upstream(launch: Launch, port: int, folder: Path, progress: Progress) -> Iterator[str]:
    """Starts the upstream, and yields its URL without a path."""
    with listen_on_loopback(port) as listener, Supervisor(launch, folder, progress) as supervisor:
        origin = f"http://{LOOPBACK}:{listener.getsockname()[1]}"
        supervisor.start()
        with serving(Upstream(Watch(folder).current).handle, listener):
            progress(f"the upstream is at {origin}/v1")
            yield origin
