"""An ASGI app that hands each whole request to a handler, and cancels the handler when the client hangs up."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Coroutine, Iterable, MutableMapping
from dataclasses import dataclass
from typing import Any

from conformance.core.files import MIB

MAX_REQUEST = 64 * MIB

Message = MutableMapping[str, Any]
Receive = Callable[[], Coroutine[Any, Any, Message]]
Send = Callable[[Message], Awaitable[None]]
Headers = list[tuple[bytes, bytes]]


@dataclass(frozen=True)
class Incoming:
    method: str
    path: str
    """The path keeps the escapes that it was sent with."""
    query: str
    headers: Headers
    body: bytes

    def header_texts(self) -> dict[str, str]:
        return {name.decode("latin-1").lower(): value.decode("latin-1") for name, value in self.headers}

    @property
    def wants_a_websocket(self) -> bool:
        """Any other offer to upgrade, such as HTTP/2's `h2c`, may be ignored."""
        return "websocket" in self.header_texts().get("upgrade", "").lower()


class Outgoing:
    """A handler that returns before `end` drops the connection."""

    def __init__(self, send: Send) -> None:
        self._send = send
        self.started = self.ended = False

    async def start(self, status: int, headers: Iterable[tuple[bytes, bytes]]) -> None:
        self.started = True
        await self._send({"type": "http.response.start", "status": status, "headers": list(headers)})

    async def write(self, data: bytes) -> None:
        await self._send({"type": "http.response.body", "body": data, "more_body": True})

    async def end(self) -> None:
        self.ended = True
        await self._send({"type": "http.response.body"})

    async def error(self, status: int, message: str, headers: Iterable[tuple[bytes, bytes]] = ()) -> None:
        """Sends an error in a form that the clients of every API read."""
        kind = {429: "rate_limit_error"}.get(
            status, "api_error" if status >= 500 else "invalid_request_error"
        )
        body = {"type": "error", "error": {"type": kind, "message": message, "param": None, "code": None}}
        await self.start(status, [(b"content-type", b"application/json"), *headers])
        await self.write(json.dumps(body).encode())
        await self.end()


Handler = Callable[[Incoming, Outgoing], Coroutine[Any, Any, None]]


async def relay_app(handler: Handler, scope: Message, receive: Receive, send: Send) -> None:
    outgoing, body = Outgoing(send), bytearray()
    while True:
        message = await receive()
        if message["type"] == "http.disconnect":
            return
        body += message.get("body", b"")
        if len(body) > MAX_REQUEST:
            await outgoing.error(413, f"The request is larger than {MAX_REQUEST // MIB} MiB.")
            return
        if not message.get("more_body"):
            break
    path, query = scope["raw_path"].decode("latin-1"), scope["query_string"].decode("latin-1")
    incoming = Incoming(scope["method"], path, query, scope["headers"], bytes(body))
    async with asyncio.TaskGroup() as group:
        handling = group.create_task(handler(incoming, outgoing))
        # With the body read, all that can still come is the disconnect.
        watching = group.create_task(receive())
        await asyncio.wait([handling, watching], return_when=asyncio.FIRST_COMPLETED)
        watching.cancel()
        if not outgoing.ended:
            handling.cancel()
