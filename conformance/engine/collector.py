"""Gathers the results of one plan: writes them as they come, says when to stop, and gives the exit code."""

import datetime
import importlib.metadata
from collections.abc import Sequence
from typing import Any

from conformance import __version__
from conformance.apis import APIS, api_named
from conformance.core.errors import ConformanceError, ExitCode
from conformance.core.files import MIB, check_writable
from conformance.core.records.results import Result, Run
from conformance.core.records.terms import CONCLUSIVE, Outcome
from conformance.engine.commands import commands_of
from conformance.engine.events import CaseFinished
from conformance.engine.plan import Plan
from conformance.engine.selection import load_baseline
from conformance.engine.stopping import StopConditions
from conformance.engine.target import RunContext
from conformance.reports.consequences import deduplicate
from conformance.reports.run_clients import to_store
from conformance.reports.store import LOG_FILE, RunningResults, check_report_folder, save_recording, save_run
from conformance.servers.state import Watch


class Collector:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._started = now()
        self._results: dict[str, Result] = {}
        self._file: RunningResults | None = None
        self._limits = StopConditions(plan.budget)
        self._crash_is_explained = False
        self.context: RunContext | None = None
        self.has_begun = False
        self.problems: list[str] = []
        self.stop_reason: str | None = None
        if plan.report:
            check_report_folder(plan.report, writes_log=plan.runner is not None)
        if plan.baseline and plan.update_baseline:
            check_writable(plan.baseline.parent)

    def server_started(self, context: RunContext) -> None:
        if self.context:
            self.context.left_out.update(context.left_out)
            return
        self._plan.known_failures.apply_to(context.target, self._plan.update_baseline)
        if self._plan.snapshot_update and context.snapshots:
            check_writable(context.snapshots)
        self.context = context

    def server_stopping(self, context: RunContext) -> None:
        """Keeps what the server's temporary folder says: its log, and a crash that no case was blamed for."""
        if not (self._plan.runner and self.has_begun):
            return
        secrets = self._plan.access.secrets  # The log is already free of the key, but not of --header values.
        if not self._crash_is_explained and (crash := Watch(context.folder).crash(context.generation)):
            self.problems.append(f"the server died, and no case does that alone: {secrets.blank_text(crash)}")
        if report := self._plan.report:
            try:
                with (context.folder / LOG_FILE).open("rb") as log, (report / LOG_FILE).open("ab") as copy:
                    while lines := log.readlines(MIB):
                        copy.write(secrets.blank(b"".join(lines)))
            except OSError as error:
                self.problems.append(f"cannot write {report / LOG_FILE}: {error.strerror}")

    def begin_case(self) -> None:
        """An earlier report in the folder is untouched until the first case begins."""
        if self.has_begun or self.stop_reason:
            return
        if self._plan.report:
            self._file = RunningResults(self._plan.report, self._assemble(stopped=True))
        self.has_begun = True

    def add(self, finished: CaseFinished) -> None:
        result = finished.result
        if self._plan.report and self._file:
            result = result.model_copy(
                update={"record": save_recording(self._plan.report, finished.recording)}
            )
            self._file.add(result)
        self._results[result.id] = result
        self._crash_is_explained |= any(each.crash is not None for each in finished.recording.attempts)
        self._limits.add(finished)
        if self._limits.stop_reason:
            self.stop(self._limits.stop_reason)

    def stop(self, reason: str) -> str:
        """No more cases of this plan will run."""
        if not self.stop_reason:
            self.stop_reason = reason
            self.problems.append(self.stop_reason)
        return self.stop_reason

    def finish(self, stopped_early: bool, interrupted: bool) -> Run:
        assert self.context
        plan, run = self._plan, self._assemble(stopped_early or bool(self.stop_reason))
        gate = plan.known_failures.gate(run)
        absent = [api_named(name).path for name in plan.api if name not in self.context.probe.apis]
        gate.losses.extend(f"the server has no {path}" for path in absent)
        if plan.baseline:
            fails_on = "regression" if plan.regressions_only else "change"
            update = (
                {"fails_on": "nothing", "new_symptoms": {}}
                if plan.update_baseline
                else {"fails_on": fails_on}
            )
            gate = gate.model_copy(update=update)
        if plan.baseline or gate.losses:
            run = run.model_copy(update={"gate": gate})

        failed, interrupted = gate.failed and not plan.update_baseline, interrupted and run.partial
        for save in (self._save_baseline, self._save_report):
            try:
                save(_with_exit_code(run, failed, interrupted))
            except ConformanceError as error:
                run.problems.append(str(error))
        return _deduplicated(_with_exit_code(run, failed, interrupted))

    def _assemble(self, stopped: bool) -> Run:
        assert self.context
        context, selection = self.context, self._plan.selection
        left_out = {case.id: why for case in selection.applicable if (why := context.why_left_out(case))}
        done = self._results.keys() | left_out.keys()
        not_run = [case for case in selection.applicable if case.id not in done]
        lacks_some = any(case.id not in done for case in context.runnable(selection.chosen))
        return Run(
            target=context.target,
            started=self._started,
            **versions(),
            clients=to_store(),
            catalog_digest=selection.catalog_digest,
            **commands_of(self._plan, context.target),
            partial=stopped and lacks_some,
            for_verdicts=selection.is_for_verdicts and not lacks_some,
            not_run=[case.id for case in not_run],
            needed_not_run={case.id: case.needed_by for case in not_run if case.needed_by},
            left_out=left_out,
            problems=self.problems,
            results=[self._results[case.id] for case in selection.applicable if case.id in self._results],
        )

    def _save_baseline(self, run: Run) -> None:
        if self._plan.baseline and self._plan.update_baseline and run.results:
            # The file is read again, since the run of another dialect may have written it meanwhile.
            baseline = load_baseline(self._plan, self._plan.selection.catalog)
            baseline.apply_to(run.target, updating=True)
            baseline.update(run, with_rules=self._plan.regressions_only)
            baseline.save(self._plan.baseline)

    def _save_report(self, run: Run) -> None:
        if self._plan.report:
            save_run(self._plan.report, _deduplicated(run))


def versions() -> dict[str, Any]:
    """Gives the fields of a run that say what judged it."""
    sdks = {api.sdk.package: importlib.metadata.version(api.sdk.package) for api in APIS.values() if api.sdk}
    return {"suite_version": __version__, "sdk_versions": sdks}


def now() -> str:
    return datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds")


def _deduplicated(run: Run) -> Run:
    """A baseline gets the results without this, since each case is gated as soon as it ends."""
    return run.model_copy(update={"results": deduplicate(run.results)})


def exit_code_of(results: Sequence[Result], failed: bool, is_unsure: bool = False) -> ExitCode:
    outcomes = {result.outcome for result in results}
    is_unsure = is_unsure or Outcome.ERROR in outcomes or outcomes.isdisjoint(CONCLUSIVE)
    return ExitCode.SERVER_FAILED if failed else ExitCode.COULD_NOT_JUDGE if is_unsure else ExitCode.OK


def _with_exit_code(run: Run, gate_failed: bool, interrupted: bool) -> Run:
    code = exit_code_of(run.results, gate_failed, is_unsure=run.partial or bool(run.problems))
    return run.model_copy(update={"exit_code": ExitCode.INTERRUPTED if interrupted else code})
