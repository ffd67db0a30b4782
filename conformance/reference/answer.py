"""Carry one generation's events from the engine's thread to the client."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from .api.reply import Reply, encode
from .conversation import Json
from .engine.scheduler import Job, Scheduler
from .events import Event, Failure, Finish
from .generation import Generation

_STREAM_HEADERS = [(b"content-type", b"text/event-stream; charset=utf-8"), (b"cache-control", b"no-cache")]


def json_response(body: Json, status: int = 200) -> Response:
    return Response(encode(body), status, media_type="application/json")


class Answer(Response):
    def __init__(self, scheduler: Scheduler, generation: Generation, reply: Reply, stream: bool) -> None:
        super().__init__()
        self._scheduler = scheduler
        self._generation = generation
        self._reply = reply
        self._stream = stream
        self._queue: asyncio.Queue[list[Event]] = asyncio.Queue()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        loop = asyncio.get_running_loop()
        held: list[Event] = []

        def deliver(events: list[Event]) -> None:
            held.extend(events)
            if self._stream or isinstance(events[-1], Finish | Failure):
                with suppress(RuntimeError):  # The loop has closed, so the server is stopping.
                    loop.call_soon_threadsafe(self._queue.put_nowait, held.copy())
                held.clear()

        job = Job(self._generation, deliver)
        self._scheduler.submit(job)
        watcher = asyncio.create_task(self._notice_disconnect(receive))
        try:
            if self._stream:
                await self._send_stream(send)
            else:
                await (await self._whole())(scope, receive, send)
        finally:
            job.cancelled = True
            watcher.cancel()

    async def _notice_disconnect(self, receive: Receive) -> None:
        """A client that has left is noticed at once, even while it is queued or nothing is being sent."""
        while (await receive())["type"] != "http.disconnect":
            pass
        self._queue.put_nowait([Failure("The client disconnected.")])

    async def _batches(self) -> AsyncIterator[list[Event]]:
        while True:
            events = await self._queue.get()
            yield events
            if isinstance(events[-1], Finish | Failure):
                return

    async def _send_stream(self, send: Send) -> None:
        async def write(frames: Iterable[bytes]) -> None:
            await send({"type": "http.response.body", "body": b"".join(frames), "more_body": True})

        await send({"type": "http.response.start", "status": 200, "headers": _STREAM_HEADERS})
        await write(self._reply.start())
        async for events in self._batches():
            await write(frame for event in events for frame in self._reply.write(event))
        await send({"type": "http.response.body"})

    async def _whole(self) -> Response:
        async for events in self._batches():
            for event in events:
                if isinstance(event, Failure):
                    return json_response(self._reply.failure(event.message), 500)
                list(self._reply.write(event))
        return json_response(self._reply.body())
