import pytest

from conformance.catalog import load_catalog
from conformance.core.options import RunOptions
from conformance.engine.access import Access
from conformance.engine.handshake import probe_endpoint
from conformance.scripted.cache import cached_model
from conformance.scripted.counts import TokenCounts
from conformance.scripted.dialects.load import load_dialect
from conformance.servers import Launch, Supervisor, load_runner
from tests.faults.bench import DIALECT, Bench
from tests.faults.proxy import running


@pytest.fixture(scope="package")
def cases():
    return {case.id: case for case in load_catalog()}


@pytest.fixture(scope="package")
def bench(cases, tmp_path_factory):
    launch = Launch(
        load_runner("reference-cpu"), cached_model(list(cases.values()), load_dialect(DIALECT)), DIALECT
    )
    with Supervisor(launch, tmp_path_factory.mktemp("reference"), print) as supervisor:
        server = supervisor.start()
        with running(server.url) as proxy:
            probe = probe_endpoint(Access(RunOptions.parse(endpoint=server.url)), server.model)
            counts = TokenCounts(load_dialect(DIALECT), probe.scripted, probe.output_tokens["chat"])
            yield Bench(cases, proxy, server.model, counts)
