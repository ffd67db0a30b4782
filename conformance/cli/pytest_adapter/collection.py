"""Collects cases in place of test files, in whichever process runs them."""

import itertools
from collections.abc import Generator, Sequence
from pathlib import Path

import pytest

from conformance.catalog.case import Case
from conformance.cli.pytest_adapter.items import CaseItem, Family, Shared, marks_of
from conformance.core.errors import InputError
from conformance.engine.selection import Selection


class CaseCollection:
    def __init__(self, config: pytest.Config, catalog: Sequence[Case]) -> None:
        self.groups: list[tuple[Sequence[Case], Shared | None]] = []
        """The cases of each dialect."""
        # syrupy expects a snapshot to be named after a test function and its file.
        config.addinivalue_line("filterwarnings", r"ignore:\s*Can not relate snapshot")
        for mark in sorted({mark for case in catalog for mark in marks_of(case)} | {"costly", "alone"}):
            config.addinivalue_line("markers", f"{mark}: conformance cases")

    @pytest.hookimpl(tryfirst=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> pytest.CollectReport | None:
        if not isinstance(collector, pytest.Session):
            return None
        by_name: dict[str, list[pytest.Item | pytest.Collector]] = {}
        for cases, shared in self.groups:
            prefix = f"{shared.plan.context.target.dialect}/" if shared and len(self.groups) > 1 else ""
            for name, members in itertools.groupby(cases, key=lambda case: case.family):
                nodeid = prefix + name
                family = Family.from_parent(
                    collector, name=nodeid, nodeid=nodeid, path=Path(collector.path, nodeid)
                )
                family.cases, family.shared = list(members), shared
                by_name.setdefault(name, []).append(family)
        # A family's dialects come together, so that workers keep several servers busy.
        collectors = [family for families in by_name.values() for family in families]
        return pytest.CollectReport(collector.nodeid, "passed", None, collectors)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if (
            isinstance(item, CaseItem)
            and item.shared
            and item.finished
            and (report.when == "call" or not report.passed)
        ):
            # Text on the report is all that xdist carries back to the controller.
            vars(report).update(
                conformance=item.finished.model_dump_json(),
                conformance_server=item.shared.server,
                conformance_outcome=str(item.finished.result.outcome),
            )
            item.finished = None
        return report


def under_the_given_paths(selection: Selection, config: pytest.Config) -> Sequence[Case]:
    cases, catalog = selection.chosen, selection.catalog
    here = config.invocation_params.dir
    paths = [(here / arg).resolve() for arg in config.args]
    if config.args_source is not config.ArgsSource.ARGS or here.resolve() in paths:
        return cases
    for arg, path in zip(config.args, paths, strict=True):
        if not any(case.path.resolve().is_relative_to(path) for case in catalog):
            what = (
                f"{arg} holds no conformance case"
                if path.exists()
                else "an argument is neither an option nor a path"
            )
            raise InputError(
                f"{what}. Given a server, pytest runs the cases in place of test files: run your own tests "
                "without --endpoint, or name a folder of cases with --cases"
            )
    return [case for case in cases if any(map(case.path.resolve().is_relative_to, paths))]
