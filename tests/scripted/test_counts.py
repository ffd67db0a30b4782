import pytest

from conformance.catalog.load import build_cases
from conformance.scripted.counts import TokenCounts
from conformance.scripted.dialects.load import load_dialect
from conformance.scripted.phrases import Handshake


def written(dialect, fields):
    turn = {
        "user": "Name a metal, please.",
        "model": [{"text": "Soft grey tin", "write": {"split": "whole"}}],
    }
    case = build_cases("metal", {"purpose": "A text.", "request": {"fields": fields}, "turns": [turn]})[0]
    return TokenCounts(load_dialect(dialect), Handshake(dialect, "0", reasoning=True), None).written(case, 0)


@pytest.mark.parametrize("dialect", ["glm", "qwen-xml", "deepseek"])
@pytest.mark.parametrize("switch", [{"chat_template_kwargs": {"enable_thinking": False}}, {"think": False}])
def test_with_thinking_off_the_prompt_may_hold_the_end_of_the_think_block(dialect, switch):
    (whole,) = written(dialect, {})
    text_and_end_token = 2
    assert whole > text_and_end_token
    assert {text_and_end_token, whole} <= set(written(dialect, switch))


def test_a_prompt_that_opens_no_think_block_is_the_same_with_thinking_off():
    assert written("hermes", {"think": False}) == written("hermes", {})
