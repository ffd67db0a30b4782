import json
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conformance.reference.conversation import Tool
from conformance.reference.dialects import DIALECTS
from conformance.reference.dialects.base import Parser
from conformance.reference.generation import StopFilter
from tests.reference.formats import TOOLS, read, write

every_dialect = pytest.mark.parametrize("dialect", DIALECTS)
seeded = settings(derandomize=True, deadline=None, max_examples=40, database=None)

words = st.text(max_size=12) | st.sampled_from(["02134", "true", " a\n", "\n", '"\\', "a < b", "–😀\u2028"])
prose = words.map(lambda text: f"a{text}z") | st.just("")
arguments = st.fixed_dictionaries(
    {},
    optional={
        "text": words,
        "count": st.integers(),
        "tags": st.lists(words, max_size=2),
        "done": st.booleans(),
    },
)
calls = st.lists(st.tuples(st.just("note"), arguments), max_size=3)


def pieces_of(text, size):
    return [text[at : at + size] for at in range(0, len(text), size)]


@every_dialect
@seeded
@given(prose, prose, calls, st.booleans(), st.integers(1, 9))
def test_a_written_turn_is_read_back(dialect, reasoning, text, calls, ascii_only, size):
    result = read(dialect, pieces_of(write(dialect, reasoning, text, calls, ascii_only), size))
    assert (result.reasoning, result.text, result.decoded) == (reasoning, text, calls)
    assert result.ended == len(calls)


@every_dialect
@seeded
@given(st.data(), st.booleans(), st.booleans())
def test_damaged_output_reads_the_same_however_it_is_split(dialect, data, thinking, cut):
    whole = write(dialect, "hm", "So:\n", [("note", {"text": "a–b", "count": 2}), ("ping", {})], True)
    places = st.integers(0, len(whole))
    spans = data.draw(st.lists(st.tuples(places, places).map(sorted), max_size=4))
    output = whole[: data.draw(places)] + "".join(whole[start:end] for start, end in spans)
    expected = read(dialect, [output], thinking=thinking, cut=cut)
    for size in (1, 2, 7):
        assert read(dialect, pieces_of(output, size), thinking=thinking, cut=cut) == expected
    assert cut or expected.ended == len(expected.calls)


@every_dialect
def test_a_cut_gives_a_prefix_and_no_markup(dialect):
    output = write(dialect, "Think.", "Now:\n\n", [("note", {"text": "a\nb", "count": 12})])
    whole = read(dialect, [output])
    for length in range(len(output)):
        cut = read(dialect, [output[:length]], cut=True)
        assert whole.reasoning.startswith(cut.reasoning)
        assert whole.text.startswith(cut.text)
        for name, written in cut.calls:
            assert name == "note"
            assert whole.calls[0][1] == written if cut.ended else whole.calls[0][1].startswith(written)


@every_dialect
def test_work_for_a_token_does_not_grow_with_the_output(dialect):
    """Copying the output so far is what makes a parser quadratic, and that shows as an allocation."""
    head, _ = write(dialect, calls=[("note", {"text": "HERE"})]).split("HERE")
    parser = Parser(DIALECTS[dialect](""), TOOLS, False)
    for piece in (head, "x" * 1_000_000, "x", "x"):
        parser.feed(piece)
    tracemalloc.start()
    events = parser.feed("y")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert [event.text for event in events] == ["y"]
    assert peak < 50_000


@pytest.mark.parametrize("dialect", ["qwen-xml", "glm"])
@pytest.mark.parametrize(
    ("schema", "written", "value"),
    [
        ({"type": "string"}, "1e5", "1e5"),
        ({"type": "string"}, "    x = 1\n", "    x = 1\n"),
        ({"type": "string"}, "a</parameter>\n", "a</parameter>\n"),
        ({"type": "string"}, "<parameter=a>1</parameter>\n<parameter=b>2", None),
        ({"type": "string"}, "a\n</function>\nb</arg_value> c", None),
        ({"type": "integer"}, "5.0", 5),
        ({"type": "integer"}, "9007199254740993", 9007199254740993),
        ({"type": "integer"}, "five", "five"),
        ({"type": "number"}, "NaN", "NaN"),
        ({"type": "boolean"}, "True", True),
        ({"type": ["string", "integer"]}, "02134", "02134"),
        ({"type": ["string", "integer"]}, "7", 7),
        ({"anyOf": [{"type": "string"}, {"type": "null"}]}, "7", "7"),
        ({"$ref": "#/$defs/code"}, "7", "7"),
        ({"$ref": "#/properties/v"}, "7", 7),
        ({"enum": ["1", 2]}, "1", "1"),
        ({"type": "array"}, "[1]", [1]),
    ],
)
def test_tagged_values_are_typed_by_the_schema(dialect, schema, written, value):
    tool = Tool("t", "", {"properties": {"v": schema}, "$defs": {"code": {"type": "string"}}})
    [(_, found)] = read(dialect, write(dialect, calls=[("t", {"v": written})]), {"t": tool}).decoded
    assert json.dumps(found) == json.dumps({"v": written if value is None else value})


@pytest.mark.parametrize(
    ("dialect", "output", "arguments"),
    [
        ("hermes", '<tool_call>{"name": "note"}</tool_call>', {}),
        ("hermes", '<tool_call>{"name": "note", "arguments": null}</tool_call>', {}),
        ("hermes", '<tool_call>{"arguments": {"count": 1}, "name": "note"}', {"count": 1}),
        ("hermes", '<tool_call>{"name": "note", "arguments": "{\\"count\\": 1}"}}</tool_call>', {"count": 1}),
        (
            "hermes",
            '<tool_call>{"name":"note","arguments":{"text":"</tool_call>\n"}',
            {"text": "</tool_call>\n"},
        ),
        ("qwen-xml", "<tool_call><function=note><parameter=text>a</parameter></function>", {"text": "a"}),
        (
            "qwen-xml",
            "<tool_call><function=note><parameter=text>\na\n</function>\n</tool_call>",
            {"text": "a"},
        ),
        (
            "glm",
            "<tool_call>note\n<arg_key>text</arg_key>\n<arg_value>a</arg_value>\n</tool_call>",
            {"text": "a"},
        ),
        ("mistral", '[TOOL_CALLS][{"name": "note", "arguments": {"count": 1}, "id": "a"}]', {"count": 1}),
        ("mistral", "[TOOL_CALLS]note[CALL_ID]abcdefghi[ARGS]{}", {}),
        ("llama3", '{"type": "function", "name": "note", "parameters": {}}', {}),
        ("harmony", " to=functions.note<|channel|>commentary json<|message|>{}", {}),
    ],
)
def test_other_spellings_of_a_call(dialect, output, arguments):
    result = read(dialect, output)
    assert (result.text, result.decoded) == ("", [("note", arguments)])


@pytest.mark.parametrize("dialect", [name for name in DIALECTS if name != "harmony"])
def test_what_only_looks_like_a_call_stays_text(dialect):
    for text in (f"Write {DIALECTS[dialect].opener} and a name. <think>", '{"name": "Ada", "age": 3}', "a <"):
        result = read(dialect, text)
        assert (result.text, result.calls) == (text, [])


def test_reasoning_opened_by_the_prompt_may_mention_a_call():
    call = write("hermes", calls=[("ping", {})])
    result = read("hermes", f"{call}\n</think>\n\nNo.", thinking=True)
    assert (result.reasoning, result.text, result.calls) == (call, "No.", [])


@seeded
@given(st.text("abc", max_size=12), st.lists(st.text("abc", min_size=1, max_size=4), max_size=3))
def test_stops_do_not_depend_on_the_split(text, stops):
    def run(pieces):
        stopper = StopFilter(tuple(stops))
        return "".join(stopper.feed(piece) for piece in pieces if not stopper.stopped) + stopper.flush()

    assert run(text) == run([text])
    assert text.startswith(run(text))
    assert (run(text) == text) == (not any(stop in text for stop in stops))
