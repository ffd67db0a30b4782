"""Results name what a verdict depends on besides the server's version: its engine, and a setting."""

import pytest

from conformance.core.errors import InputError, LaunchError
from conformance.core.records.results import Target
from conformance.reports.text import describe_target
from conformance.servers.machine import find_binary, find_engine
from conformance.servers.runner import load_runner
from conformance.servers.script import setting_of
from conformance.servers.supervisor import Supervisor

ENGINE = 'engine = { name = "motor", cached = "motor/*/bin/motor", install = "buy one" }\n'


def program(path, version=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\necho 'version: {version}'\n")
    path.chmod(0o755)
    return path


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CONFORMANCE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}:/usr/bin:/bin")
    return tmp_path / "cache"


@pytest.mark.parametrize(("on_path", "expected"), [(False, "10"), (True, "3")])
def test_the_engine_that_is_named_is_the_one_that_the_server_finds(toy, cache, tmp_path, on_path, expected):
    for version in "9", "10":
        program(cache / "motor" / version / "bin" / "motor", version)
    if on_path:
        program(tmp_path / "bin" / "motor", "3")
    # The toy's version is whatever engine its own PATH leads to.
    with Supervisor(toy(ENGINE + 'version = ["sh", "-c", "motor"]'), tmp_path, print) as supervisor:
        server = supervisor.start()
    assert (server.engine, server.version) == (f"motor {expected}", expected)


def test_a_missing_engine_stops_the_start(toy, cache, tmp_path):
    with Supervisor(toy(ENGINE), tmp_path, print) as supervisor, pytest.raises(LaunchError) as error:
        supervisor.start()
    assert str(error.value) == "the server's engine, motor, is not on PATH; buy one"


def test_only_an_ollama_that_bundles_llama_server_has_an_engine(cache, tmp_path):
    runner = load_runner("ollama")
    old, new = (program(cache / name / "bin" / "ollama") for name in ("ollama-0.24.0", "ollama-0.40.4"))
    bundled = program(new.parents[1] / "lib" / "ollama" / "llama-server")
    program(tmp_path / "bin" / "llama-server")
    (link := tmp_path / "bin" / "linked").symlink_to(new)
    assert find_binary(runner.binary) == new
    assert find_engine(runner.engine, link).samefile(bundled)
    assert find_engine(runner.engine, old) is None


def test_a_setting_is_named_with_the_value_that_the_server_got(tmp_path):
    (mine := tmp_path / "mine.toml").write_text('extends = "ollama"\nenv.OLLAMA_CONTEXT_LENGTH = "8192"')
    assert [setting_of(load_runner(name)) for name in ("ollama", "ollama-default", str(mine))] == [
        "OLLAMA_CONTEXT_LENGTH=32768",
        None,
        "OLLAMA_CONTEXT_LENGTH=8192",
    ]


def test_a_named_variable_has_to_be_set(toy):
    with pytest.raises(InputError, match=r"named_env: SIZE is not in \[env\]"):
        toy('named_env = ["SIZE"]')


def test_a_run_opens_with_the_engine_and_the_setting():
    target = Target(mode="scripted", name="ollama", version="1", engine="llama-server 2", setting="SIZE=3")
    assert describe_target(target).startswith("ollama 1 over llama-server 2 with SIZE=3, ")
