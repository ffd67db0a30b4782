"""A key reaches no output, however it is echoed or typed, and hiding it changes no verdict."""

import json
import sys
from dataclasses import replace
from urllib.parse import quote

import pytest

from tests.faults.writer import refusal
from tests.support import all_apis, mock
from tests.support.command import CONFORMANCE, ROOT, read_report, run, verdicts, write_case
from tests.support.marks import slow_except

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
    "typed",
    slow_except(
        quote(KEY, safe=""), [KEY, quote(KEY, safe=""), quote(KEY, safe="").lower().replace("query", "QUERY")]
    ),
)
def test_a_key_in_a_query_in_any_encoding(tmp_path, typed):
    def echo(api, seen):
        return refusal(api, f"{seen.path} /login?next={quote(seen.path, safe='')}")

    text, _ = outputs(tmp_path, echo, f"?key={typed}")
    assert "login" in text
    assert "secret%" not in text.lower()
    assert "secret/" not in text.lower()


@pytest.mark.parametrize("key", slow_except("1234", ["1234", "1", "true", "model", "20,"]))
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


# It repeats its arguments in its log and in each answer, and dies on one case.
ECHOING_SERVER = """
import os, signal, sys
sys.path.insert(0, sys.argv[2])
from tests.support import mock

def answer(seen):
    print("error in", *sys.argv[3:], flush=True)
    if "killer" in str(seen.body):
        os.abort()
    return mock.says(seen, " ".join(sys.argv[3:]), finish=None)

print("started with", *sys.argv[3:], flush=True)
if "--refuse" not in sys.argv:
    with mock.serve(mock.chat_server(answer, models=["scripted"]), port=int(sys.argv[1])):
        signal.pause()
"""


@pytest.mark.parametrize("more", [[], ["--junitxml=out/j.xml"], ["--server-arg=--refuse"]])
def test_a_key_among_a_servers_arguments(tmp_path, more):
    (tmp_path / "server.py").write_text(ECHOING_SERVER)
    command = ["{python}", "{here}/server.py", "{port}", str(ROOT)]
    (tmp_path / "toy.toml").write_text(f"command = {json.dumps(command)}\n")
    (tmp_path / "m.gguf").write_bytes(b"GGUF")
    write_case(tmp_path, "killer")
    arguments = ["--api-key", "first-SECRET-1", "--hf-token=second-SECRET-2", "--login", "third-SECRET-3"]
    words = ["--runner=toy.toml", "--gguf=m.gguf", "--api-key-env=K", "--report=out", *more]
    words += [f"--cases={write_case(tmp_path)}", *(f"--server-arg={word}" for word in arguments)]
    done = run("run", *words, cwd=tmp_path, env={"K": "third-SECRET-3"})
    text = done.stdout + "".join(path.read_text() for path in tmp_path.glob("out/**/*.*"))
    assert done.returncode == (4 if "--server-arg=--refuse" in more else 1), done.stdout
    assert ("--api-key ***" in text, "SECRET" in text) == (True, False), text
