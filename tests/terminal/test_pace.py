"""The cases that decide verdicts run first, and the time that is left comes from the time so far."""

import itertools

import pytest

from conformance.cli.terminal.pace import Pace, in_words, weight_of
from conformance.core.options import RunOptions
from conformance.engine.plan import one_plan
from tests.support.marks import slow_except


def chosen(**options):
    return one_plan(RunOptions.parse(endpoint="localhost:1", **options)).selection.chosen


def test_what_any_client_needs_runs_first():
    needed = {case.id for case in chosen(for_="all")}
    assert {case.id for case in chosen()[: len(needed)]} == needed


@pytest.mark.parametrize("seconds_a_unit", slow_except(0.2, [0.2, 30]))
def test_the_estimate_follows_the_server(seconds_a_unit):
    cases, now, news = chosen(), [0.0], {}
    pace = Pace(lambda: now[0])
    pace.expect("", cases)
    assert pace.seconds_left is None
    for index, case in enumerate(cases[:-1]):
        now[0] += weight_of(case) * seconds_a_unit
        news[index] = pace.add("", case.id)
        if index == 500:
            assert pace.seconds_left == pytest.approx(sum(map(weight_of, cases[501:])) * seconds_a_unit)
    (_, time), (last, verdicts) = [pair for pair in news.items() if pair[1]]
    assert (time.startswith("At this pace"), "Ctrl-C" in verdicts) == (True, True)
    assert cases[: last + 1] == chosen(for_="all")


def test_a_short_run_says_nothing():
    cases, clock = chosen(case="basics/tool-call"), itertools.count()
    pace = Pace(lambda: next(clock) / 10)
    pace.expect("", cases)
    assert {pace.add("", case.id) for case in cases} == {None}


def test_times_are_round():
    assert [*map(in_words, (2, 34, 56, 400, 1400, 9000))] == [
        "10 seconds",
        "30 seconds",
        "1 minute",
        "7 minutes",
        "25 minutes",
        "2.5 hours",
    ]
