"""Times an answer as each client does. Clients differ in what shows them that the server is still there."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from fnmatch import fnmatchcase

from conformance.core.clients.profiles import PROFILES
from conformance.core.records.client import Timeouts
from conformance.core.records.exchange import Ending, Exchange
from conformance.wire.sse import Decoder

Arrivals = Sequence[tuple[int, float]]
MAX_ARRIVALS = 10_000
RESOLUTION = 0.05
"""Past `MAX_ARRIVALS`, reads within this many seconds are recorded as one."""


class Awaited(Enum):
    HEADERS = auto()
    BYTE = auto()
    EVENT = auto()
    """Bytes came meanwhile, but only keep-alives that the client does not count."""


@dataclass(frozen=True)
class Stall:
    """A wait that one client would not have sat out."""

    client: str
    awaited: Awaited
    seconds: float
    own_limit: float
    """The client's default, which `--stall-timeout` may have replaced."""
    offset: int
    """This many bytes of the body had come when the wait began."""


def timeouts_on(api: str, stream: bool) -> dict[str, Timeouts]:
    return {
        name: each.timeouts for name, each in PROFILES.items() if each.timeouts and each.can_send(api, stream)
    }


def stalls_in(exchange: Exchange, stream: bool) -> list[Stall]:
    """Gives each client's first stall. A lowered `--stall-timeout` applies only to where the wait was given up."""
    arrivals, given = _with_its_end(exchange), exchange.stall_timeout
    found = []
    for client, timeouts in timeouts_on(exchange.request.api, stream).items():
        stalls = []
        for awaited, own, marks in _clocks(exchange, arrivals, timeouts):
            limit = (given or own) if exchange.ending is Ending.STALLED else max(given or 0, own)
            # A limit that was lowered to a fraction of a second must not vanish in the tolerance.
            least = limit - min(RESOLUTION, limit / 10)
            if arrivals and arrivals[-1][1] >= least:
                stalls += [
                    Stall(client, awaited, until - since, own, offset)
                    for (offset, since), (_, until) in itertools.pairwise(marks)
                    if until - since >= least
                    and (awaited is not Awaited.EVENT or _came_between(exchange.arrivals, since, until))
                ][:1]
        found += stalls[:1]
    return found


def _with_its_end(exchange: Exchange) -> Arrivals:
    arrivals = exchange.arrivals
    if len(arrivals) == MAX_ARRIVALS and arrivals[0][0]:
        return arrivals[:-1]  # Earlier releases dropped the reads before this last one.
    return [*arrivals, (len(exchange.body), exchange.given_up_at)] if exchange.given_up_at else arrivals


def _clocks(
    exchange: Exchange, arrivals: Arrivals, timeouts: Timeouts
) -> Iterator[tuple[Awaited, float, Iterator[tuple[int, float]]]]:
    """Each of a client's clocks, with its limit and the moments at which it starts again."""
    if timeouts.headers and arrivals and arrivals[0][0] == 0:
        yield Awaited.HEADERS, timeouts.headers, iter([(0, 0.0), arrivals[0]])
    yield Awaited.BYTE, timeouts.silence, iter(arrivals)
    if timeouts.keep_alives and has_events(exchange.status, exchange.headers):
        # Nothing is awaited after the last event of an answer that has ended.
        end = arrivals[-1:] if exchange.given_up_at else ()
        events = _events_at(exchange.body, exchange.arrivals, timeouts)
        yield Awaited.EVENT, timeouts.keep_alives, itertools.chain(events, end)


def _came_between(arrivals: Arrivals, since: float, until: float) -> bool:
    return any(since < at < until for _, at in arrivals)


def has_events(status: int | None, headers: dict[str, str]) -> bool:
    return status == 200 and "event-stream" in headers.get("content-type", "").lower()


def _events_at(body: bytes, arrivals: Arrivals, timeouts: Timeouts) -> Iterator[tuple[int, float]]:
    """The first arrival, and then each one that completed an event that the client counts."""
    decoder, start = Decoder(), 0
    yield from arrivals[:1]
    for size, at in arrivals:
        names = {each.name or "" for each in decoder.feed(body[start:size])}
        if any(fnmatchcase(name, pattern) for name in names for pattern in timeouts.counted_events):
            yield size, at
        start = size


class EventWatch:
    """Says, while a stream is coming, when keep-alives have outlasted a client."""

    def __init__(self, api: str, given: float | None) -> None:
        timed = timeouts_on(api, stream=True).values()
        self._clocks = [(each, given or each.keep_alives) for each in timed if each.keep_alives]
        self.due = min((limit for _, limit in self._clocks), default=float("inf"))
        """No limit can run out before this many seconds from the request. Most streams have ended by then."""

    def ran_out(self, body: bytes | bytearray, arrivals: Arrivals, now: float) -> float | None:
        """Gives the limit that has run out. A wait with no byte at all is left to the limit on silence."""
        if now < self.due or not arrivals:
            return None
        waits = []
        for timeouts, limit in self._clocks:
            *_, (_, since) = _events_at(bytes(body), arrivals, timeouts)
            if now >= since + limit and since < arrivals[-1][1]:
                return limit
            waits.append(since + limit)
        self.due = min(waits)
        return None
