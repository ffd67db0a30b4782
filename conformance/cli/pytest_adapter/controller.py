"""Drives the engine's session from pytest's controller, which also runs the cases if there are no workers."""

import contextlib
import dataclasses
import os
import pickle
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

import pytest

from conformance import __version__
from conformance.catalog.case import Case
from conformance.cli.pytest_adapter.collection import CaseCollection, CaseItem
from conformance.cli.pytest_adapter.flags import ISOLATED
from conformance.cli.pytest_adapter.workers import Coordinator
from conformance.cli.terminal.listing import is_unrelated
from conformance.cli.terminal.pace import Pace
from conformance.cli.terminal.run import family_node
from conformance.cli.terminal.summary import Summary
from conformance.core.clients.profiles import labels
from conformance.core.errors import ExitCode, InputError
from conformance.core.files import check_writable
from conformance.core.outputs import check_replaceable
from conformance.core.records.results import Run
from conformance.core.records.terms import Outcome
from conformance.core.signals import stopping_on_signals
from conformance.core.text import one_line, printable, say
from conformance.engine.events import CaseFinished, RunEvent, RunStarted
from conformance.engine.failure import explain_status
from conformance.engine.plan import Plan
from conformance.engine.session import Session
from conformance.reports.text import describe_target
from conformance.rules import RULES

_LETTERS: dict[str, str] = {Outcome.WARN: "w", Outcome.INCONCLUSIVE: "?", Outcome.UNSUPPORTED: "u"}
# pytest ends with its tally, and before that with up to three lines on why it stopped.
_LINES_OF_PYTEST = 4


class Controller:
    def __init__(self, config: pytest.Config, plans: Sequence[Plan]) -> None:
        self._config, self._session = config, Session(plans, say, self._show)
        self._summary = Summary(plans, verbose=config.get_verbosity() > 0)
        self._pace = Pace()
        self._cases_of_nodes: dict[str, tuple[str, str]] = {}
        self._coordinator = Coordinator(self._session)
        self._targets: list[str] = []
        self._items_done = 0
        self._run: Run | None = None
        if junit := getattr(config.option, "xmlpath", None):
            junit = Path(os.path.expandvars(junit)).expanduser().absolute()
            check_writable(junit.parent)
            check_replaceable(junit, "run --junitxml", _is_junit)
        if plans[0].runner and any(map(_is_remote, getattr(config.option, "tx", ()))):
            raise InputError(
                "remote workers need --endpoint, since a runner's server listens only on loopback"
            )

    def _show(self, plan: Plan, event: RunEvent) -> None:
        if isinstance(event, RunStarted):
            self._targets.append(f"conformance: {describe_target(event.target)}")
        else:
            self._summary.add(plan, event)

    def start(self, side_by_side: bool) -> None:
        stack = contextlib.ExitStack()
        self._config.add_cleanup(stack.close)
        stack.enter_context(stopping_on_signals())
        stack.callback(self._session.close)
        self._session.start(side_by_side)
        collection = CaseCollection(self._config, self._session.batches, self._session.execute)
        self._config.pluginmanager.register(collection, "conformance-collection")

    def pytest_report_header(self) -> list[str]:
        *others, last = self._targets
        self._targets.clear()
        return [*others, f"{last}; its cases run in place of test files"]

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_setupnodes(self, specs: Sequence[Any]) -> None:
        if all(spec.popen and not spec.chdir for spec in specs):
            return
        # xdist sends the command line, whose paths mean nothing elsewhere. The plans hold all that they name.
        option = self._config.option
        words = [*ISOLATED, "-p", "no:cacheprovider", "--conformance-endpoint="]
        words += [
            f"{flag}={each}" for flag, each in (("-k", option.keyword), ("-m", option.markexpr)) if each
        ]
        words += [f"--deselect={each}" for each in option.deselect or ()]
        self._config.invocation_params = dataclasses.replace(self._config.invocation_params, args=(*words,))

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        channel, batches = node.gateway.newchannel(), pickle.dumps(self._session.batches)
        self._coordinator.serve(channel)
        node.workerinput["conformance"] = (
            __version__,
            sorted(RULES),
            batches,
            channel,
            not node.gateway.spec.popen,
        )

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self._expect({item.nodeid for item in session.items})

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: Sequence[str]) -> None:
        if not self._cases_of_nodes:
            self._expect(set(ids))

    def _expect(self, nodes: Collection[str]) -> None:
        """`nodes` are the ids that pytest's own options have left to run."""
        cases: dict[str, list[Case]] = {}
        for batch in self._session.batches:
            for case in batch.cases:
                if (node := f"{family_node(batch.plan, case.family)}::{case.id}") in nodes:
                    cases.setdefault(batch.plan.name, []).append(case)
                    self._cases_of_nodes[node] = batch.plan.name, case.id
        for dialect, each in cases.items():
            self._pace.expect(dialect, each)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> None:
        """Without workers, a server starts when its first case is due. Output is not captured here."""
        if isinstance(item, CaseItem):
            self._session.open(item.batch)

    @pytest.hookimpl(tryfirst=True)
    def pytest_report_teststatus(self, report: pytest.TestReport) -> tuple[str, str, str] | None:
        outcome = getattr(report, "conformance_outcome", "")
        if report.failed or hasattr(report, "wasxfail") or outcome not in _LETTERS:
            return None
        return report.outcome, _LETTERS[outcome], outcome.upper()

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._items_done += report.when == "teardown"
        if report.when == "teardown":
            self._tell_the_pace(report.nodeid)
        # The recording is taken off the report, which pytest keeps until the end.
        if (carried := vars(report).pop("conformance", None)) is None:
            if report.failed:
                problem = f"the suite itself failed on {report.nodeid.partition('::')[2]}"
                next(iter(self._session.collectors.values())).problems.append(problem)
            return
        batch, finished = self._session.batches[carried[0]], CaseFinished.model_validate_json(carried[1])
        self._session.add(batch, finished)
        if report.failed and is_unrelated(finished.result, batch.plan) and self._config.get_verbosity() <= 0:
            rules = ", ".join(sorted(finished.result.failed_rules))
            report.longrepr = one_line(f"{rules}: no harm to {labels(batch.plan.for_)}; -v shows it")
        elif report.failed and batch.context:
            with self._session.stopping_on_error(batch):  # A long request is written to a file.
                report.longrepr = explain_status(finished, batch.plan, batch.context.target)

    def _tell_the_pace(self, node: str) -> None:
        news = self._pace.add(*self._cases_of_nodes.get(node, ("", "")))
        if news and (terminal := self._config.pluginmanager.get_plugin("terminalreporter")):
            terminal.write_line(news)

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        # xdist reports the stop that -x asks for as an interrupt.
        at_maxfail = 0 < (self._config.option.maxfail or 0) <= session.testsfailed
        interrupted = session.exitstatus == ExitCode.INTERRUPTED and not at_maxfail
        self._run = self._session.finish(self._items_done < session.testscollected, interrupted)
        if session.exitstatus != pytest.ExitCode.INTERNAL_ERROR and not interrupted:
            session.exitstatus = (self._run or self._session.why_nothing_ran()).exit_code or ExitCode.OK

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter, exitstatus: int) -> Any:
        """Comes after pytest's own list of failures, so that the run ends with it."""
        outcome = yield
        if self._run:
            terminalreporter.section("conformance")
            # With its tracebacks on, pytest has shown each failure already.
            with_evidence = terminalreporter.config.option.tbstyle == "no"
            lines = self._summary.lines(
                self._run,
                lines_after=_LINES_OF_PYTEST if self._run.partial or self._config.option.maxfail else 1,
                with_evidence=with_evidence,
            )
            for line in (*self._targets, *lines):
                terminalreporter.write_line(line)
        elif exitstatus != ExitCode.INTERRUPTED:
            terminalreporter.write_line(f"ERROR: {printable(str(self._session.why_nothing_ran()))}", red=True)
        return outcome


def _is_remote(spec: str) -> bool:
    return "popen" not in spec.partition("//")[0] and "//popen" not in spec


def _is_junit(path: Path) -> bool:
    if not path.is_file():
        return not path.is_dir()  # A device such as /dev/null loses nothing.
    with contextlib.suppress(OSError), path.open("rb") as file:
        return not (start := file.read(200)) or b"<testsuite" in start
    return False
