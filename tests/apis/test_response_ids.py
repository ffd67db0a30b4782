"""The rule's own claim about the SDK, before the judge corrects it by a replay."""

import pytest

from conformance.apis import decode_exchange
from conformance.core.clients.profiles import Client
from conformance.rules import RULES
from conformance.rules.judge.findings import claim_of
from tests.rules.build import RESPONSES, says, step

RULE = RULES["responses.required-fields"]


@pytest.mark.parametrize("wrong", [{}, {"id": None}, {"id": 1}])
@pytest.mark.parametrize(
    ("events", "broken"),
    [
        ("response.", {Client.CODEX}),
        ("response.created", {Client.SDK}),
        ("response.completed", {Client.CODEX, Client.SDK}),
    ],
)
def test_the_sdk_is_named_only_if_the_ids_differ(wrong, events, broken):
    reply = says(RESPONSES)
    payloads = reply.payloads()
    for payload in payloads:
        if "response" in payload and payload["type"].startswith(events):
            del payload["response"]["id"]
            payload["response"] |= wrong
    response = decode_exchange(step(reply.holding(payloads)).exchange)
    problems = list(RULE.check(RULE.subject.of(response, None)))
    named = {client for problem in problems for client in claim_of(RULE, problem, response).broken}
    assert named & {Client.CODEX, Client.SDK} == broken
