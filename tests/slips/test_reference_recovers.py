"""The catalogue tries each slip in one place. Here the reference's parsers get each in every place."""

import itertools

import pytest

from conformance.core.records.terms import Outcome
from conformance.reference.conversation import Tool
from conformance.scripted.dialects.load import DIALECTS, load_dialect
from conformance.scripted.dialects.slips import markers
from conformance.scripted.dialects.template import analyse_template
from conformance.scripted.dialects.writing import plain_pieces
from conformance.scripted.expressible import left_out
from tests.faults.bench import told
from tests.reference.formats import TOOLS, read, write
from tests.slips.offline import judged, slipped
from tests.support.marks import slow_except

THOUGHT, TEXT = {"reasoning": "On Geography."}, {"text": "On Ljubljana."}
SAVE = {"call": "save_file", "arguments": {"file": "itinerary", "text": "Lighthouse"}}
WEATHER = {"call": "get_weather", "arguments": {"city": "Stavanger"}}
WORDS = ("Geography", "Ljubljana", "itinerary", "Lighthouse", "Stavanger")
TURNS = ([SAVE], [SAVE, WEATHER], [WEATHER, SAVE], [THOUGHT, SAVE], [THOUGHT, TEXT], [TEXT, SAVE])
REASONS = ("qwen-xml", "glm", "mistral", "deepseek", "deepseek-v4", "gemma4", "kimi")


@pytest.mark.parametrize("name", slow_except("qwen-xml", DIALECTS))
def test_no_slip_costs_the_agent_anything(name):
    dialect = load_dialect(name)
    thinking, faults, tried = analyse_template(dialect).thinking, [], 0
    for parts, mistake in itertools.product(TURNS, ("missing", "repeated", "cut-short", "late")):
        keeps = [word for word in WORDS if word in str(parts)]
        for index in range(len(parts)):
            first = slipped(parts, index, keeps, mistake=mistake, marker=0)
            if left_out(first, dialect, reasoning=True):
                continue
            for marker in range(len(markers(plain_pieces(first.spec.turns[0].model, index, dialect)))):
                script, result = judged(
                    slipped(parts, index, keeps, mistake=mistake, marker=marker), dialect, thinking
                )
                faults += [(script, told(result))] if result.outcome is not Outcome.PASS else []
                tried += 1
    assert not faults, "\n".join(map(repr, faults))
    assert tried >= 12


@pytest.mark.parametrize("dialect", REASONS)
@pytest.mark.parametrize("closed", [False, True])
def test_calls_that_end_the_reasoning_are_the_turns_calls(dialect, closed):
    calls = [("note", {"text": "a"}), ("ping", {})]
    closer = {"mistral": "[/THINK]", "gemma4": "\n<channel|>"}.get(dialect, "\n</think>\n\n")
    result = read(dialect, "Hm." + write(dialect, calls=calls) + closer * closed, thinking=True)
    assert (result.reasoning, result.text, result.decoded) == ("Hm.", "", calls)


@pytest.mark.parametrize("dialect", REASONS)
def test_a_call_that_more_reasoning_follows_is_only_a_draft(dialect):
    thought = f"Perhaps {write(dialect, calls=[('ping', {})])} but no."
    result = read(dialect, thought, thinking=True)
    assert (result.reasoning, result.calls) == (thought, [])


def test_a_mention_of_a_call_does_not_hold_back_the_reasoning():
    thought = "I could open a <tool_call> here, and then again"
    assert read("qwen-xml", thought, thinking=True, cut=True).reasoning == thought


def test_no_call_is_taken_from_reasoning_that_a_grammar_did_not_check():
    call = write("kimi", calls=[("note", {"count": "many"})])
    result = read("kimi", call, TOOLS, thinking=True, constrained=True)
    assert (result.reasoning, result.calls) == (call, [])


@pytest.mark.parametrize("dialect", ["qwen-xml", "glm"])
@pytest.mark.parametrize(
    ("schema", "value"),
    [
        ({"type": "array"}, [{"text": 'a "b"\n' * 200}]),
        ({"type": ["object", "null"]}, {"text": "a" * 1000}),
        ({"type": ["string", "null"]}, "[section]\n" * 100),
        ({}, "word " * 200),
    ],
)
def test_a_long_tagged_value_of_any_type_is_passed_on_as_it_is_written(dialect, schema, value):
    tools = {"t": Tool("t", "", {"properties": {"v": schema}})}
    output = write(dialect, calls=[("t", {"v": value})])
    assert read(dialect, output, tools).decoded == [("t", {"v": value})]
    [(_, so_far)] = read(dialect, output[:600], tools, cut=True).calls
    assert len(so_far) > 500
