import pytest

from conformance.catalog import load_catalog
from conformance.launch import Launch, Supervisor, load_runner
from conformance.scripted import cached_model
from tests.faults.bench import DIALECT, Bench
from tests.faults.proxy import running


@pytest.fixture(scope="package")
def cases():
    return {case.id: case for case in load_catalog()}


@pytest.fixture(scope="package")
def bench(cases, tmp_path_factory):
    launch = Launch(load_runner("reference-cpu"), cached_model(list(cases.values()), DIALECT), DIALECT)
    with Supervisor(launch, tmp_path_factory.mktemp("reference"), print) as supervisor:
        server = supervisor.start()
        with running(server.url) as proxy:
            yield Bench(cases, proxy, server.model)
