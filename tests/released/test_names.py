"""The first promise: a program that follows a release's manual keeps working. These are the names that it shows."""

import importlib
import importlib.metadata
import re
import sys
from pathlib import Path

import pytest

from conformance.catalog.load import load_catalog
from conformance.rules import RULES
from tests.support import mock
from tests.support.command import ROOT, run, write_case

HERE = Path(__file__).parent
NAMES = {
    "conformance": "__version__ run_suite judge_saved rule Problem Level Client Excuse Outcome Run Result "
    "Finding ConformanceError InputError EndpointError LaunchError ScriptError RuleError",
    "conformance.rules.subjects": "DecodedResponse AnyResponse SuccessfulResponse Stream ChatResponse ChatStream "
    "ResponsesResponse ResponsesStream MessagesResponse MessagesStream Step ScriptedResponse SdkReplay "
    "HarnessObservations",
}
OPTIONS = (
    "endpoint model api-key-env header runner server-binary server-arg dialect template gguf cases case client costly "
    "repeat budget report target-name target-version baseline update-baseline snapshots stall-timeout request-timeout "
    "max-body max-wait snapshot-update"
)
COMMANDS = "check diff explain list model run runners scorecard serve summary"
REFERENCE_FLAGS = "gguf port host context threads gpu-layers flash-attn batch dialect model-name"
SCRIPTS = "install_servers setup_lavapipe publish_reports screenshot write_coverage"
SESSIONS = "lint tests slow clients transformers granite wheel nightly site publish benchmark generate"


@pytest.mark.parametrize("module", NAMES)
def test_names_import(module):
    assert [
        name for name in NAMES[module].split() if not hasattr(importlib.import_module(module), name)
    ] == []


def test_entry_points():
    entries = importlib.metadata.distribution("llm-conformance").entry_points
    assert {(each.group, each.name, each.value) for each in entries} >= {
        ("console_scripts", "conformance", "conformance.cli:main"),
        ("pytest11", "conformance", "llm_conformance_pytest"),
    }


def test_options_commands_scripts_and_sessions(tmp_path):
    for usage in (
        run("run", "--help"),
        run("-m", "pytest", "--help", cwd=tmp_path, program=[sys.executable]),
    ):
        assert set(re.findall(r"--([\w-]+)", usage.stdout)) >= set(OPTIONS.split())
    assert set(run("--help").stdout.split()) >= set(COMMANDS.split())
    reference = (ROOT / "conformance/reference/__main__.py").read_text()
    assert set(re.findall(r'"--([\w-]+)"', reference)) >= set(REFERENCE_FLAGS.split())
    assert {path.stem for path in (ROOT / "scripts").glob("*.py")} >= set(SCRIPTS.split())
    assert set(re.findall(r"def (\w+)\(session", (ROOT / "noxfile.py").read_text())) >= set(SESSIONS.split())


def test_case_and_rule_ids():
    ids = {case.id for case in load_catalog()}
    for line in (HERE / "case-ids.txt").read_text().splitlines():
        name, *variants = line.split()
        assert {f"{name}[{variant}]" for variant in variants} <= ids
    assert set((HERE / "rule-ids.txt").read_text().split()) <= RULES.keys()


def test_node_ids_marks_and_junit_properties(tmp_path):
    cases = write_case(tmp_path, stream="true", more="tags: [smoke, arithmetic, costly]\nalone: true\n")
    marks = (
        "mine and chat and stream and smoke and arithmetic and costly and alone and not (responses or plain)"
    )
    with mock.serve(mock.chat_server(lambda seen: mock.says(seen, finish=None))) as origin:
        options = ["--endpoint", origin, "--cases", cases, "--costly", "--junitxml=j.xml", "-v", "-m", marks]
        done = run("-m", "pytest", *options, cwd=tmp_path, program=[sys.executable])
    assert "mine::mine/hello[chat-stream]" in done.stdout
    assert re.findall(r'property name="(.*?)"', (tmp_path / "j.xml").read_text()) == [
        "outcome",
        "must:chat.finish-reason",
    ]
