import pytest

from conformance.core.records.exchange import Ending, Exchange, Request
from conformance.core.records.expectation import Expectation
from conformance.core.records.recording import RecordedStep
from conformance.rules.judge.verdict import judge
from tests.faults.writer import Call, refusal
from tests.rules.build import CHAT, RESPONSES, WANTS_READ, WANTS_TEXT, calls, case, record, says, step


@pytest.mark.parametrize(
    ("mode", "prompt_tokens", "outcome"),
    [("scripted", 0, "fail"), ("scripted", 40_000, "error"), ("any-model", 0, "error")],
)
def test_silence_is_the_servers_fault_only_where_it_has_little_to_compute(mode, prompt_tokens, outcome):
    exchange = Exchange(
        request=Request(api="chat", url="", body="{}"), ending=Ending.STALLED, detail="nothing came"
    )
    played = RecordedStep(exchange=exchange, expected=Expectation(least_input=prompt_tokens))
    assert judge(record(played, mode=mode)).outcome == outcome


@pytest.mark.parametrize(
    ("choice", "outcome"),
    [("auto", "fail"), ("required", "inconclusive"), ({"function": {"name": "f"}}, "inconclusive")],
)
def test_other_arguments_in_a_forced_call_settle_nothing(choice, outcome):
    reply = calls(CHAT, Call("f", '{"a": 2}'), stream=False)
    wants = {"calls": [{"name": "f", "arguments": {"a": 1}}]}
    assert judge(case(reply, wants, tool_choice=choice)).outcome == outcome


@pytest.mark.parametrize(
    ("death", "outcome", "unreachable"), [(None, "error", True), ("aborted", "fail", False)]
)
def test_a_case_that_kills_its_server_does_not_count_as_an_endpoint_gone(death, outcome, unreachable):
    exchange = Exchange(request=Request(api="chat", url="", body="{}"), ending=Ending.UNREACHABLE)
    result = judge(record(RecordedStep(exchange=exchange, expected=Expectation()), crash=death))
    assert (result.outcome, result.unreachable) == (outcome, unreachable)


SLIP = WANTS_TEXT | {"agreed": False, "needs_script": True}


@pytest.mark.parametrize(
    ("recording", "rule", "reason"),
    [
        (case(says(CHAT, "Other."), WANTS_TEXT | {"agreed": False}), "reply.text", "no agreed answer"),
        (case(refusal(CHAT, "exceeds the context size")), "error.refused", "may not fit"),
        (case(refusal(CHAT, "tool_use_failed"), mode="any-model"), "error.refused", "its model is the cause"),
        (case(refusal(CHAT, "no", 500), SLIP), "error.status-5xx", "on purpose"),
        (
            case(calls(CHAT, Call("f", "{")), mode="any-model"),
            "tools.arguments-json",
            "model may be the cause",
        ),
        (
            case(
                calls(RESPONSES, Call("read", '{"input": "a"}', custom=True)),
                {"calls": [{"name": "read", "arguments": {"input": "a"}}]},
            ),
            "reply.arguments",
            "custom tool",
        ),
        (case(says(CHAT, "Other."), WANTS_READ), "reply.text", "explained by reply.calls"),
        (record(step(says(CHAT).first_half()), crash="signal 6"), "chat.finish-reason", "the server died"),
    ],
)
def test_what_is_set_aside_stays_in_the_result_with_its_reason(recording, rule, reason):
    result = judge(recording)
    assert rule not in [finding.rule for finding in result.findings]
    assert reason in next(finding.reason for finding in result.set_aside if finding.rule == rule)


def test_a_key_names_the_fault_and_not_its_values():
    one, other = (judge(case(says(CHAT, text))).findings[0] for text in ("Hello", "there."))
    assert one.message != other.message
    assert one.key == other.key == one.model_dump()["key"] == "reply.text: shortened"


@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        ({"death": "reworded", "hung": True}, "hang"),
        ({"death": "the server stopped answering", "hung": False}, ""),
        ({"death": "the server stopped answering, even the plainest question"}, "hang"),
        ({"death": "the server was killed by signal 6"}, ""),
    ],
)
def test_a_hang_is_told_by_its_field_and_only_in_older_files_by_its_words(stored, cause):
    (finding,) = judge(record(step(says(CHAT)), **stored)).findings
    assert (finding.rule, finding.cause) == ("server.alive", cause)
