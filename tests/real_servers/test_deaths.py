"""A server that dies under a case."""

import json
import os

import pytest

from tests.support.command import ROOT, read_report, run, write_case

SERVER = """
import os, sys, time
sys.path.insert(0, sys.argv[2])
from tests.support import mock

def answer(seen):
    if "killer" in str(seen.body):
        print("last words", flush=True)
        os.abort()
    return mock.says(seen)

with open("{pids}", "a") as pids:
    print(os.getpid(), file=pids)
with mock.serve(mock.chat_server(answer, models=["scripted"]), port=int(sys.argv[1])):
    time.sleep(120)
"""


@pytest.mark.parametrize("workers", ["-n0", "-n2"])
def test_only_the_case_that_kills_the_server_fails(tmp_path, workers):
    (tmp_path / "server.py").write_text(SERVER.format(pids=tmp_path / "pids"))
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
    (finding,) = results[2]["findings"]
    assert (finding["rule"], "last words" in finding["message"]) == ("server.alive", True)
    for pid in (tmp_path / "pids").read_text().split():
        with pytest.raises(ProcessLookupError):
            os.kill(int(pid), 0)
