"""The doctor on unmodified llama.cpp builds."""

import contextlib
import json
import re
import shlex
import subprocess

import httpx
import pytest

from conformance.catalog.library import Library
from conformance.core.paths import CASES
from scripts.install_servers import install_llama_cpp
from tests.doctor.running import doctor
from tests.doctor.test_template import REFUSED
from tests.support.command import CONFORMANCE, clean_environment, need, run

pytestmark = pytest.mark.slow


@contextlib.contextmanager
def served(build, dialect, *arguments):
    need("micromamba")
    server = ["--runner=llama-server", f"--server-binary={install_llama_cpp(build)}", f"--dialect={dialect}"]
    command = [*CONFORMANCE, "serve", *server, "--port=0", *(f"--server-arg={each}" for each in arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=clean_environment()) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.terminate()


def faults_of(folder, url, body):
    return json.loads(doctor(folder, url, body, "--json")[1].splitlines()[-1])["faults"]


def test_the_grammar_that_the_backlog_toolset_drops(tmp_path):
    tools = [
        {"name": each.name, "inputSchema": each.parameters} for each in Library(CASES).tools("backlog-1.28/*")
    ]
    with served(9222, "qwen-xml") as url:
        (fault,) = faults_of(tmp_path, url, {"tools": tools})
        assert (
            faults_of(tmp_path, url, {"tools": [each for each in tools if each["name"] != "task_edit"]}) == []
        )
    (part,) = fault["parts"]
    assert (part["tool"], part["path"].endswith(".maxLength"), part["value"]) == ("task_edit", True, 5000)
    assert fault["advice"][0] == "switch off the tool `task_edit`"


@pytest.mark.parametrize("name", REFUSED)
def test_the_server_takes_the_request_with_the_patched_template(tmp_path, name):
    dialect, body = name.partition(",")[0], {"model": "scripted", "messages": REFUSED[name]}
    with served(9222, dialect) as url:
        (fault,) = faults_of(tmp_path, url, body)
    flag = shlex.split(re.search(r"--chat-template-file \S+", fault["advice"][0])[0])
    with served(9222, dialect, *flag) as url:
        assert faults_of(tmp_path, url, body) == []
        prompt = httpx.post(f"{url.removesuffix('/v1')}/apply-template", json=body).json()["prompt"]
    assert all(each["content"] in prompt for each in body["messages"] if each["content"])


def test_it_reads_the_curl_line_of_a_run_and_reports_codexs_refusal_once(tmp_path):
    with served(9222, "qwen-xml") as url:
        printed = run(
            "run", url, "--case=codex/answer[responses-stream-0.144]", "--report=report", "-v", cwd=tmp_path
        )
        (tmp_path / "line.txt").write_text(
            next(line for line in printed.stdout.splitlines() if "curl " in line)
        )
        found = json.loads(run("doctor", url, "line.txt", "--json", cwd=tmp_path).stdout.splitlines()[-1])
    refusal, namespaces, *others = found["faults"]
    assert all(each["rule"].startswith("responses.") for each in others)
    assert [part["path"] for part in refusal["parts"]] == ["input[0]", "instructions"]
    assert ("--chat-template-file" in refusal["advice"][0], "`namespace`" in namespaces["cause"]) == (
        True,
        True,
    )
