"""A process for work that takes long, so that neither its time nor its faults reach the traffic."""

import multiprocessing
import multiprocessing.connection
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

_Value = TypeVar("_Value")


class Worker:
    """It starts with its first job. Only the one thread that gives it jobs may use it."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    def run(self, job: Callable[[], _Value]) -> _Value:
        """A process that has died is replaced, and the job is tried once more."""
        try:
            return self._started().submit(job).result()
        except BrokenProcessPool:
            self._pool = None
            return self._started().submit(job).result()

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown()

    def _started(self) -> ProcessPoolExecutor:
        if self._pool is None:
            _block_signals()
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare_process)
            _block_signals()  # Starting its resource tracker, multiprocessing has unblocked two of them.
        return self._pool


def _block_signals() -> None:
    """The terminal signals the whole process group. Children inherit this thread's mask, and so finish their work."""
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGHUP, signal.SIGINT, signal.SIGTERM})


def _prepare_process() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_exit_with_the_parent, daemon=True).start()


def _exit_with_the_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    multiprocessing.connection.wait([parent.sentinel])
    os._exit(0)
