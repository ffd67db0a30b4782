import graphlib
import json
import re
from dataclasses import replace

import pytest

from conformance.core.clients.profiles import Client
from conformance.core.records.terms import Level, Mode, Outcome
from conformance.rules import RULES
from conformance.rules.judge.verdict import judge
from tests.faults.writer import Call
from tests.rules.build import HELLO, WANTS_READ, calls, case, fired, says
from tests.rules.examples import EXAMPLES
from tests.support.apis import Api
from tests.support.command import ROOT


def each(kind):
    return [
        pytest.param(rule, recording, id=f"{rule}-{number}")
        for rule, examples in EXAMPLES.items()
        for number, recording in enumerate(getattr(examples, kind))
    ]


def test_every_rule_has_an_example_of_each_kind():
    shown = {rule for rule, examples in EXAMPLES.items() if examples.fires and examples.quiet}
    # A gateway's rules need both sides of one, so planted gateways fire them, and a faithful one keeps them quiet.
    planted = set(
        re.findall(r'"(gateway\.[a-z-]+)', (ROOT / "tests/real_servers/test_gateways.py").read_text())
    )
    assert shown | planted == set(RULES)


@pytest.mark.parametrize(("rule", "recording"), each("fires"))
def test_the_rule_fires(rule, recording):
    finding = next(finding for finding in judge(recording).findings if finding.rule == rule)
    if finding.excerpt:
        rest = recording.attempts[0].steps[finding.step].exchange.body[finding.excerpt.offset :]
        assert rest.decode(errors="backslashreplace").startswith(finding.excerpt.marked[:100])


@pytest.mark.parametrize(("rule", "recording"), each("quiet"))
def test_the_rule_is_quiet(rule, recording):
    assert rule not in fired(recording)


@pytest.mark.parametrize("api", [*Api, "messages"])
@pytest.mark.parametrize("stream", [True, False])
def test_a_well_formed_answer_has_no_finding(api, stream):
    reply = calls(api, stream=stream, text=HELLO, reasoning="Hm.")
    result = judge(case(reply, WANTS_READ | {"text": HELLO, "reasoning": "Hm."}))
    assert (result.outcome, result.findings) == (Outcome.PASS, [])


def test_no_fault_can_be_explained_away():
    """A rule gives way only to one that is as grave, and never in a circle."""
    causes = {
        rule.id: rule.explained_by | {other.id for other in RULES.values() if rule.id in other.explains}
        for rule in RULES.values()
    }
    graphlib.TopologicalSorter(causes).prepare()
    gravity = list(Level).index
    assert not [
        (rule, cause)
        for rule in causes
        for cause in causes[rule]
        if gravity(RULES[cause].level) > gravity(RULES[rule].level)
    ]
    assert {name for rule in RULES.values() for name in rule.explains} <= RULES.keys()


def test_the_cause_of_the_sdks_failure_names_the_sdk():
    """A call takes the index of a message that is then never closed. Codex loses the text; so does the SDK."""
    events = calls(Api.RESPONSES, text=HELLO).payloads()
    events.remove(next(event for event in events if event["type"] == "response.output_item.done"))
    del events[-1]["response"]["output"][0]
    reply = calls(Api.RESPONSES).holding(events).swapping("output_index", 1, 0)
    musts = [f for f in judge(case(reply, WANTS_READ | {"text": HELLO})).findings if f.level is Level.MUST]
    assert [f.rule for f in musts] == ["responses.item-done"]
    assert {Client.CODEX, Client.SDK} <= set(musts[0].breaks)


@pytest.mark.parametrize(
    ("spoil", "breaks_codex"),
    [
        (lambda reply: replace(reply, ending="reset"), False),
        (lambda reply: replace(reply, body=b"", status=0, ending="reset"), True),
        (lambda reply: reply.replacing(b'"type": "response.output_text.delta"', b"?"), False),
        (lambda reply: reply.replacing(b'"type": "response.output_item.done"', b"?"), True),
        (lambda reply: reply.replacing(b'"type": "response.completed"', b"?"), True),
    ],
)
def test_codex_is_named_only_where_it_misses_an_event_that_it_needs(spoil, breaks_codex):
    (finding,) = judge(case(spoil(says(Api.RESPONSES)))).findings
    assert (Client.CODEX in finding.breaks) == breaks_codex


def test_only_a_must_breaks_a_client():
    assert {rule.level for rule in RULES.values() if rule.breaks} == {Level.MUST}


@pytest.mark.parametrize(
    ("got", "cause"),
    [
        (5, "retyped"),
        ("a b", "whitespace"),
        (" a", "shortened"),
        ("", "lost"),
        (" a b>", "lengthened"),
        ("\ufffd", "undecoded"),
        ("c", "changed"),
    ],
)
def test_different_faults_of_a_parser_have_different_causes(got, cause):
    wants = {"calls": [{"name": "f", "arguments": {"x": " a b"}}]}
    (finding,) = judge(case(calls(Api.CHAT, Call("f", json.dumps({"x": got}))), wants)).findings
    assert (finding.rule, finding.cause) == ("reply.arguments", cause)


@pytest.mark.parametrize("mode", list(Mode))
@pytest.mark.parametrize(
    ("asks", "unenforced"),
    [
        ({"tool_choice": "required"}, "tools.choice"),
        ({"response_format": {"type": "json_object"}}, "output.json"),
    ],
)
def test_a_demand_that_the_limit_left_unmet_is_not_called_dropped(mode, asks, unenforced):
    def rules(output_tokens):
        reply = says(Api.CHAT, "Hello there.", output_tokens=output_tokens)
        return fired(case(reply, {"text": "Hello there.", "contrary": True}, mode, max_tokens=64, **asks))

    assert rules(64) == {"reply.cut"}
    assert rules(63) == {unenforced}
