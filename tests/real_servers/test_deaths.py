"""A server that dies or hangs under a case."""

import json
import os

import pytest

from tests.support.command import ROOT, read_report, run, write_case

SERVER = """
import os, sys, time
sys.path.insert(0, sys.argv[2])
from tests.support import mock

hung = []

def answer(seen):
    if "killer" in str(seen.body) and "{how}" == "hangs":
        print("last words", flush=True)
        hung.append(True)
        return mock.error(500, "stuck")
    if "killer" in str(seen.body):
        print("last words", flush=True)
        os.abort()
    return mock.says(seen)

def handle(seen):
    time.sleep(60 * len(hung))
    return mock.chat_server(answer, models=["scripted"])(seen)

with open("{pids}", "a") as pids:
    print(os.getpid(), file=pids)
with mock.serve(handle, port=int(sys.argv[1])):
    time.sleep(120)
"""


@pytest.mark.parametrize(
    ("how", "workers"),
    [("dies", "-n0"), ("dies", "-n2"), pytest.param("hangs", "--stall-timeout=2", marks=pytest.mark.slow)],
)
def test_only_the_case_that_kills_the_server_fails(tmp_path, how, workers):
    (tmp_path / "server.py").write_text(SERVER.format(pids=tmp_path / "pids", how=how))
    command = ["{python}", "{here}/server.py", "{port}", str(ROOT)]
    (tmp_path / "frail.toml").write_text(f"command = {json.dumps(command)}\n")
    (tmp_path / "m.gguf").write_bytes(b"GGUF")
    for name in ("a", "b", "killer", "y", "z"):
        cases = write_case(tmp_path, name)
    done = run(
        "run", "--runner=frail.toml", "--gguf=m.gguf", "--cases", cases, "--report=.", workers, cwd=tmp_path
    )
    results = read_report(tmp_path)["results"]
    assert [result["outcome"] for result in results] == ["pass", "pass", "fail", "pass", "pass"], done.stdout
    (finding,) = [
        each for each in results[2]["findings"] if (how, each["rule"]) != ("hangs", "error.status-5xx")
    ]
    assert (finding["rule"], "last words" in finding["message"]) == ("server.alive", True)
    for pid in (tmp_path / "pids").read_text().split():
        with pytest.raises(ProcessLookupError):
            os.kill(int(pid), 0)
