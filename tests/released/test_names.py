"""The first promise: a program written against a release keeps working. Add to these lists; never take away."""

import importlib
import importlib.metadata
import re
import sys
from pathlib import Path

import pytest

from conformance.catalog import load_catalog
from conformance.rules import RULES
from conformance.rules.judge.verdict import judge
from tests.rules.build import RESPONSES, calls, case, says
from tests.support import mock
from tests.support.command import ROOT, run, write_case

HERE = Path(__file__).parent
NAMES = {
    "conformance": "__version__ run_suite judge_saved rule register_api Problem Level Client Excuse Outcome Run Result "
    "Finding ConformanceError InputError EndpointError LaunchError ScriptError RuleError",
    "conformance.catalog": "Case load_catalog catalog_digest",
    "conformance.cli": "main",
    "conformance.engine.real_clients": "drive",
    "conformance.errors": "ConformanceError InputError EndpointError ScriptError LaunchError",
    "conformance.servers": "Launch Runner Server Supervisor Watch load_runner",
    "conformance.reference.dialects": "DIALECTS Dialect Parser detect",
    "conformance.rules": "RULES Rule Problem",
    "conformance.rules.base": "rule Problem ALL_CLIENTS",
    "conformance.rules.subjects": "Aftermath Answer ChatStream ResponsesStream Scripted Served Step Stream",
    "conformance.scripted": "DEFAULT_DIALECT DIALECTS HANDSHAKE NAMESPACE_DROPPED NO_CUE TRIPPED Handshake "
    "cached_model left_out load_dialect read_handshake scripts_digest spoken",
    "conformance.terms": "Api Client Level Mode Outcome",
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
        ("pytest11", "conformance", "conformance.plugin"),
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


def test_functions_still_take_a_dialects_name():
    from conformance import scripted, terms

    shipped = next(case for case in load_catalog() if case.id == "basics/tool-call[chat-stream]")
    assert (shipped.api is terms.Api.CHAT, shipped.api.path) == (True, "/chat/completions")
    assert scripted.left_out(shipped, "glm", reasoning=True) is None
    assert "<arg_key>" in scripted.spoken(shipped, 0, "glm")
    assert scripted.load_dialect("glm").telltales == ["<tool_call>", "<arg_key>"]


def test_the_first_manuals_rule_still_runs():
    from conformance.rules.base import Problem, rule
    from conformance.rules.subjects import ResponsesStream
    from conformance.terms import Client, Level

    @rule("mine.item-done", Level.MUST, breaks={Client.CODEX}, explained_by={"http.utf8"})
    def every_item_is_closed(stream: ResponsesStream):
        for item in stream.reading.items:
            if item.done is None and stream.answer.demands.stream:
                yield Problem(f"a {item.type} item was never closed", at=item.first.span)

    try:
        assert "mine.item-done" in judge(case(calls(RESPONSES).without("output_item.done"))).failed_rules
        assert judge(case(says(RESPONSES))).outcome == "pass"
    finally:
        del RULES["mine.item-done"]
