import pytest

from conformance.judge.trial import Played
from conformance.judge.verdict import judge
from conformance.rules.expectation import Expectation
from conformance.wire.exchange import Ending, Exchange, Request
from tests.faults.writer import Call
from tests.rules.build import CHAT, calls, case, record


@pytest.mark.parametrize(
    ("mode", "prompt_tokens", "outcome"),
    [("scripted", 0, "fail"), ("scripted", 40_000, "error"), ("any-model", 0, "error")],
)
def test_silence_is_the_servers_fault_only_where_it_has_little_to_compute(mode, prompt_tokens, outcome):
    exchange = Exchange(
        request=Request(api="chat", url="", body="{}"), ending=Ending.STALLED, detail="nothing came"
    )
    played = Played(exchange=exchange, expected=Expectation(least_input=prompt_tokens))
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
    result = judge(record(Played(exchange=exchange, expected=Expectation()), death=death))
    assert (result.outcome, result.unreachable) == (outcome, unreachable)
