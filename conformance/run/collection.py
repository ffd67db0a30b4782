"""Collects cases in place of test files, in whichever process runs them."""

from collections.abc import Generator, Sequence
from pathlib import Path

import pytest

from conformance.catalog import Case
from conformance.errors import InputError
from conformance.run.config import RunConfig
from conformance.run.items import VENUE, CaseItem, Family, marks_of
from conformance.terms import Mode


def named_cases(cases: Sequence[Case], config: pytest.Config, names: Sequence[str]) -> list[Case]:
    """Those that `--case` names, or that lie under a path given to pytest."""
    for name in names:
        if not any(_is_named(case, name) for case in cases):
            raise InputError(f"no case is named {name}; `conformance list` shows them")
    here = config.invocation_params.dir
    paths = (
        [(here / arg).resolve() for arg in config.args]
        if config.args_source is config.ArgsSource.ARGS
        else []
    )
    return [
        case
        for case in cases
        if (not names or any(_is_named(case, name) for name in names))
        and (not paths or here.resolve() in paths or any(map(case.path.resolve().is_relative_to, paths)))
    ]


def _is_named(case: Case, name: str) -> bool:
    return name in (case.id, case.name) or case.name.startswith(f"{name.rstrip('/')}/")


class Collection:
    def __init__(self, config: pytest.Config, run: RunConfig, cases: Sequence[Case]) -> None:
        self._run = run
        self._cases = [case for case in named_cases(cases, config, run.case) if run.applies(case)]
        # syrupy expects a snapshot to be named after a test function and its file.
        config.addinivalue_line("filterwarnings", r"ignore:\s*Can not relate snapshot")
        for mark in sorted({mark for case in cases for mark in marks_of(case)} | {"costly", "alone"}):
            config.addinivalue_line("markers", f"{mark}: conformance cases")

    @pytest.hookimpl(tryfirst=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> pytest.CollectReport | None:
        if not isinstance(collector, pytest.Session):
            return None
        venue = collector.config.stash.get(VENUE, None)
        families: dict[str, list[Case]] = {}
        for case in self._cases:
            opt_in = venue and venue.plan.target.mode is Mode.ANY_MODEL and "costly" in case.spec.tags
            if not (venue and venue.plan.why_left_out(case)) and (self._run.costly or not opt_in):
                families.setdefault(case.family, []).append(case)
        collectors: list[pytest.Item | pytest.Collector] = []
        # A slip in the model's format can abort a server, and nobody restarts an --endpoint, so those go last.
        for name, cases in sorted(families.items(), key=lambda family: family[0] == "slips"):
            family = Family.from_parent(collector, name=name, nodeid=name, path=Path(collector.path, name))
            family.cases = cases
            collectors.append(family)
        return pytest.CollectReport(collector.nodeid, "passed", None, collectors)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_protocol(self, item: pytest.Item, nextitem: pytest.Item | None) -> None:
        if isinstance(item, CaseItem) and isinstance(nextitem, CaseItem):
            item.following = nextitem.case

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        # As text on the report, which is all that xdist carries back to the controller.
        if isinstance(item, CaseItem) and item.result and (report.when == "call" or not report.passed):
            report.__dict__["conformance"] = item.result.model_dump_json()
            item.result, item.explanation = None, ""
        return report
