import re

import pytest

from conformance.core.records.terms import Level
from conformance.engine.saved import check_path, judge_saved
from tests.support.oracles import ORACLES, needs_oracles

STREAMS = ORACLES / "recorded-streams"
pytestmark = needs_oracles

ROLE_AGAIN = {"chat.placement": lambda body: body.count(b'"role":"assistant"') > 1}
NO_FINISH_REASON = dict.fromkeys(
    ["chat.finish-reason", "chat.shape"], lambda body: b"finish_reason" not in body
)
# Each with what shows it in the bytes, apart from any rule. No other stream has a must or a should.
FINDINGS = {
    "groq-chat-01": {
        "chat.role": lambda body: b'"role"' not in body,
        "chat.stable-id": lambda body: body.count(body[: body.index(b",")]) == 1,
    },
    **{f"openrouter-chat-0{number}": ROLE_AGAIN for number in (1, 2, 4, 5, 7, 8)},
    "openrouter-responses-01": {
        "sse.event-name": lambda body: b"\nevent:" not in body,
        "responses.placement": lambda body: len(set(re.findall(rb"rs_tmp_\w+", body))) == 2,
    },
    "snowflake-chat-01": NO_FINISH_REASON | ROLE_AGAIN,
    "snowflake-chat-02": NO_FINISH_REASON | ROLE_AGAIN,
    "zai-chat-01": {"chat.shape": lambda body: body.count(b"finish_reason") == 1} | ROLE_AGAIN,
}
FAILED = ("groq-chat-02", "groq-chat-05", "openrouter-chat-02")


@pytest.mark.parametrize("path", sorted(STREAMS.glob("*.sse")), ids=lambda path: path.stem)
def test_a_vendors_stream_has_only_the_faults_that_its_bytes_show(path):
    (result,) = check_path(path)
    expected = FINDINGS.get(path.stem, {})
    assert ("ends in an error" in result.reason) == bool(result.reason) == (path.stem in FAILED)
    assert {finding.rule for finding in result.findings if finding.level is not Level.NOTE} == set(expected)
    assert all(shows(path.read_bytes()) for shows in expected.values())


@pytest.mark.parametrize("api", ["chat", "responses"])
def test_openais_own_streams_pass(api):
    results = judge_saved(*sorted(STREAMS.glob(f"openai-{api}-*.sse"))).results
    assert {(result.api, result.outcome) for result in results} == {(api, "pass")}
