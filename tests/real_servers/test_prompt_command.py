"""`conformance prompt` on a user's own request."""

import json

import pytest

from scripts.install_servers import install_llama_cpp
from tests.support import mock
from tests.support.command import need, run

SCHEMA = {"type": "object", "properties": {"amount": {"type": "number"}}}
CALL = {"type": "tool_use", "id": "call00001", "name": "pay", "input": {"amount": 123456.78}}
REQUEST = {
    "model": "a-real-one",
    "stream": True,
    "max_tokens": 32000,
    "system": "You pay Zanzibar's bills.",
    "messages": [
        {"role": "user", "content": "Please pay the rent."},
        {"role": "assistant", "content": [CALL]},
        {
            "role": "user",
            "content": [{"type": "tool_result", "tool_use_id": "call00001", "content": "Paid."}],
        },
    ],
    "tools": [{"name": "pay", "description": "Pay a bill.", "input_schema": SCHEMA}],
}


@pytest.fixture
def prompt(tmp_path):
    def show(*words, request=REQUEST):
        (tmp_path / "request.json").write_text(json.dumps(request))
        return run("prompt", *words, "request.json", cwd=tmp_path)

    return show


def test_a_rounded_number_is_shown_as_a_diff(prompt):
    need("micromamba")
    done = prompt("--runner=llama-server", f"--server-binary={install_llama_cpp(9222)}", "--dialect=qwen-xml")
    assert (done.returncode, "| - 123456.78↵\n| + 123457↵\n" in done.stdout) == (1, True), done.stdout


def test_the_reference_gives_the_templates_own_rendering(prompt):
    done = prompt()
    assert (done.returncode, "the template's own rendering" in done.stdout) == (0, True), done.stdout


def test_a_server_with_another_model_is_told_what_to_load(prompt):
    with mock.serve(mock.chat_server()) as origin:
        done = prompt(origin)
    assert (done.returncode, "conformance model --template" in done.stdout) == (4, True)


def test_a_request_past_the_limit_is_refused_before_any_server_starts(prompt):
    done = prompt(request=REQUEST | {"system": "word " * 100_001})
    assert (done.returncode, "up to 500,000" in done.stdout, "starting" in done.stdout) == (4, True, False)
