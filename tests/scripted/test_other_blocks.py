"""A prompt that opens a think block only on request gets a script that closes it."""

import pytest

from conformance.core.mirror_reply import MIRROR_CUE, read_mirror
from conformance.scripted.counts import TokenCounts
from conformance.scripted.dialects.file import dialect_toml
from conformance.scripted.dialects.load import derived_dialect
from conformance.scripted.dialects.template import analyse_template
from conformance.scripted.expressible import left_out
from conformance.scripted.phrases import Handshake
from tests.dialects.templates import saved
from tests.scripted.helpers import make_cases, one_turn, served

THOUGHT = "{% if message.reasoning_content %}<think>{{ message.reasoning_content }}</think>{% endif %}"
TURN = "<|over|><|turn|>assistant\n"
# The usual end of the prompt, its end under an effort, and what the model then says before its answer.
KINDS = {
    "closed": ("<think></think>", "<think>", "</think>"),
    "optional": ("", "<think>", "</think>"),
    "another tag": ("<think>", "<think_fast>\n", "</think_fast>"),
}


def dialect_of(folder, kind):
    usual, other, _ = KINDS[kind]
    opens = f"{{{{ {other!r} if reasoning_effort == 'low' else {usual!r} }}}}"
    history = "<think></think>" if kind == "closed" else THOUGHT
    return derived_dialect(saved(folder, thought=history, opens=opens))


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_the_model_closes_the_block_and_then_answers(tmp_path, kind):
    usual, other, closer = KINDS[kind]
    dialect = dialect_of(tmp_path, kind)
    (tmp_path / "d.toml").write_text(dialect_toml(dialect), encoding="utf-8")
    (case,) = make_cases(tmp_path, a=one_turn("Say yes to this.", "Yes, I do."))
    with served([case], str(tmp_path / "d.toml"), tmp_path) as model:
        assert model.say("Say yes to this.", TURN + other) == f"{closer}Yes, I do.<|over|>"
        assert model.say("Say yes to this.", TURN + usual).removeprefix("</think>") == "Yes, I do.<|over|>"
        tokens = model.tokens("Say yes to this.", TURN + other)
        mirrored = read_mirror(model.say(MIRROR_CUE, TURN + other, repeat_penalty=1))
    assert mirrored.text == MIRROR_CUE + TURN + other
    assert len(tokens) in TokenCounts(dialect, Handshake("made-up", "0", True), None).written(case, 0)


@pytest.mark.parametrize(("kind", "is_left_out"), [("optional", False), ("another tag", True)])
def test_reasoning_is_left_out_under_an_effort_whose_block_the_script_does_not_fit(
    tmp_path, kind, is_left_out
):
    dialect, turn = dialect_of(tmp_path, kind), one_turn("Think and say yes.", {"reasoning": "Hm."}, "Yes.")
    cases = make_cases(
        tmp_path, a=turn, b=turn | {"request": {"responses": {"reasoning": {"effort": "low"}}}}
    )
    without, under = (left_out(case, dialect, True, analyse_template(dialect)) for case in cases)
    assert (without, "under the effort low" in (under or "")) == (None, is_left_out)


@pytest.mark.slow
def test_gemma_goes_on_from_a_block_that_the_server_opened(tmp_path):
    plain, reasoned = (
        one_turn("Say yes to this.", "Yes."),
        one_turn("Think it over.", {"reasoning": "Hm."}, "No."),
    )
    opened = "<tool_response|><|channel>thought\n"
    with served(make_cases(tmp_path, a=plain, b=reasoned), "gemma4", tmp_path) as model:
        assert model.say("Say yes to this.", opened) == "<channel|>Yes.<turn|>"
        assert model.say("Think it over.", opened) == "Hm.\n<channel|>No.<turn|>"
        assert model.say("Think it over.") == "<|channel>thought\nHm.\n<channel|>No.<turn|>"
        assert read_mirror(model.say(MIRROR_CUE, opened, repeat_penalty=1)).text == MIRROR_CUE + opened


def test_a_block_that_a_template_opens_only_after_a_result_is_found(tmp_path):
    opens = "{{ '<think>' if messages[-1].role == 'tool' }}"
    blocks = analyse_template(derived_dialect(saved(tmp_path, thought=THOUGHT, opens=opens))).other_blocks
    assert [(block.opener, block.closer) for block in blocks] == [("<think>", "</think>")]
