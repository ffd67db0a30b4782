"""The same planted faults, in the templates that llama.cpp ships."""

import pytest

from conformance.core.records.terms import Level
from conformance.rules.prompt_diff import compare_prompt
from conformance.scripted.dialects.load import derived_dialect
from conformance.scripted.dialects.renderer import TemplateRefusal
from conformance.scripted.expected_prompt import expect_prompt
from scripts.vendored_llama_cpp import vendored_source
from tests.prompts.conversations import CONVERSATIONS
from tests.prompts.faults import FAULTS
from tests.prompts.server import prompt_of

pytestmark = pytest.mark.slow
# Each has a syntax or a habit that no built-in dialect has.
VENDORS = [
    "openai-gpt-oss-120b",
    "google-gemma-4-31B-it",
    "Qwen3-Coder",
    "Qwen-Qwen2.5-7B-Instruct",
    "deepseek-ai-DeepSeek-V3.2",
    "meta-llama-Llama-3.3-70B-Instruct",
    "Mistral-Small-3.2-24B-Instruct-2506",
    "Kimi-K2-Thinking",
    "MiniMax-M2",
    "LFM2.5-8B-A1B",
]
SPELLING = ("escapes", "order of keys", "spelling of numbers")


@pytest.mark.parametrize("name", VENDORS)
def test_each_fault_has_its_level(name):
    dialect = derived_dialect(vendored_source() / "models" / "templates" / f"{name}.jinja")
    expectations = {key: expect_prompt(dialect, each) for key, each in CONVERSATIONS.items()}
    wrong, planted = {}, 0
    for title, fault in FAULTS.items():
        expectation = expectations[fault.conversation]
        try:
            prompt = prompt_of(dialect, fault.planted())
        except TemplateRefusal:
            continue
        if prompt != expectation.text_of(expectation.renderings[0]):
            planted += 1
            found = compare_prompt(expectation, prompt)
            level = Level.SHOULD if fault.kinds[0].startswith(SPELLING) else Level.MUST
            if [each.level for each in found[:1]] != [level]:
                wrong[title] = [each.kind for each in found]
    assert planted > 35
    assert wrong == {}
