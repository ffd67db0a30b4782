"""Gathers results in the controller, and turns them into a summary, files and an exit code."""

import datetime
import shutil
from collections.abc import Sequence
from typing import Any

import httpx
import pytest

from conformance import __version__
from conformance.catalog import Case, catalog_digest
from conformance.errors import ConformanceError
from conformance.files import write_atomically
from conformance.launch import Watch
from conformance.results.model import Result, Run
from conformance.results.store import save_run
from conformance.results.summary import summarise
from conformance.results.text import one_line
from conformance.run.items import STOP_FILE, Venue
from conformance.terms import SETTLED, Outcome

SERVER_FAILED = pytest.ExitCode.TESTS_FAILED
COULD_NOT_JUDGE = pytest.ExitCode.INTERNAL_ERROR
UNREACHABLE_IN_A_ROW = 5
_LETTERS = {Outcome.WARN: "w", Outcome.INCONCLUSIVE: "?", Outcome.UNSUPPORTED: "u"}


class Reporting:
    def __init__(self, venue: Venue, cases: Sequence[Case]) -> None:
        self._venue, self._cases = venue, cases
        self._started = datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds")
        self._digest = catalog_digest(cases) if venue.config.report else ""
        self._results: dict[str, Result] = {}
        self._problems: list[str] = []
        self._tokens = self._unreachable = 0
        self._gate_failed = False
        self._run: Run | None = None
        if venue.config.report:
            # An older run's file must not outlive a crash, and a folder that cannot be written is found now.
            save_run(venue.config.report, self._assemble(partial=True))

    def pytest_report_header(self) -> str:
        target = self._venue.plan.target
        about = [
            f"{target.name} {target.version or ''}".strip(),
            f"model {target.model}",
            f"{target.mode} mode",
        ]
        about += [f"dialect {target.dialect}"] * bool(target.dialect)
        if backend := target.backend:
            about.append(
                f"{backend.get('backend')} on {backend.get('device')}" + " (software)" * backend["software"]
            )
        return one_line(f"conformance: {', '.join(about)}")

    @pytest.hookimpl(tryfirst=True)
    def pytest_report_teststatus(self, report: Any) -> tuple[str, str, str] | None:
        if report.failed or not hasattr(report, "conformance") or hasattr(report, "wasxfail"):
            return None
        outcome = Result.model_validate_json(report.conformance).outcome
        return (report.outcome, _LETTERS[outcome], outcome.upper()) if outcome in _LETTERS else None

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if (saved := getattr(report, "conformance", None)) is None:
            if report.failed:
                self._problems.append(f"the suite itself failed on {report.nodeid.partition('::')[2]}")
            return
        result = Result.model_validate_json(saved)
        self._results[result.id] = result
        self._gate_failed |= report.failed and report.when == "call"
        self._tokens += result.input_tokens + result.output_tokens
        self._unreachable = self._unreachable + 1 if result.unreachable else 0
        budget = self._venue.config.budget
        if budget and self._tokens >= budget:
            self._stop(f"the budget of {budget:,} tokens is used up")
        elif self._unreachable >= UNREACHABLE_IN_A_ROW:
            self._stop("the endpoint stopped answering")

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        config = self._venue.config
        partial = (
            len(self._results) < session.testscollected or session.exitstatus == pytest.ExitCode.INTERRUPTED
        )
        self._note_unexplained_death()
        self._run = self._assemble(partial)
        try:
            self._save(self._run)
        except ConformanceError as error:
            self._run.problems.append(str(error))
        if session.exitstatus not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
            return
        outcomes = {result.outcome for result in self._results.values()}
        nothing_settled = outcomes.isdisjoint(SETTLED)
        if self._gate_failed and not config.update_baseline:
            session.exitstatus = SERVER_FAILED
        elif partial or nothing_settled or Outcome.ERROR in outcomes or self._run.problems:
            session.exitstatus = COULD_NOT_JUDGE

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter, exitstatus: int) -> None:
        if exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED:
            advice = "costly cases need --costly on a real model, and a dialect leaves out what it cannot say"
            terminalreporter.write_line(f"ERROR: no case was selected; {advice}", red=True)

    @pytest.hookimpl(wrapper=True, tryfirst=True, specname="pytest_terminal_summary")
    def pytest_terminal_summary_last(self, terminalreporter: pytest.TerminalReporter) -> Any:
        """After pytest's own list of failures, so that the run ends with it."""
        outcome = yield
        if self._run and self._run.results:
            terminalreporter.section("conformance")
            for line in summarise(self._run):
                terminalreporter.write_line(line)
            if self._venue.config.report:
                terminalreporter.write_line(one_line(f"report: {self._venue.config.report}"))
        return outcome

    def _stop(self, reason: str) -> None:
        """Through a file, because each worker already holds a queue of cases."""
        if reason not in self._problems:
            self._problems.append(reason)
            write_atomically(self._venue.plan.folder / STOP_FILE, reason)

    def _note_unexplained_death(self) -> None:
        plan = self._venue.plan
        blamed = any(f.rule == "server.alive" for result in self._results.values() for f in result.findings)
        if plan.target.runner and not blamed and (death := Watch(plan.folder).death(plan.generation)):
            self._problems.append(f"the server died, and no case does that alone: {death}")

    def _assemble(self, partial: bool) -> Run:
        config, plan = self._venue.config, self._venue.plan
        cases = [case for case in self._cases if config.applies(case)]
        left_out = {case.id: why for case in cases if (why := plan.why_left_out(case))}
        not_run = [case for case in cases if case.id not in self._results and case.id not in left_out]
        return Run(
            target=plan.target,
            started=self._started,
            suite_version=__version__,
            catalog_digest=self._digest,
            rerun=config.rerun_command(plan.target.url, plan.target.model),
            serve=config.serve_command(httpx.URL(plan.target.url).port) or "",
            partial=partial,
            not_run=[case.id for case in not_run],
            needed_not_run={case.id: case.needed_by for case in not_run if case.needed_by},
            left_out=left_out,
            problems=self._problems,
            results=[self._results[case.id] for case in cases if case.id in self._results],
        )

    def _save(self, run: Run) -> None:
        config, log = self._venue.config, self._venue.plan.folder / "server.log"
        if config.report:
            save_run(config.report, run)
            if log.exists():
                shutil.copyfile(log, config.report / log.name)
        if config.baseline and config.update_baseline:
            self._venue.baseline.update(run.results)
            self._venue.baseline.save(config.baseline)
