import pytest

from conformance.judge.trial import Played, Recording, Trial
from conformance.judge.verdict import judge
from conformance.rules.expectation import Expectation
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
