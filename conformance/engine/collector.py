"""Gathers a run's results: writes them as they come, says when to stop, and gives the exit code."""

import datetime
import importlib.metadata
import shutil

from conformance import __version__
from conformance.apis import APIS, api_named
from conformance.catalog.load import catalog_digest
from conformance.core.errors import ConformanceError, ExitCode
from conformance.core.files import check_writable
from conformance.core.options import RunOptions
from conformance.core.records.results import Gate, Result, Run
from conformance.core.records.terms import CONCLUSIVE, Outcome
from conformance.engine.commands import commands_of
from conformance.engine.events import CaseFinished
from conformance.engine.selection import Selection, load_baseline
from conformance.engine.stopping import StopConditions
from conformance.engine.target import RunContext
from conformance.reports.store import RunningResults, check_report_folder, save_recording, save_run
from conformance.servers.state import Watch


class Collector:
    def __init__(self, options: RunOptions, selection: Selection, context: RunContext) -> None:
        self._options, self._selection, self._context = options, selection, context
        self._started = datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds")
        self._results: dict[str, Result] = {}
        self._file: RunningResults | None = None
        self._limits = StopConditions(options.budget)
        self.problems: list[str] = []
        self.stop_reason: str | None = None
        if options.report:
            check_report_folder(options.report, writes_log=context.target.runner is not None)
        if options.baseline and options.update_baseline:
            check_writable(options.baseline.parent)
        if options.snapshot_update and (snapshots := context.snapshots(options)):
            check_writable(snapshots)

    def start(self) -> None:
        """Call before the first case. Until then, an earlier report in the folder is untouched."""
        if self._options.report and self._file is None:
            self._file = RunningResults(self._options.report, self._assemble(partial=True))

    def continue_on(self, context: RunContext) -> None:
        """The same server, started again with another model."""
        self._context = context.model_copy(update={"left_out": self._context.left_out | context.left_out})

    def add(self, finished: CaseFinished) -> None:
        result = finished.result
        if self._options.report and self._file:
            result = result.model_copy(
                update={"record": save_recording(self._options.report, finished.recording)}
            )
            self._file.add(result)
        self._results[result.id] = result
        self._limits.add(finished)
        if self._limits.stop_reason and not self.stop_reason:
            self.stop_reason = self._limits.stop_reason
            self.problems.append(self.stop_reason)

    def finish(self, stopped_early: bool, interrupted: bool = False) -> Run:
        self.note_unexplained_crash()
        partial = interrupted or stopped_early
        run = self._assemble(partial)
        gate = self._gate(run)
        gate_failed = gate.failed and not self._options.update_baseline
        if self._options.baseline or gate.losses:
            run = run.model_copy(update={"gate": gate})
        for save in (self._save_baseline, self._save_report):
            try:
                save(run.model_copy(update={"exit_code": _exit_code(run, gate_failed, interrupted)}))
            except ConformanceError as error:
                run.problems.append(str(error))
        return run.model_copy(update={"exit_code": _exit_code(run, gate_failed, interrupted)})

    def _gate(self, run: Run) -> Gate:
        gate = self._selection.baseline.gate(run)
        absent = [api_named(name).path for name in self._options.api if name not in self._context.apis]
        return gate.model_copy(
            update={"losses": [*gate.losses, *(f"the server has no {path}" for path in absent)]}
        )

    def note_unexplained_crash(self) -> None:
        context = self._context
        blamed = any("server.alive" in result.failed_rules for result in self._results.values())
        if (
            context.target.runner
            and not blamed
            and (crash := Watch(context.folder).crash(context.generation))
        ):
            self.problems.append(f"the server died, and no case does that alone: {crash}")

    def _assemble(self, partial: bool) -> Run:
        options, target, cases = self._options, self._context.target, self._selection.applicable
        left_out = {case.id: why for case in cases if (why := self._context.why_left_out(case))}
        not_run = [case for case in cases if case.id not in self._results and case.id not in left_out]
        return Run(
            target=target,
            started=self._started,
            suite_version=__version__,
            sdk_versions=sdk_versions(),
            catalog_digest=catalog_digest(self._selection.catalog),
            **commands_of(options, target),
            partial=partial,
            not_run=[case.id for case in not_run],
            needed_not_run={case.id: case.needed_by for case in not_run if case.needed_by},
            left_out=left_out,
            problems=self.problems,
            results=[self._results[case.id] for case in cases if case.id in self._results],
        )

    def _save_baseline(self, run: Run) -> None:
        if self._options.baseline and self._options.update_baseline and run.results:
            # Read again, since the run of another dialect may have written it meanwhile.
            baseline = load_baseline(self._options, self._selection.catalog)
            baseline.apply_to(run.target, updating=True)
            baseline.update(run)
            baseline.save(self._options.baseline)

    def _save_report(self, run: Run) -> None:
        folder, log = self._options.report, self._context.folder / "server.log"
        if folder and self._file:
            save_run(folder, run)
            if log.exists():
                shutil.copyfile(log, folder / log.name)


def sdk_versions() -> dict[str, str]:
    return {api.sdk.package: importlib.metadata.version(api.sdk.package) for api in APIS.values() if api.sdk}


def _exit_code(run: Run, gate_failed: bool, interrupted: bool) -> int:
    if interrupted:
        return ExitCode.INTERRUPTED
    if gate_failed:
        return ExitCode.SERVER_FAILED
    outcomes = {result.outcome for result in run.results}
    if run.partial or run.problems or Outcome.ERROR in outcomes or outcomes.isdisjoint(CONCLUSIVE):
        return ExitCode.COULD_NOT_JUDGE
    return ExitCode.OK
