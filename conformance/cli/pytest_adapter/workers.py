"""xdist's workers and its controller talk over a channel, since they may share no folder."""

import contextlib
import threading
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from conformance.catalog.case import Case
from conformance.core.errors import ConformanceError
from conformance.engine.events import CaseFinished
from conformance.engine.executor import CaseExecutor, SnapshotCheck
from conformance.engine.session import Batch, Session
from conformance.engine.snapshots import compare_or_update

Channel = Any
"""A channel of execnet, which has no type annotations."""


class Coordinator:
    """Answers the workers, in the controller. A server is known by the number of its batch."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._holders: dict[int, dict[Channel, bool]] = defaultdict(dict)
        self._waiting: dict[int, deque[tuple[Channel, bool]]] = defaultdict(deque)
        # Each worker's messages arrive on a thread of its own.
        self._mutex = threading.Lock()

    def serve(self, channel: Channel) -> None:
        # A worker that dies has to let go of the server.
        channel.setcallback(lambda message: self._handle(channel, *message), endmarker=("release",))

    def _handle(self, channel: Channel, kind: str, server: int = 0, *arguments: Any) -> None:
        batch = self._session.batches[server]
        with self._mutex:
            if kind == "begin":
                channel.send(self._session.begin_case(batch))
            elif kind == "stop":
                channel.send(self._session.collectors[batch.plan.name].stop(*arguments))
            elif kind == "snapshot":
                channel.send(_check_snapshot(batch, *arguments))
            elif kind == "hold":
                self._waiting[server].append((channel, *arguments))
            for each in list(self._waiting):
                if kind == "release":
                    self._holders[each].pop(channel, None)
                self._admit(each)

    def _admit(self, server: int) -> None:
        holders, waiting = self._holders[server], self._waiting[server]
        while waiting and not (holders and (waiting[0][1] or any(holders.values()))):
            channel, alone = waiting.popleft()
            with contextlib.suppress(OSError):
                channel.send(None)
                holders[channel] = alone


def _check_snapshot(batch: Batch, folder: str, case_id: str, got: str) -> str | None:
    try:
        return compare_or_update(Path(folder), case_id, got, batch.plan.snapshot_update)
    except ConformanceError as error:
        return str(error)


class Worker:
    """Runs cases in a worker, and leaves each decision to the controller's session."""

    def __init__(self, channel: Channel, batches: Sequence[Batch], is_remote: bool) -> None:
        self._channel, self._batches, self._is_remote = channel, batches, is_remote
        self._executors = {
            batch: CaseExecutor(batch.context, partial(self._hold, server))
            for server, batch in enumerate(batches)
            if batch.context
        }

    def execute(self, batch: Batch, case: Case, check: SnapshotCheck | None) -> CaseFinished | str:
        server = self._batches.index(batch)
        if self._is_remote:  # It cannot see the controller's files.
            check = partial(self._check_snapshot, server)
        try:
            return self._ask("begin", server) or self._executors[batch].execute(case, check)
        except ConformanceError as error:
            return str(self._ask("stop", server, str(error)))

    def _check_snapshot(self, server: int, folder: Path, case_id: str, got: str) -> str | None:
        return self._ask("snapshot", server, str(folder), case_id, got)

    @contextlib.contextmanager
    def _hold(self, server: int, alone: bool) -> Iterator[None]:
        self._ask("hold", server, alone)
        try:
            yield
        finally:
            self._channel.send(("release",))

    def _ask(self, *message: Any) -> str | None:
        self._channel.send(message)
        answer: str | None = self._channel.receive()
        return answer
