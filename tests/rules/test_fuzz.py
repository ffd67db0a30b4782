"""Whatever a server sends, the judge gives a result that can be saved and read back."""

import json
import os
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from conformance.apis import APIS, decode_exchange
from conformance.apis.common.request import NeutralRequest, RequestMessage
from conformance.core.jsonvalues import compact
from conformance.core.records.recording import CaseRecording
from conformance.core.records.results import Result
from conformance.core.records.terms import PASSING, Mode, Outcome
from conformance.rules.judge.verdict import judge
from tests.faults.reply import EVENTS, JSON, Reply, objects
from tests.faults.writer import Call, failed_stream
from tests.rules.build import HELLO, READ, WANTS_READ, calls, case, record, step
from tests.rules.test_recorded_streams import STREAMS
from tests.support.apis import Api

fuzz = settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", "80")),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
PATCH = Call("patch", "+a", custom=True)
RECORDED = [path for path in sorted(STREAMS.glob("*.sse")) if path.stat().st_size < 6000]
REPLIES = [
    *(
        calls(api, READ, PATCH, text=HELLO, reasoning="Hm.", stream=stream, cut=cut, size=9)
        for api in Api
        for stream in (True, False)
        for cut in (False, True)
    ),
    *(failed_stream(api, "broken") for api in Api),
    *(Reply(Api(path.stem.split("-")[1]), path.read_bytes()) for path in RECORDED),
]
WORDS = ["", "\ud83d", "\x00", "error", "message", "function_call", "failed", "response.completed", "{}", "{"]
VALUES = st.recursive(
    st.sampled_from([None, True, -1, 0, 1, 1.5, 1e308, 10**30, *WORDS]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["type", "text", "error", "\udc00"]), inner, max_size=2)
    ),
    max_leaves=3,
)
FRAGMENTS = [
    b"data:",
    b"event: error",
    b"\n",
    b"\n\n",
    b"\r",
    b"{",
    b"}",
    b"{}",
    b"[DONE]",
    b'"error":',
    b"\xef\xbb\xbf",
    b"[" * 2000,
]
BYTES = st.lists(st.sampled_from(FRAGMENTS) | st.binary(max_size=8)).map(b"".join)
WANTS = st.fixed_dictionaries(
    {
        "answer": st.sampled_from(["served", "cut", "refused", "overflow"]),
        "agreed": st.booleans(),
        "more_input": st.just(5),
        "calls": st.just(WANTS_READ["calls"]),
    }
)
ASKS = st.sampled_from(
    [
        {},
        {"stream": True, "max_tokens": 4, "stop": "e", "response_format": {"type": "json_object"}},
        {"tool_choice": "none", "tools": [{"name": "read", "strict": True, "parameters": {"type": "array"}}]},
    ]
)


def judged(data, reply):
    wants, asks = data.draw(WANTS), data.draw(ASKS)
    steps = [step(reply, wants, **asks), step(REPLIES[2], wants | {"twin": True})]
    recording = record(*steps, mode=data.draw(st.sampled_from(Mode)))
    result = judge(recording)
    assert Result.model_validate_json(result.model_dump_json()) == result
    assert CaseRecording.model_validate_json(recording.model_dump_json()) == recording
    response = decode_exchange(steps[0].exchange)
    next_request = APIS[reply.api].write_request(
        NeutralRequest("m", [RequestMessage.of_turn(response.turn)], stream=True)
    )
    assert json.loads(compact(next_request))["model"] == "m"
    assert not result.reason.startswith("the rule"), result.reason
    if wants["answer"] == "served" and wants["agreed"] and result.outcome in PASSING:
        assert response.served
        assert [call.name for call in response.turn.calls] == ["read"]
    for finding in result.findings:
        assert finding.step or not finding.excerpt or finding.excerpt.offset <= len(reply.body)
    return result


@fuzz
@given(
    st.data(), st.sampled_from(Api), BYTES, st.sampled_from([EVENTS, JSON]), st.sampled_from([200, 400, 500])
)
def test_arbitrary_bytes(data, api, body, content_type, status):
    result = judged(data, Reply(api, body, content_type, status))
    assert status != 500 or "error.status-5xx" in result.failed_rules


@fuzz
@given(st.data(), st.sampled_from(REPLIES))
def test_fields_deleted_or_retyped(data, reply):
    payloads = reply.payloads()
    fields = [(found, key) for found in objects(payloads) for key in found]
    for found, key in data.draw(st.lists(st.sampled_from(fields), min_size=1, max_size=8)):
        found[key] = data.draw(VALUES)
        if data.draw(st.booleans()):
            del found[key]

    judged(data, reply.holding(payloads))


@fuzz
@given(st.data(), st.sampled_from([reply for reply in REPLIES if reply.streamed]))
def test_events_lost_repeated_or_reordered(data, reply):
    judged(data, reply.holding(data.draw(st.lists(st.sampled_from(reply.payloads()), max_size=12))))


@fuzz
@given(st.data(), st.sampled_from(Api), st.booleans(), st.sampled_from(["complete", "reset"]))
def test_an_answer_that_stops_anywhere_before_its_finish_fails(data, api, stream, ending):
    whole = calls(api, stream=stream)
    finish = decode_exchange(step(whole).exchange).turn.finish_span[1]
    cut = replace(whole, body=whole.body[: data.draw(st.integers(0, finish - 1))], ending=ending)
    assert judge(record(step(cut, WANTS_READ), mode=data.draw(st.sampled_from(Mode)))).outcome is Outcome.FAIL


@pytest.mark.slow
@pytest.mark.parametrize("value", [None, [{}], {"\ud83d": []}, "\ud83d", -1.5], ids=ascii)
def test_each_field_in_turn_given_a_wrong_type(value):
    for reply in REPLIES[: -len(RECORDED) or None]:
        for key in {key for found in objects(reply.payloads()) for key in found}:
            spoilt = reply.changing(key, lambda found, key=key: found.update({key: value}))
            result = judge(case(spoilt, WANTS_READ))
            assert Result.model_validate_json(result.model_dump_json()) == result
