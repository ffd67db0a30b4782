"""Hands the results to the engine's collector, and shows its summary. It runs in the controller alone."""

import contextlib
from collections.abc import Iterator
from typing import Any

import pytest

from conformance.core.errors import ConformanceError, ExitCode
from conformance.core.files import write_atomically
from conformance.core.text import one_line
from conformance.engine.collector import Collector
from conformance.engine.events import CaseFinished
from conformance.engine.selection import NOTHING_SELECTED, Selection
from conformance.engine.target import RunContext
from conformance.options import RunOptions
from conformance.pytest_adapter.items import STOP_FILE
from conformance.records.results import Run
from conformance.records.terms import Outcome
from conformance.results.text import describe_target
from conformance.terminal.summary import Summary

_LETTERS: dict[str, str] = {Outcome.WARN: "w", Outcome.INCONCLUSIVE: "?", Outcome.UNSUPPORTED: "u"}


class Reporting:
    def __init__(self, options: RunOptions, selection: Selection, context: RunContext) -> None:
        self._options, self._context = options, context
        self._collector = Collector(options, selection, context)
        self._summary = Summary(options, context.target, selection.baseline)
        self._run: Run | None = None

    def pytest_report_header(self) -> str:
        return f"conformance: {describe_target(self._context.target)}; its cases run in place of test files"

    def pytest_runtest_logstart(self) -> None:
        with _ending_the_run_on_error():
            self._collector.start()

    @pytest.hookimpl(tryfirst=True)
    def pytest_report_teststatus(self, report: pytest.TestReport) -> tuple[str, str, str] | None:
        outcome = getattr(report, "conformance_outcome", "")
        if report.failed or hasattr(report, "wasxfail") or outcome not in _LETTERS:
            return None
        return report.outcome, _LETTERS[outcome], outcome.upper()

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        # Taken off the report, which pytest keeps until the end.
        if (finished := vars(report).pop("conformance", None)) is None:
            if report.failed:
                self._collector.problems.append(
                    f"the suite itself failed on {report.nodeid.partition('::')[2]}"
                )
            return
        with _ending_the_run_on_error():
            event = CaseFinished.model_validate_json(finished)
            self._collector.add(event)
            self._summary.add(event)
            if reason := self._collector.stop_reason:
                # Through a file, because each worker already holds a queue of cases.
                write_atomically(self._context.folder / STOP_FILE, reason)

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if session.exitstatus == ExitCode.NOTHING_SELECTED:
            return
        self._run = self._collector.finish(session.testscollected, session.exitstatus == ExitCode.INTERRUPTED)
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
            for line in self._summary.lines(self._run, in_full):
                terminalreporter.write_line(line)
        return outcome


@contextlib.contextmanager
def _ending_the_run_on_error() -> Iterator[None]:
    try:
        yield
    except ConformanceError as error:
        pytest.exit(one_line(str(error)), ExitCode.COULD_NOT_JUDGE)
