"""Cases as pytest items."""

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

import pytest

from conformance.catalog import Case
from conformance.core.errors import ConformanceError, ExitCode
from conformance.core.options import RunOptions
from conformance.core.records.results import Result
from conformance.core.records.terms import Outcome
from conformance.core.text import one_line
from conformance.engine.events import CaseFinished
from conformance.engine.executor import CaseExecutor, SnapshotCheck
from conformance.engine.failure import gate_status
from conformance.engine.target import RunContext
from conformance.reports.baseline import Baseline

# A folder of such a name must not switch on one of pytest's own marks.
_RESERVED_MARKS = ("skip", "skipif", "xfail", "parametrize", "timeout")


@dataclass(frozen=True)
class Plan:
    """All that a worker needs to play the cases of one dialect."""

    options: RunOptions
    context: RunContext
    cases: Sequence[Case]
    baseline: Baseline


@dataclass(frozen=True)
class Shared:
    """What the items of one dialect share in a process."""

    server: int
    plan: Plan
    executor: CaseExecutor
    stop_reason: Callable[[], str | None]
    check_snapshot: SnapshotCheck | None = None
    """For a worker that cannot see the controller's files."""


def marks_of(case: Case) -> list[str]:
    marks = [str(case.api), "stream" if case.stream else "plain", *case.spec.tags]
    if case.alone:
        marks.append("alone")
    family = "".join(char if char.isalnum() else "_" for char in case.family).lstrip("_") or "cases"
    return marks if family in _RESERVED_MARKS else [*marks, family]


class Family(pytest.Collector):
    cases: Sequence[Case] = ()
    shared: Shared | None = None
    """None where cases are only collected."""

    def collect(self) -> Iterator[pytest.Item]:
        function = _case_with_syrupy if self.config.pluginmanager.has_plugin("syrupy") else _case
        for case in self.cases:
            item = CaseItem.from_parent(self, name=case.id, originalname=case.id, callobj=function)
            item.case, item.shared = case, self.shared
            item.extra_keyword_matches.update(case.spec.sources)
            for mark in marks_of(case):
                item.add_marker(mark)
            yield item


def _case() -> None:
    """The test function that pytest asks for. `CaseItem` does the work."""


def _case_with_syrupy(snapshot: object) -> None:
    """The same, asking for syrupy's fixture."""


class CaseItem(pytest.Function):
    """Played during set-up, so that pytest and JUnit show `error` as an error and `fail` as a failure."""

    case: Case
    shared: Shared | None
    finished: CaseFinished | None = None

    @property
    def id(self) -> Any:
        """pytest 9.2 keeps the `[...]` apart in ids that it reads back, so `--lf` needs the same form here."""
        return type(whole := super().id).parse(str(whole))

    def setup(self) -> None:
        super().setup()
        shared = self.shared
        assert shared
        if reason := shared.stop_reason():
            pytest.skip(reason)
        try:
            self.finished = shared.executor.execute(
                self.case, shared.check_snapshot or self._snapshot_check(shared.plan.options)
            )
        except ConformanceError as error:
            pytest.exit(one_line(str(error)), ExitCode.COULD_NOT_JUDGE)
        result = self.finished.result
        self.user_properties.append(("outcome", str(result.outcome)))
        self.user_properties += [(f"{f.level}:{f.rule}", one_line(f.message)) for f in result.findings]
        if result.outcome is Outcome.ERROR:
            _fail(result)

    def _snapshot_check(self, options: RunOptions) -> SnapshotCheck | None:
        """syrupy's, where it is installed and has been told the same about updating."""
        if "snapshot" not in self.funcargs or options.snapshot_update != self.config.option.update_snapshots:
            return None
        from conformance.cli.pytest_adapter.snapshots import check_with_syrupy

        return functools.partial(check_with_syrupy, self.funcargs["snapshot"])

    def runtest(self) -> None:
        assert self.finished is not None
        assert self.shared
        plan, result = self.shared.plan, self.finished.result
        status = gate_status(result, plan.baseline, plan.options.update_baseline)
        if status == "skipped":
            pytest.skip(one_line(f"{result.outcome}: {result.reason}"))
        if status == "failed":
            _fail(result)
        if status == "xfailed":
            known = [f"{rule}: {plan.baseline.reason(result, rule)}" for rule in sorted(result.failed_rules)]
            pytest.xfail(one_line("; ".join(known)))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.case.path, 0, self.case.id


def _fail(result: Result) -> NoReturn:
    """The controller puts the whole story in its place, since that names files on its own machine."""
    pytest.fail(one_line(", ".join(sorted(result.failed_rules)) or result.reason), pytrace=False)
