"""Advice names only what was seen."""

import functools
from pathlib import Path

from conformance.core.records.results import Finding, Result, Target
from conformance.core.records.terms import PASSING
from conformance.reports.advice import advice_on, known_about
from conformance.reports.compact import load_report
from scripts.write_generated import differences
from tests.scorecard.runs import finding, report, result

PADDING = "values/padding[chat-plain-indented-line]"


@functools.cache
def published(name):
    return load_report(Path(__file__).parents[2] / f"reports/llama-server-{name}.json.xz")


def builds_named(failed, target):
    return [
        line for each in failed.musts for line in advice_on(failed, each, target) if "another build" in line
    ]


def test_a_build_is_named_only_for_cases_that_it_passed():
    old, new = published("9222-qwen-xml"), published("qwen-xml")
    named = {each.id for each in old.results if builds_named(each, old.target)}
    assert PADDING in named
    assert named <= {each.id for each in new.results if each.outcome in PASSING}


def test_no_build_is_named_for_another_setup_another_rule_or_a_build_that_passed():
    old, new = published("9222-qwen-xml"), published("qwen-xml")
    failed = next(each for each in old.results if each.id == PADDING)
    for change in (
        {"flags": "--reasoning-format none"},
        {"template": "mine.jinja"},
        {"version": new.target.version},
    ):
        assert not builds_named(failed, old.target.model_copy(update=change))
    later = Finding.model_validate(finding("prompt.content"))
    assert not builds_named(failed.model_copy(update={"findings": [later]}), old.target)


def test_a_case_that_was_not_run_or_not_judged_is_no_pass():
    failing = report(*(result(f"a/b[{each}]", "fail", finding()) for each in "xyz"))
    other = report(result("a/b[x]"), result("a/b[y]", "inconclusive"))
    assert differences([failing, other])["cases"] == {"a/b[x]": {"rules": ["reply.text"], "passed": [1]}}


def test_there_is_no_advice_until_something_was_seen_to_work():
    refused = Finding.model_validate(finding("error.refused", fault="error: the schema keyword `pattern`"))
    failed, target = Result(id="a/b", outcome="fail"), Target(mode="scripted")
    assert advice_on(failed, refused, target) == []
    seen = failed.model_copy(update={"served_without": ["the schema keyword `pattern`"]})
    assert "avoid the schema keyword `pattern`" in advice_on(seen, refused, target)[0]


def test_a_limit_or_a_report_is_named_only_for_its_own_server():
    ignored = Finding.model_validate(finding("tools.choice", cause="named"))
    failed = Result(id="tool-choice/named[chat-stream-text]", outcome="fail")
    assert known_about(failed, ignored, Target(mode="scripted", runner="vllm")).sentences == []
    limit, reports = known_about(failed, ignored, Target(mode="scripted", runner="ollama")).sentences
    assert ("`tool_choice` as unsupported" in limit, "ollama/ollama#17921" in reports) == (True, True)
