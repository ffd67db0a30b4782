import json

import pytest

from conformance.wire.credentials import clean_body, masked_command, secrets_in_command, secrets_in_request

KEY = "Zq7marker0f9a8b7c"
HELLO = {"model": "m", "messages": [{"role": "user", "content": "Hi"}]}


def cleaned(body, key="", **settings):
    known = secrets_in_request([("Authorization", f"Bearer {key}")], "")
    return clean_body(json.dumps(body), known, "messages", **settings)


@pytest.mark.parametrize(
    "fields",
    [
        {"api_key": KEY},
        {"apiKey": KEY},
        {"aws_secret_access_key": KEY},
        {"vertex_credentials": {"client": KEY}},
        {"extra_headers": {"X-Anything": KEY}},
        {"extra_body": {"fallbacks": [{"azure_ad_token": KEY}]}},
        {"api_base": f"https://user:{KEY}@example.com/v1"},
        {"tools": [{"type": "mcp", "authorization": KEY}]},
        {"tools": [{"type": "mcp", "headers": {"Authorization": f"Bearer {KEY}"}}]},
        {"tools": [{"type": "mcp", "server_url": f"https://example.com/mcp?x=1&token={KEY}"}]},
        {"mcp_servers": [{"name": "a", "authorization_token": KEY}]},
        {"messages": [{"content": [{"type": "tool_use", "input": {"password": KEY}}]}]},
        {"messages": [{"tool_calls": [{"function": {"arguments": json.dumps({"api_key": KEY})}}]}]},
    ],
)
@pytest.mark.parametrize("drop", [False, True])
def test_a_secret_is_found_anywhere_in_a_body(fields, drop):
    body = cleaned(HELLO | fields, drop=drop)
    assert KEY not in body.text
    assert len(body.fields) == 1
    assert KEY not in body.secrets.blank_text(f"the key {KEY} is wrong")


def test_a_secret_is_found_in_a_body_that_is_not_json():
    assert KEY not in clean_body(f'{{"api_key": "{KEY}", "messages": [', cleaned({}).secrets, "messages").text


@pytest.mark.parametrize(
    "fields",
    [
        {"max_tokens": 5, "prompt_cache_key": "session-1", "chat_template_kwargs": {"eos_token": "</s>"}},
        {
            "tools": [
                {"input_schema": {"properties": {"api_key": {"type": "string", "description": "A key"}}}}
            ]
        },
        {"messages": [{"content": [{"type": "tool_use", "input": {"key": "Enter", "page_token": "abc"}}]}]},
        {"messages": [{"content": [{"type": "thinking", "signature": "abc"}]}]},
        {"extra_headers": {"anthropic-beta": "tools"}},
    ],
)
def test_what_is_no_secret_stays_byte_for_byte(fields):
    assert cleaned(HELLO | fields, KEY, drop=True).text == json.dumps(HELLO | fields)


@pytest.mark.parametrize(
    "key", ["none", "test", "ollama", "local", "required", "lm-studio", "EMPTY", "qwen3-30b"]
)
def test_a_placeholder_key_never_changes_the_request(key):
    body = {"model": f"{key}/m", "tool_choice": key, "messages": [{"role": "user", "content": f"A {key}."}]}
    assert cleaned(body, key).text == json.dumps(body)
    assert json.loads(cleaned(body | {"api_key": key}, drop=True).text) == body


def test_a_real_key_that_the_conversation_repeats_is_starred_out():
    body = cleaned({"messages": [{"role": "tool", "content": f"OPENAI_API_KEY={KEY}"}]}, KEY)
    assert (KEY in body.text, body.quoted_a_secret) == (False, True)


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        (["bash", "-c", "API_KEY=x touch ran.txt"], "bash -c API_KEY=... touch ran.txt"),
        (["bash", "-c", "API_KEY=$(touch a); b"], "bash -c API_KEY=$(touch a); b"),
        (["sh", "-c", "exec srv --api-key SECRET --port 1"], "sh -c exec srv --api-key ... --port 1"),
        (["srv", "--api-key", "a$b c", "--hf-token=x&y"], "srv --api-key ... --hf-token=..."),
        (["srv", "--header", "Authorization: Bearer abc"], "srv --header Authorization: Bearer ..."),
        (["srv", "postgres://me:pw@host/db?a=1&key=k"], "srv postgres://...@host/db?a=1&key=..."),
        (["srv", '{"apiKey": "abc", "a": 1}'], 'srv {"apiKey": ..., "a": 1}'),
        (["srv", "ghp_abcdefgh1234"], "srv ..."),
        (["npx", "--no-auth", "mcp-server-for-files-v2-beta", "--api-key-file", "k"], None),
        (["NODE_OPTIONS=--require ./a.js", "--max-tokens", "5"], None),
    ],
)
def test_a_command_is_shown_whole_but_for_its_secrets(words, shown):
    assert " ".join(masked_command(words)) == (shown or " ".join(words))


def test_the_secrets_of_a_command_are_blanked_in_its_output():
    assert KEY not in secrets_in_command(["--api-key", f"{KEY},other"]).blank_text(f"keys: {KEY}")
