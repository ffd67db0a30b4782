"""Installed as users install it, the suite runs in another folder with no compiler."""

import subprocess
import sys

import pytest
import uv

from tests.support import mock
from tests.support.command import ROOT, need, run


def from_wheel(folder):
    subprocess.run([uv.find_uv_bin(), "build", "-q", "--wheel", "-o", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def from_git(_):
    need("git")
    if not (ROOT / ".git").exists():
        pytest.skip("not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [from_wheel, pytest.param(from_git, marks=pytest.mark.slow)])
def test_an_installed_copy_runs(tmp_path, source):
    venv, no_compiler = tmp_path / "venv", {"CC": "false", "CXX": "false"}
    run("venv", "-q", "--python", sys.executable, venv, program=[uv.find_uv_bin()])
    installed = run(
        "pip", "install", "-q", "-p", venv, source(tmp_path), program=[uv.find_uv_bin()], env=no_compiler
    )
    assert installed.returncode == 0, installed.stdout
    assert not (next(venv.glob("lib/*/site-packages")) / "cases").exists()
    options = {"cwd": tmp_path, "env": {"PATH": str(venv / "bin")}}
    with mock.serve(mock.chat_server()) as origin:
        done = run(
            "--endpoint", origin, "-k", "basics/text-answer and chat-plain", program=["pytest"], **options
        )
    assert (done.returncode, "1 passed" in done.stdout) == (0, True), done.stdout
    assert run("model", "-o", "m.gguf", program=["conformance"], **options).returncode == 0
    assert "llama-server" in run("runners", program=["conformance"], **options).stdout
