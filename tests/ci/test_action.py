"""The action's own script, run by bash as the runner would."""

import subprocess
import sys

import pytest
import yaml

from tests.support import mock
from tests.support.command import ROOT, clean_environment, write_case

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
HOSTILE = "m $(touch pwned); `touch pwned`"


def test_inputs_reach_the_shell_only_through_the_environment():
    assert [step for step in ACTION["runs"]["steps"] if "${{" in step.get("run", "")] == []


@pytest.mark.parametrize(
    ("model", "code", "summary"), [(HOSTILE, 1, "chat.finish-reason"), ("nope", 4, "not be judged")]
)
def test_the_step_judges_and_writes_the_summary(tmp_path, model, code, summary):
    (tmp_path / "conformance").symlink_to(sys.prefix)
    files = {name: str(tmp_path / name) for name in ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY")}
    with mock.serve(mock.chat_server(lambda seen: mock.says(seen, finish=None), models=[HOSTILE])) as origin:
        inputs = {"ENDPOINT": origin, "MODEL": model, "CONFORMANCE_API_KEY": "a-long-key", "BASELINE": ""}
        inputs |= {
            "UPSTREAM_PORT": "",
            "REPORT": "the report",
            "ARGUMENTS": f"--cases\r\n{write_case(tmp_path)}\n\n",
        }
        step = ACTION["runs"]["steps"][-1]
        assert inputs.keys() == step["env"].keys()
        env = clean_environment(RUNNER_TEMP=str(tmp_path), **files, **inputs)
        done = subprocess.run(
            ["bash", "-eo", "pipefail", "-c", step["run"]], cwd=tmp_path, env=env, capture_output=True
        )
    assert done.returncode == code, done.stdout + done.stderr
    assert (tmp_path / "GITHUB_OUTPUT").read_text() == f"exit-code={code}\n"
    assert summary in (tmp_path / "GITHUB_STEP_SUMMARY").read_text().replace("\\", "")
    assert not (tmp_path / "pwned").exists()
