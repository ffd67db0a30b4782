"""A server earns nothing by refusing, or by saying nothing."""

import pytest

from conformance import run_suite
from conformance.apis import APIS
from conformance.core.records.terms import PASSING
from conformance.reports.scores import scored_variants, scores_of
from conformance.reports.verdicts import verdicts_of
from tests.faults.writer import refusal
from tests.support import all_apis, mock

USELESS = {"refuses": lambda api, seen: refusal(api, "bad"), "empty": all_apis.saying("")}


def judged(answer, scripted, **options):
    with mock.serve(all_apis.server(answer, APIS, scripted)) as origin:
        return run_suite(endpoint=origin, **options)


def test_a_server_that_refuses_everything_passes_nothing_and_breaks_every_client():
    run = judged(
        USELESS["refuses"], True, case=["basics", "errors", "limits", "each-client/tool-loop", "stored"]
    )
    assert [result.id for result in run.results if result.outcome in PASSING] == []
    assert ({verdict.status for verdict in verdicts_of(run)}, run.exit_code) == ({"broken"}, 1)


@pytest.mark.slow
@pytest.mark.parametrize("scripted", [True, False])
@pytest.mark.parametrize("behaviour", USELESS)
def test_a_useless_server_passes_next_to_nothing(behaviour, scripted):
    run = judged(USELESS[behaviour], scripted)
    passed = [result.id for result in run.results if result.outcome in PASSING]
    assert len(passed) <= 0.02 * len(run.results), passed
    assert max(score.percent for score in scores_of(scored_variants(run))) <= 2
    assert ({verdict.status for verdict in verdicts_of(run)}, run.exit_code) == ({"broken"}, 1)


def test_a_server_that_never_calls_earns_nothing_for_not_calling():
    run = judged(None, scripted=True, case=["slips", "tool-choice/none", "parallel/switched-off"])
    assert [result.id for result in run.results if result.outcome in PASSING] == []


def test_a_refusal_earns_where_an_ordinary_request_is_served():
    def strict(api, seen):
        return all_apis.saying("White.")(api, seen) if seen.body else refusal(api, "not JSON")

    assert {result.outcome for result in judged(strict, False, case="errors/malformed-body").results} == {
        "pass"
    }
