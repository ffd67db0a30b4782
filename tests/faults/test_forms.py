"""A request of many forms is split until each form at fault is named, once."""

from dataclasses import replace

import pytest

from conformance.core.records.exchange import Ending
from conformance.core.records.terms import Mode, Outcome
from conformance.engine.executor import CaseExecutor
from conformance.engine.target import open_target
from tests.faults.bench import told
from tests.faults.planted import FAULTS
from tests.faults.planted.refusals import refuse
from tests.faults.writer import refusal


def keys(result):
    return sorted(finding.key for finding in result.findings)


def refusing(matches, status=400):
    return lambda visit: refuse(visit, matches, "No.", status) or visit.forward()


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("text_without_a_format_refused", "error: `text: {}`"),
        ("tool_without_a_description_is_a_500", "error: `tools[type=function].function.description: absent`"),
        (
            "cache_control_inside_a_result_refused",
            "error: `messages[role=user].content[type=tool_result].content[type=text].cache_control[type=ephemeral]`",
        ),
        (
            "second_part_of_a_result_dropped",
            "prompt.tripwire: `input[type=function_call_output].output[type=input_text]: twice`",
        ),
        ("audio_part_is_a_500", "error: `messages[role=user].content[type=input_audio]`"),
    ],
)
def test_a_fault_has_the_key_of_the_outermost_form_that_shows_it(bench, name, key):
    result = bench.run(FAULTS[name].cases[0], FAULTS[name].behaviour)
    assert keys(result) == [key], told(result)
    assert result.findings[0].message.startswith(f"with {key.partition(': ')[2]}, ")


@pytest.mark.parametrize("mode", list(Mode))
def test_two_forms_in_one_request_are_two_faults_each_with_its_own_request(bench, mode):
    def is_null(body):
        return body.get("audio", 0) is None or body.get("verbosity", 0) is None

    finished = bench.execute("forms/served[chat-stream]", refusing(is_null), mode)
    assert keys(finished.result) == ["error: `audio: null`", "error: `verbosity: null`"]
    for finding in finished.result.findings:
        body = finished.recording.attempts[0].steps[finding.step].exchange.request.body
        assert body.count(":null") == 1
        assert "opencode" not in finding.breaks


def test_forms_that_fail_only_together_are_named_together(bench):
    def has_both(body):
        return body.get("audio", 0) is None and body.get("verbosity", 0) is None

    result = bench.run("forms/served[chat-stream]", refusing(has_both))
    assert keys(result) == ["error: `audio: null` with `verbosity: null`"]


def test_a_feature_has_the_key_that_other_cases_give_it(bench):
    no_developer = refusing(lambda message: message.get("role") == "developer", 500)
    result = bench.run("forms/served[chat-plain]", no_developer)
    assert keys(result) == ["error: the developer role"]


def test_no_form_is_blamed_if_the_request_fails_without_any(bench):
    finished = bench.execute("forms/served[chat-plain]", lambda visit: refusal(visit.api, "No."))
    assert keys(finished.result) == ["error: any request"]
    assert len(finished.recording.attempts[0].steps) == 1


def test_no_form_is_blamed_for_a_failure_that_does_not_come_again(bench):
    def fails_once(visit):
        is_first, visit.memory["seen"] = "seen" not in visit.memory, True
        return refusal(visit.api, "Out of memory", 500) if is_first else visit.forward()

    result = bench.run("forms/served[chat-stream]", fails_once)
    assert result.outcome is Outcome.FAIL
    assert not [key for key in keys(result) if "`" in key]


def test_a_refused_key_ends_the_case_and_blames_nothing(bench):
    finished = bench.execute("forms/served[chat-stream]", lambda visit: refusal(visit.api, "No credit", 402))
    assert (finished.result.outcome, finished.result.findings) == (Outcome.ERROR, [])
    assert len(finished.recording.attempts[0].steps) == 1


def test_the_request_after_which_the_server_is_gone_is_kept(bench):
    def dies(visit):
        is_dead, visit.memory["dead"] = "dead" in visit.memory, True
        return (
            refusal(visit.api, "Gone", 403) if is_dead else replace(visit.forward(), body=b"", ending="reset")
        )

    steps = bench.execute("forms/served[chat-stream]", dies).recording.attempts[0].steps
    assert [step.exchange.ending for step in steps] == [Ending.BROKEN, Ending.COMPLETE]


def test_a_server_without_forced_calls_does_not_fail_their_forms(bench):
    unforced = refusing(lambda body: body.get("tool_choice") not in (None, "auto", "none"))
    assert bench.run("forms/forced-calls[chat-plain]", unforced).outcome is Outcome.UNSUPPORTED
    assert bench.run("forms/served[chat-stream]", unforced).outcome is Outcome.PASS


@pytest.mark.parametrize(("api", "outcome"), [("messages", Outcome.PASS), ("chat", Outcome.FAIL)])
def test_only_on_messages_may_a_server_refuse_every_temperature(bench, api, outcome):
    case = bench.cases[f"basics/text-answer[{api}-plain]"]
    bench.proxy.plant(refusing(lambda body: "temperature" in body))
    with open_target(bench.contexts[Mode.SCRIPTED].plan, [case], print) as context:
        result = CaseExecutor(context).execute(case).result
    assert result.outcome is outcome, told(result)
