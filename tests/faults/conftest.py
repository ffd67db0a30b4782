import pytest

from conformance.catalog import load_catalog
from conformance.launch import Launch, Supervisor, load_runner
from conformance.scripted import cached_model
from tests.faults.bench import DIALECT, Bench
from tests.faults.proxy import running


@pytest.fixture(scope="package")
def bench(tmp_path_factory):
    cases = load_catalog()
    launch = Launch(load_runner("reference-cpu"), cached_model(cases, DIALECT), DIALECT)
    with Supervisor(launch, tmp_path_factory.mktemp("reference"), print) as supervisor:
        server = supervisor.start()
        with running(server.url) as proxy:
            yield Bench({case.id: case for case in cases}, proxy, server.model)
