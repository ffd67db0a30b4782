"""The shipped runners, on the servers that they describe."""

import os
import shutil

import httpx
import pytest

from conformance.catalog.load import load_catalog
from conformance.core.errors import LaunchError
from conformance.scripted.cache import cached_model
from conformance.scripted.dialects.load import load_dialect
from conformance.servers.build import needs_compiling
from conformance.servers.runner import load_runner
from conformance.servers.start import Launch
from conformance.servers.supervisor import Supervisor
from scripts.install_servers import install_llama_cpp, install_ollama
from scripts.setup_lavapipe import setup_lavapipe

needs_micromamba = pytest.mark.skipif(
    not (shutil.which("micromamba") or os.environ.get("CI")), reason="micromamba installs the server"
)


@pytest.fixture
def answer_once(tmp_path):
    """Starts a runner on the scripted model, checks that it generates, and gives its Server."""

    def run(runner, dialect="hermes", **options):
        launch = Launch(
            load_runner(runner), cached_model(load_catalog(()), load_dialect(dialect)), dialect, **options
        )
        with Supervisor(launch, tmp_path, print) as supervisor:
            server = supervisor.start()
            body = {"model": server.model, "messages": [{"role": "user", "content": "Hi"}], "max_tokens": 4}
            answer = httpx.post(f"{server.url}/chat/completions", json=body, timeout=300, trust_env=False)
        assert answer.raise_for_status().json()["usage"]["prompt_tokens"] > 0
        return server

    return run


@needs_micromamba
@pytest.mark.parametrize("build", ["6441", "9222"])
def test_llama_server_starts_and_names_its_build(answer_once, build):
    assert answer_once("llama-server", server_binary=install_llama_cpp(build)).version == build


def test_the_reference_reports_the_cpu(answer_once):
    backend = answer_once("reference-cpu").backend
    assert (backend["backend"], backend["layers_offloaded"], backend["graph_splits"]) == ("cpu", 0, 1)


@pytest.mark.slow
@needs_micromamba
@pytest.mark.parametrize("dialect", load_runner("ollama").dialects)
def test_ollama_serves_each_of_its_dialects(answer_once, tmp_path, dialect):
    assert answer_once("ollama", dialect, server_binary=install_ollama()).version == "0.24.0"
    assert "cloud disabled: true" in (tmp_path / "server.log").read_text()


@pytest.mark.slow
def test_the_packaged_server_of_llama_cpp_python(answer_once):
    assert answer_once("llama-cpp-python").version == "0.3.38"


@pytest.mark.slow
@pytest.mark.skipif(
    not (shutil.which("glslc") and shutil.which("micromamba")), reason="needs glslc and micromamba"
)
def test_lavapipe_is_vulkan_on_a_software_device(answer_once, monkeypatch):
    for name, value in setup_lavapipe().items():
        monkeypatch.setenv(name, value)
    backend = answer_once("reference-vulkan").backend
    assert (backend["backend"], backend["software"]) == ("vulkan", True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("runner", "hides_devices"),
    [("reference-cuda", "CUDA_VISIBLE_DEVICES"), ("reference-vulkan", "VK_DRIVER_FILES")],
)
def test_a_gpu_build_with_no_device_is_an_error(answer_once, monkeypatch, runner, hides_devices):
    if needs_compiling(load_runner(runner)):
        pytest.skip(f"{runner} is not built")
    monkeypatch.setenv(hides_devices, "-1")
    with pytest.raises(LaunchError, match="fell back to the CPU"):
        answer_once(runner)
