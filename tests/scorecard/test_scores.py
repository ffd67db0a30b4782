"""Scores, verdicts, causes and series."""

import pytest

from conformance.profiles import Client
from conformance.records.results import Report
from conformance.records.terms import Level
from conformance.scorecard.card import Card, FixImpact
from conformance.scorecard.series import arrange
from tests.scorecard.runs import card, finding, report, result, run

CODEX = {"needed_by": ["codex"]}


def codex(of: Card) -> tuple[str, str]:
    return of.verdicts[0].status, of.verdicts[0].reason


def test_neither_a_family_nor_a_case_gains_weight_from_expansions() -> None:
    many = [result(f"a/wide[{n}]") for n in range(200)]
    assert card(*many, result("b/one[x]", "fail")).percent == 50
    assert card(*many, result("a/narrow[x]", "fail")).percent == 50


@pytest.mark.parametrize("outcome", ["fail", "inconclusive", "unsupported", "error"])
def test_only_a_pass_or_a_warn_earns(outcome: str) -> None:
    assert card(result("a/x[1]"), result("a/x[2]", "warn"), result("b/y[1]", outcome)).percent == 50


def test_skipping_a_failure_does_not_raise_the_score_and_is_said() -> None:
    skipped = card(result("a/x[1]"), not_run=["b/y[1]"])
    assert skipped.score_text == "50%, partial"
    assert "lacks 1 case of 2" in next(skipped.notices())


def test_what_the_dialect_cannot_express_is_not_scored() -> None:
    assert card(result("a/x[1]"), left_out={"a/x[2]": "why", "b/y[1]": "why"}).score_text == "100%"


def test_one_failure_in_many_is_never_rounded_up_to_all() -> None:
    assert card(*(result(f"a/x[{n}]") for n in range(999)), result("a/x[last]", "fail")).percent == 99


def test_a_run_that_judged_nothing_has_no_score() -> None:
    assert card(partial=True).score_text == "not run"
    assert card(result("a/x[1]", "error")).score_text == "not judged"


def test_a_client_breaks_with_the_cause_that_fails_most_of_its_cases() -> None:
    rare, common = finding("a.rare", breaks=["codex"]), finding("b.common", breaks=["codex"])
    broken = card(result("a/x[1]", "fail", rare, common, **CODEX), result("a/x[2]", "fail", common, **CODEX))
    assert codex(broken) == ("breaks", "b.common is broken")


def test_a_fault_in_a_case_that_it_does_not_need_is_said_but_does_not_break_it() -> None:
    standing, why = codex(
        card(result("a/x[1]", **CODEX), result("a/y[1]", "fail", finding(breaks=["codex"])))
    )
    assert standing == "works"
    assert "1 fault in other cases" in why


def test_a_fault_that_breaks_only_another_client_is_said_but_does_not_break_it() -> None:
    standing, why = codex(card(result("a/x[1]", "fail", finding(breaks=["openai-sdk"]), **CODEX)))
    assert standing == "works"
    assert "other rules fail 1 of them" in why


@pytest.mark.parametrize("outcome", ["inconclusive", "unsupported", "error", "fail"])
def test_a_needed_case_that_shows_nothing_establishes_nothing(outcome: str) -> None:
    assert codex(card(result("a/x[1]", **CODEX), result("a/x[2]", outcome, **CODEX)))[0] == "not established"


def test_only_the_client_that_needs_an_absent_case_is_left_open() -> None:
    both = result("a/x[1]", needed_by=["codex", "opencode"])
    verdicts = card(both, not_run=["a/y[1]"], needed_not_run={"a/y[1]": ["codex"]}).verdicts
    assert [verdict.status for verdict in verdicts] == ["not established", "works", "not established"]


def test_a_file_that_does_not_say_who_needs_its_absent_cases_establishes_nothing() -> None:
    data = run(result("a/x[1]", **CODEX), not_run=["a/y[1]"])
    del data["needed_not_run"]
    assert codex(Card(Report.model_validate(data)))[0] == "not established"


def test_one_missing_field_is_one_cause_and_the_forecast_counts_what_is_left() -> None:
    field, other = finding(cause="index", breaks=["codex"]), finding(cause="id")
    alone = [result(f"a/x[{n}]", "fail", field, **CODEX) for n in range(200)]
    scored = card(*alone, result("b/y[1]", "fail", field, other))
    first, second = scored.causes[Level.MUST]
    assert (len(first.seen), len(second.seen)) == (201, 1)
    assert scored.impact_of_fixing(first) == FixImpact(cleared=200, left=1, percent=50, frees=[Client.CODEX])
    assert scored.impact_of_fixing(second) == FixImpact(cleared=0, left=201, percent=0, frees=[])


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
