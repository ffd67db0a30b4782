"""The real library, through the runner."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from conformance.catalog.load import load_catalog
from conformance.core.paths import CASES
from conformance.scripted.cache import cached_model
from conformance.scripted.dialects.load import load_dialect
from conformance.scripted.phrases import HANDSHAKE, read_handshake
from conformance.servers.build import needs_compiling
from conformance.servers.runner import load_runner
from conformance.servers.start import Launch
from conformance.servers.supervisor import Supervisor

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("flash", ["on", "off"])
def test_requests_that_outgrow_the_real_cache_stay_exact(tmp_path, flash):
    runner = load_runner("reference-cpu")
    if needs_compiling(runner):
        pytest.skip("reference-cpu is not built yet")
    gguf = cached_model(load_catalog([CASES / "basics" / "text-answer.yaml"]), load_dialect("hermes"))
    options = ("--context", "512", "--batch", "32", "--flash-attn", flash)
    with Supervisor(Launch(runner, gguf, "hermes", extra_args=options), tmp_path, print) as supervisor:
        server = supervisor.start()

        def ask(text, **fields):
            body = {"model": server.model, "messages": [{"role": "user", "content": text}], "temperature": 0}
            reply = httpx.post(
                f"{server.url}/chat/completions", json=body | fields, timeout=120, trust_env=False
            )
            return reply.raise_for_status().json()["choices"][0]

        def endless(number):
            # The grammar forbids the turn to end before the context does.
            schema = {"type": "string", "pattern": f"^({number}ab){{2000}}$"}
            return ask(
                str(number), response_format={"type": "json_schema", "json_schema": {"schema": schema}}
            )

        with ThreadPoolExecutor(5) as pool:
            long_answers = pool.map(endless, range(4))
            greeting = pool.submit(ask, HANDSHAKE)
        assert server.backend["flash_attention"] is (flash == "on")
        assert read_handshake(greeting.result()["message"]["content"]).dialect == "hermes"
        for number, answer in enumerate(long_answers):
            assert answer["finish_reason"] == "length"
            assert answer["message"]["content"].count(f"{number}ab") > 100
