"""What xdist's workers and its controller tell each other, over a channel, since they may share no folder."""

import contextlib
import threading
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from conformance.core.errors import ConformanceError
from conformance.engine.snapshots import compare_or_update

Channel = Any
"""execnet's."""


class Coordinator:
    """In the controller. Servers are numbered in the order of their dialects."""

    def __init__(self, stop_reason: Callable[[int], str | None], update_snapshots: bool) -> None:
        self._stop_reason, self._update_snapshots = stop_reason, update_snapshots
        self._holders: dict[int, dict[Channel, bool]] = defaultdict(dict)
        self._waiting: dict[int, deque[tuple[Channel, bool]]] = defaultdict(deque)
        # Each worker's messages arrive on a thread of its own.
        self._mutex = threading.Lock()

    def serve(self, channel: Channel) -> None:
        # A worker that dies has to let go of the server.
        channel.setcallback(lambda message: self._handle(channel, *message), endmarker=("release",))

    def _handle(self, channel: Channel, kind: str, *arguments: Any) -> None:
        if kind == "stop reason":
            channel.send(self._stop_reason(*arguments))
        elif kind == "snapshot":
            channel.send(self._check_snapshot(*arguments))
        else:
            with self._mutex:
                if kind == "hold":
                    self._waiting[arguments[0]].append((channel, arguments[1]))
                for server in list(self._waiting):
                    if kind == "release":
                        self._holders[server].pop(channel, None)
                    self._admit(server)

    def _admit(self, server: int) -> None:
        holders, waiting = self._holders[server], self._waiting[server]
        while waiting and not (holders and (waiting[0][1] or any(holders.values()))):
            channel, alone = waiting.popleft()
            with contextlib.suppress(OSError):
                channel.send(None)
                holders[channel] = alone

    def _check_snapshot(self, folder: str, case_id: str, got: str) -> str | None:
        try:
            return compare_or_update(Path(folder), case_id, got, self._update_snapshots)
        except ConformanceError as error:
            return str(error)


class Controller:
    """The controller, as a worker sees it for one server."""

    def __init__(self, channel: Channel, server: int) -> None:
        self._channel, self._server = channel, server

    def stop_reason(self) -> str | None:
        return self._ask("stop reason", self._server)

    def check_snapshot(self, folder: Path, case_id: str, got: str) -> str | None:
        return self._ask("snapshot", str(folder), case_id, got)

    @contextlib.contextmanager
    def hold(self, alone: bool) -> Iterator[None]:
        self._ask("hold", self._server, alone)
        try:
            yield
        finally:
            self._channel.send(("release",))

    def _ask(self, *message: Any) -> str | None:
        self._channel.send(message)
        answer: str | None = self._channel.receive()
        return answer
