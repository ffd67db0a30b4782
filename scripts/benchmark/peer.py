"""Verdicts a second on llama-server: ours on the scripted model, and llmprobe's on a real one."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from conformance.clients.inside import OUTPUT
from conformance.clients.sandbox import isolation
from conformance.launch.cache import make_once
from conformance.paths import cache_dir
from conformance.results.store import load_run
from conformance.terms import SETTLED
from scripts.benchmark import Row
from scripts.benchmark.harness import SUITE, cost_of, served
from scripts.install_servers import install_llama_cpp
from scripts.make_granite import make_granite

PEER = "llmprobe@0.6.12"
UNSETTLED = ("inconclusive", "unsupported", "skipped", "unreachable")


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        server = ("--runner=llama-server", f"--server-binary={install_llama_cpp(9222)}")
        seconds = cost_of(*SUITE, *server, f"--report={folder}").seconds
        ours = sum(result.outcome in SETTLED for result in load_run(Path(folder)).results)
        # Fetched first, because the namespace has no network.
        _install()
        make_granite()
        subprocess.run([*isolation(), folder, sys.executable, "-m", __name__, folder], check=True)
        theirs, their_seconds = json.loads(Path(folder, OUTPUT).read_text())
    measured = f"{ours} in {seconds:.0f} s, against {theirs} in {their_seconds:.0f} s"
    ratio = (ours / seconds) / (theirs / their_seconds)
    yield Row(f"verdicts a second on llama-server, against {PEER}", measured, ratio, 20, False)


def _install() -> Path:
    folder = cache_dir() / PEER

    def install() -> None:
        flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--silent", f"--prefix={folder}"]
        subprocess.run(["npm", "install", *flags, PEER], check=True)

    make_once(folder, install, lambda _: None)
    return folder / "node_modules/.bin/llmprobe"


def _probe(home: str) -> tuple[int, float]:
    with served("llama-server", make_granite()) as url:
        started = time.perf_counter()
        command = [str(_install()), url, "--no-bench", "--no-save", "--json"]
        done = subprocess.run(command, env={"PATH": os.environ["PATH"], "HOME": home}, stdout=subprocess.PIPE)
        seconds = time.perf_counter() - started
    report = json.loads(done.stdout)
    tests = [*report["conformance"]["results"], *report["capability"]["evals"]]
    tests += (report.get("agentic") or {}).get("tasks", [])
    graded_for_fidelity = (report.get("fidelity") or {}).get("items", 0)
    return sum(test.get("outcome") not in UNSETTLED for test in tests) + graded_for_fidelity, seconds


if __name__ == "__main__":
    print(json.dumps(_probe(sys.argv[1])))
