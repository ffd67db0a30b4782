"""Carries a client's requests to the endpoint, records them, and decides what the client may see."""

import asyncio
import contextlib
import socket
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from conformance.apis import decode_exchange
from conformance.apis.common.api import Api
from conformance.apis.common.error_classes import is_context_overflow
from conformance.core.jsonvalues import compact, parse_object
from conformance.core.records.exchange import Ending, Exchange, Request
from conformance.core.records.expectation import Expectation, ExpectedCall
from conformance.core.records.recording import RecordedStep
from conformance.core.records.terms import Mode
from conformance.engine.real_clients.gate import stray_call
from conformance.engine.real_clients.task import Task
from conformance.rules.judge.policy import explains_stall
from conformance.rules.judge.reasons import error_reason
from conformance.wire.relay.app import Incoming, Outgoing
from conformance.wire.relay.server import serving

MAX_REQUESTS_PER_TURN = 2
_NOT_FORWARDED = {
    "host",
    "authorization",
    "x-api-key",
    "accept-encoding",
    "connection",
    "content-length",
    "content-type",
}

CallFilter = Callable[[Exchange, Sequence[ExpectedCall]], str | None]
Send = Callable[[Request], Exchange]


class Relay:
    """Each answer is read to its end before the client gets any of it, so that the gate sees all."""

    def __init__(
        self,
        task: Task,
        api: Api,
        url: str,
        send: Send,
        model: str,
        gate: CallFilter = stray_call,
        fallbacks: int = 0,
    ) -> None:
        """`fallbacks` is how often the client may ask again, in a plainer form, after a 400 in each turn."""
        self.api = api
        self.steps: list[RecordedStep] = []
        self.objection: str | None = None
        """This says what the server did that made the relay end the task."""
        self.unjudged = False
        """The task ended on something that is no fault of the server's, such as a rate limit."""
        self._task, self._url, self._send, self._model, self._gate = task, url, send, model, gate
        self._fallbacks = fallbacks
        self._requests: Counter[int] = Counter()
        self._refusals: Counter[int] = Counter()
        self._busy = threading.Lock()
        self._quiet_since = time.monotonic()

    @property
    def is_over(self) -> bool:
        return self.unjudged or self.objection is not None

    @property
    def idle_seconds(self) -> float:
        return 0 if self._busy.locked() else time.monotonic() - self._quiet_since

    def relay(self, headers: Mapping[str, str], body: str, query: str = "") -> Exchange | None:
        """Gives the server's answer, or None once the task is over."""
        with self._busy:
            exchange = None if self.is_over else self._forward(headers, body, query)
            self._quiet_since = time.monotonic()
            return None if self.is_over else exchange

    def _forward(self, headers: Mapping[str, str], body: str, query: str) -> Exchange | None:
        turn = self._task.turn_of(body)
        self._requests[turn] += 1
        if self._requests[turn] > MAX_REQUESTS_PER_TURN:
            self.objection = f"it asked for turn {turn + 1} a third time, and was stopped"
            return None
        request = Request(
            api=self.api.name,
            url=self._url + self.api.path + (f"?{query}" if query else ""),
            headers={
                name.lower(): value
                for name, value in headers.items()
                if name.lower() not in _NOT_FORWARDED and value.isascii()
            },
            body=self._task.as_sent(turn, compact((parse_object(body) or {}) | {"model": self._model})),
        )
        exchange = self._send(request)
        # A retry can replay half an answer, and no script says what should follow that.
        expected = self._task.expectations[turn].model_copy(update={"agreed": self._requests[turn] == 1})
        if exchange.status == 400 and self._refusals[turn] < self._fallbacks:
            self._refusals[turn] += 1
            self._requests[turn] -= 1
            if expected.answer != "overflow":
                expected = expected.model_copy(update={"answer": "served-or-refused"})
        self.steps.append(RecordedStep(exchange=exchange, expected=expected))
        self._inspect(exchange, expected)
        return exchange

    def _inspect(self, exchange: Exchange, expected: Expectation) -> None:
        response = decode_exchange(exchange)
        # A context can be too small for a task, and too large for the turn that is meant to overflow.
        misfits = response.served if expected.answer == "overflow" else is_context_overflow(response)
        if misfits or error_reason(response) or explains_stall(response, Mode.SCRIPTED, expected):
            self.unjudged = True
        elif exchange.ending is Ending.STALLED:
            self.objection = "it was stopped when the server stalled"
        elif stray := self._gate(exchange, self._task.calls):
            self.objection = f"the server sent {stray}, which was kept from the client"


@contextlib.contextmanager
def serve_relay_socket(current: Callable[[], Relay], listener: socket.socket) -> Iterator[None]:
    async def handle(incoming: Incoming, outgoing: Outgoing) -> None:
        relay = current()
        if (incoming.method, incoming.path) != ("POST", f"/v1{relay.api.path}"):
            await outgoing.error(404, "The relay carries only the task's requests.")
            return
        body = incoming.body.decode(errors="replace")
        exchange = await asyncio.to_thread(relay.relay, incoming.header_texts(), body, incoming.query)
        if not (exchange and exchange.status):
            # Clients retry a 502, as they do a dropped connection. A 400 makes them give up.
            await outgoing.error(
                502 if exchange else 400, "The server gave no answer that the client may see."
            )
            return
        kind = exchange.headers.get("content-type", "").encode("ascii", errors="replace")
        await outgoing.start(exchange.status, [(b"content-type", kind)] if kind else [])
        await outgoing.write(exchange.body)
        if exchange.ending is Ending.COMPLETE:
            await outgoing.end()

    with serving(handle, listener):
        yield
