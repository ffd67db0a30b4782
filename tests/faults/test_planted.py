import json
import subprocess
import sys
from dataclasses import replace

import pytest

from conformance.apis import APIS, decode_exchange
from conformance.core.clients.profiles import Client
from conformance.core.records.terms import Level, Mode, Outcome
from conformance.rules import RULES
from conformance.rules.judge.findings import claim_of
from conformance.scripted.phrases import HANDSHAKE
from tests.faults.bench import told
from tests.faults.fault import on_answer
from tests.faults.planted import FAULTS


def marks_of(case, bench="bench"):
    """Finding one form of JSON Schema among many takes a dozen requests, and another bench a model of its own."""
    return [pytest.mark.slow] if "/every-form" in case or bench != "bench" else []


PLANTINGS = [
    pytest.param(f, case, id=f"{f.name}-{case}", marks=marks_of(case, f.bench))
    for f in FAULTS.values()
    for case in f.cases
]
PLANTED_CASES = sorted({case for fault in FAULTS.values() for case in fault.cases})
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


@pytest.mark.parametrize("case", [pytest.param(case, marks=marks_of(case)) for case in PLANTED_CASES])
def test_the_case_is_clean_without_a_fault(bench, case):
    result = bench.run(case)
    assert (result.outcome, result.findings) == (Outcome.PASS, []), told(result)


@pytest.mark.parametrize(("fault", "case"), PLANTINGS)
def test_the_fault_is_caught_by_its_rule_alone(request, fault, case):
    bench = request.getfixturevalue(fault.bench)
    finished = bench.execute(case, fault.behaviour, stall_timeout=1 if fault.rule == "http.stall" else None)
    result, level = finished.result, RULES[fault.rule].level
    assert result.outcome is OUTCOMES[level], told(result)
    found = [finding for finding in result.findings if finding.level is level]
    assert {finding.rule for finding in found} == {fault.rule}, told(result)

    blamed = {client for finding in found for client in finding.breaks}
    sent = bench.cases[case]
    assert {
        client for client in fault.breaks if sent.stream and client in finished.recording.sent_by
    } <= blamed
    if fault.rule in CLAIMS_ABOUT_THE_SDK and sent.stream:
        answer = decode_exchange(finished.recording.attempts[0].steps[found[0].step].exchange)
        assert (Client.SDK in blamed) == misleads_the_sdk(answer)
        assert claims_the_sdk(RULES[fault.rule], answer) == (Client.SDK in blamed)


def claims_the_sdk(rule, answer):
    """Asks the rule itself. The judge would first correct the claim by what the SDK did."""
    subject = answer if rule.subject is type(answer) else rule.subject.of(answer, None)
    return any(Client.SDK in claim_of(rule, each, answer).broken for each in rule.check(subject))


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


def test_a_wrong_count_is_caught_in_a_case_that_is_otherwise_right(bench):
    def miscounted(reply):
        answer = json.loads(reply.body)
        answer["usage"] |= {"completion_tokens": 1, "total_tokens": answer["usage"]["prompt_tokens"] + 1}
        return replace(reply, body=json.dumps(answer).encode())

    case = next(
        case
        for case in bench.cases.values()
        if case.id.startswith("basics/")
        and case.id.endswith("[chat-plain]")
        and not any(turn.twin or turn.expect.keeps for turn in case.spec.turns)
        and len(str(case.spec.turns[0].model[0].model_dump().get("text", ""))) > 20
    )
    result = bench.run(case.id, on_answer(miscounted))
    assert [finding.rule for finding in result.findings] == ["usage.script"], told(result)
