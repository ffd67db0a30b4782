"""Judges saved exchanges in a process of its own, so that neither its time nor its faults reach the traffic."""

import multiprocessing
import multiprocessing.connection
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path

from conformance.apis import api_named, decode_exchange
from conformance.core.files import write_atomically
from conformance.core.jsonvalues import as_text
from conformance.core.records.exchange import Ending, Exchange
from conformance.core.records.results import Result
from conformance.reports.store import load_recording
from conformance.rules.judge.verdict import as_captured, judge


class JudgeProcess:
    def __init__(self) -> None:
        self._pool = _new_pool()

    def judge(self, saved: Path) -> Result:
        """A process that has died is replaced, and the exchange is tried once more."""
        try:
            return self._pool.submit(_judge_file, saved).result()
        except BrokenProcessPool:
            self._pool = _new_pool()
            return self._pool.submit(_judge_file, saved).result()

    def close(self) -> None:
        self._pool.shutdown()


def _new_pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _prepare_process)


def _prepare_process() -> None:
    # After Ctrl-C, the exchanges that wait are still to be judged.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_exit_with_the_parent, daemon=True).start()


def _exit_with_the_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    multiprocessing.connection.wait([parent.sentinel])
    os._exit(0)


def _judge_file(path: Path) -> Result:
    recording = load_recording(path)
    exchange = recording.attempts[0].steps[0].exchange
    if exchange.ending is Ending.HUNG_UP:
        # Codex hangs up as soon as it has the last event. That answer is whole, and is judged.
        whole = exchange.model_copy(update={"ending": Ending.COMPLETE})
        if _has_its_last_event(whole):
            recording = as_captured(recording.id, whole)
            write_atomically(path, recording.model_dump_json())
    return judge(recording)


def _has_its_last_event(exchange: Exchange) -> bool:
    api, payloads = api_named(exchange.request.api), decode_exchange(exchange).payloads
    if api.end_marker and exchange.body.rstrip().endswith(api.end_marker.encode()):
        return True
    return any(as_text(payload.data.get("type")) in api.last_events for payload in payloads)
