import pytest

from conformance.catalog.load import load_catalog
from conformance.core.options import RunOptions
from conformance.core.records.terms import Mode
from conformance.engine.launching import started
from conformance.engine.plan import Plan, one_plan
from conformance.engine.target import open_target
from tests.faults.bench import DIALECT, Bench
from tests.faults.proxy import running


@pytest.fixture(scope="package")
def cases():
    return {case.id: case for case in load_catalog()}


@pytest.fixture(scope="package")
def bench(cases):
    yield from _bench(cases, DIALECT)


@pytest.fixture(scope="module")
def hermes_bench(cases):
    yield from _bench(cases, "hermes")


class _PlanBeforeTheReference(Plan):
    """An endpoint's default is not known, but this one's is the reference's."""

    default_temperature = 1.0


def _bench(cases, dialect):
    catalog = list(cases.values())
    reference = one_plan(RunOptions.parse(dialect=dialect))
    with started(reference, catalog, print) as (_, server, _), running(server.url) as proxy:
        plan = _PlanBeforeTheReference(**vars(one_plan(RunOptions.parse(endpoint=proxy.url))))
        with (
            open_target(plan, catalog, print) as scripted,
            open_target(plan, catalog, print, as_any_model=True) as any_model,
        ):
            yield Bench(cases, proxy, {Mode.SCRIPTED: scripted, Mode.ANY_MODEL: any_model})
