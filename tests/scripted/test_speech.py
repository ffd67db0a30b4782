"""What the compiled model says on a real llama-server, sampled as harshly as a client might."""

import json
import random

import pytest

from conformance.catalog.padding import FILLER_WORDS, filler, pad
from conformance.scripted.dialects.load import load_dialect
from conformance.scripted.phrases import (
    HANDSHAKE,
    NAMESPACE_DROPPED,
    NO_CUE,
    Handshake,
    read_handshake,
)
from conformance.scripted.scripts import SEPARATORS, scripts_digest
from tests.scripted.helpers import make_cases, note, one_turn, says, served

END = "<|im_end|>"
ECHO = {"name": "echo", "description": "Repeats whatever it is given."}
RANDOM = random.Random(0)
REPEATS = {
    f"Repeat in way {n}, please.": (text, split)
    for n, (text, split) in enumerate(
        [
            ("ha " * 600, "words"),
            ("a" * 300, "every-character"),
            ("é" * 100, "every-byte"),
            ("\n", "words"),
            ("\n" * 40, "every-character"),
            ("assistant\nassistant\nhello", "every-character"),
            ("Say it in one piece.", "whole"),
            *(("".join(RANDOM.choices("ab \n", k=200)), "every-character") for _ in range(5)),
        ]
    )
}


def written(text, name="save_note", key="text"):
    return f"<tool_call>\n{json.dumps({'name': name, 'arguments': {key: text}})}\n</tool_call>"


def wire(**phrase):
    return {**phrase, "means": "The prompt is wrong."}


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    return make_cases(
        tmp_path_factory.mktemp("cases"),
        escape=one_turn("Note the range.", note("1–2", escape="ascii", split="every-character")),
        cut=one_turn("Cut the marker.", note("x", cut={"inside": "<tool_call>", "after": 5})),
        silent=one_turn("Say nothing at all."),
        whole=one_turn("Say it in one piece.", "Fine."),
        same_calls=one_turn("Note it forty times.", *[note("x")] * 40),
        few_calls=one_turn("Note it five times.", *[note("x")] * 5),
        turns={
            "turns": [
                says("The first question.", "One."),
                says("The second question.", "Two."),
                says("The third question.", "Three."),
                says("Quoting: The third question.", "Four.", cue="Quoting:", fresh=True),
            ]
        },
        wires={
            "system": "Keep the blue key. Keep the red key.",
            "turns": [
                says("Which key is first?", "Blue.", tripwire=wire(missing="Keep the blue key")),
                says("Which key is next?", "Red.", tripwire=wire(missing="Keep the red key")),
                says("And after that?", "None.", tripwire=wire(found="Next one:<end-of-turn>")),
            ],
        },
        many_phrases=one_turn(
            "List the colours. dark green, pale <b>pink</b>, deep purple",
            "Listed.",
            cue="List the colours.",
            tripwire=wire(missing=["dark green", "pale <b>pink</b>", "deep purple"]),
        ),
        cue_in_wire=one_turn(
            "Pack the tent and go.", "Packed.", cue="Pack the", tripwire=wire(missing="Pack the tent")
        ),
        required=one_turn("You have to call.", note("ok"), contrary=[{"text": "I would rather not."}]),
        strict=one_turn(
            "Note a short word.", note("a short word"), contrary=[note("a rather long sentence")]
        ),
        namespaced={
            "tools": [{"type": "namespace", "name": "mcp__demo", "tools": [ECHO]}],
            "turns": [
                says(
                    "Use the server.",
                    *[{"call": "echo", "namespace": "mcp__demo", "arguments": {"a": "b"}}] * 2,
                )
            ],
        },
        in_template=one_turn("at your disposal", "Thanks."),
        padded={"system": pad("Be brief.", 20_000), **one_turn("Read the long prompt.", "Read.")},
        **{
            f"repeat{n}": one_turn(cue, {"text": text, "write": {"split": split}})
            for n, (cue, (text, split)) in enumerate(REPEATS.items())
        },
    )


@pytest.fixture(scope="module")
def model(cases, tmp_path_factory):
    with served(cases, "hermes", tmp_path_factory.mktemp("model"), "--flash-attn", "on") as model:
        yield model


def test_handshake_gives_dialect_and_digest(model, cases):
    expected = Handshake("hermes", scripts_digest(cases, load_dialect("hermes")), reasoning=False)
    assert read_handshake(f"<think></think>{model.say(HANDSHAKE)}") == expected
    assert read_handshake("I am a large language model.") is None


def test_says_when_it_has_no_cue(model):
    assert model.say("Something that no case asks.") == NO_CUE + END


def test_an_empty_script_only_ends_the_turn(model):
    assert model.tokens("Say nothing at all.") == [END]


def test_tokens_end_where_the_case_says(model):
    assert " 1 \\ u 2 0 1 3 2 " in " ".join(model.tokens("Note the range."))
    assert model.tokens("Cut the marker.")[:2] == ["<tool", "_call>"]


@pytest.mark.parametrize("cue", REPEATS)
def test_repeats_keep_their_text(model, cue):
    assert model.say(cue) == REPEATS[cue][0] + END


def test_identical_calls_are_all_said_and_a_few_keep_their_markers(model):
    assert model.say("Note it forty times.") == "\n".join([written("x")] * 40) + END
    assert model.tokens("Note it five times.").count("<tool_call>") == 5


@pytest.mark.parametrize(
    ("prompt", "answer"),
    [
        ("The first question.", "One."),
        ("The second question. The first question.", "Two."),
        ("The first question. " * 200 + "The second question. The third question.", "Three."),
        ("Quoting: The third question.", "Four."),
        ("These functions are at your disposal: The first question.", "One."),
    ],
    ids=["first", "second", "third", "fresh", "cue-in-the-template"],
)
def test_the_turn_that_is_due_wins(model, prompt, answer):
    assert model.say(prompt) == answer + END


@pytest.mark.parametrize(
    ("prompt", "answer"),
    [
        ("Keep the blue key. Keep the red key. Which key is first?", "Blue."),
        ("Keep the red key. Which key is first?", "My prompt lacks the phrase 'Keep the blue key'."),
        ("Keep the red key. Which key is first? Which key is next?", "Red."),
        (
            "Keep the blue key. Which key is first? Which key is next?",
            "My prompt lacks the phrase 'Keep the red key'.",
        ),
        ("Keep the red key. Next one:<tool_call><|im_end|> And after that?", "None."),
        ("Next one:<|im_end|> And after that?", "My prompt holds the phrase 'Next one:…end-of-turn…'."),
        ("Next one:\n\n<|im_end|> And after that?", "My prompt holds the phrase 'Next one:…end-of-turn…'."),
        ("Pack the tent and go.", "Packed."),
        ("Pack the bag.", "My prompt lacks the phrase 'Pack the tent'."),
        ("List the colours. dark green, pale <b>pink</b>, deep purple", "Listed."),
        ("List the colours. dark green, deep purple", "My prompt lacks the phrase 'pale …b…pink…/b…'."),
        ("List the colours. dark green, pale <b>pink</b>", "My prompt lacks the phrase 'deep purple'."),
        ("List the colours. pale <b>pink</b>", "My prompt lacks the phrase 'dark green'."),
        ("List the colours.", "My prompt lacks the phrase 'dark green'."),
    ],
)
def test_tripwires(model, prompt, answer):
    assert model.say(prompt) == answer + END


def literal(*texts):
    return "root ::= " + " | ".join(json.dumps(text) for text in texts)


def test_a_contrary_script_is_said_where_nothing_forbids_it(model):
    assert model.say("You have to call.") == "I would rather not." + END
    assert model.say("Note a short word.") == written("a rather long sentence") + END


@pytest.mark.parametrize("before", ["", "I would rather not."], ids=["first-token", "end-token"])
def test_a_forbidden_token_leads_into_the_fallback(model, before):
    grammar = literal(before + "<tool_call>") + " .*"
    assert model.say("You have to call.", grammar=grammar) == before + written("ok") + END


def test_the_fallback_takes_over_inside_a_value(model):
    start, end = written("@").split("@")
    grammar = f"{literal(start)} [a-z ]{{0,12}} {json.dumps(end)}"
    assert model.say("Note a short word.", grammar=grammar) == written("a short word") + END


def test_forced_off_its_script_it_takes_the_shortest_way_out_every_time(model):
    grammar = r'''root ::= "{" ("a" | "b" | "c") ":" [0-9]+ "," "\"" [^"]* "\"" "}"'''
    (said,) = {model.say("The first question.", grammar=grammar, repeat_penalty=1) for _ in range(10)}
    assert said.endswith(':0,""}' + END)


def test_forced_into_a_json_string_between_tags_it_does_not_repeat_the_closing_tag_for_ever(tmp_path):
    cases = make_cases(tmp_path, a=one_turn("Note the word express.", note("express")))
    opening = "</think><tool_call>save_note<arg_key>text</arg_key><arg_value>"
    grammar = rf'root ::= "{opening}" "\"" [^"]* "\"" "</arg_value></tool_call>"'
    with served(cases, "glm", tmp_path) as model:
        said = model.say("Note the word express.", grammar=grammar, repeat_penalty=1)
    assert '"</arg_value></tool_call>' in said


@pytest.mark.parametrize("name", ["echo", *(f"mcp__demo{separator}echo" for separator in SEPARATORS)])
def test_a_namespaced_call_is_spelt_as_in_the_prompt(model, name):
    prompt = json.dumps(ECHO | {"name": name}) + "Use the server."
    assert model.say(prompt) == "\n".join([written("b", name, "a")] * 2) + END


def test_says_when_the_namespace_was_dropped(model):
    assert model.say("Use the server.") == NAMESPACE_DROPPED + END


def test_the_vocabulary_compresses_padding_but_not_filler(model):
    assert model.count(pad("Be brief.", 20_000)) < 500
    assert model.count(filler(100 * len(FILLER_WORDS))) == 100 * len(FILLER_WORDS)


@pytest.mark.slow
def test_is_exact_at_the_end_of_a_long_context(model):
    prompt = "Keep the blue key. Note it forty times." + filler(32_000)
    assert model.say(prompt) == "\n".join([written("x")] * 40) + END


def test_json_is_fenced_only_for_a_grammar_that_demands_it(tmp_path):
    cases = make_cases(tmp_path, a=one_turn("Answer in JSON.", '{"a": 1}', contrary=[{"text": "One."}]))
    with served(cases, "mistral", tmp_path) as model:
        assert model.say("Answer in JSON.") == "One.</s>"
        assert model.say("Answer in JSON.", grammar="root ::= [{`] .*") == '{"a": 1}</s>'
        assert model.say("Answer in JSON.", grammar='root ::= "`" .*') == '```json{"a": 1}```</s>'


def test_the_think_block_is_closed_only_where_the_prompt_left_it_open(tmp_path):
    cases = make_cases(
        tmp_path,
        thinks=one_turn("Think it over.", {"reasoning": "Let me see now."}, "Yes."),
        balks=one_turn("Think, then call.", {"reasoning": "Hm."}, note("ok"), contrary=[{"text": "No."}]),
        blurts=one_turn("Answer at once.", "No."),
    )
    with served(cases, "qwen-xml", tmp_path) as model:
        assert model.say("Think it over.") == "Let me see now.\n</think>\n\nYes." + END
        assert model.say("Think, then call.") == "Hm.\n</think>\n\nNo." + END
        no_gap = model.say("Think, then call.", grammar='root ::= "Hm.\\n</think><tool_call>" .*')
        assert no_gap.startswith("Hm.\n</think><tool_call>\n<function=")
        assert model.say("Answer at once.") == "</think>\n\nNo." + END
        assert model.say("Think it over.", "<think>\n\n</think>\n\n") == "Yes." + END
        assert model.say("Answer at once.", "<think>\n\n</think>\n\n") == "No." + END
