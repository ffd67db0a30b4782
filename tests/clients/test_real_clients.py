"""The real clients on real servers, through the command that users run."""

import json
import subprocess
import sys

import pytest

from conformance import judge_saved, run_suite
from conformance.catalog.load import load_catalog
from conformance.core.clients.profiles import PROFILES
from conformance.engine.real_clients.install import Release
from conformance.scripted.cache import cached_model
from conformance.scripted.dialects.load import load_dialect
from conformance.servers.runner import load_runner
from conformance.servers.start import Launch
from conformance.servers.supervisor import Supervisor
from scripts.install_servers import install_llama_cpp
from scripts.measure.imitation import request_differences, tool_differences
from scripts.measure.tasks import tasks_of
from scripts.nightly import DRIVEN_CLIENTS
from tests.support.proxy import proxy

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("namespaces")]


def run(folder, *options):
    command = [sys.executable, "-m", "conformance", "run", "--case", "tasks", "--report", folder, *options]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode in (0, 1), done.stdout + done.stderr
    return json.loads((folder / "results.json").read_bytes())["results"]


@pytest.mark.parametrize("client", DRIVEN_CLIENTS)
def test_the_client_finishes_on_the_reference(client, tmp_path):
    results = run(tmp_path, "--dialect", "qwen-xml", "--client", client)
    assert results
    assert [(each["id"], each["findings"]) for each in results if each["outcome"] != "pass"] == []


@pytest.mark.parametrize("client", DRIVEN_CLIENTS)
def test_the_suite_sends_what_the_client_sends(client):
    tasks = [(kind, case) for kind, case in tasks_of(client, load_catalog()) if case.stream]
    for version in PROFILES[client].versions:
        release = Release.of(PROFILES[client], version)
        for kind, case in tasks:
            if kind == "mcp":
                assert tool_differences(release, case) == []
            elif kind != "overflow":
                assert request_differences(release, case) == []


def test_a_strict_template_on_llama_server_stops_codex(tmp_path):
    server = ["--runner", "llama-server", "--server-binary", install_llama_cpp(9222)]
    result, _ = run(tmp_path, *server, "--dialect", "qwen-xml", "--client", "codex@0.144.1")
    messages = {finding["rule"]: finding["message"] for finding in result["findings"]}
    assert result["outcome"] == "fail"
    assert "lemonade-sdk/lemonade#2674" in result["sources"]
    assert "HTTP 400" in messages["error.refused"]
    assert "the shell command never ran" in messages["client.task"]
    assert "System message must be at the beginning" in messages["client.task"]


def test_real_codex_works_through_the_proxy(tmp_path):
    launch = Launch(
        load_runner("reference-cpu"), cached_model(load_catalog(), load_dialect("hermes")), "hermes"
    )
    with (
        Supervisor(launch, tmp_path, print) as server,
        proxy(server.start().url, tmp_path / "seen") as running,
    ):
        (task,) = run_suite(endpoint=running.url, client="codex@0.177.3", case="tasks/codex[*0.177*").results
    assert (task.outcome, running.process.returncode) == ("pass", 0), running.output
    seen = judge_saved(tmp_path / "seen").results
    assert [each.outcome for each in seen if each.api == "responses"].count("pass") >= 3
