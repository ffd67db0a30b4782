"""Cases as pytest items."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NoReturn

import pytest

from conformance.catalog import Case
from conformance.core.errors import ConformanceError, ExitCode
from conformance.core.text import one_line
from conformance.engine.events import CaseFinished
from conformance.engine.executor import CaseExecutor, SnapshotCheck
from conformance.engine.failure import explain_status, gate_status
from conformance.engine.target import RunContext
from conformance.options import RunOptions
from conformance.records.terms import Outcome
from conformance.results.baseline import Baseline

STOP_FILE = "stop"


# A folder of such a name must not switch on one of pytest's own marks.
_RESERVED_MARKS = ("skip", "skipif", "xfail", "parametrize", "timeout")


@dataclass(frozen=True)
class Shared:
    """What every item of a process shares."""

    options: RunOptions
    context: RunContext
    executor: CaseExecutor
    baseline: Baseline


SHARED = pytest.StashKey[Shared]()


def marks_of(case: Case) -> list[str]:
    marks = [str(case.api), "stream" if case.stream else "plain", *case.spec.tags]
    if case.alone:
        marks.append("alone")
    family = "".join(char if char.isalnum() else "_" for char in case.family).lstrip("_") or "cases"
    return marks if family in _RESERVED_MARKS else [*marks, family]


class Family(pytest.Collector):
    cases: Sequence[Case] = ()

    def collect(self) -> Iterator[pytest.Item]:
        function = _case_with_syrupy if self.config.pluginmanager.has_plugin("syrupy") else _case
        for case in self.cases:
            item = CaseItem.from_parent(self, name=case.id, originalname=case.id, callobj=function)
            item.case = case
            item.extra_keyword_matches.update(case.spec.sources)
            for mark in marks_of(case):
                item.add_marker(mark)
            yield item


def _case() -> None:
    """The test function that pytest asks for. `CaseItem` does the work."""


def _case_with_syrupy(snapshot: object) -> None:
    """The same, asking for syrupy's fixture."""


class CaseItem(pytest.Function):
    """RecordedStep during set-up, so that pytest and JUnit show `error` as an error and `fail` as a failure."""

    case: Case
    finished: CaseFinished | None = None

    @property
    def id(self) -> Any:
        """pytest 9.2 keeps the `[...]` apart in ids that it reads back, so `--lf` needs the same form here."""
        return type(whole := super().id).parse(str(whole))

    def setup(self) -> None:
        super().setup()
        shared = self.config.stash[SHARED]
        if (stop := shared.context.folder / STOP_FILE).exists():
            pytest.skip(stop.read_text(encoding="utf-8"))
        try:
            self.finished = shared.executor.execute(self.case, self._snapshot_check(shared.options))
        except ConformanceError as error:
            pytest.exit(one_line(str(error)), ExitCode.COULD_NOT_JUDGE)
        result = self.finished.result
        self.user_properties.append(("outcome", str(result.outcome)))
        self.user_properties += [(f"{f.level}:{f.rule}", one_line(f.message)) for f in result.findings]
        if result.outcome is Outcome.ERROR:
            _fail(self.finished, shared)

    def _snapshot_check(self, options: RunOptions) -> SnapshotCheck | None:
        """syrupy's, where it is installed and has been told the same about updating."""
        if "snapshot" not in self.funcargs or options.snapshot_update != self.config.option.update_snapshots:
            return None
        from conformance.pytest_adapter.snapshots import check_with_syrupy

        return functools.partial(check_with_syrupy, self.funcargs["snapshot"])

    def runtest(self) -> None:
        assert self.finished is not None
        shared, result = self.config.stash[SHARED], self.finished.result
        status = gate_status(result, shared.baseline, shared.options.update_baseline)
        if status == "skipped":
            pytest.skip(one_line(f"{result.outcome}: {result.reason}"))
        if status == "failed":
            _fail(self.finished, shared)
        if status == "xfailed":
            known = [
                f"{rule}: {shared.baseline.reason(result, rule)}" for rule in sorted(result.failed_rules)
            ]
            pytest.xfail(one_line("; ".join(known)))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.case.path, 0, self.case.id


def _fail(finished: CaseFinished, shared: Shared) -> NoReturn:
    pytest.fail(
        explain_status(finished, shared.baseline, shared.options, shared.context.target), pytrace=False
    )
