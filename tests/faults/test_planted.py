import json
import subprocess
import sys

import pytest

from conformance.apis import APIS, decode_exchange
from conformance.core.clients.profiles import Client
from conformance.core.records.terms import Level, Mode, Outcome
from conformance.rules import RULES
from conformance.rules.judge.findings import examine
from conformance.rules.judge.verdict import judge
from conformance.scripted.phrases import HANDSHAKE
from conformance.wire.client import Limits
from tests.faults.bench import PATIENT, told
from tests.faults.planted import FAULTS

PLANTINGS = [pytest.param(f, case, id=f"{f.name}-{case}") for f in FAULTS.values() for case in f.cases]
OUTCOMES = {Level.MUST: Outcome.FAIL, Level.SHOULD: Outcome.WARN, Level.NOTE: Outcome.PASS}
# The rules that speak for the SDK without asking it.
CLAIMS_ABOUT_THE_SDK = {
    "chat.call-index",
    "responses.created",
    "responses.event-index",
    "responses.event-type",
    "responses.final-output",
    "responses.item-added",
    "responses.required-fields",
    "chat.required-fields",
    "sse.data-json",
}


@pytest.mark.parametrize("case", sorted({case for fault in FAULTS.values() for case in fault.cases}))
def test_the_case_is_clean_without_a_fault(bench, case):
    result = bench.run(case)
    assert (result.outcome, result.findings) == (Outcome.PASS, []), told(result)


@pytest.mark.parametrize(("fault", "case"), PLANTINGS)
def test_the_fault_is_caught_by_its_rule_alone(bench, fault, case):
    limits = Limits(stall_seconds=1) if fault.rule == "http.stall" else PATIENT
    recording = bench.record(case, fault.behaviour, limits=limits)
    result, level = judge(recording), RULES[fault.rule].level
    assert result.outcome is OUTCOMES[level], told(result)
    found = [finding for finding in result.findings if finding.level is level]
    assert {finding.rule for finding in found} == {fault.rule}, told(result)

    blamed = {client for finding in found for client in finding.breaks}
    played = bench.cases[case]
    assert {client for client in fault.breaks if played.stream and client.speaks(played.api)} <= blamed
    if fault.rule in CLAIMS_ABOUT_THE_SDK and played.stream:
        answer = decode_exchange(recording.attempts[0].steps[found[0].step].exchange)
        # The rule's own claim, before the policy adds what the SDK was seen to do.
        claims = [each.finding.breaks for each in examine(answer, None) if each.rule.id == fault.rule]
        assert any(Client.SDK in clients for clients in claims) == misleads_the_sdk(answer)


def misleads_the_sdk(answer):
    seen = APIS[answer.api].sdk.replay(answer.exchange.body)
    ours = tuple((call.id, call.name, call.arguments) for call in answer.turn.calls)
    return bool(seen.raised) or (seen.text, seen.calls) != (answer.turn.text, ours)


@pytest.mark.parametrize(
    ("name", "outcome"),
    [
        ("call_left_as_text", Outcome.FAIL),
        ("name_keeps_a_prefix", Outcome.INCONCLUSIVE),
        ("types_guessed_from_the_text", Outcome.INCONCLUSIVE),
        ("arguments_end_inside_an_escape", Outcome.INCONCLUSIVE),
        ("namespace_skipped", Outcome.INCONCLUSIVE),
        ("namespace_skipped_and_not_counted", Outcome.FAIL),
        ("cut_never_reported", Outcome.FAIL),
        ("streamed_cut_reported_as_finished", Outcome.FAIL),
        ("max_completion_tokens_ignored", Outcome.FAIL),
        ("silence_after_200", Outcome.FAIL),
        ("tool_choice_ignored", Outcome.FAIL),
    ],
)
def test_on_any_model_only_what_no_model_can_cause_fails(bench, name, outcome):
    result = bench.run(FAULTS[name].cases[0], FAULTS[name].behaviour, Mode.ANY_MODEL)
    assert result.outcome is outcome, told(result)


def test_pytest_endpoint_fails_on_the_founding_faults(bench, tmp_path):
    silence, crash = FAULTS["silence_after_200"], FAULTS["call_without_arguments_is_a_500"]

    def both_faults(visit):
        if HANDSHAKE in json.dumps(visit.request):
            return visit.forward()
        return crash.spoil(silence.behaviour(visit))

    bench.proxy.plant(both_faults)
    expected = {case: {fault.rule} for fault in (silence, crash) for case in fault.cases}
    expected["basics/tool-call[responses-stream]"] = set()
    command = [sys.executable, "-m", "pytest", f"--endpoint={bench.proxy.url}", "--report=report"]
    command += [f"--case={case}" for case in expected]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=300)

    assert run.returncode == 1, run.stdout + run.stderr
    results = json.loads((tmp_path / "report" / "results.json").read_bytes())["results"]
    assert {r["id"]: {finding["rule"] for finding in r["findings"]} for r in results} == expected
    assert "HTTP 200 and then no event" in run.stdout
    assert "Failed to parse input" in run.stdout
