"""Each client's verdict."""

import pytest

from conformance.catalog.load import load_catalog
from conformance.catalog.senders import senders
from conformance.core.clients.profiles import PROFILES, with_versions
from conformance.core.ids import case_name
from conformance.core.records.results import Report
from conformance.reports.card import Card
from tests.scorecard.runs import card, codex_results, finding, result, run

FIRST_FOUR = ["codex", "opencode", "openai-sdk", "claude-code"]
CODEX = {"needed_by": ["codex"]}


def codex(of: Card) -> tuple[str, str]:
    return of.verdicts[0].status, of.verdicts[0].reason


def labels_in(of: Card) -> list[str]:
    return [verdict.label for verdict in of.verdicts_on(FIRST_FOUR)]


def test_the_table_names_shipped_cases():
    shipped = {case.name for case in load_catalog()}
    for client in PROFILES.values():
        listed = [*client.gets_by_without, *(name for need in client.needs for name in need.cases)]
        assert set(map(case_name, listed)) <= shipped


@pytest.mark.parametrize(
    ("case", "rule", "labels"),
    [
        ("basics/tool-call", "reply.calls", ["broken", "works", "works on chat; broken on Responses"]),
        ("codex/mcp-call", "prompt.tripwire", ["partial: MCP tools", "works", "works"]),
        (
            "parallel/by-default",
            "reply.calls",
            ["partial: parallel calls", "works", "works on chat; partial on Responses: parallel calls"],
        ),
        ("codex/answer", "prompt.tripwire", ["partial: developer prompt", "works", "works"]),
        ("codex/answer", "error.refused", ["broken", "works", "works"]),
        ("values/nested", "reply.arguments", ["works", "works", "works"]),
        (
            "values/nested",
            "sdk.raises",
            ["works", "works", "works on chat; partial on Responses: stream helper"],
        ),
    ],
)
def test_a_fault_costs_what_its_case_stands_for(case, rule, labels):
    found = finding(rule, breaks=["openai-sdk"] if rule == "sdk.raises" else ["codex", "openai-sdk"])
    results = [
        result(each.id, "fail", found, api=each.api)
        if each.id.startswith(f"{case}[responses-stream")
        else result(each.id, api=each.api)
        for each in load_catalog()
    ]
    assert labels_in(card(*results)) == [*labels, "works"]


def test_a_missing_api_is_no_softer_than_a_broken_one():
    results = [
        result(case.id, "unsupported" if case.api == "responses" else "pass", api=case.api)
        for case in load_catalog()
    ]
    assert labels_in(card(*results)) == [
        "no API",
        "works",
        "works on chat; no Responses API",
        "works",
    ]


@pytest.mark.parametrize(
    ("case", "clients"),
    [
        ("basics/tool-call[responses-stream]", ["codex", "openai-sdk"]),
        ("basics/tool-call[chat-plain]", ["openai-sdk"]),
        ("errors/tools-not-a-list[chat-stream]", []),
        ("input/trailing-call[chat-stream]", ["openai-sdk"]),
        ("schemas/recursion[responses-stream]", ["codex", "openai-sdk"]),
        ("codex/custom-tool[responses-stream]", ["openai-sdk"]),
    ],
)
def test_who_can_send_a_request(case, clients):
    found = senders(next(each for each in load_catalog() if each.id == case))
    assert [name for name in found if name in FIRST_FOUR] == clients


def test_a_client_breaks_with_the_cause_that_fails_most_of_its_cases() -> None:
    rare, common = finding("a.rare", breaks=["codex"]), finding("b.common", breaks=["codex"])
    broken = card(result("a/x[1]", "fail", rare, common, **CODEX), result("a/x[2]", "fail", common, **CODEX))
    assert codex(broken) == ("broken", "b.common is broken.")


def test_a_fault_in_a_case_that_it_does_not_need_is_said_but_does_not_break_it() -> None:
    standing, why = codex(
        card(result("a/x[1]", **CODEX), result("a/y[1]", "fail", finding(breaks=["codex"])))
    )
    assert standing == "works"
    assert "1 fault in rarer cases" in why


def test_a_fault_that_breaks_only_another_client_does_not_break_it() -> None:
    standing, _ = codex(card(result("a/x[1]", "fail", finding(breaks=["openai-sdk"]), **CODEX)))
    assert standing == "works"


@pytest.mark.parametrize("outcome", ["inconclusive", "error", "fail"])
def test_a_needed_case_that_shows_nothing_establishes_nothing(outcome: str) -> None:
    assert codex(card(result("a/x[1]", **CODEX), result("a/x[2]", outcome, **CODEX)))[0] == "not established"


def test_only_the_client_that_needs_an_absent_case_is_left_open() -> None:
    both = result("a/x[1]", needed_by=["codex", "opencode"])
    verdicts = card(both, not_run=["a/y[1]"], needed_not_run={"a/y[1]": ["codex"]}).verdicts_on(FIRST_FOUR)
    assert [verdict.status for verdict in verdicts] == [
        "not established",
        "works",
        "not established",
        "not run",
    ]


def test_a_file_that_does_not_say_who_needs_its_absent_cases_establishes_nothing() -> None:
    data = run(result("a/x[1]", **CODEX), not_run=["a/y[1]"])
    del data["needed_not_run"]
    assert codex(Card(Report.model_validate(data)))[0] == "not established"


@pytest.mark.parametrize(
    ("found", "status"),
    [
        (finding("a.new", measured_as="a.new", breaks=["opencode"]), "not established"),
        (finding("a.new", measured_as="a.new", copes=["codex"]), "works"),
        (finding("a.old"), "not established"),
        # The file has learnt since the run that Codex copes with this.
        (finding("responses.created", measured_as="responses.created"), "works"),
        (finding("responses.created", measured_as="responses.created/untried"), "not established"),
    ],
)
def test_a_fault_that_the_client_was_never_run_on_establishes_nothing(found, status) -> None:
    assert codex(card(result("a/x[responses-stream]", "fail", found, **CODEX)))[0] == status


def test_a_verdict_names_the_versions_of_its_run() -> None:
    passed = result("a/x[responses-stream]", **CODEX)
    assert card(passed).verdicts[0].heading == "Codex 0.177.3 and 0.144.1"
    later = card(passed, clients={"codex": {"versions": ["1.2"]}}).verdicts
    assert (later[0].heading, later[0].status) == ("Codex 1.2", "works")
    assert {verdict.status for verdict in later[1:]} == {"not run"}


@pytest.mark.parametrize(
    ("chat", "responses", "status", "label"),
    [
        ("pass", "fail", "partial", "works on chat; broken on Responses"),
        ("fail", "fail", "broken", "broken"),
        ("fail", "unsupported", "broken", "broken on chat; no Responses API"),
        ("pass", "error", "not established", "works on chat; not established on Responses"),
        ("fail", "error", "not established", "broken on chat; not established on Responses"),
    ],
)
def test_each_api_has_its_own_verdict(chat, responses, status, label) -> None:
    found = finding(breaks=["openai-sdk"])
    results = [
        result(f"basics/tool-call[{api}-plain]", outcome, *[found] * (outcome == "fail"), api=api)
        for api, outcome in (("chat", chat), ("responses", responses))
    ]
    (verdict,) = card(*results).verdicts_on(["openai-sdk"])
    assert (verdict.status, verdict.label) == (status, label)


@pytest.mark.parametrize(("outcome", "label"), [("inconclusive", "works"), ("fail", "partial: compaction")])
def test_a_need_may_count_only_where_it_fails(outcome, label) -> None:
    needs = [{"name": "compaction", "cases": ["a/y", "a/z"], "only_if_failed": True}]
    toy = {"versions": ["1"], "title": "Toy", "apis": ["chat"], "needs": needs}
    found = [finding(breaks=["toy"])] * (outcome == "fail")
    results = result("a/x[chat-stream]", needed_by=["toy"]), result("a/y[chat-stream]", outcome, *found)
    assert card(*results, clients={"toy": toy}, not_run=["a/z[chat-stream]"]).verdicts[-1].label == label


def test_a_need_that_is_newer_than_the_run_is_named_and_not_said_to_work() -> None:
    results = [result(each.id, api=each.api) for each in load_catalog() if each.name != "input/system-prompt"]
    old = card(*results, rerun="conformance run URL", catalog_digest="earlier").verdicts[0]
    assert (old.label, old.untested) == ("works as far as tested", ["system prompt"])
    own = card(*results, rerun="conformance run URL --cases=mine", catalog_digest="mine").verdicts[0]
    assert (own.label, own.untested) == ("works", [])


def test_works_lists_its_cases_and_the_faults_outside_them() -> None:
    rare = result("a/y[responses-stream]", "fail", finding(breaks=["codex"]))
    verdict = card(*codex_results("works"), rare).verdicts[0]
    assert {need: [each.case for each in results] for need, results in verdict.cases.items()} == {
        "an answer": ["codex/answer"],
        "MCP tools": ["codex/mcp-call"],
    }
    assert [list(fault.seen) for fault in verdict.other_faults] == [[rare["id"]]]


def test_a_version_is_not_said_twice() -> None:
    assert with_versions("toy 2", ["2.9.0", "2.10.0"]) == "toy 2.10.0 and 2.9.0"
    assert with_versions("toy 2", ["20.1"]) == "toy 2 20.1"
