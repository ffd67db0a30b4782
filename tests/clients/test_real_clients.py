"""The real clients on real servers, through the command that users run."""

import json
import subprocess
import sys

import pytest

from conformance import judge_saved, run_suite
from conformance.catalog.load import load_catalog
from conformance.core.records.terms import CONCLUSIVE
from conformance.reports.verdicts import verdict_on
from conformance.scripted.cache import cached_model
from conformance.scripted.dialects.load import load_dialect
from conformance.servers.runner import load_runner
from conformance.servers.start import Launch
from conformance.servers.supervisor import Supervisor
from scripts.install_servers import install_llama_cpp, install_ollama
from tests.support.proxy import proxy

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("namespaces")]


def run(folder, *options):
    command = [sys.executable, "-m", "conformance", "run", "--case", "tasks", "--report", folder, *options]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode in (0, 1), done.stdout + done.stderr
    return json.loads((folder / "results.json").read_bytes())["results"]


@pytest.mark.parametrize("dialect", ["hermes", "qwen-xml", "glm"])
def test_every_client_finishes_on_the_reference(dialect, tmp_path):
    results = run(
        tmp_path, "--dialect", dialect, "--client", "codex", "--client", "opencode", "--client", "claude-code"
    )
    assert [(result["outcome"], result["findings"]) for result in results] == [("pass", [])] * 8


def test_a_strict_template_on_llama_server_stops_codex(tmp_path):
    server = ["--runner", "llama-server", "--server-binary", install_llama_cpp(9222)]
    result, _ = run(tmp_path, *server, "--dialect", "qwen-xml", "--client", "codex@0.144.1")
    messages = {finding["rule"]: finding["message"] for finding in result["findings"]}
    assert result["outcome"] == "fail"
    assert "lemonade-sdk/lemonade#2674" in result["sources"]
    assert "HTTP 400" in messages["error.refused"]
    assert "the shell command never ran" in messages["client.task"]
    assert "System message must be at the beginning" in messages["client.task"]


@pytest.mark.parametrize(
    ("runner", "dialect", "codex"),
    [
        ("llama-server", "hermes", "partial: MCP tools"),
        ("llama-server", "qwen-xml", "broken"),
        ("ollama", "hermes", "broken"),
    ],
)
def test_the_verdict_says_what_the_real_client_does(runner, dialect, codex):
    binary = install_ollama() if runner == "ollama" else install_llama_cpp(9222)
    server = {"runner": runner, "server_binary": binary, "dialect": dialect}
    foretold = run_suite(**server, for_=["codex", "opencode"])
    assert [verdict_on(client, foretold).label for client in ("codex", "opencode")] == [codex, "works"]
    finished = {}
    for task in run_suite(**server, client=["codex", "opencode"], case="tasks").results:
        assert task.outcome in CONCLUSIVE, task.reason
        finished.setdefault(task.case, set()).add("client.task" not in task.failed_rules)
    assert finished == {
        "tasks/codex-shell": {codex != "broken"},
        "tasks/codex": {False},
        "tasks/opencode-shell": {True},
        "tasks/opencode": {True},
    }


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
