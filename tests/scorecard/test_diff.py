"""`conformance diff`."""

from pathlib import Path

import pytest

from conformance.reports.diff import Change, compare
from tests.scorecard.runs import Json, conformance, finding, report, result, run, save

A, B = finding("rule.a"), finding("rule.b")
STATES: dict[str, list[Json]] = {
    "absent": [],
    "warn": [result("a/x[1]", "warn", finding(level="should"))],
    "fail a": [result("a/x[1]", "fail", A)],
    "fail a reworded": [result("a/x[1]", "fail", A | {"message": "new", "cause": "new", "fault": "rule.a"})],
    "fail b": [result("a/x[1]", "fail", B)],
    "fail a b": [result("a/x[1]", "fail", A, B)],
} | {
    outcome: [result("a/x[1]", outcome)]
    for outcome in ("pass", "fail", "error", "inconclusive", "unsupported")
}


@pytest.mark.parametrize(
    ("old", "new", "change", "regressed"),
    [
        ("pass", "fail a", Change.BROKE, True),
        ("warn", "fail", Change.BROKE, True),
        ("pass", "unsupported", Change.BROKE, True),
        ("fail a", "fail b", Change.NEW_FAULT, True),
        ("fail a", "pass", Change.FIXED, False),
        ("fail", "warn", Change.FIXED, False),
        ("fail a b", "fail a", Change.FEWER_FAULTS, False),
        ("fail a", "absent", Change.NO_LONGER_JUDGED, False),
        ("fail a", "error", Change.NO_LONGER_JUDGED, False),
        ("fail a", "inconclusive", Change.NO_LONGER_JUDGED, False),
        ("fail a", "unsupported", Change.NO_LONGER_JUDGED, False),
        ("pass", "error", Change.NO_LONGER_JUDGED, False),
        ("absent", "fail a", Change.FIRST_SEEN_FAILING, False),
        ("unsupported", "fail a", Change.FIRST_SEEN_FAILING, False),
        ("pass", "warn", Change.NEW_WARNING, False),
        ("warn", "pass", Change.WARNING_GONE, False),
        ("fail a", "fail a reworded", None, False),
        ("error", "pass", None, False),
    ],
)
def test_each_move(old: str, new: str, change: Change | None, regressed: bool) -> None:
    diff = compare(report(*STATES[old]), report(*STATES[new]))
    assert list(diff.changes) == ([change] if change else [])
    assert diff.regressed is regressed


@pytest.mark.parametrize("form", [[], ["--markdown"]])
def test_the_command_names_the_cases_and_exits_1_only_on_a_break(tmp_path: Path, form: list[str]) -> None:
    good = save(tmp_path / "good", run(*STATES["pass"], target={"version": "1"}))
    bad = save(tmp_path / "bad", run(*STATES["fail a"], target={"version": "2"}))
    broke, fixed = conformance("diff", good, bad, *form), conformance("diff", bad, good, *form)
    assert (broke.exit_code, fixed.exit_code) == (1, 0)
    for expected in ("From toy 1 to toy 2", "1 broke; 0 fixed", "rule.a is broken", "a/x[1]"):
        assert expected in broke.stdout
    assert "0 broke; 1 fixed" in fixed.stdout


def test_runs_that_do_not_compare_say_so() -> None:
    other = report(result("b/y[1]"), target={"mode": "any-model"}, catalog_digest="new", partial=True)
    caveats = " ".join(compare(report(*STATES["pass"]), other).caveats)
    for expected in ("mode, catalogue", "new run is partial", "no case in common"):
        assert expected in caveats
