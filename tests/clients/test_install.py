"""The cache's bookkeeping, with a shell script for npm. The real npm runs in the slow tests."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from conformance.core.clients.profiles import PROFILES
from conformance.core.errors import LaunchError
from conformance.engine.real_clients.install import Release, install

CODEX = Release.of(PROFILES["codex"], "0.144.1")
UNPACK = "d=node_modules/@openai/codex/vendor/any/bin; mkdir -p $d; touch $d/codex"


@pytest.fixture
def npm(tmp_path, monkeypatch):
    monkeypatch.setenv("CONFORMANCE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path))

    def write(script):
        for name in ("node", "npm"):
            (tmp_path / name).write_text(
                f'#!/bin/sh\nPATH={os.defpath}\necho "$@" >> {tmp_path}/runs\n{script}\n'
            )
            (tmp_path / name).chmod(0o755)

    return write


def test_missing_npm_is_named(npm):
    with pytest.raises(LaunchError, match="npm on PATH"):
        install(CODEX)


def test_rivals_share_one_pinned_install_that_runs_no_scripts(npm, tmp_path):
    npm(UNPACK)
    with ThreadPoolExecutor() as pool:
        (program,) = {each.program for each in pool.map(install, [CODEX] * 3)}
    (command,) = (tmp_path / "runs").read_text().splitlines()
    assert program.is_file()
    assert "--ignore-scripts" in command
    assert "@openai/codex@0.144.1-linux-" in command


@pytest.mark.parametrize(
    ("script", "message"), [(f"{UNPACK}; exit 1", "exited with status 1"), ("", "has no @openai/codex")]
)
def test_half_an_install_is_made_again(npm, tmp_path, script, message):
    npm(f"touch leftover; {script}")
    with pytest.raises(LaunchError, match=message):
        install(CODEX)
    npm(UNPACK)
    assert install(CODEX).program.is_file()
    assert not list(tmp_path.rglob("leftover"))
