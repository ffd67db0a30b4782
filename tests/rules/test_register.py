"""Rules of one's own: refused if they cannot run, and never able to fail a server by a bug."""

from __future__ import annotations

import pytest

from conformance import Client, Level, Problem, RuleError, rule
from conformance.apis.common.subjects import Subject
from conformance.core.clients.profiles import PROFILES
from conformance.core.records.client import ClientFile
from conformance.rules import RULES
from conformance.rules.judge.verdict import judge
from conformance.rules.subjects import SuccessfulResponse
from tests.rules.build import CHAT, case, fired, says


@pytest.fixture(autouse=True)
def _own_register():
    before = set(RULES)
    yield
    for added in set(RULES) - before:
        del RULES[added]


def test_a_postponed_annotation_is_resolved():
    @rule("mine.greets", Level.MUST, breaks={Client.OPENCODE})
    def check(served: SuccessfulResponse) -> NotImported:  # noqa: F821
        if "Hello" in served.turn.text:
            yield Problem("it greets")

    assert fired(case(says(CHAT))) == {"mine.greets"}


def no_annotation(subject): ...
def no_subject(subject: str): ...
def the_base(subject: Subject): ...
def unknown(subject: Nowhere): ...  # noqa: F821
def two(subject: SuccessfulResponse, other): ...
async def waits(subject: SuccessfulResponse): ...
def good(subject: SuccessfulResponse): ...


@pytest.mark.parametrize("check", [no_annotation, no_subject, the_base, unknown, two, waits])
def test_a_rule_that_cannot_run_is_refused(check):
    with pytest.raises(RuleError, match=r"mine\.x"):
        rule("mine.x", Level.NOTE)(check)
    assert "mine.x" not in RULES


@pytest.mark.parametrize(
    ("rule_id", "level", "more", "message"),
    [
        ("http.utf8", Level.NOTE, {}, "already a rule named http.utf8"),
        ("two words", Level.NOTE, {}, "not a rule id"),
        ("mine.x", "fatal", {}, "must, should, note"),
        ("mine.x", Level.MUST, {"breaks": {"codecs"}}, "codex"),
    ],
)
def test_bad_metadata_is_refused(rule_id, level, more, message):
    with pytest.raises(RuleError, match=message):
        rule(rule_id, level, **more)(good)
    assert RULES["http.utf8"].level is Level.MUST


def test_a_rule_that_raises_is_an_error_and_no_failure():
    @rule("mine.buggy", Level.MUST)
    def check(served: SuccessfulResponse):
        yield Problem(served.turn.calls[0].name)

    result = judge(case(says(CHAT)))
    assert (result.outcome, result.findings) == ("error", [])
    assert result.reason.startswith("the rule mine.buggy raised IndexError")


@pytest.mark.parametrize("relation", ["explains", "explained_by"])
def test_a_relation_may_name_a_later_rule_but_not_one_that_never_comes(relation):
    rule("mine.first", Level.NOTE, **{relation: {"mine.later"}})(good)
    with pytest.raises(RuleError, match=rf"mine\.first has mine\.later in `{relation}`"):
        judge(case(says(CHAT)))
    rule("mine.later", Level.NOTE)(good)
    assert judge(case(says(CHAT))).outcome == "pass"


def test_a_new_client_inherits_no_claim(monkeypatch):
    monkeypatch.setitem(PROFILES, "new", ClientFile(title="New", versions=["1"], apis=["chat"]))
    (finding,) = judge(case(says(CHAT, "Other."))).findings
    assert Client.OPENCODE in finding.breaks
    assert "new" not in [*finding.breaks, *finding.copes]


@pytest.mark.parametrize(
    "wrong", [{"explains": "http.utf8"}, {"explained_by": "http.utf8"}, {"excuses": {"bogus"}}]
)
def test_a_relation_that_is_not_a_set_of_the_right_things_is_refused(wrong):
    with pytest.raises(RuleError, match=f"needs for `{next(iter(wrong))}` a set"):
        rule("mine.wrong", Level.MUST, **wrong)


def test_a_client_with_no_measured_fields_is_judged_by_its_word_on_the_rule(monkeypatch):
    new = ClientFile(
        title="New", versions=["1"], apis=["chat"], copes={"chat.required-fields": "It reads little."}
    )
    monkeypatch.setitem(PROFILES, "new", new)
    reply = says(CHAT)
    (finding,) = judge(case(reply.holding([each | {"created": "x"} for each in reply.payloads()]))).musts
    assert (finding.rule, "new" in finding.copes, "opencode" in finding.breaks) == (
        "chat.required-fields",
        True,
        True,
    )
