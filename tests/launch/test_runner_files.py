import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from conformance.cli.commands import runners
from conformance.core.errors import InputError, LaunchError
from conformance.servers.machine import find_binary, release_date
from conformance.servers.runner import load_runner, shipped_runners

COMMAND = 'command = ["serve", "{port}"]\n'


def test_each_reference_promises_the_backend_in_its_name():
    references = [runner for runner in map(load_runner, shipped_runners()) if runner.is_reference]
    assert {runner.name: runner.device.backend for runner in references} == {
        f"reference-{backend}": backend for backend in ("cpu", "cuda", "vulkan", "rocm", "metal", "sycl")
    }


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    text = COMMAND + "files.config = '''\na\nb'''\n"
    (tmp_path / "mine.toml").write_text(text)
    plain = load_runner(str(tmp_path / "mine.toml"))
    (tmp_path / "mine.TOML").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert load_runner(str(tmp_path / "mine.TOML")) == plain


def test_extends_merges_tables_and_replaces_the_rest(tmp_path):
    (tmp_path / "mine.toml").write_text('extends = "ollama"\nsetup = []\nenv.OLLAMA_DEBUG = "1"')
    runner = load_runner(str(tmp_path / "mine.toml"))
    assert (runner.name, runner.setup) == ("mine", [])
    assert runner.env == load_runner("ollama").env | {"OLLAMA_DEBUG": "1"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "command: Field required"),
        (COMMAND + "ready = /health", "line 2"),
        ('comand = ["serve"]', "comand: unknown field"),
        ('command = "serve {port}"', "command: Input should be a valid list"),
        ('command = ["serve", "8080"]', "its {port}"),
        ('command = ["serve", "{prot}"]', "unknown placeholder {prot}"),
        ('command = ["{binary}", "{port}"]', "[binary]"),
        (COMMAND + "env.DEBUG = 1", "env.DEBUG: Input should be a valid string"),
        (COMMAND + 'ready = "health"', "ready: must start with /"),
        (COMMAND + 'files."../out" = ""', "files.../out"),
        (COMMAND + 'extends = "no-such-server"', "extends: must be one of"),
        (COMMAND + "a = " + "[" * 5000, "nested too deeply"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, text, message):
    path = tmp_path / "mine.toml"
    path.write_text(text)
    with pytest.raises(InputError, match=f"^{re.escape(str(path))}: .*{re.escape(message)}"):
        load_runner(str(path))


def test_an_unknown_name_lists_the_known():
    with pytest.raises(InputError, match="llama-server, mlx-lm, ollama"):
        load_runner("llama_server")


def test_the_manuals_examples_load(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "runners.md").read_text()
    examples = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    assert examples
    for example in examples:
        (tmp_path / "example.toml").write_text(example)
        assert load_runner(str(tmp_path / "example.toml")).command


def test_a_binary_is_the_chosen_one_or_the_newest_cached(tmp_path, monkeypatch):
    monkeypatch.setenv("CONFORMANCE_CACHE", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    binary = load_runner("llama-server").binary
    with pytest.raises(LaunchError, match="not on PATH; give --server-binary"):
        find_binary(binary)
    old, new = (tmp_path / "llama.cpp" / build / "bin" / "llama-server" for build in ("9222", "10001"))
    for path in old, new:
        path.parent.mkdir(parents=True)
        path.touch(0o755)
    assert find_binary(binary) == new
    assert {find_binary(binary, chosen) for chosen in (old, old.parent, old.parent.parent)} == {old}
    with pytest.raises(LaunchError, match="no such file"):
        find_binary(binary, tmp_path / "absent")


def test_the_listing_says_what_a_bare_machine_lacks(tmp_path, monkeypatch):
    monkeypatch.setenv("CONFORMANCE_CACHE", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "vulkaninfo").write_text("#!/bin/sh\necho '\tdeviceName = llvmpipe (LLVM 19)'")
    (tmp_path / "vulkaninfo").chmod(0o755)
    listing = CliRunner().invoke(runners.command, catch_exceptions=False).output
    for line in [
        "missing: a C++ compiler",
        "missing: nvcc",
        "missing: ollama is not on PATH",
        "device: none seen (nvidia-smi",
        "device: llvmpipe (LLVM 19), a software device",
    ]:
        assert line in listing


@pytest.mark.parametrize("stamp", [1779223659, 1779223659000])
def test_the_release_date_of_a_conda_package(tmp_path, stamp):
    (tmp_path / "conda-meta").mkdir()
    package = {"version": "9222", "timestamp": stamp, "files": ["bin/llama-server"]}
    (tmp_path / "conda-meta" / "llama.cpp-9222.json").write_text(json.dumps(package))
    assert release_date(tmp_path / "bin" / "llama-server") == "2026-05-19"


def test_without_a_projector_all_that_names_it_is_left_out(tmp_path):
    (tmp_path / "mine.toml").write_text(
        'command = ["serve", "--mmproj", "{mmproj}", "--quiet", "--eyes={mmproj}", "{port}"]\n'
        'env = {EYES = "{mmproj}", EARS = "none"}\n'
        'files.Modelfile = "FROM {gguf}\\nFROM {mmproj}\\nEND"\n'
    )
    runner = load_runner(str(tmp_path / "mine.toml")).without_projector()
    assert runner.command == ["serve", "--quiet", "{port}"]
    assert (runner.env, runner.files) == ({"EARS": "none"}, {"Modelfile": "FROM {gguf}\nEND"})
