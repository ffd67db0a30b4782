"""JSON objects have no order, so a gateway may sort a request's keys. That changes no other verdict."""

import json

import pytest

from conformance import run_suite
from conformance.catalog.load import load_catalog
from conformance.scripted.cache import cached_model
from conformance.scripted.dialects.load import load_dialect
from conformance.scripted.expectation import expectation
from conformance.servers.runner import load_runner
from conformance.servers.start import Launch
from conformance.servers.supervisor import Supervisor
from scripts.install_servers import install_llama_cpp
from tests.faults.proxy import running
from tests.support.command import need

WITH_JSON_BODIES = sorted({case.family for case in load_catalog()} - {"errors", "tasks", "concurrency"})
# Real tools, whose one required key comes first. Behind a grammar that moves it, they are inconclusive.
REQUIRED_FIRST = {"mcp/free-key-map", "mcp/keyword-named-properties"}
OF_ORDER = {"schemas/property-order", "structured/property-order"}


def test_no_agreed_script_rests_on_the_order_of_keys():
    expected = (
        (case, expectation(case, turn)) for case in load_catalog() for turn in range(len(case.spec.turns))
    )
    assert {case.name for case, each in expected if each.agreed and each.unsorted_keys} == REQUIRED_FIRST


@pytest.mark.parametrize(
    ("dialect", "families"),
    [
        ("hermes", ["values/*[chat-plain*", "*/property-order"]),
        *(
            pytest.param(dialect, WITH_JSON_BODIES, marks=pytest.mark.slow)
            for dialect in ("hermes", "qwen-xml")
        ),
    ],
)
def test_a_gateway_that_sorts_keys(tmp_path, dialect, families):
    need("micromamba")
    model = cached_model(load_catalog(), load_dialect(dialect))
    launch = Launch(load_runner("llama-server"), model, dialect, install_llama_cpp(9222))

    def sort_keys(visit):
        return visit.upstream(json.loads(json.dumps(visit.request, sort_keys=True)))

    def faults(url):
        results = run_suite(endpoint=url, case=families).results
        return {r.id: (r.outcome, r.failed_rules) for r in results if r.case not in OF_ORDER}

    with Supervisor(launch, tmp_path, print) as supervisor, running(supervisor.start().url) as proxy:
        direct = faults(proxy.url)
        proxy.plant(sort_keys)
        assert faults(proxy.url) == direct
