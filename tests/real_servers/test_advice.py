"""The steps that advice.yaml gives for llama-server are taken here."""

import openai
import pytest

from conformance.core.paths import CASES
from conformance.reports.advice import advice_on
from conformance.reports.store import load_run, recording_of
from conformance.scripted.dialects.load import load_dialect
from scripts.install_servers import install_llama_cpp
from tests.support import mock
from tests.support.command import need, run

pytestmark = pytest.mark.slow


def judged(folder, case, *more):
    need("micromamba")
    server = ("--runner=llama-server", f"--server-binary={install_llama_cpp(9222)}", "--dialect=qwen-xml")
    run("run", *server, f"--case={case}", f"--report={folder}", *more, timeout=900)
    done = load_run(folder)
    (result,) = done.results
    return result, " ".join(line for each in result.musts for line in advice_on(result, each, done.target))


def test_a_template_that_renders_later_system_messages(tmp_path):
    case = "codex/answer[responses-stream-0.144]"
    assert "--chat-template-file" in judged(tmp_path / "before", case)[1]
    refusal = "raise_exception('System message must be at the beginning.')"
    source = load_dialect("qwen-xml").template_source
    (tmp_path / "t.jinja").write_text(
        source.replace(refusal, r"'<|im_start|>system\n' + text + '<|im_end|>\n'")
    )
    result, _ = judged(
        tmp_path / "after", case, "--server-arg=--chat-template-file", f"--server-arg={tmp_path / 't.jinja'}"
    )
    assert result.output_tokens
    assert all(rule.startswith("responses.") for rule in result.failed_rules)


def test_a_schema_without_its_large_bound(tmp_path):
    assert "maxLength" in judged(tmp_path / "before", "mcp/required-with-large-bound[chat-stream]")[1]
    source = (CASES / "mcp/required-with-large-bound.yaml").read_text()
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/unbound.yaml").write_text(source.replace(", maxLength: 5000", ""))
    result, _ = judged(tmp_path / "after", "*unbound[chat-stream]", f"--cases={tmp_path / 'mine'}")
    assert result.outcome in ("pass", "warn")


def test_the_sdks_plain_stream_in_place_of_its_helper(tmp_path):
    result, advice = judged(tmp_path, "basics/text-answer[responses-stream]")
    assert "responses.create(stream=True)" in advice
    (step,) = recording_of(tmp_path, result).attempts[0].steps
    with mock.serve(lambda _: mock.SSE_HEAD + step.exchange.body) as origin:
        events = openai.OpenAI(base_url=origin, api_key="none").responses.create(
            model="m", input="", stream=True
        )
        text = "".join(each.delta for each in events if each.type == "response.output_text.delta")
    assert text.strip() == step.expected.text
