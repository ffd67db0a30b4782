"""Plays cases side by side across processes, or alone, and pins a server's death on the right one."""

import contextlib

import filelock

from conformance.catalog import Case
from conformance.clients import drive
from conformance.judge.trial import Recording, Trial
from conformance.launch import Watch
from conformance.run.config import RunConfig
from conformance.run.play import play
from conformance.run.target import Plan
from conformance.wire.exchange import Ending

DEATH_GRACE_SECONDS = 1.0


class Stage:
    def __init__(self, config: RunConfig, plan: Plan, shared: bool = True) -> None:
        self._config, self._plan = config, plan
        self._watch = Watch(plan.folder) if plan.target.runner else None
        self._lock = filelock.ReadWriteLock(plan.folder / "stage.db") if shared else None

    def record(self, case: Case) -> Recording:
        supported = case.api in self._plan.apis
        return Recording(
            id=case.id,
            api=case.api,
            mode=self._plan.target.mode,
            purpose=case.spec.purpose,
            sources=case.spec.sources,
            needed_by=case.needed_by,
            unsupported=None if supported else f"the server has no {case.api.path}",
            trials=[self._trial(case) for _ in range(self._config.repeat if supported else 0)],
        )

    def _trial(self, case: Case) -> Trial:
        with self._floor(alone=case.alone):
            trial = self._play(case)
        if trial.death is not None and not case.alone:
            # Another worker's case may have killed it. Only what happens alone is held against this one.
            with self._floor(alone=True):
                trial = self._play(case)
        return trial

    def _floor(self, alone: bool) -> contextlib.AbstractContextManager[object]:
        if self._lock is None:
            return contextlib.nullcontext()
        return self._lock.write_lock() if alone else self._lock.read_lock()

    def _play(self, case: Case) -> Trial:
        target = self._plan.target
        perform = drive if case.spec.driver else play
        if self._watch is None:
            return perform(case, self._config.reach(target.url), target.model, target.mode)
        server = self._watch.current()
        trial = perform(case, self._config.reach(server.url), server.model, target.mode)
        lost = any(
            step.exchange.ending in (Ending.BROKEN, Ending.UNREACHABLE) or step.exchange.status == 502
            for step in trial.steps
        )
        death = self._watch.death(server.generation, DEATH_GRACE_SECONDS if lost else 0)
        return trial if death is None else trial.model_copy(update={"death": death})
