"""How slips and groups of tokens are written, and when a reply to them cannot be judged."""

import pytest

from conformance.catalog.load import load_catalog
from conformance.core.records.script import Call, Group, Reasoning, Write
from conformance.core.records.terms import Outcome
from conformance.rules.judge.verdict import judge
from conformance.scripted.dialects.load import DIALECTS, load_dialect
from conformance.scripted.dialects.pieces import joined
from conformance.scripted.dialects.slips import markers
from conformance.scripted.dialects.template import Thinking
from conformance.scripted.dialects.writing import plain_pieces, write
from conformance.scripted.expressible import left_out
from tests.faults.writer import Call as Made
from tests.rules.build import CHAT, WANTS_READ, calls, case, record, says, step
from tests.rules.examples.slips import MARKUP, WANTS_LONG, slip
from tests.slips.offline import slipped

THOUGHT, CALL = {"reasoning": "Hm."}, {"call": "get_weather", "arguments": {"city": "Vila Real"}}
CORRECT = '[THINK]Hm.[/THINK][TOOL_CALLS]get_weather[ARGS]{"city": "Vila Real"}</s>'


def pieces(index, mistake, marker):
    parts = slipped([THOUGHT, CALL], index, mistake=mistake, marker=marker).spec.turns[0].model
    return write(parts, load_dialect("mistral"), Thinking.OPTIONAL)


@pytest.mark.parametrize(
    ("index", "mistake", "marker", "written"),
    [
        (0, "missing", 1, CORRECT.replace("[/THINK]", "")),
        (0, "late", 1, CORRECT.replace("[/THINK][TOOL_CALLS]", "[TOOL_CALLS][/THINK]")),
        (0, "last", 1, CORRECT.replace("[/THINK]", "").replace("}", "}[/THINK]")),
        (1, "repeated", 0, CORRECT.replace("[TOOL_CALLS]", "[TOOL_CALLS]" * 2)),
        (1, "cut-short", 3, CORRECT.replace("[ARGS]", "[ARGS")),
        (1, "late", 1, CORRECT.replace("[ARGS]", "").replace("}", "}[ARGS]")),
    ],
)
def test_a_slip_is_written_and_a_grammar_can_correct_it(index, mistake, marker, written):
    said = pieces(index, mistake, marker)
    assert joined(said).decode() == written
    corrections = [
        joined([*said[:at], *other]).decode() for at, each in enumerate(said) for other in each.otherwise
    ]
    assert set(corrections) == {CORRECT}


@pytest.mark.parametrize(
    ("index", "mistake", "marker", "why"),
    [
        (1, "missing", 8, "fewer markers"),
        (1, "late", 7, "no such slip"),
        (1, "cut-short", 2, "no such slip"),
        (0, "missing", 0, "the prompt holds that marker"),
    ],
)
def test_a_slip_that_tries_nothing_new_is_left_out(index, mistake, marker, why):
    def reason(wrap):
        made = slipped([THOUGHT, CALL], index, mistake=mistake, marker=marker, wrap=wrap)
        return left_out(made, load_dialect("qwen-xml"), reasoning=True)

    assert why in reason(wrap=False)
    assert reason(wrap=True) is None


@pytest.mark.parametrize("name", DIALECTS)
def test_the_catalogue_slips_on_every_marker(name):
    dialect, tried, had = load_dialect(name), {}, {}
    for each in load_catalog():
        parts = each.spec.turns[0].model
        if each.name.startswith("slips/") and (made := getattr(parts[0], "write", Write()).slip):
            tried.setdefault((each.name, made.mistake), set()).add(made.marker)
            had[each.name, made.mistake] = set(range(len(markers(plain_pieces(parts, 0, dialect)))))
    assert len(tried) >= 11
    assert {key: had[key] - tried[key] for key in tried if had[key] - tried[key]} == {}


def tokens(**group):
    parts = [Reasoning(reasoning="Hm.", write=Write(group=Group(**group))), Call(**CALL)]
    return [piece.data.decode() for piece in write(parts, load_dialect("mistral"), Thinking.OPTIONAL)]


def test_a_group_joins_tokens_across_markers_and_parts():
    assert tokens(size=3, first=1)[:3] == ["[THINK]", "Hm.[/THINK][TOOL_CALLS]", 'get_weather[ARGS]{"city":']
    assert tokens(size="all") == [CORRECT.removesuffix("</s>"), "</s>"]
    assert tokens(size=1)[:3] == ["[TH", "INK]", "Hm."]


@pytest.mark.parametrize(
    ("control", "reply", "outcome", "why"),
    [
        (calls(CHAT), calls(CHAT, Made("read", "{}")), Outcome.FAIL, ""),
        (says(CHAT, MARKUP), calls(CHAT), Outcome.PASS, ""),
        (says(CHAT, MARKUP), says(CHAT, MARKUP), Outcome.INCONCLUSIVE, "by their token ids"),
        (calls(CHAT), says(CHAT, "", output_tokens=2), Outcome.INCONCLUSIVE, "grammar may forbid"),
    ],
)
def test_joined_tokens_count_only_against_a_server_that_reads_markers_as_text(control, reply, outcome, why):
    wants = WANTS_READ | {"needs_script": True, "script_tokens": [10]}
    result = judge(
        record(
            step(control, wants | {"grouping": "control", "agreed": False}),
            step(reply, wants | {"grouping": "joined"}),
        )
    )
    assert result.outcome is outcome
    assert why in result.reason


@pytest.mark.parametrize(
    ("recording", "why"),
    [
        (case(calls(CHAT, Made("read", "{}"), output_tokens=3), slip()), "left its script"),
        (case(says(CHAT), slip(keeps=["a.txt"], script_tokens=[])), "does not show what the model wrote"),
        (case(calls(CHAT), WANTS_LONG | {"any_reply": True}), "too little of the arguments"),
    ],
)
def test_what_cannot_be_told_is_no_pass(recording, why):
    result = judge(recording)
    assert result.outcome is Outcome.INCONCLUSIVE
    assert why in result.reason


@pytest.mark.parametrize(("arguments", "cause"), [('{"a": "[1]"}', "retyped"), ('{"a": "[2]"}', "forbidden")])
def test_a_value_that_arrives_as_a_string_was_written_whatever_the_count(arguments, cause):
    wants = {"calls": [{"name": "f", "arguments": {"a": [1]}}], "script_tokens": [11]}
    assert [each.cause for each in judge(case(calls(CHAT, Made("f", arguments)), wants)).findings] == [cause]


def test_a_call_stays_in_the_reasoning_with_no_fault_if_its_markers_were_plain_text():
    def rules(**more):
        reply = says(CHAT, "", reasoning=MARKUP)
        return {each.rule for each in judge(case(reply, WANTS_READ | {"agreed": False} | more)).findings}

    assert "reply.silent" in rules()
    assert "reply.silent" not in rules(grouping="control")
