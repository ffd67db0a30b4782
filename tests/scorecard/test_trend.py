"""What the trend calls new and fixed."""

import pytest

from conformance.reports.diff import client_changes
from conformance.reports.series import arrange
from conformance.reports.trend import Fate, step_between
from tests.scorecard.runs import card, codex_results, conformance, finding, report, result, run, save


def results(states):
    """Each state is an outcome, the letter of a fault, or `-` for a case that did not run."""
    return [
        result(f"a/x[{n}]", "fail", finding(cause=state)) if len(state) == 1 else result(f"a/x[{n}]", state)
        for n, state in enumerate(states.split())
        if state != "-"
    ]


@pytest.mark.parametrize(
    ("old", "new", "fates"),
    [
        ("pass warn", "a a", {"a": Fate.NEW}),
        ("a a", "pass warn", {"a": Fate.FIXED}),
        ("a a", "b b", {"a": Fate.UNSEEN, "b": Fate.UNCOVERED}),
        ("a a", "pass b", {"a": Fate.UNSEEN, "b": Fate.UNCOVERED}),
        ("a a", "pass -", {"a": Fate.UNSEEN}),
        ("a a", "pass inconclusive", {"a": Fate.UNSEEN}),
        ("pass -", "pass a", {"a": Fate.UNCOVERED}),
        ("pass error", "a a", {"a": Fate.SPREAD}),
        ("a pass", "a a", {"a": Fate.SPREAD}),
        ("a pass", "pass a", {"a": Fate.SPREAD}),
        ("a a", "a pass", {}),
    ],
)
def test_only_a_case_that_passes_makes_a_fault_new_or_fixed(old, new, fates):
    step = step_between(card(*results(old)), card(*results(new)))
    assert {each.fault.key[-1]: fate for fate, found in step.faults.items() for each in found} == fates


@pytest.mark.parametrize(("later", "since"), [("b pass", "3"), ("pass pass", "2"), ("pass b", None)])
def test_a_case_is_fixed_since_the_run_from_which_it_always_passes(later, since):
    states = enumerate(["a", *later.split()], 1)
    (series,) = arrange(report(*results(state), target={"version": str(n)}) for n, state in states)
    first = series.entries[-1]
    fixed = series.fixed_in(first, first.card.report.results[0])
    assert (fixed.card.target.version if fixed else None) == since


@pytest.mark.parametrize(
    ("old", "new", "is_worse"),
    [
        ("works", "partial", [True]),
        ("broken", "partial", [False]),
        ("works", "unjudged", []),
        ("unjudged", "broken", []),
    ],
)
def test_a_client_regresses_only_between_established_verdicts(old, new, is_worse):
    before, after = (card(*codex_results(status)).verdicts for status in (old, new))
    assert [change.is_worse for change in client_changes(before, after)] == is_worse


def test_a_diff_starts_with_the_clients_that_regressed(tmp_path):
    old, new = (save(tmp_path / status, run(*codex_results(status))) for status in ("works", "broken"))
    assert (
        conformance("diff", old, new)
        .stdout.splitlines()[1]
        .startswith("  - Codex went from 'works' to 'broken'. ")
    )
