"""The real clients on real servers, through the command that users run."""

import json
import subprocess
import sys

import pytest

from scripts.install_servers import install_llama_cpp

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("namespaces")]


def run(folder, *options):
    command = [sys.executable, "-m", "conformance", "run", "--case", "tasks", "--report", folder, *options]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode in (0, 1), done.stdout + done.stderr
    return json.loads((folder / "results.json").read_bytes())["results"]


@pytest.mark.parametrize("dialect", ["hermes", "qwen-xml", "glm"])
def test_every_client_finishes_on_the_reference(dialect, tmp_path):
    results = run(tmp_path, "--dialect", dialect, "--client", "codex", "--client", "opencode")
    assert [(result["outcome"], result["findings"]) for result in results] == [("pass", [])] * 3


def test_a_strict_template_on_llama_server_stops_codex(tmp_path):
    server = ["--runner", "llama-server", "--server-binary", install_llama_cpp(9222)]
    (result,) = run(tmp_path, *server, "--dialect", "qwen-xml", "--client", "codex@0.144.1")
    messages = {finding["rule"]: finding["message"] for finding in result["findings"]}
    assert result["outcome"] == "fail"
    assert "lemonade-sdk/lemonade#2674" in result["sources"]
    assert "HTTP 400" in messages["error.refused"]
    assert "the shell command never ran" in messages["client.task"]
    assert "System message must be at the beginning" in messages["client.task"]
