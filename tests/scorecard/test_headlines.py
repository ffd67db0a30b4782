"""Every finding is told in one plain sentence, with the server's own error below it."""

from pathlib import Path

import pytest

from conformance.core.jsonvalues import show
from conformance.core.records.results import Finding, Result
from conformance.core.records.terms import Level, Outcome
from conformance.reports.compact import load_report
from conformance.reports.headlines import _table, details, headline
from conformance.reports.text import describe_finding
from conformance.rules import RULES

JINJA = '\n------------\nWhile executing CallExpression at line 38:\n    raise_exception("x")\n    ^\nError: too late'


def refusal(error: str = JINJA, limit: int = 600, **fields: object) -> Finding:
    known = {"rule": "error.refused", "fault": "error: a later system message", "breaks": ["codex"]}
    message = f"a valid request was refused with HTTP 400: {show(error, limit)}"
    return Finding.model_validate({"level": Level.MUST, "message": message} | known | fields)


def result_of(case: str) -> Result:
    return Result(id=f"{case}[responses-stream]", outcome=Outcome.FAIL)


def test_an_agent_is_named_only_in_its_own_cases_and_if_it_breaks():
    told = "a second system message, and the server refuses it."
    assert headline(refusal(), result_of("codex/answer")) == f"Codex sends {told}"
    assert headline(refusal(), result_of("input/system")) == f"The request has {told}"
    assert headline(refusal(breaks=[]), result_of("codex/answer")) == f"The request has {told}"


def test_the_error_is_below_the_headline_with_its_own_lines():
    lines = describe_finding(refusal()).splitlines()
    assert lines[1] == "  seen: a valid request was refused with HTTP 400:"
    assert lines[2:7] == [f"    | {line}" for line in JINJA.strip("\n").split("\n")]


@pytest.mark.parametrize("limit", range(4, 12))
def test_an_error_that_was_stored_cut_is_shown_as_far_as_it_goes(limit):
    shown = details(refusal("ab\x01\ncdefgh", limit)).partition("\n")[2]
    assert shown.endswith("…")
    assert "ab\\x01\ncdefgh".startswith(shown.removesuffix("…"))


def test_a_cause_is_not_made_of_a_guess_or_of_the_errors_words():
    unexplained = "A request is sent, and the server refuses it."
    assert headline(refusal("no such model", is_suspected=True)) == unexplained
    assert headline(refusal(fault="", cause="While executing")) == unexplained
    assert "a second system message" in headline(refusal("System message is late", is_suspected=True))


def test_a_cause_somewhere_in_the_messages_is_told_by_its_case():
    vague = refusal(fault="error: the messages")
    assert headline(vague, result_of("errors/no-user-message")).startswith("The request has no user message,")
    assert "The conversation of the case `mine/odd` is sent" in headline(vague, result_of("mine/odd"))


def test_a_client_that_gets_by_without_the_case_is_said_to():
    lost = refusal(breaks=["claude-code"])
    assert "does not need this" in describe_finding(lost, result=result_of("claude-code/tool-reference"))
    assert "does not need this" not in describe_finding(lost, result=result_of("claude-code/answer"))


def test_braces_in_a_feature_stay_text():
    assert "`{a}: {}`" in headline(refusal(fault="error: `{a}: {}`"))


def test_a_rule_of_the_users_is_told_by_its_message():
    finding = Finding(rule="mine.no-emoji", level=Level.MUST, message="the text has an emoji\nhere")
    assert headline(finding) == "The text has an emoji."
    assert "seen:" not in describe_finding(finding)


def test_every_sentence_belongs_to_a_rule_and_can_be_filled_in():
    for rule, entry in _table()["rules"].items():
        assert rule in RULES
        for cause in entry if isinstance(entry, dict) else ["*"]:
            finding = Finding(rule=rule, level=Level.MUST, message="RAW", cause=cause.replace("*", "x"))
            assert "RAW" not in headline(finding)


def test_the_published_findings_of_an_earlier_release_have_plain_headlines():
    report = load_report(Path(__file__).parents[2] / "reports/lemonade-qwen-xml.json.xz")
    told = {headline(finding, result) for result in report.results for finding in result.findings}
    assert "Codex sends a second system message, and the server sends an error after HTTP 200." in told
    assert not [each for each in told if "\\n" in each or "Jinja" in each or "…" in each]
