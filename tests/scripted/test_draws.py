"""The draws on a real llama-server, held against the bounds for a correct sampler."""

import pytest

from conformance.core.draws import (
    DRAWS,
    DRAWS_CUE,
    DRAWS_LIMIT,
    chance_of_same_draws,
    plausible_counts,
    read_draws,
)
from tests.scripted.helpers import make_cases, one_turn, served

DEFAULTS = [
    {"top_k": 0, "top_p": 1, "min_p": 0, "repeat_penalty": 1},
    {"top_k": 40, "top_p": 0.95, "min_p": 0.05, "repeat_penalty": 1.1},
    {
        "min_p": 0.05,
        "repeat_penalty": 1.1,
        "samplers": ["penalties", "temperature", "top_k", "top_p", "min_p"],
    },
]
SETTINGS = [
    {"temperature": 0},
    {"temperature": 0.25},
    {"temperature": 1},
    {"temperature": 1, "top_p": 0.6},
    {"temperature": 1, "top_k": 2},
]


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    cases = make_cases(tmp_path_factory.mktemp("cases"), a=one_turn("Greet the guest.", "Good day."))
    with served(cases, "qwen-xml", tmp_path_factory.mktemp("model")) as model:

        def ask(**options):
            body = {
                "messages": [{"role": "user", "content": DRAWS_CUE}],
                "max_tokens": DRAWS_LIMIT,
                "seed": 1,
            }
            return model.post("/v1/chat/completions", **body | options)["choices"][0]["message"]["content"]

        yield ask


def fits(reply, setting):
    ranks = read_draws(reply)
    return all(ranks.count(rank) in counts for rank, counts in enumerate(plausible_counts(**setting)))


@pytest.mark.parametrize("defaults", DEFAULTS)
@pytest.mark.parametrize("setting", SETTINGS)
def test_a_correct_sampler_is_within_the_bounds(ask, setting, defaults):
    assert fits(ask(**defaults | setting), setting)


@pytest.mark.parametrize("used", [0.7, 0.8, 1])
def test_a_default_in_place_of_the_setting_is_outside_them(ask, used):
    reply = ask(temperature=used)
    assert [setting for setting in SETTINGS if fits(reply, setting)] == [{"temperature": 1}]


def test_only_the_same_seed_gives_the_same_draws(ask):
    first, again, other = (read_draws(ask(temperature=1, seed=seed)) for seed in (1, 1, 2))
    assert first == again != other
    assert chance_of_same_draws(1) < 1e-60


def test_a_damaged_reply_is_not_read(ask):
    reply = ask(temperature=1)
    assert len(read_draws(reply)) == DRAWS
    damaged = [reply[:-1], reply.replace(" 0a", "", 1), reply.replace(" 0a", " 0b", 1), "Good day."]
    assert [read_draws(each) for each in damaged] == [None] * 4
