"""The shipped runners, on the servers that they describe."""

import json
import os
import re
import shutil
import subprocess
import sys

import httpx
import pytest

from conformance.catalog.load import load_catalog
from conformance.core.errors import LaunchError
from conformance.scripted.cache import cached_model
from conformance.scripted.dialects.load import load_dialect
from conformance.servers.build import needs_compiling
from conformance.servers.machine import find_binary
from conformance.servers.runner import fill, load_runner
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


def installed(runner):
    try:
        return find_binary(load_runner(runner).binary)
    except LaunchError as error:
        pytest.skip(str(error))


@pytest.mark.slow
@needs_micromamba
def test_through_docker_model_runner_the_doctor_names_the_tool_that_breaks_every_request(
    tmp_path, monkeypatch
):
    """docker/model-runner#534."""
    installed("docker-model-runner")
    monkeypatch.setenv("PATH", f"{install_llama_cpp(7327).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.chdir(tmp_path)
    notes = {"type": "array", "items": {"type": "string", "maxLength": 5000}}
    tools = [
        {"name": name, "description": "A task.", "inputSchema": {"type": "object", "properties": properties}}
        for name, properties in (("task_view", {"id": {"type": "string"}}), ("task_edit", {"notes": notes}))
    ]
    (tmp_path / "tools.json").write_text(json.dumps({"tools": tools}))
    model = cached_model(load_catalog(()), load_dialect("hermes"))
    with Supervisor(
        Launch(load_runner("docker-model-runner"), model, "hermes"), tmp_path, print
    ) as supervisor:
        server = supervisor.start()
        command = [sys.executable, "-m", "conformance", "doctor", server.url, "tools.json"]
        said = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    assert server.engine == "llama-server 7327"
    assert "Failed to parse grammar" in said
    assert re.search(r"The cause: tool `task_edit`, .*`maxLength: 5000`; 2000 is accepted", said)


_SGLANG_PARSER = """
import argparse, json, sys
from sglang.srt.server_args import ServerArgs
parser = argparse.ArgumentParser(allow_abbrev=False)
ServerArgs.add_cli_args(parser)
for words in json.load(sys.stdin):
    parser.parse_args(words)
    print("accepted")
"""


@pytest.mark.slow
def test_sglangs_own_parser_takes_the_flags_for_each_dialect():
    runner, python = load_runner("sglang"), installed("sglang").with_name("python")
    values = {"hf": "scripted", "model": "scripted", "port": "8080", "context": "32768"}
    lines = [
        [fill(word, values) for word in runner.with_reasoning_args(each).words_for(each)[2:]]
        for each in runner.served_dialects
    ]
    # The last line shows that the parser does refuse a name that it lacks.
    given = json.dumps([*lines, [*lines[0], "--tool-call-parser=absent"]])
    done = subprocess.run(
        [python, "-c", _SGLANG_PARSER], input=given, capture_output=True, text=True, check=False
    )
    assert (done.stdout.count("accepted"), done.returncode) == (len(lines), 2), done.stderr[-2000:]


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
