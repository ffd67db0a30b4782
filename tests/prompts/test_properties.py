"""On drawn conversations, a fair rendering gives no difference, and no change to a prompt goes unnoticed."""

import json
import random
from dataclasses import replace

import pytest

from conformance.core.records.terms import Level
from conformance.rules.prompt_diff import compare_prompt
from conformance.scripted.dialects.load import DIALECTS, load_dialect
from conformance.scripted.dialects.renderer import TemplateRefusal
from conformance.scripted.expected_prompt import Conversation, expect_prompt
from tests.prompts.conversations import TOOLS, assistant, call, developer, parts, result, system, user
from tests.prompts.server import prompt_of, reference_prompt

WORDS = [
    "ok",
    "yes",
    "user",
    "read_file",
    "5",
    "0.5",
    "a",
    "the file",
    "é",
    "東京",
    "<b>",
    "</b>",
    "&amp;",
    "{",
    "}",
]
WORDS += [
    '"',
    "'",
    "\\",
    "\\n",
    "C:\\new",
    "\n",
    "\n    ",
    "\t",
    ",",
    "true",
    "2026-01-02",
    "10:11:12",
    "<tool_call>",
]
VALUES = [0, -1.5, 1e-07, 10**17, True, None, [], {}, [1, "a"], {"path": {"b": None}}]


def text(rng):
    words = rng.choices(WORDS, k=rng.choice([0, 1, 3, 12]))
    words.insert(rng.randint(0, len(words)), rng.choice(WORDS[:8]))
    return rng.choice(["", " "]).join(words)


def content(rng):
    return parts(text(rng), text(rng)) if rng.random() < 0.2 else text(rng)


def drawn(rng, odd_roles):
    messages, number = [system(content(rng))] * rng.randint(0, 1), 0
    for turn in range(rng.randint(1, 3)):
        if turn:
            messages.append(assistant(text(rng), reasoning=rng.choice([None, text(rng)])))
        if odd_roles and rng.random() < 0.4:
            messages.append(rng.choice([system, developer, user])(text(rng)))
        messages.append(user(content(rng)))
        for _ in range(rng.randint(0, 2)):
            numbers = range(number + 1, (number := number + rng.randint(1, 2)) + 1)
            keys = rng.sample(["path", "mode", "first"], rng.randint(0, 3))
            calls = [
                call(n, "read_file", **{key: rng.choice([text(rng), *VALUES]) for key in keys})
                for n in numbers
            ]
            messages.append(
                assistant(rng.choice(["", text(rng)]), *calls, reasoning=rng.choice([None, text(rng)]))
            )
            messages += [result(n, content(rng)) for n in numbers]
    return Conversation(messages, TOOLS if number or rng.random() < 0.3 else ())


def with_other_ids(conversation):
    return replace(
        conversation, messages=json.loads(json.dumps(conversation.messages).replace("call0000", "Other0Id"))
    )


def fair_prompts(dialect, conversation, rng):
    for joint in ("", "\n\n"):
        try:
            yield prompt_of(dialect, with_other_ids(conversation), joint, enable_thinking=rng.random() < 0.5)
        except TemplateRefusal:
            return


@pytest.mark.parametrize("name", DIALECTS)
def test_fair_renderings_give_no_difference(name):
    dialect = load_dialect(name)
    for seed in range(12):
        conversation = drawn(rng := random.Random(seed), odd_roles=False)
        expectation = expect_prompt(dialect, conversation)
        for prompt in fair_prompts(dialect, conversation, rng):
            assert (seed, compare_prompt(expectation, prompt)) == (seed, [])


@pytest.mark.parametrize("name", DIALECTS)
def test_the_reference_renders_fairly(name):
    dialect = load_dialect(name)
    for seed in range(12):
        conversation = drawn(random.Random(seed), odd_roles=True)
        prompt = reference_prompt(dialect, conversation)
        assert (seed, compare_prompt(expect_prompt(dialect, conversation), prompt)) == (seed, [])


@pytest.mark.parametrize("name", DIALECTS)
def test_no_change_goes_unnoticed(name):
    dialect = load_dialect(name)
    for seed in range(6):
        expectation = expect_prompt(dialect, drawn(rng := random.Random(seed), odd_roles=False))
        pieces = expectation.pieces_of(expectation.renderings[0])
        fair = {expectation.text_of(each) for each in expectation.renderings}
        for _ in range(15):
            index = rng.choice([at for at, piece in enumerate(pieces) if piece.text.strip()])
            piece, texts = pieces[index], [each.text for each in pieces]
            kind = None if piece.part is None else expectation.parts[piece.part].kind
            at = rng.choice([at for at, sign in enumerate(piece.text) if not sign.isspace()])
            texts[index] = piece.text[:at] + rng.choice(["", "Q", " Q "]) + piece.text[at + 1 :]
            if kind != "id" and "".join(texts) not in fair and not piece.text[at].isdigit():
                assert compare_prompt(expectation, "".join(texts)), (seed, piece.text, texts[index])


@pytest.mark.parametrize("name", DIALECTS)
def test_other_spacing_between_turns_is_never_a_must(name):
    dialect = load_dialect(name)
    for seed in range(12):
        expectation = expect_prompt(dialect, drawn(random.Random(seed), odd_roles=True))
        texts = [
            piece.text if piece.part is not None else piece.text.replace("><", ">\n<").replace("][", "]\n[")
            for piece in expectation.pieces_of(expectation.renderings[-1])
        ]
        differences = compare_prompt(expectation, "".join(texts))
        assert (seed, [each for each in differences if each.level is Level.MUST]) == (seed, [])
