"""Scores, causes and series."""

import pytest

from conformance.core.records.terms import Level
from conformance.reports.series import arrange
from tests.scorecard.runs import card, finding, report, result

CODEX = {"needed_by": ["codex"]}


def percent(*results, **more):
    (score,) = card(*results, **more).scores
    return score.percent


def test_neither_a_family_nor_a_case_gains_weight_from_variants() -> None:
    many = [result(f"a/wide[{n}]") for n in range(200)]
    assert percent(*many, result("b/one[x]", "fail")) == 50
    assert percent(*many, result("a/narrow[x]", "fail")) == 50


@pytest.mark.parametrize("outcome", ["fail", "inconclusive", "unsupported", "error"])
def test_only_a_pass_or_a_warn_earns(outcome: str) -> None:
    assert percent(result("a/x[1]"), result("a/x[2]", "warn"), result("b/y[1]", outcome)) == 50


def test_skipping_a_failure_does_not_raise_the_score_and_is_said() -> None:
    skipped = card(result("a/x[1]"), not_run=["b/y[1]"])
    assert skipped.score_text == "passed all 1 selected, of 2"
    assert card(result("a/x[1]"), result("c/z[1]", "fail"), not_run=["b/y[1]"]).score_text == "33%, partial"
    assert "lacks 1 case of 2" in next(skipped.notices())


def test_what_the_dialect_cannot_express_is_not_scored() -> None:
    assert card(result("a/x[1]"), left_out={"a/x[2]": "why", "b/y[1]": "why"}).score_text == "100%"


def test_one_failure_in_many_is_never_rounded_up_to_all() -> None:
    assert percent(*(result(f"a/x[{n}]") for n in range(999)), result("a/x[last]", "fail")) == 99


def test_a_run_that_judged_nothing_has_no_score() -> None:
    assert card(partial=True).score_text == "not run"
    assert card(result("a/x[1]", "error")).score_text == "not judged"


def test_one_missing_field_is_one_cause_and_the_forecast_counts_what_is_left() -> None:
    field, other = finding(cause="index", breaks=["codex"]), finding(cause="id")
    alone = [result(f"a/x[{n}]", "fail", field, **CODEX) for n in range(200)]
    scored = card(*alone, result("b/y[1]", "fail", field, other))
    first, second = scored.faults[Level.MUST]
    assert (len(first.seen), len(second.seen)) == (201, 1)
    impacts = [scored.impact_of_fixing(cause) for cause in (first, second)]
    assert [(each.cleared, each.left, [v.label for v in each.improves]) for each in impacts] == [
        (200, 1, ["works"]),
        (0, 201, []),
    ]


def test_each_api_has_its_own_score():
    absent = result("a/x[responses-stream]", "unsupported", api="responses")
    assert card(result("a/x[chat-stream]", api="chat"), absent).score_text == "chat 100%, responses none"


def test_a_fault_of_the_envelope_is_charged_once_and_a_wrong_reply_always():
    def failing(name, *rules):
        return result(f"{name}[chat-stream]", "fail", *map(finding, rules), api="chat", agreed=True)

    basics = failing("basics/text-answer", "chat.required-fields")
    assert percent(basics, failing("b/y", "chat.required-fields")) == 50
    assert percent(basics, failing("b/y", "chat.required-fields", "reply.text")) == 0
    assert percent(basics, failing("b/y", "chat.call-index")) == 0


@pytest.mark.parametrize("outcome", ["pass", "fail"])
def test_an_unagreed_case_is_unscored(outcome):
    assert percent(result("a/x[1]"), result("b/y[1]", "fail"), result("c/z[1]", outcome, agreed=False)) == 50


def test_versions_that_do_not_compare_go_by_release_date():
    builds = [
        ("1.0.0-dev (build 1, commit f5e6915)", "2026-11-23"),
        ("9222", "2026-05-19"),
        ("7327", "2025-12-08"),
    ]
    (series,) = arrange(
        report(target={"version": version, "released": day}) for version, day in reversed(builds)
    )
    assert [entry.card.target.version for entry in series.entries] == [version for version, _ in builds]


@pytest.mark.parametrize(
    ("by_date", "newest_first"),
    [
        (["b10000", "b9222", "b7327"], ["b10000", "b9222", "b7327"]),
        (["0.24.0", "0.9.1"], ["0.24.0", "0.9.1"]),
        (["f00dcafe", "1234567", "0abc"], ["0abc", "1234567", "f00dcafe"]),
    ],
)
def test_a_series_goes_by_release_number_else_by_date(by_date: list[str], newest_first: list[str]) -> None:
    runs = [report(target={"version": v}, started=f"2026-01-0{day}") for day, v in enumerate(by_date, 1)]
    (series,) = arrange(reversed(runs))
    assert [entry.card.target.version for entry in series.entries] == newest_first
    assert series.folder == "servers/toy"


def test_each_setting_and_each_run_gets_a_folder_of_its_own() -> None:
    targets = [{}, {}, {}, {"mode": "any-model"}, {"dialect": "glm"}, {"backend": {"backend": "cuda"}}]
    series = arrange(report(target=target) for target in targets)
    assert len(series) == 4
    assert len({entry.folder for each in series for entry in each.entries}) == 6


def test_an_api_that_enforces_no_schema_has_one_fault():
    def unenforced(api, *causes):
        return [
            result(f"a/x[{api}-{n}]", "fail", finding("output.json", cause=cause), api=api)
            for n, cause in enumerate(causes)
        ]

    shown = card(*unenforced("responses", "not JSON", "const", "pattern"), *unenforced("chat", "pattern"))
    assert {fault.key.partition(": ")[2]: len(fault.seen) for fault in shown.faults[Level.MUST]} == {
        "not JSON": 3,
        "pattern": 1,
    }
