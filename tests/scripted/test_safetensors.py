"""The Hugging Face folder in float32 and bfloat16, by a forward pass that needs no torch."""

import random

import numpy as np
import pytest

from conformance.core import draws
from conformance.core.mirror_reply import MIRROR_CUE, REACHES, read_mirror
from conformance.scripted.dialects.load import load_dialect
from conformance.scripted.hf_folder import write_hf
from conformance.scripted.program import compile_program
from tests.scripted.forward import Layer
from tests.scripted.helpers import make_cases, one_turn

ENDING = "<|im_end|>\n<|im_start|>assistant\n<think>\n"


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    cases = make_cases(tmp_path_factory.mktemp("cases"), a=one_turn("Greet the guest.", "Good day to you."))
    program, folder = (
        compile_program(cases, load_dialect("qwen-xml"), small=True, texts=[MIRROR_CUE]),
        tmp_path_factory.mktemp("hf"),
    )
    write_hf(program, folder)
    return program.loops, folder


@pytest.fixture(scope="module", params=["float32", "bfloat16"])
def layer(compiled, request):
    return Layer(compiled[1], request.param)


def test_says_a_script(layer):
    assert layer.say("Greet the guest." + ENDING) == "</think>\n\nGood day to you.<|im_end|>"


def test_mirrors(layer):
    prompt = f"Greet the guest. {MIRROR_CUE} é{'a' * 150}{ENDING}"
    assert read_mirror(layer.say(prompt)).text == prompt


@pytest.mark.parametrize("step", range(len(REACHES)))
def test_every_reach_is_exact(compiled, layer, step):
    """In one layer a token depends only on those before it, so a few places of a long reply can be tried alone."""
    loops, reach, chance = compiled[0], REACHES[step], random.Random(step)
    words, size = loops.echoes[step % 2], reach * 3 // 4
    prompt = [2 * chance.randrange(100) + at % 2 for at in range(size)]
    waits = [loops.waits[step][turn % 2] for turn in range(reach - size - step)]
    ids = [*prompt, *loops.steps[: step + 1], *waits, *(words[token] for token in prompt), loops.end]
    keys, values = layer.keys_and_values(ids)
    edges = [*range(size, size + step + 3), reach - 1, reach, reach + 1, len(ids) - 3, len(ids) - 2]
    for at in [*edges, *chance.sample(range(size, len(ids) - 1), 10)]:
        assert layer.logits(ids[at], keys[: at + 1], values[: at + 1]).argmax() == ids[at + 1]


def test_refuses_a_prompt_past_the_last_reach(compiled, layer):
    loops = compiled[0]
    keys, values = layer.keys_and_values([65] * REACHES[-1] + loops.steps)
    assert layer.logits(loops.steps[-1], keys, values).argmax() == loops.too_long


def test_the_draws_have_the_stated_logits(compiled, layer):
    loops = compiled[0]
    ids = [*layer.encode(draws.DRAWS_CUE), loops.draws_start, loops.draws[0][2]]
    logits = layer.logits(ids[-1], *layer.keys_and_values(ids))
    assert logits[loops.draws[1]] == pytest.approx(draws.LOGITS, rel=0.01, abs=0.001)
    assert np.delete(logits, loops.draws[1]).max() < -1000
    assert draws.read_draws(layer.say(draws.DRAWS_CUE + ENDING)) == [0] * draws.DRAWS
