"""A key reaches no output, however it is echoed or typed, and hiding it changes no verdict."""

import sys
from dataclasses import replace
from urllib.parse import quote

import pytest

from tests.faults.writer import refusal
from tests.support import all_apis, mock
from tests.support.command import CONFORMANCE, read_report, run, verdicts

KEY = "QUERY+SECRET/99="


def outputs(folder, answer, query="", *words, key=KEY):
    with mock.serve(all_apis.server(answer)) as origin:
        saving = ("--report", folder / "report", "--junitxml", folder / "junit.xml")
        done = run("run", origin + query, "--case=basics/text-answer", *saving, *words, env={"K": key})
    files = "".join(path.read_text() for path in folder.rglob("*") if path.is_file())
    return done.stdout + files + run("summary", folder / "report").stdout, read_report(folder / "report")[
        "results"
    ]


def test_a_key_that_is_echoed_across_deltas(tmp_path):
    echo = all_apis.saying(f"Your key is {KEY}, then.")
    text, results = outputs(tmp_path / "a", echo, "", "--api-key-env=K")
    assert ("Your key is" in text, "SECRET" in text, "CRE" in text) == (True, False, False)
    assert verdicts(results) == verdicts(outputs(tmp_path / "b", echo)[1])


@pytest.mark.parametrize(
    "typed", [KEY, quote(KEY, safe=""), quote(KEY, safe="").lower().replace("query", "QUERY")]
)
@pytest.mark.slow
def test_a_key_in_a_query_in_any_encoding(tmp_path, typed):
    def echo(api, seen):
        return refusal(api, f"{seen.path} /login?next={quote(seen.path, safe='')}")

    text, _ = outputs(tmp_path, echo, f"?key={typed}")
    assert "login" in text
    assert "secret%" not in text.lower()
    assert "secret/" not in text.lower()


@pytest.mark.parametrize("key", ["1234", "1", "true", "model", "20,"])
@pytest.mark.slow
def test_a_placeholder_key_changes_no_verdict(tmp_path, key):
    def answer(api, seen):
        reply = all_apis.saying("1234 is a true model.")(api, seen)
        return replace(reply, body=reply.body.replace(b'"created": 1,', b'"created": 1234,'))

    _, results = outputs(tmp_path, answer, "", "--api-key-env=K", key=key)
    assert {result["outcome"] for result in results if result["api"] != "messages"} == {"pass"}


@pytest.mark.parametrize(
    "words",
    [
        ["--api-key=sk-hunter2"],
        ["--api-key", "sk-hunter2"],
        ["--token", "sk-hunter2"],
        ["--apikye=sk-hunter2"],
    ],
)
@pytest.mark.parametrize("program", [(*CONFORMANCE, "run"), (sys.executable, "-m", "pytest")])
def test_a_key_after_a_wrong_flag(tmp_path, program, words):
    done = run("--endpoint=127.0.0.1:1", *words, program=program, cwd=tmp_path)
    assert (done.returncode, "hunter2" in done.stdout, "--api-key-env" in done.stdout) == (4, False, True)
