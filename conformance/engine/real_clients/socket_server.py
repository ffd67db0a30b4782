"""Takes a client's HTTP requests for the relay, and sends it the recorded answers."""

import asyncio
import contextlib
import socket
from collections.abc import Iterator

from conformance.core.records.exchange import Ending
from conformance.engine.real_clients.relay import Relay
from conformance.wire.relay.app import Incoming, Outgoing
from conformance.wire.relay.server import serving


@contextlib.contextmanager
def serve_relay_socket(relay: Relay, listener: socket.socket) -> Iterator[None]:
    async def handle(incoming: Incoming, outgoing: Outgoing) -> None:
        if (incoming.method, incoming.path) != ("POST", f"/v1{relay.api.path}"):
            await outgoing.error(404, "The relay carries only the task's requests.")
            return
        body = incoming.body.decode(errors="replace")
        exchange = await asyncio.to_thread(relay.relay, incoming.header_texts(), body, incoming.query)
        if not (exchange and exchange.status):
            await outgoing.error(502, "The server gave no answer that the client may see.")
            return
        kind = exchange.headers.get("content-type", "").encode("ascii", errors="replace")
        await outgoing.start(exchange.status, [(b"content-type", kind)] if kind else [])
        await outgoing.write(exchange.body)
        if exchange.ending is Ending.COMPLETE:
            await outgoing.end()

    with serving(handle, listener):
        yield
