"""Plays and judges one case at a time, and blames a crash on the right one."""

import contextlib
import functools
from collections.abc import Callable
from pathlib import Path

from conformance.apis import api_named
from conformance.catalog.case import Case
from conformance.engine.access import Access
from conformance.engine.events import CaseFinished
from conformance.engine.play import play
from conformance.engine.snapshots import REFERENCE_SNAPSHOTS, compare_or_update, transcript
from conformance.engine.target import RunContext
from conformance.judge.verdict import judge
from conformance.launch.state import Watch
from conformance.options import RunOptions
from conformance.records.exchange import Ending
from conformance.records.recording import Attempt, CaseRecording
from conformance.records.terms import Mode
from conformance.wire.client import Endpoint

CRASH_GRACE_SECONDS = 1.0

SnapshotCheck = Callable[[Path, str, str], str | None]
"""From a folder, a case's id and its transcript to the difference from its snapshot."""


class CaseExecutor:
    def __init__(self, options: RunOptions, context: RunContext, shared: bool = False) -> None:
        """`shared` says that other processes play cases on the same server."""
        self._options, self._context = options, context
        target = context.target
        self._access = Access(options, target.url if target.runner else "")
        self._watch = Watch(context.folder) if target.runner else None
        self._lock = None
        if shared:
            from filelock import ReadWriteLock  # Slow, and one process needs no lock.

            self._lock = ReadWriteLock(context.folder / "cases.db")
        has_our_snapshots = context.is_reference and target.mode is Mode.SCRIPTED and not options.cases
        self._snapshots = options.snapshots or (REFERENCE_SNAPSHOTS if has_our_snapshots else None)

    def execute(self, case: Case, check_snapshot: SnapshotCheck | None = None) -> CaseFinished:
        supported = case.api in self._context.apis
        attempts = [self._attempt(case) for _ in range(self._options.repeat)] if supported else []
        if self._snapshots and not case.spec.driver:
            check = check_snapshot or functools.partial(
                compare_or_update, update=self._options.snapshot_update
            )
            attempts = [
                each.model_copy(update={"snapshot_diff": check(self._snapshots, case.id, transcript(each))})
                for each in attempts
            ]
        recording = CaseRecording(
            id=case.id,
            api=case.api,
            mode=self._context.target.mode,
            purpose=case.spec.purpose,
            sources=case.spec.sources,
            needed_by=case.needed_by,
            unsupported=None if supported else f"the server has no {api_named(case.api).path}",
            attempts=attempts,
        )
        return CaseFinished(result=judge(recording), recording=recording)

    def _attempt(self, case: Case) -> Attempt:
        with self._locked(exclusive=case.alone):
            attempt = self._play(case)
        if attempt.crash is not None and not case.alone:
            # Another case may have killed it. Only what happens alone is held against this one.
            with self._locked(exclusive=True):
                attempt = self._play(case)
        return attempt

    def _locked(self, exclusive: bool) -> contextlib.AbstractContextManager[object]:
        if self._lock is None:
            return contextlib.nullcontext()
        return self._lock.write_lock() if exclusive else self._lock.read_lock()

    def _play(self, case: Case) -> Attempt:
        target = self._context.target
        perform = _drive if case.spec.driver else play
        if self._watch is None:
            return perform(case, self._access.endpoint(target.url, case.api), target.model, target.mode)
        server = self._watch.current()
        attempt = perform(case, self._access.endpoint(server.url, case.api), server.model, target.mode)
        lost = any(
            step.exchange.ending in (Ending.BROKEN, Ending.UNREACHABLE) or step.exchange.status == 502
            for step in attempt.steps
        )
        crash = self._watch.crash(server.generation, CRASH_GRACE_SECONDS if lost else 0)
        return attempt if crash is None else attempt.model_copy(update={"crash": crash})


def _drive(case: Case, endpoint: Endpoint, model: str, mode: Mode) -> Attempt:
    from conformance.clients import drive  # Slow, and few runs have a real client.

    return drive(case, endpoint, model, mode)
