"""The action's own script, run by bash as the runner would."""

import subprocess
import sys

import pytest
import yaml

from scripts.install_servers import install_llama_cpp
from tests.support import mock
from tests.support.command import ROOT, clean_environment, need, write_case

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
HOSTILE = "m $(touch pwned); `touch pwned`"


def test_inputs_reach_the_shell_only_through_the_environment():
    assert [step for step in ACTION["runs"]["steps"] if "${{" in step.get("run", "")] == []


def step_in(folder, **inputs):
    """Gives the finished process, and the job's summary."""
    (step,) = (each for each in ACTION["runs"]["steps"] if each.get("id") == "run")
    assert {name.replace("_", "-") for name in inputs} <= ACTION["inputs"].keys()
    given = {
        f"${{{{ inputs.{name} }}}}": str(inputs.get(name.replace("-", "_"), about.get("default", "")))
        for name, about in ACTION["inputs"].items()
    }
    if not (folder / "conformance").exists():
        (folder / "conformance").symlink_to(sys.prefix)
    files = {name: folder / name for name in ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY")}
    for path in files.values():
        path.write_text("")
    env = {name: given[value] for name, value in step["env"].items()}
    env = clean_environment(RUNNER_TEMP=str(folder), **env, **{name: str(at) for name, at in files.items()})
    command = ["bash", "-eo", "pipefail", "-c", step["run"]]
    done = subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)
    return done, files["GITHUB_STEP_SUMMARY"].read_text().replace("\\", "")


@pytest.mark.parametrize(
    ("model", "code", "words"), [(HOSTILE, 1, "chat.finish-reason"), ("nope", 4, "not be judged")]
)
def test_the_step_judges_and_writes_the_summary(tmp_path, model, code, words):
    inputs = {"model": model, "api_key": "a-long-key", "report": "the report"}
    with mock.serve(mock.chat_server(lambda seen: mock.says(seen, finish=None), models=[HOSTILE])) as origin:
        arguments = f"--cases\r\n{write_case(tmp_path)}\n\n"
        done, summary = step_in(tmp_path, endpoint=origin, arguments=arguments, **inputs)
    assert done.returncode == code, done.stdout + done.stderr
    assert (tmp_path / "GITHUB_OUTPUT").read_text() == f"exit-code={code}\n"
    assert words in summary
    assert (tmp_path / "the report/badge.svg").exists() == (code == 1)
    assert not (tmp_path / "pwned").exists()


@pytest.mark.parametrize(
    ("inputs", "words"), [({}, "runner or endpoint"), ({"gate": "yes", "runner": "x"}, "true or false")]
)
def test_a_wrong_input_is_named(tmp_path, inputs, words):
    done, _ = step_in(tmp_path, **inputs)
    assert (done.returncode, words in done.stdout) == (4, True)


@pytest.mark.slow
def test_the_gate_fails_on_an_older_build_of_llama_server(tmp_path):
    """Build 7327 has no Responses API."""
    need("micromamba")

    def gate(build):
        binary, case = install_llama_cpp(build), "--case=basics/tool-call"
        return step_in(tmp_path, gate="true", runner="llama-server", server_binary=binary, arguments=case)

    first, summary = gate(9222)
    assert (first.returncode, "::warning::" in first.stdout, "wrote the baseline" in summary) == (
        0,
        True,
        True,
    )
    worse, summary = gate(7327)
    assert (worse.returncode, "::warning::" in worse.stdout) == (1, False)
    assert "no longer judged: the server has no /responses" in summary
    assert "conformance of llama-server 7327" in (tmp_path / "conformance-report/badge.svg").read_text()
