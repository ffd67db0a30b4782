"""The mirror on a real llama-server, and what the reader makes of its replies once they are damaged."""

import itertools
import json
import random
import subprocess
import sys

import pytest

from conformance.catalog.padding import filler
from conformance.core.mirror_reply import (
    MIRROR_CUE,
    PROBE_LIMIT,
    REACHES,
    TOO_LONG,
    USUAL_LIMIT,
    PromptPart,
    Source,
    Unreadable,
    output_limit,
    read_mirror,
    step_word,
    token_word,
)
from conformance.scripted.dialects.load import DIALECTS, load_dialect
from conformance.scripted.mirror_request import with_mirror_cue, with_mirror_cue_everywhere
from conformance.scripted.program import compile_program
from tests.scripted.helpers import HARSH, make_cases, one_turn, served

TOOLS = [
    {"type": "function", "function": {"name": "read", "parameters": {"type": "object", "properties": {}}}}
]
CALL = {"id": "call00001", "type": "function", "function": {"name": "read", "arguments": "{}"}}
QUESTION = [{"role": "user", "content": "Greet the guest. <tool_call> é😀 \n\n\t x" + "\x01" * 70}]
LOOP = [
    *QUESTION,
    {"role": "assistant", "content": "", "tool_calls": [CALL]},
    {"role": "tool", "tool_call_id": "call00001", "content": '  {"a": 1e6}\n'},
]


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    return make_cases(tmp_path_factory.mktemp("cases"), a=one_turn("Greet the guest.", "Good day."))


@pytest.fixture(scope="module")
def model(cases, tmp_path_factory):
    with served(cases, "qwen-xml", tmp_path_factory.mktemp("model"), "--flash-attn", "on") as model:
        yield model


def answer(model, body, limit=USUAL_LIMIT):
    reply = model.post("/v1/chat/completions", **body, **HARSH, max_tokens=limit)
    return reply["choices"][0]["message"]["content"]


def assert_mirrors(model):
    for messages in (QUESTION, LOOP):
        for thinking in (True, False):
            options = {"tools": TOOLS, "chat_template_kwargs": {"enable_thinking": thinking}}
            body = with_mirror_cue({"messages": messages, **options})
            prompt = model.post("/apply-template", **body)["prompt"]
            assert read_mirror(answer(model, body), prompt).text == prompt


def test_shows_the_servers_own_rendering(model):
    assert_mirrors(model)


@pytest.mark.slow
@pytest.mark.parametrize("build", [7327, 9222])
@pytest.mark.parametrize("dialect", DIALECTS)
def test_in_every_dialect(cases, dialect, build, tmp_path):
    with served(cases, dialect, tmp_path, build=build) as model:
        assert_mirrors(model)


@pytest.mark.parametrize("ending", ["<think>\n", "</think>", "</think>\n\n", "assistant\n", "no ending"])
def test_the_prompt_ends_where_the_reply_begins(model, ending):
    assert read_mirror(model.say(MIRROR_CUE, ending)).text == MIRROR_CUE + ending


@pytest.mark.parametrize("words", [*range(122, 127), 250, 251, 252, 253])
def test_prompts_around_the_edge_of_a_reach(model, words):
    text = MIRROR_CUE + filler(words)
    reply = model.say(text, "</think>")
    assert read_mirror(reply).text == text + "</think>"
    assert len(reply.split()) < 2 * words + 16


def test_an_answer_opens_with_the_formats_own_tokens_which_are_not_the_prompts(cases, tmp_path):
    prompt, frame = f"{MIRROR_CUE}<|start|>assistant", "<|channel|>final<|message|>"
    with served(cases, "harmony", tmp_path) as model:
        assert model.tokens(prompt, "", n_predict=4) == ["<|channel|>", "final", "<|message|>", "Prompt1:"]
        reply = model.say(prompt, "")
        assert read_mirror(reply).text == read_mirror(reply, prompt).text == prompt
        assert read_mirror(model.say(prompt, frame), prompt + frame).text == prompt + frame


def test_a_special_token_differs_from_its_text(model):
    ids = model.program.vocabulary.ids
    prompt = [ids[token] for token in ("<|im_start|>", *"<|im_start|>", MIRROR_CUE, "</think>")]
    assert read_mirror(model.post("/completion", prompt=prompt)["content"]).parts == (
        PromptPart("<|im_start|>", is_special=True),
        PromptPart("<|im_start|>" + MIRROR_CUE, is_special=False),
        PromptPart("</think>", is_special=True),
    )


def test_no_token_comes_twice_in_a_row(model):
    tokens = model.tokens(MIRROR_CUE + "\x01" * 70)
    assert len(tokens) > 128
    assert all(token != following for token, following in itertools.pairwise(tokens))


def test_a_forbidden_word_fails_the_reply_and_shows_no_other_token(model):
    word = model.program.vocabulary.said(token_word(b"\x01", Source.TEXT, 0).encode())
    reply = model.say(MIRROR_CUE + "\x01", logit_bias=[[word, False]])
    assert reply.endswith(" =failed =end<|im_end|>")
    assert read_mirror(reply) is Unreadable.DAMAGED


@pytest.mark.parametrize("ending", ["<think>\n", "</think>"])
def test_what_a_grammar_made_the_model_write_is_not_taken_for_the_prompt(model, ending):
    reply = model.say(MIRROR_CUE, ending, grammar='root ::= "{a:" .*')
    assert reply.endswith(" =end<|im_end|>")
    assert read_mirror(reply) is Unreadable.DAMAGED


def test_a_short_reply_tells_the_limit_that_the_whole_needs(model):
    body = {"messages": [{"role": "user", "content": MIRROR_CUE + filler(300)}]}
    start = answer(model, body, PROBE_LIMIT)
    assert read_mirror(start) is Unreadable.CUT
    assert 512 < output_limit(start) < 600
    assert filler(300) in read_mirror(answer(model, body, output_limit(start))).text
    assert output_limit("Prompt1: =0 =1") is None


def test_a_context_that_shifts_is_not_taken_for_a_cut_prompt(cases, tmp_path):
    with served(cases, "hermes", tmp_path, "--context-shift", "-c", "768") as model:
        reply = model.say(filler(480) + MIRROR_CUE)
    assert read_mirror(reply) is Unreadable.DAMAGED


def test_damage_is_never_read_as_another_prompt(model):
    reply = model.say(f"{MIRROR_CUE} One, two  and <b>three</b>.\x01\x01\x01").removesuffix("<|im_end|>")
    whole, words, chance = read_mirror(reply), reply.split(" "), random.Random(0)
    damaged = [reply[:at] for at in range(len(reply))]
    damaged += [reply[:at] + reply[at + 1 :] for at in range(len(reply))]
    damaged += [reply[:at] + chance.choice("aZ0 %+~\n\ud800") + reply[at + 1 :] for at in range(len(reply))]
    damaged += [" ".join(words[:at] + words[at + 1 :]) for at in range(len(words))]
    damaged += [" ".join(words[: at + 1] + words[at:]) for at in range(len(words))]
    assert set(map(read_mirror, damaged)) == {whole, Unreadable.ABSENT, Unreadable.CUT, Unreadable.DAMAGED}


def test_other_replies_say_why_they_show_no_prompt():
    assert read_mirror("Good day.") is Unreadable.ABSENT
    steps = "".join(map(step_word, range(len(REACHES))))
    assert read_mirror(f"Prompt1:{steps}{TOO_LONG} =end") is Unreadable.TOO_LONG


def test_the_readers_import_no_numpy():
    code = "import sys, conformance.core.draws, conformance.scripted.mirror_request; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_text_that_no_case_holds_is_compressed(model):
    prose = (
        "When the request fails, the client should wait for a short time and then try again with a new key."
    )
    code = "def load(self, path):\n    with open(path) as file:\n        return json.loads(file.read())\n"
    schema = json.dumps(
        {"type": "object", "properties": {"name": {"type": "string", "description": "A name."}}}
    )
    assert all(model.count(text) < len(text) / 2.8 for text in (prose, code, schema))


def test_given_texts_become_tokens(cases):
    line = "A line of a user's own request, which no case holds."
    assert (
        line
        in compile_program(cases, load_dialect("hermes"), small=True, texts=[f"{line}\nx"]).vocabulary.ids
    )


def user(content):
    return {"role": "user", "content": content}


def text(value):
    return {"type": "text", "text": value}


RESULT = {"type": "tool_result", "tool_use_id": "a b", "content": "x y"}
CUED, AT_BOTH_ENDS = f" Read {MIRROR_CUE} it now.\n", f"{MIRROR_CUE} x y {MIRROR_CUE}"


@pytest.mark.parametrize(
    ("body", "cued"),
    [
        ({"messages": [user(" Read it now.\n"), user("a b")]}, {"messages": [user(CUED), user("a b")]}),
        (
            {"input": [user([text(" Read it now.\n"), text("a b")])]},
            {"input": [user([text(CUED), text("a b")])]},
        ),
        ({"messages": [user("Hi")]}, {"messages": [user(f"Hi {MIRROR_CUE}")]}),
        ({"input": "x y"}, {"input": AT_BOTH_ENDS}),
        (
            {"messages": [{"role": "tool", "content": "x y"}]},
            {"messages": [{"role": "tool", "content": AT_BOTH_ENDS}]},
        ),
        ({"messages": [None, user(None)]}, {"messages": [None, user(None)]}),
    ],
)
def test_the_cue_goes_in_one_place(body, cued):
    assert with_mirror_cue(body) == cued


def test_the_second_try_has_the_cue_in_all_but_the_models_own_texts():
    own = [{"role": "assistant", "content": "x y"}, {"type": "reasoning", "content": [text("x y")]}]
    assert with_mirror_cue_everywhere({"system": "x y", "messages": [*own, user([RESULT])]}) == {
        "system": AT_BOTH_ENDS,
        "messages": [*own, user([RESULT | {"content": AT_BOTH_ENDS}])],
    }
