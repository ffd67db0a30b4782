"""Cases as pytest items."""

import functools
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NoReturn

import pytest

from conformance.catalog import Case
from conformance.core.records.results import Result
from conformance.core.records.terms import Outcome
from conformance.core.text import one_line
from conformance.engine.events import CaseFinished
from conformance.engine.executor import SnapshotCheck
from conformance.engine.failure import gate_status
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
