import json

import pytest

from conformance.judge.trial import Played, Recording, Trial
from conformance.judge.verdict import judge
from conformance.rules.expectation import Expectation, ExpectedCall
from conformance.wire.exchange import Ending, Exchange, Request


@pytest.mark.parametrize(
    ("mode", "prompt_tokens", "outcome"),
    [("scripted", 0, "fail"), ("scripted", 40_000, "error"), ("any-model", 0, "error")],
)
def test_silence_is_the_servers_fault_only_where_it_has_little_to_compute(mode, prompt_tokens, outcome):
    exchange = Exchange(
        request=Request(api="chat", url="", body="{}"), ending=Ending.STALLED, detail="nothing came"
    )
    trial = Trial(steps=[Played(exchange=exchange, expected=Expectation(least_input=prompt_tokens))])
    assert judge(Recording(id="a", api="chat", mode=mode, trials=[trial])).outcome == outcome


@pytest.mark.parametrize(
    ("choice", "outcome"),
    [("auto", "fail"), ("required", "inconclusive"), ({"function": {"name": "f"}}, "inconclusive")],
)
def test_other_arguments_in_a_forced_call_settle_nothing(choice, outcome):
    call = {"id": "c", "type": "function", "function": {"name": "f", "arguments": '{"a": 2}'}}
    body = {"choices": [{"message": {"tool_calls": [call]}, "finish_reason": "tool_calls"}]}
    request = Request(api="chat", url="", body=json.dumps({"model": "m", "tool_choice": choice}))
    exchange = Exchange(request=request, status=200, body=json.dumps(body).encode())
    expected = Expectation(calls=[ExpectedCall(name="f", arguments={"a": 1})])
    trial = Trial(steps=[Played(exchange=exchange, expected=expected)])
    assert judge(Recording(id="a", api="chat", mode="scripted", trials=[trial])).outcome == outcome
