"""Collects cases in place of test files, in whichever process runs them."""

import itertools
from collections.abc import Generator, Sequence
from dataclasses import replace
from pathlib import Path

import pytest

from conformance.cli.pytest_adapter.items import CaseItem, Execute, Family, marks_of
from conformance.cli.terminal.run import family_node
from conformance.core.errors import InputError
from conformance.engine.plan import Plan
from conformance.engine.session import Batch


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
        groups: dict[str, list[pytest.Item | pytest.Collector]] = {}
        for batch in self._batches:
            for name, members in itertools.groupby(batch.cases, key=lambda case: case.family):
                node = family_node(batch.plan, name)
                family = Family.from_parent(
                    collector, name=node, nodeid=node, path=Path(collector.path, node)
                )
                family.batch, family.cases, family.execute = batch, list(members), self._execute
                groups.setdefault(name if is_worker else "", []).append(family)
        return pytest.CollectReport(collector.nodeid, "passed", None, [*itertools.chain(*groups.values())])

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
