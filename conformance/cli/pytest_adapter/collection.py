"""Collects cases as pytest items, in place of test files, in whichever process runs them."""

import functools
import itertools
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn

import pytest

from conformance.catalog.case import Case
from conformance.cli.terminal.run import family_node
from conformance.core.errors import InputError
from conformance.core.records.results import Result
from conformance.core.records.terms import Outcome
from conformance.core.text import one_line
from conformance.engine.events import CaseFinished
from conformance.engine.executor import SnapshotCheck
from conformance.engine.failure import gate_status
from conformance.engine.plan import Plan
from conformance.engine.selection import runs_first
from conformance.engine.session import Batch

# A folder of such a name must not switch on one of pytest's own marks.
_RESERVED_MARKS = ("skip", "skipif", "xfail", "parametrize", "timeout")

Execute = Callable[[Batch, Case, SnapshotCheck | None], CaseFinished | str]
"""Runs a case, or says why it is not run."""


def marks_of(case: Case) -> list[str]:
    marks = [str(case.api), "stream" if case.stream else "plain", *case.spec.tags]
    if case.alone:
        marks.append("alone")
    family = "".join(char if char.isalnum() else "_" for char in case.family).lstrip("_") or "cases"
    return marks if family in _RESERVED_MARKS else [*marks, family]


class Family(pytest.Collector):
    batch: Batch
    cases: Sequence[Case]
    execute: Execute | None
    """It is None if the cases are only collected."""

    def collect(self) -> Iterator[pytest.Item]:
        function = _case_with_syrupy if self.config.pluginmanager.has_plugin("syrupy") else _case
        for case in self.cases:
            item = CaseItem.from_parent(self, name=case.id, originalname=case.id, callobj=function)
            item.batch, item.case, item.execute = self.batch, case, self.execute
            item.extra_keyword_matches.update(case.spec.sources)
            for mark in marks_of(case):
                item.add_marker(mark)
            yield item


def _case() -> None:
    """pytest asks for a test function, but `CaseItem` does the work."""


def _case_with_syrupy(snapshot: object) -> None:
    """Asks for syrupy's fixture as well."""


class CaseItem(pytest.Function):
    """The case runs during set-up, so that pytest and JUnit show `error` as an error and `fail` as a failure."""

    batch: Batch
    case: Case
    execute: Execute | None
    finished: CaseFinished | None = None

    @property
    def id(self) -> Any:
        """pytest 9.2 keeps the `[...]` apart in ids that it reads back, so `--lf` needs the same form here."""
        return type(whole := super().id).parse(str(whole))

    def setup(self) -> None:
        super().setup()
        assert self.execute
        if isinstance(finished := self.execute(self.batch, self.case, self._snapshot_check()), str):
            pytest.skip(one_line(finished))
        self.finished, result = finished, finished.result
        self.user_properties.append(("outcome", str(result.outcome)))
        self.user_properties += [(f"{f.level}:{f.rule}", one_line(f.message)) for f in result.findings]
        if result.outcome is Outcome.ERROR:
            _fail(result)

    def _snapshot_check(self) -> SnapshotCheck | None:
        """Gives syrupy's check, if it is installed and has been told the same about updating."""
        update = self.batch.plan.snapshot_update
        if "snapshot" not in self.funcargs or update != self.config.option.update_snapshots:
            return None
        from conformance.cli.pytest_adapter.snapshots import check_with_syrupy

        return functools.partial(check_with_syrupy, self.funcargs["snapshot"])

    def runtest(self) -> None:
        assert self.finished is not None
        plan, result = self.batch.plan, self.finished.result
        status = gate_status(result, plan)
        if status == "skipped":
            pytest.skip(one_line(f"{result.outcome}: {result.reason}"))
        if status == "failed":
            _fail(result)
        if status == "xfailed":
            known = {f"{each.rule}: {plan.known_failures.reason(result, each)}" for each in result.musts}
            pytest.xfail(one_line("; ".join(sorted(known))))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.case.path, 0, self.case.id


def _fail(result: Result) -> NoReturn:
    """The controller puts the full text in its place, since that names files on its own machine."""
    pytest.fail(one_line(", ".join(sorted(result.failed_rules)) or result.reason), pytrace=False)


class CaseCollection:
    def __init__(
        self, config: pytest.Config, batches: Sequence[Batch], execute: Execute | None = None
    ) -> None:
        self._batches, self._execute = batches, execute
        # syrupy expects a snapshot to be named after a test function and its file.
        config.addinivalue_line("filterwarnings", r"ignore:\s*Can not relate snapshot")
        catalog = batches[0].plan.selection.catalog if batches else ()
        for mark in sorted({"costly", "alone"}.union(*map(marks_of, catalog))):
            config.addinivalue_line("markers", f"{mark}: conformance cases")

    @pytest.hookimpl(tryfirst=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> pytest.CollectReport | None:
        if not isinstance(collector, pytest.Session):
            return None
        # Workers have all servers up, and keep several busy if a family's dialects come together.
        is_worker = hasattr(collector.config, "workerinput")
        groups: dict[tuple[bool, str], list[pytest.Item | pytest.Collector]] = {}
        for batch in self._batches:
            for (is_first, name), members in itertools.groupby(
                batch.cases, key=lambda case: (runs_first(case), case.family)
            ):
                node = family_node(batch.plan, name)
                family = Family.from_parent(
                    collector, name=node, nodeid=node, path=Path(collector.path, node)
                )
                family.batch, family.cases, family.execute = batch, list(members), self._execute
                groups.setdefault((not is_first, name) if is_worker else (False, ""), []).append(family)
        families = [each for key in sorted(groups, key=lambda key: key[0]) for each in groups[key]]
        return pytest.CollectReport(collector.nodeid, "passed", None, families)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if isinstance(item, CaseItem) and item.finished and (report.when == "call" or not report.passed):
            # xdist carries only plain values on the report back to the controller.
            vars(report).update(
                conformance=(self._batches.index(item.batch), item.finished.model_dump_json()),
                conformance_outcome=str(item.finished.result.outcome),
            )
            item.finished = None
        return report


def under_the_given_paths(plans: list[Plan], config: pytest.Config) -> list[Plan]:
    selection, here = plans[0].selection, config.invocation_params.dir
    paths = [(here / arg).resolve() for arg in config.args]
    if config.args_source is not config.ArgsSource.ARGS or here.resolve() in paths:
        return plans
    for arg, path in zip(config.args, paths, strict=True):
        if not any(case.path.resolve().is_relative_to(path) for case in selection.catalog):
            what = (
                f"{arg} holds no conformance case"
                if path.exists()
                else "an argument is neither an option nor a path"
            )
            raise InputError(
                f"{what}. Given a server, pytest runs the cases in place of test files: run your own tests "
                "without --endpoint, or name a folder of cases with --cases"
            )
    chosen = [case for case in selection.chosen if any(map(case.path.resolve().is_relative_to, paths))]
    return [replace(plan, selection=replace(selection, chosen=chosen)) for plan in plans]
