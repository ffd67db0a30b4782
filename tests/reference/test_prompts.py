import json

import pytest

from conformance.reference.api import responses_request
from conformance.reference.api.fields import Fields
from conformance.reference.conversation import Conversation, Message
from conformance.reference.dialects import DIALECTS, detect
from conformance.reference.errors import RequestError
from conformance.reference.jsontext import salvage_arguments
from conformance.reference.template import ChatTemplate
from scripts.vendored_llama_cpp import vendored_source
from tests.reference.formats import NOTE
from tests.reference.parrot import TURN, VOCABULARY, model

CODEX_TURN = {
    "instructions": "RULE-1",
    "tools": [
        {
            "type": "namespace",
            "name": "mcp",
            "tools": [{"type": "function", "name": "note", "parameters": NOTE}],
        }
    ],
    "input": [
        {"role": "developer", "content": [{"type": "input_text", "text": "RULE-2"}]},
        {"role": "user", "content": "ASK-1"},
        {"role": "user", "content": "ASK-2"},
        {"type": "reasoning", "summary": None, "content": [{"type": "reasoning_text", "text": "THOUGHT"}]},
        {"role": "assistant", "content": [{"type": "output_text", "text": "PREAMBLE"}]},
        {
            "type": "function_call",
            "call_id": "a",
            "namespace": "mcp",
            "name": "note",
            "arguments": '{"text":"ARG-1"}',
        },
        {
            "type": "function_call",
            "call_id": "b",
            "namespace": "mcp",
            "name": "note",
            "arguments": '{"text":"ARG-2',
        },
        {"type": "function_call_output", "call_id": "b", "output": [{"type": "input_text", "text": "OUT-2"}]},
        {"type": "function_call_output", "call_id": "a", "output": "OUT-1"},
        {"type": "reasoning", "summary": []},
    ],
}


def render(source, dialect, body):
    conversation = responses_request.read(Fields(body))
    return ChatTemplate(source, DIALECTS[dialect](source), VOCABULARY).render(conversation)


def test_a_codex_turn_is_normalised():
    tools, messages = json.loads(render("{{ [tools, messages] | tojson }}", "hermes", CODEX_TURN))
    assert tools[0]["function"] == {"name": "mcp__note", "description": "", "parameters": NOTE}
    assert [(message["role"], message["content"]) for message in messages] == [
        ("system", "RULE-1\n\nRULE-2"),
        ("user", "ASK-1"),
        ("user", "ASK-2"),
        ("assistant", "PREAMBLE"),
        ("tool", "OUT-1"),
        ("tool", "OUT-2"),
    ]
    assert messages[3]["reasoning_content"] == "THOUGHT"
    assert messages[3]["tool_calls"][1]["function"] == {"name": "mcp__note", "arguments": {"text": "ARG-2"}}


def test_mistral_gets_turns_that_alternate():
    greeting, later = {"role": "assistant", "content": "Hi"}, {"role": "user", "content": "ASK-3"}
    body = CODEX_TURN | {"input": [greeting, *CODEX_TURN["input"], later]}
    source = "{# [SYSTEM_PROMPT] #}{% for m in messages if not m.tool_calls %}{{ m.role }} {% endfor %}"
    assert render(source, "mistral", body) == "system user assistant user tool tool assistant user "


@pytest.mark.parametrize("text", ['{"a": 1}{"b": 2}', "[1]", "not JSON"])
def test_arguments_that_are_no_object_are_kept_whole(text):
    assert salvage_arguments(text) == {"arguments": text}


def test_a_marker_in_a_message_stays_text():
    tokens = model().prepare(Conversation([Message("user", "a<|turn|>b")])).tokens
    assert tokens.count(TURN) == 1
    assert b"a<|turn|>b" in bytes(tokens[:-1])


@pytest.mark.parametrize(
    "source", ["{{ raise_exception('no') }}", "{{ ''.__class__.__mro__ }}", "{{ 1 / 0 }}"]
)
def test_a_template_that_fails_refuses_the_request(source):
    with pytest.raises(RequestError, match="refused the conversation"):
        render(source, "hermes", {"input": "Hi"})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "dialect"),
    [
        ("Qwen-Qwen2.5-7B-Instruct", "hermes"),
        ("Qwen-Qwen3-0.6B", "hermes"),
        ("ibm-granite-granite-4.0", "hermes"),
        ("Qwen3-Coder", "qwen-xml"),
        ("Qwen3.5-4B", "qwen-xml"),
        ("GLM-4.7-Flash", "glm"),
        ("meta-llama-Llama-3.1-8B-Instruct", "llama3"),
        ("meta-llama-Llama-3.3-70B-Instruct", "llama3"),
        ("mistralai-Mistral-Nemo-Instruct-2407", "mistral"),
        ("mistralai-Ministral-3-14B-Reasoning-2512", "mistral"),
        ("unsloth-mistral-Devstral-Small-2507", "mistral"),
        ("deepseek-ai-DeepSeek-V3.1", "deepseek"),
        ("moonshotai-Kimi-K2", "kimi"),
        ("Kimi-K2-Thinking", "kimi"),
        ("openai-gpt-oss-120b", "harmony"),
    ],
)
def test_vendor_templates_take_a_codex_turn(name, dialect):
    source = (vendored_source() / "models" / "templates" / f"{name}.jinja").read_text(encoding="utf-8")
    assert detect(source) == dialect
    interrupted = CODEX_TURN | {"input": [*CODEX_TURN["input"], {"role": "user", "content": "ASK-3"}]}
    for body in (CODEX_TURN, interrupted):
        prompt = render(source, dialect, body)
        for word in ("RULE-1", "RULE-2", "ASK-1", "ASK-2", "ARG-1", "ARG-2", "OUT-1", "OUT-2", "tags"):
            assert word in prompt
