"""Hands the results to the engine's collector, and shows its summary. It runs in the controller alone."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any

import pytest

from conformance.cli.pytest_adapter.items import Plan
from conformance.cli.terminal.dialects import lines_of_all
from conformance.cli.terminal.summary import Summary
from conformance.core.errors import ConformanceError, ExitCode
from conformance.core.options import RunOptions
from conformance.core.records.results import Run
from conformance.core.records.terms import Outcome
from conformance.core.text import one_line
from conformance.engine.collector import Collector
from conformance.engine.dialects import Runs, combine
from conformance.engine.events import CaseFinished
from conformance.engine.failure import explain_status
from conformance.engine.selection import NOTHING_SELECTED, Selection
from conformance.reports.text import describe_target

_LETTERS: dict[str, str] = {Outcome.WARN: "w", Outcome.INCONCLUSIVE: "?", Outcome.UNSUPPORTED: "u"}


class Reporting:
    def __init__(self, options: RunOptions, plans: Sequence[Plan], selections: Sequence[Selection]) -> None:
        self._options, self._plans = options, plans
        self._collectors = [
            Collector(plan.options, each, plan.context) for plan, each in zip(plans, selections, strict=True)
        ]
        self._summaries = [Summary(plan.options, plan.context.target, plan.baseline) for plan in plans]
        self._finished = 0
        self._run: Run | None = None

    def stop_reason(self, server: int) -> str | None:
        return self._collectors[server].stop_reason

    def pytest_report_header(self) -> list[str]:
        about = [f"conformance: {describe_target(plan.context.target)}" for plan in self._plans]
        return [*about[:-1], f"{about[-1]}; its cases run in place of test files"]

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        with _ending_the_run_on_error():
            for plan, collector in zip(self._plans, self._collectors, strict=True):
                if len(self._plans) == 1 or nodeid.startswith(f"{plan.context.target.dialect}/"):
                    collector.start()

    @pytest.hookimpl(tryfirst=True)
    def pytest_report_teststatus(self, report: pytest.TestReport) -> tuple[str, str, str] | None:
        outcome = getattr(report, "conformance_outcome", "")
        if report.failed or hasattr(report, "wasxfail") or outcome not in _LETTERS:
            return None
        return report.outcome, _LETTERS[outcome], outcome.upper()

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        # Taken off the report, which pytest keeps until the end.
        if (finished := vars(report).pop("conformance", None)) is None:
            if report.failed:
                self._collectors[0].problems.append(
                    f"the suite itself failed on {report.nodeid.partition('::')[2]}"
                )
            return
        server, event = vars(report)["conformance_server"], CaseFinished.model_validate_json(finished)
        plan = self._plans[server]
        self._finished += 1
        with _ending_the_run_on_error():
            self._collectors[server].add(event)
            self._summaries[server].add(event)
            if report.failed:
                report.longrepr = explain_status(event, plan.baseline, plan.options, plan.context.target)

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if session.exitstatus == ExitCode.NOTHING_SELECTED:
            return
        stopped_early, interrupted = (
            self._finished < session.testscollected,
            session.exitstatus == ExitCode.INTERRUPTED,
        )
        runs = [collector.finish(stopped_early, interrupted) for collector in self._collectors]
        self._run = runs[0]
        if len(runs) > 1 and any(run.results for run in runs):
            # A dialect that cannot say any of the chosen cases has no run.
            self._summaries = [
                summary for summary, run in zip(self._summaries, runs, strict=True) if run.results
            ]
            self._run = combine({str(run.target.dialect): run for run in runs if run.results})
        if session.exitstatus in (ExitCode.OK, ExitCode.SERVER_FAILED) and self._run.exit_code is not None:
            session.exitstatus = self._run.exit_code

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter, exitstatus: int) -> Any:
        """After pytest's own list of failures, so that the run ends with it."""
        outcome = yield
        if exitstatus == ExitCode.NOTHING_SELECTED:
            terminalreporter.write_line(f"ERROR: {NOTHING_SELECTED}", red=True)
        if self._run and self._run.results:
            terminalreporter.section("conformance")
            # With its tracebacks on, pytest has shown each failure already.
            in_full = terminalreporter.config.option.tbstyle == "no"
            if isinstance(self._run, Runs):
                lines = lines_of_all(self._summaries, self._run, self._options, in_full)
            else:
                lines = self._summaries[0].lines(self._run, in_full)
            for line in lines:
                terminalreporter.write_line(line)
        return outcome


@contextlib.contextmanager
def _ending_the_run_on_error() -> Iterator[None]:
    try:
        yield
    except ConformanceError as error:
        pytest.exit(one_line(str(error)), ExitCode.COULD_NOT_JUDGE)
