"""What happens between the command line and the first case."""

import socket
import sys

import pytest

from conformance.core.errors import EndpointError
from conformance.core.options import RunOptions
from conformance.engine.access import Access
from conformance.engine.handshake import probe_endpoint
from tests.support import mock
from tests.support.apis import Api
from tests.support.command import read_report, run, write_case

PYTEST = (sys.executable, "-m", "pytest")


def probe_at(typed, model=None):
    return probe_endpoint(Access(RunOptions.parse(endpoint=typed)), model)


@pytest.mark.parametrize(
    ("base", "typed"),
    [
        ("/v1", ""),
        ("/v1", "/"),
        ("/v1", "/V1/"),
        ("/v1", "/v1/chat/completions"),
        ("/engines/v1", "/engines/v1"),
        ("/api/v1", "/api/v1/"),
        ("/api/v1", "/api"),
        ("", ""),
    ],
)
def test_the_api_is_found(base, typed):
    with mock.serve(mock.chat_server(base=base)) as origin:
        probe = probe_at(origin.removeprefix("http://") + typed)
    assert (probe.url, probe.model, probe.apis, probe.scripted) == (
        origin + base,
        "m",
        [Api.CHAT],
        None,
    )


@pytest.mark.parametrize(
    ("handle", "model", "cause"),
    [
        (lambda _: mock.error(401, "no key"), None, "HTTP 401; give a key with --api-key-env"),
        (mock.chat_server(), "nope", 'has no model "nope"; it lists \\["m"\\]'),
        (mock.chat_server(models=("a", "b")), None, "2 models; choose one with --model"),
        (lambda _: mock.reply(200, b"<html>", "text/html"), None, "not an OpenAI-compatible base URL"),
        (lambda _: mock.reply(404, b"<html>", "text/html"), None, "not an OpenAI-compatible base URL"),
        (lambda _: mock.error(503, "Loading model"), None, "HTTP 503 .Loading model"),
        (lambda _: mock.reply(308, b"", location="/elsewhere"), None, "a redirect to ./elsewhere"),
    ],
)
def test_an_unusable_endpoint_names_its_cause(handle, model, cause):
    with mock.serve(handle) as origin, pytest.raises(EndpointError, match=cause):
        probe_at(origin, model)


def test_a_dead_endpoint_stops_the_run_with_one_line(tmp_path):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"127.0.0.1:{unused.getsockname()[1]}"
        done = run("--endpoint", url, "--cases", write_case(tmp_path), "-n2", cwd=tmp_path, program=PYTEST)
    assert (done.returncode, done.stdout.strip()) == (
        4,
        f"ERROR: cannot reach http://{url}/v1: connection refused",
    )


def test_pytest_runs_cases_only_when_given_a_server(tmp_path):
    (tmp_path / "test_own.py").write_text("def test_own():\n    assert True\n")
    assert "test_own" in run("-v", cwd=tmp_path, program=PYTEST).stdout
    with mock.serve(mock.chat_server()) as origin:
        done = run("-v", "--endpoint", origin, "--cases", write_case(tmp_path), cwd=tmp_path, program=PYTEST)
    assert (done.returncode, "test_own" in done.stdout) == (0, False)
    assert "mine/hello[chat-plain] PASSED" in done.stdout


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        (["-k", "nothing"], 5, "no case was selected"),
        (["--case", "nothing"], 4, "no case is named nothing"),
        (["--runner", "ollama"], 4, "not both"),
        (["--repeat", "0"], 4, "whole number above 0"),
        (["--report", "/dev/null/x"], 4, "cannot write"),
    ],
)
def test_bad_options(tmp_path, words, code, message):
    with mock.serve(mock.chat_server()) as origin:
        done = run("run", origin, "--cases", write_case(tmp_path), *words)
    assert (done.returncode, message in done.stdout) == (code, True), done.stdout


def test_an_option_may_have_the_url_as_its_value(tmp_path):
    with mock.serve(mock.chat_server()) as origin:
        words = ("--target-name", origin, origin, "-x", "--cases", write_case(tmp_path), "--report", tmp_path)
        done = run("run", *words)
    assert (done.returncode, read_report(tmp_path)["target"]["name"]) == (0, origin), done.stdout


def test_a_run_that_settles_nothing_is_no_success(tmp_path):
    cases = write_case(tmp_path)
    path = cases / "mine/hello.yaml"
    path.write_text(
        path.read_text().replace("[chat]", "[chat, responses]").replace("Hello.", "Hi., exact: true")
    )
    with mock.serve(mock.chat_server()) as origin:
        done = run("run", origin, "--cases", cases, "--report", tmp_path)
    assert [result["outcome"] for result in read_report(tmp_path)["results"]] == [
        "inconclusive",
        "unsupported",
    ]
    assert done.returncode == 3
