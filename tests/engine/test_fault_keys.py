"""A fault has one key, whatever the server's wording and status, and two faults never share one."""

import json
from pathlib import Path

import pytest

from conformance import judge_saved, run_suite
from conformance.core.records.baseline import BaselineFile, KnownFailure
from conformance.core.records.results import Finding, Result
from conformance.reports.baseline import Baseline
from conformance.reports.card import Card
from conformance.reports.compact import load_report
from conformance.reports.diff import compare
from conformance.reports.trend import Fate, step_between
from tests.support import mock

TOOL = {
    "name": "f",
    "parameters": {"type": "object", "properties": {"a": {"type": "string", "maxLength": 5}}},
}
SECOND_SYSTEM = [{"chat": [{"role": "system", "content": "One."}, {"role": "system", "content": "Two."}]}]
CASES = {
    "system": {"turn": {"history": SECOND_SYSTEM}},
    "system-and-more": {"turn": {"history": SECOND_SYSTEM}, "request": {"chat": {"seed": 1}}},
    "bound": {"tools": [TOOL], "request": {"chat": {"seed": 1}}},
    "field": {"request": {"chat": {"seed": 1, "top_k": 5}}},
    "fine": {"request": {"chat": {"seed": 1}}},
}
FAILURES = {
    "400": mock.error(400, "that is not allowed"),
    "500": mock.error(500, "internal error"),
    "late": mock.SSE_HEAD + b'data: {"error": {"message": "something broke"}}\n\n',
}


@pytest.fixture
def judged(tmp_path):
    (tmp_path / "cases").mkdir()
    for name, more in CASES.items():
        turn = {"user": f"Greet the user called {name}.", "model": [{"text": "Hello."}]} | more.get(
            "turn", {}
        )
        case = {"purpose": "It answers.", "apis": ["chat"], "stream": [True], "turns": [turn]} | more
        case.pop("turn", None)
        (tmp_path / "cases" / f"{name}.yaml").write_text(json.dumps(case))

    def judge(failure, **options):
        def handle(seen):
            text = json.dumps(seen.body)
            is_bad = text.count('"system"') > 1 or "maxLength" in text or "top_k" in text
            return FAILURES[failure] if is_bad else mock.chat_server()(seen)

        with mock.serve(handle) as origin:
            return run_suite(endpoint=origin, cases=tmp_path / "cases", **options)

    return judge


def keys(run):
    return {result.case: [each.key for each in result.musts] for result in run.results}


@pytest.mark.parametrize("failure", FAILURES)
def test_the_key_names_what_provokes_the_failure(judged, failure, tmp_path):
    expected = {
        "system": ["error: a later system message"],
        "system-and-more": ["error: a later system message"],
        "bound": ["error: the schema keyword `maxLength`"],
        "field": ["error: `top_k`"],
        "fine": [],
    }
    assert keys(judged(failure, report=tmp_path / "report")) == expected
    assert keys(judge_saved(tmp_path / "report")) == expected


def test_another_status_is_neither_fixed_nor_new(judged, tmp_path):
    before = judged("400", baseline=tmp_path / "baseline.yaml", update_baseline=True)
    after = judged("500", baseline=tmp_path / "baseline.yaml")
    assert (after.exit_code, after.gate.known, compare(before, after).changes) == (0, 4, {})


def test_an_entry_hides_no_other_fault_of_its_rule_from_fuzzing():
    def knows(**entry):
        known = KnownFailure(case="unicode/split-escape[chat-stream-1]", rule="reply.arguments", **entry)
        finding = Finding(rule="reply.arguments", level="must", message="", cause="retyped")
        baseline = Baseline(BaselineFile(format=3, known_failures=[known]))
        return baseline.knows(Result(id="drawn/1[chat-plain]", api="chat", outcome="fail"), finding)

    assert [knows(), knows(fault="reply.arguments: changed"), knows(fault="reply.arguments: retyped")] == [
        False,
        False,
        True,
    ]


def test_results_from_before_these_keys_get_them_at_load():
    stored = Path(__file__).parents[1] / "released" / "before-fault-keys"
    old, new, ollama = (
        Card(load_report(stored / f"{name}.json.xz")) for name in ("9222", "f5e6915", "ollama")
    )
    fates = step_between(old, new).faults
    changed = {each.fault.key for fate in fates if fate is not Fate.SPREAD for each in fates[fate]}
    for card in (old, new):
        found = {fault.key for fault in card.faults["must"]}
        assert {
            "error: a later system message",
            "error: a schema that is `true` or `false`",
        } <= found - changed
    assert [fault.key for fault in ollama.faults["must"] if "developer" in fault.key] == [
        "prompt: developer message lost"
    ]


def test_an_answer_that_was_lost_is_not_sent_back(tmp_path):
    turns = [
        {"user": f"Greet the user called {name}.", "model": [{"text": "Hello."}]} for name in ("Ada", "Bo")
    ]
    case = {"purpose": "It answers twice.", "apis": ["chat"], "stream": [False], "turns": turns}
    (tmp_path / "twice.yaml").write_text(json.dumps(case))
    asked = []
    with mock.serve(mock.chat_server(lambda seen: asked.append(seen.body) or mock.says(seen, ""))) as origin:
        run_suite(endpoint=origin, cases=tmp_path)
    assert {len(each["messages"]) for each in asked} == {1}
