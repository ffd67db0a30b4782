"""A parser that starts inside a think block is given only a model whose template opens one."""

import pytest

from conformance import run_suite
from conformance.core.options import RunOptions
from conformance.engine.plan import one_plan
from tests.support.vendors import vendors_template

RUNNER = """
extends = "reference-cpu"
[reasoning_args]
qwen-xml = ["--batch", "256"]
kimi = ["--batch", "256"]
"""


def words(runner, **options):
    plan = one_plan(RunOptions(runner=runner, **options))
    return plan.runner.words_for(plan.model_dialect.name)


@pytest.mark.parametrize("runner", ["vllm", "sglang"])
@pytest.mark.parametrize(
    ("dialect", "has_it"), [("qwen-xml", True), ("glm", True), ("kimi", False), ("hermes", False)]
)
def test_in_a_built_in_dialect(runner, dialect, has_it):
    assert ("--reasoning-parser" in words(runner, dialect=(dialect,))) is has_it


@pytest.mark.parametrize(
    ("model", "has_it"), [("Qwen3.5-4B", True), ("Qwen3-Coder", False), ("Qwen-QwQ-32B", True)]
)
def test_on_a_vendors_template(model, has_it):
    template = vendors_template("hermes").with_name(f"{model}.jinja")
    assert ("--reasoning-parser" in words("vllm", template=(template,))) is has_it


@pytest.mark.slow
def test_without_the_parser_the_cases_of_reasoning_are_left_out(tmp_path):
    (runner := tmp_path / "mine.toml").write_text(RUNNER)
    plain, reasons = "basics/text-answer[chat-plain]", "reasoning/before-text[chat-plain]"
    runs = run_suite(runner=runner, dialect="qwen-xml,kimi", case=[plain, reasons]).by_dialect
    opened, optional = runs["qwen-xml"], runs["kimi"]
    assert ({each.id for each in opened.results}, "--batch 256" in opened.target.flags) == (
        {plain, reasons},
        True,
    )
    assert ([each.id for each in optional.results], "--batch" in optional.target.flags) == ([plain], False)
    assert "no reasoning parser" in optional.left_out[reasons]
