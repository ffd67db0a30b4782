"""What is not shown is never a pass, and what a free model did is never the server's failure."""

from dataclasses import replace

import pytest

from conformance.core.records.terms import Mode, Outcome
from conformance.rules.judge.verdict import judge
from tests.faults.bench import told
from tests.faults.writer import Call, failed_stream, refusal
from tests.rules.build import CHAT, READ, WANTS_READ, WANTS_TEXT, calls, case, record, says, step
from tests.support.apis import Api

TRIPWIRE = {"tripwire_messages": {"No cue.": "", "Tripped.": ""}}
DEPARTURE = {"after": '{"path": "', "wanted": "a", "taken": "b"}
UNCOOPERATIVE = {
    "talks instead of calling": (says, WANTS_READ),
    "writes its call as text": (lambda api: says(api, '<tool_call>{"name": "read"}'), WANTS_READ),
    "calls instead of talking": (calls, WANTS_TEXT),
    "calls an unknown tool": (lambda api: calls(api, Call("cat", READ.arguments)), WANTS_READ),
    "calls twice": (lambda api: calls(api, READ, READ), WANTS_READ),
    "gives other arguments": (lambda api: calls(api, Call("read", '{"path": "b"}')), WANTS_READ),
    "gives broken arguments": (lambda api: calls(api, Call("read", "{path")), WANTS_READ),
    "gives arguments where none is the point": (calls, {"calls": [{"name": "read"}]}),
    "says nothing": (lambda api: says(api, ""), WANTS_TEXT),
    "does not stay silent": (says, {}),
    "misses the exact words": (lambda api: says(api, "Hi."), WANTS_TEXT | {"exact_text": True}),
    "does not reason": (says, WANTS_TEXT | {"reasoning": "Hm."}),
    "runs into the limit": (lambda api: says(api, cut=True), WANTS_TEXT),
    "stops short of the limit": (says, WANTS_TEXT | {"answer": "cut"}),
    "may have split its tokens anyhow": (says, WANTS_TEXT | {"needs_script": True}),
    "may not have seen the whole prompt": (says, WANTS_TEXT | TRIPWIRE),
    "makes the server give up on its call": (
        lambda api: failed_stream(api, "x", "tool_use_failed"),
        WANTS_READ,
    ),
}
COOPERATIVE = {
    "uses its own words": (lambda api: says(api, "Hi.", reasoning="Hm."), WANTS_TEXT),
    "adds an argument": (
        lambda api: calls(api, Call("read", '{"path": "a.txt", "n": 1}'), text="So:"),
        WANTS_READ,
    ),
    "quotes what the prompt held": (says, {"text": "there", "exact_text": True} | TRIPWIRE),
}


@pytest.mark.parametrize("api", Api)
@pytest.mark.parametrize("model", UNCOOPERATIVE)
def test_a_model_that_does_not_cooperate_settles_nothing(model, api):
    reply, wants = UNCOOPERATIVE[model]
    result = judge(case(reply(api), wants, mode=Mode.ANY_MODEL))
    assert result.outcome is Outcome.INCONCLUSIVE
    assert result.reason


@pytest.mark.parametrize("api", Api)
@pytest.mark.parametrize("model", COOPERATIVE)
def test_a_model_that_cooperates_earns_a_pass(model, api):
    reply, wants = COOPERATIVE[model]
    assert judge(case(reply(api), wants, mode=Mode.ANY_MODEL)).outcome is Outcome.PASS


@pytest.mark.parametrize("api", Api)
def test_a_broken_stream_fails_whatever_the_model_said(api):
    assert judge(case(says(api).first_half(), WANTS_READ, mode=Mode.ANY_MODEL)).outcome is Outcome.FAIL


@pytest.mark.parametrize("status", [302, 401, 403, 429])
@pytest.mark.parametrize("answer", ["served", "refused"])
def test_a_request_that_was_turned_away_is_not_judged(status, answer):
    result = judge(case(refusal(CHAT, "no", status), {"answer": answer}))
    assert (result.outcome, result.findings) == (Outcome.ERROR, [])


@pytest.mark.parametrize(
    "recording",
    [
        case(refusal(CHAT, "the prompt exceeds the context size")),
        case(says(CHAT, input_tokens=50_000), {"answer": "overflow", "least_input": 40_000}),
        case(says(CHAT).dropping("usage"), WANTS_TEXT | {"more_input": 5}),
        case(says(CHAT), WANTS_TEXT | {"answer": "cut"}),
        record(step(says(CHAT)), finished=False),
    ],
    ids=["small context", "large context", "no count", "not cut", "turns left"],
)
def test_a_case_that_was_not_put_to_the_test_is_inconclusive(recording):
    assert judge(recording).outcome is Outcome.INCONCLUSIVE


def test_a_death_is_reported_without_its_symptoms():
    result = judge(record(step(replace(says(CHAT).first_half(), ending="reset")), crash="signal 6"))
    assert [finding.rule for finding in result.findings] == ["server.alive"]


def test_the_worst_repeat_is_kept_and_marked_flaky():
    good, bad = case(says(CHAT)), case(says(CHAT, "Other."))
    result = judge(good.model_copy(update={"attempts": good.attempts + bad.attempts}))
    assert (result.outcome, result.flaky, result.attempt) == (Outcome.FAIL, True, 1)


@pytest.mark.parametrize(
    ("wants", "tokens", "outcome", "words"),
    [
        ({}, 10, "fail", "the script has"),
        ({"script_tokens": [10]}, 10, "fail", "the model wrote"),
        ({"script_tokens": [10]}, 14, "fail", "counts 14 output tokens, not the script's 10"),
        (
            {"script_tokens": [10], "departure": DEPARTURE},
            10,
            "fail",
            'the model\'s token was "a", and the server took "b"',
        ),
        ({"script_tokens": [10], "unsorted_keys": True}, 10, "fail", "the model wrote"),
        ({"script_tokens": [10], "unsorted_keys": True}, 14, "inconclusive", "another order of keys"),
        ({"script_tokens": [10], "spells_a_marker": True}, 14, "inconclusive", "as plain text"),
    ],
)
def test_the_model_is_said_to_have_written_only_what_it_wrote(wants, tokens, outcome, words):
    result = judge(case(calls(CHAT, Call("read", '{"path": "b"}'), output_tokens=tokens), WANTS_READ | wants))
    assert (result.outcome, words in told(result)) == (outcome, True)
    assert ("grammar forbade" in told(result)) == ("departure" in wants)


@pytest.mark.parametrize(
    ("load", "prompt", "outcome"), [(0.5, "Hi.", "fail"), (8, "Hi.", "error"), (0.5, "word " * 4000, "error")]
)
def test_a_stall_that_the_machine_or_the_prompt_explains_is_no_fault(load, prompt, outcome):
    stalled = step(
        replace(says(CHAT), body=b"", ending="stall"), messages=[{"role": "user", "content": prompt}]
    )
    exchange = stalled.exchange.model_copy(update={"load": load})
    assert judge(record(stalled.model_copy(update={"exchange": exchange}))).outcome == outcome
