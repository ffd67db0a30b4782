"""Runs the product as a user does, in a process of its own."""

import json
import os
import resource
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CONFORMANCE = (sys.executable, "-m", "conformance")


def clean_environment(**extra):
    return {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")} | extra


def run(*words, cwd=None, env=None, memory=None, program=CONFORMANCE, timeout=120):
    def cap_memory():
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))

    done = subprocess.run(
        [*program, *map(str, words)],
        cwd=cwd,
        env=clean_environment(**env or {}),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=timeout,
        preexec_fn=cap_memory if memory else None,
    )
    assert "Traceback (most" not in done.stdout, done.stdout
    assert "INTERNALERROR" not in done.stdout, done.stdout
    return done


def write_case(folder, name="hello", stream="false", more=""):
    path = folder / "cases" / "mine" / f"{name}.yaml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        f"purpose: A greeting arrives.\napis: [chat]\nstream: [{stream}]\n{more}"
        f"turns:\n  - user: Greet the user called {name}.\n    model: [{{text: Hello.}}]\n"
    )
    return folder / "cases"


def read_report(folder):
    return json.loads((folder / "results.json").read_text())


def verdicts(results):
    return {r["id"]: (r["outcome"], sorted((f["rule"], f["cause"]) for f in r["findings"])) for r in results}


def need(program):
    """Skips where a program is absent, but never in CI."""
    if not shutil.which(program) and not os.environ.get("CI"):
        pytest.skip(f"{program} is not installed")
