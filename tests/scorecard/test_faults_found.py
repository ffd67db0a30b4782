"""The page of faults found lists only what a published run shows, and what no known report has."""

import json

import pytest

from conformance.core.errors import InputError
from scripts.compact import compact_json, save_compact
from scripts.faults_found import faults_found
from tests.scorecard.runs import finding, report, result


@pytest.fixture
def page(tmp_path):
    run = report(
        result("a/first[chat-plain]", "fail", finding(cause="changed", message="one symptom")),
        result("a/second[chat-plain]", "fail", finding(cause="changed", message="another symptom")),
        result("tool-choice/named[chat-plain]", "fail", finding("tools.choice", cause="named")),
        target={"runner": "ollama", "dialect": "hermes"},
    )
    save_compact(tmp_path / "toy.json.xz", compact_json(run))

    def write(**changes):
        entry = {"report": "toy", "key": "reply.text: changed", "harm": "It hurts.", "searched": ["text"]}
        listed = tmp_path / "listed.yaml"
        listed.write_text(json.dumps({"introduction": "Words.", "faults": [entry | changes]}))
        return faults_found(listed, tmp_path)

    return write


def test_a_fault_has_its_harm_in_the_open_and_the_report_of_its_case_folded(page):
    shown, folded = page(case="a/second*").split("<details>")
    assert "It hurts." in shown
    assert ("another symptom" in folded, "one symptom" in folded) == (True, False)
    assert "searched for: `text`" in folded


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"key": "reply.text: lost"}, r"listed.yaml:1: faults\[0\].key: toy has no fault 'reply.text: lost'"),
        ({"case": "b/*"}, r"toy has no fault 'reply.text: changed' in b/\*"),
        ({"key": "tools.choice: named"}, "this fault is known. .*ollama/ollama#17921"),
        ({"report": "absent"}, "absent.json.xz"),
    ],
)
def test_a_fault_that_is_gone_or_known_stops_the_page(page, changes, error):
    with pytest.raises(InputError, match=error):
        page(**changes)
