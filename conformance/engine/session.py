"""Everything that decides what a run judges: which servers start, which cases run on each, and how it ends.

A front end only asks for cases, in an order of its own, and shows the events.
"""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from conformance.catalog.case import Case
from conformance.core.cache import Progress
from conformance.core.errors import ConformanceError, ExitCode, NothingSelectedError, worst_exit_code
from conformance.core.records.results import Run
from conformance.engine.collector import Collector
from conformance.engine.events import CaseFinished, RunEvent, RunStarted
from conformance.engine.executor import CaseExecutor, SnapshotCheck
from conformance.engine.plan import Plan
from conformance.engine.selection import NOTHING_SELECTED
from conformance.engine.target import RunContext, open_target

# A token takes longer the more scripts a model holds.
CASES_A_MODEL = 500

Show = Callable[[Plan, RunEvent], None]


class Runs(Run):
    """A run in several dialects. Its own `results` are those of all the dialects in turn, so an id can repeat."""

    by_dialect: dict[str, Run]


@dataclass(eq=False)
class Batch:
    """The cases of a plan that one start of its server can answer."""

    plan: Plan
    compiled: list[Case] = field(default_factory=list)
    """The scripted model holds the scripts of these."""
    cases: list[Case] = field(default_factory=list)
    """These are to be run. The start of the server removes those that it rules out."""
    context: RunContext | None = None
    """It is set while the server is up."""


def batches_of(plan: Plan) -> list[Batch]:
    names = dict.fromkeys(case.name for case in plan.selection.compiled)
    number_of = {name: index // CASES_A_MODEL * plan.compiles_a_model for index, name in enumerate(names)}
    batches = {number: Batch(plan) for number in number_of.values()}
    for case in plan.selection.compiled:
        batches[number_of[case.name]].compiled.append(case)
    for case in plan.selection.chosen:
        batches[number_of[case.copy_of or case.name]].cases.append(case)
    return [batch for batch in batches.values() if batch.cases]


class Session:
    def __init__(self, plans: Sequence[Plan], progress: Progress, show: Show) -> None:
        self.batches = [batch for plan in plans for batch in batches_of(plan)]
        self.collectors = {plan.name: Collector(plan) for plan in plans}
        self._progress, self._show = progress, show
        self._servers = contextlib.ExitStack()
        self._executors: dict[Batch, CaseExecutor] = {}
        self._errors: list[ConformanceError] = []

    def start(self, side_by_side: bool = False) -> None:
        """Starts the first server that has a case to run, or all servers at once. Raises if there is none."""
        for batch in self.batches:
            self.open(batch, beside_others=side_by_side)
            if batch.cases and not side_by_side:
                break
        if not any(batch.cases for batch in self.batches):
            raise self.why_nothing_ran()

    def why_nothing_ran(self) -> ConformanceError:
        return next(iter(self._errors), NothingSelectedError(NOTHING_SELECTED))

    def open(self, batch: Batch, beside_others: bool = False) -> None:
        """Brings a batch's server up. If that fails, its plan stops, and the other plans go on."""
        plan, collector = batch.plan, self.collectors[batch.plan.name]
        if batch.context or not batch.cases:
            return
        cases, batch.cases = batch.cases, []
        if collector.stop_reason:
            return
        if not beside_others:
            self.close()
        with self.stopping_on_error(batch):
            context = self._servers.enter_context(open_target(plan, batch.compiled, self._progress))
            collector.server_started(context)
            self._servers.callback(collector.server_stopping, context)
            batch.context, batch.cases = context, context.runnable(cases)
            self._executors[batch] = CaseExecutor(context)
            if collector.context is context:
                self._show(plan, RunStarted(context.target, context.runnable(plan.selection.chosen)))

    def close(self) -> None:
        for batch in self.batches:
            batch.context = None
        self._servers.close()

    @contextlib.contextmanager
    def stopping_on_error(self, batch: Batch) -> Iterator[None]:
        """An error such as a full disk, or a server that does not start again, ends only the batch's plan."""
        try:
            yield
        except ConformanceError as error:
            self._errors.append(error)
            self.collectors[batch.plan.name].stop(str(error))

    def begin_case(self, batch: Batch) -> str | None:
        """Gives the reason if no more cases of the batch may run."""
        with self.stopping_on_error(batch):
            self.collectors[batch.plan.name].begin_case()
        return self.collectors[batch.plan.name].stop_reason

    def execute(self, batch: Batch, case: Case, check: SnapshotCheck | None = None) -> CaseFinished | str:
        """Runs a case of a batch that was opened, or says why it is not run."""
        if batch in self._executors and (why := self._executors[batch].context.why_left_out(case)):
            return f"left out: {why}"
        with self.stopping_on_error(batch):
            return self.begin_case(batch) or self._executors[batch].execute(case, check)
        return str(self._errors[-1])

    def add(self, batch: Batch, finished: CaseFinished) -> None:
        with self.stopping_on_error(batch):
            self.collectors[batch.plan.name].add(finished)
        self._show(batch.plan, finished)

    def finish(self, stopped_early: bool, interrupted: bool) -> Run | None:
        """Stops the servers, and saves the reports and the baseline. Gives None if no case was begun."""
        self.close()
        runs, problems = {}, []
        for name, collector in self.collectors.items():
            if collector.has_begun:
                runs[name] = collector.finish(stopped_early, interrupted)
            elif collector.problems or stopped_early:
                problems += [
                    f"{name}: {why}" for why in collector.problems or ["the run stopped before this dialect"]
                ]
        if not runs:
            return None
        run = runs[""] if "" in runs else _combine(runs, problems)
        return run.model_copy(update={"exit_code": ExitCode.INTERRUPTED}) if interrupted else run


def _combine(runs: dict[str, Run], problems: Sequence[str]) -> Runs:
    """`problems` say why a dialect has no run."""
    first, codes = next(iter(runs.values())), {run.exit_code for run in runs.values()}
    return Runs(
        **first.model_dump(include={"started", "suite_version", "sdk_versions", "catalog_digest"}),
        target=first.target.model_copy(update={"dialect": None}),
        partial=bool(problems) or any(run.partial for run in runs.values()),
        problems=[*problems, *(f"{name}: {each}" for name, run in runs.items() for each in run.problems)],
        exit_code=worst_exit_code(codes | {ExitCode.COULD_NOT_JUDGE} if problems else codes),
        results=[result for run in runs.values() for result in run.results],
        by_dialect=runs,
    )
