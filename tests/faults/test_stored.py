"""Stored responses behind the proxy: what is no fault, what a real model shows, and a server with no store."""

import pytest

from conformance.catalog.stored import stored_copies
from conformance.core.records.terms import Mode, Outcome
from conformance.engine.executor import CaseExecutor
from tests.faults.bench import told
from tests.faults.corruptions import rewrite
from tests.faults.planted import FAULTS
from tests.faults.planted.state import through_a_store
from tests.faults.writer import refusal

LOOP = "stored/tool-loop[responses-plain]"


def test_a_fault_of_every_prompt_is_not_the_stores(bench):
    def shouting(visit):
        rewrite("user", lambda text: text.replace("Note", "NOTE Note"))(visit)
        return through_a_store(visit)

    finished = bench.execute("stored/conversation[responses-plain]", shouting)
    assert "whole" in {step.expected.history_as for step in finished.recording.attempts[0].steps}
    assert (finished.result.outcome, finished.result.findings) == (Outcome.PASS, []), told(finished.result)


def test_a_real_model_shows_a_lost_call_by_its_count(bench):
    result = bench.run(LOOP, FAULTS["stored_call_left_out"].behaviour, Mode.ANY_MODEL)
    assert result.failed_rules == {"stored.input-tokens"}, told(result)
    assert bench.run(LOOP, mode=Mode.ANY_MODEL).outcome is Outcome.PASS


@pytest.mark.parametrize("case", [LOOP, "input/previous-response[responses-plain]"])
def test_a_server_with_no_store_passes_nothing_that_needs_one(bench, case):
    result = bench.run(case, lambda visit: through_a_store(visit, keeps=lambda request: False))
    assert (result.outcome, result.findings) == (Outcome.UNSUPPORTED, []), told(result)


def test_a_5xx_for_the_id_is_a_fault(bench):
    def crashes(visit):
        return (
            refusal(visit.api, "no store", 500)
            if "previous_response_id" in visit.request
            else visit.forward()
        )

    assert bench.run(LOOP, crashes).failed_rules == {"error.status-5xx"}


def test_a_copy_of_any_case_is_judged_in_the_same_way(bench):
    ((_, copy),) = stored_copies([bench.cases["basics/tool-loop[responses-plain]"]])
    bench.proxy.plant(FAULTS["stored_call_left_out"].behaviour)
    result = CaseExecutor(bench.contexts[Mode.SCRIPTED]).execute(copy).result
    assert (result.id, result.needed_by) == ("stored/basics/tool-loop[responses-plain]", [])
    assert "stored.prompt: earlier call lost" in {each.key for each in result.musts}, told(result)


@pytest.mark.parametrize("case", [LOOP, "stored/conversation[responses-plain]"])
def test_an_id_that_is_ignored_is_one_fault(bench, case):
    result = bench.run(case, FAULTS["unknown_response_taken_for_an_empty_history"].behaviour)
    assert [each.key for each in result.findings] == ["stored.prompt: history lost"], told(result)
