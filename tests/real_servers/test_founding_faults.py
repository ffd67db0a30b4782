"""The founding faults, on unmodified llama.cpp builds."""

import functools
import sys

import pytest

from scripts.install_servers import install_llama_cpp
from tests.support.command import need, read_report, run, verdicts

PYTEST = (sys.executable, "-m", "pytest")
ESCAPE = "unicode/split-escape[chat-stream]"
TOOLSET = "mcp/backlog[chat-stream-1.28]"
DROPPED, CONTROL = "mcp/required-with-large-bound[chat-stream]", "mcp/required-with-small-bound[chat-stream]"
PREAMBLE = "preamble/replay[responses-stream]"
CODEX = "codex/answer[responses-stream-0.144]"
CASES = {
    (6441, "hermes"): [ESCAPE],
    (7327, "hermes"): [TOOLSET],
    (9222, "hermes"): [ESCAPE, TOOLSET, DROPPED, CONTROL],
    (7880, "qwen-xml"): [PREAMBLE],
    (9222, "qwen-xml"): [PREAMBLE, CODEX],
}


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    need("micromamba")

    @functools.cache
    def judge(build, dialect, *more):
        folder = tmp_path_factory.mktemp("run")
        server = [
            "--runner=llama-server",
            f"--server-binary={install_llama_cpp(build)}",
            f"--dialect={dialect}",
        ]
        cases = [f"--case={case}" for case in CASES[build, dialect]]
        done = run(*server, *cases, f"--report={folder}", *more, cwd=folder, program=PYTEST)
        assert done.returncode in (0, 1), done.stdout
        return {result["id"]: result for result in read_report(folder)["results"]}

    return judge


@pytest.mark.parametrize(
    ("build", "dialect", "case", "source", "rule", "words", "gone_in"),
    [
        (
            6441,
            "hermes",
            ESCAPE,
            "ggml-org/llama.cpp#16415",
            "reply.arguments",
            'the model wrote "text": "10–20"',
            ESCAPE,
        ),
        (
            7327,
            "hermes",
            TOOLSET,
            "docker/model-runner#534",
            "error.refused",
            "Failed to parse grammar",
            TOOLSET,
        ),
        (9222, "hermes", DROPPED, "docker/model-runner#534", "tools.choice", "silently dropped", CONTROL),
        (
            7880,
            "qwen-xml",
            PREAMBLE,
            "ggml-org/llama.cpp#19513",
            "prompt.tripwire",
            "the prompt was wrong",
            PREAMBLE,
        ),
        (9222, "qwen-xml", CODEX, "lemonade-sdk/lemonade#2674", "error.refused", "System message must", None),
    ],
)
def test_the_fault_is_caught_and_then_gone(judged, build, dialect, case, source, rule, words, gone_in):
    result = judged(build, dialect)[case]
    assert (result["outcome"], source in result["sources"]) == ("fail", True)
    assert any(f["rule"] == rule and words in f["message"] for f in result["findings"]), result["findings"]
    if gone_in:  # The last one is gone on the reference, which passes every case.
        fixed = judged(9222, dialect)[gone_in]
        # Build 9222 leaves indexes and other fields out of every Responses stream, which are other faults.
        assert fixed["outcome"] != "inconclusive", fixed["reason"]
        assert fixed["output_tokens"] > 0
        assert {f["rule"] for f in fixed["findings"] if f["level"] == "must"} <= {
            "responses.event-index",
            "responses.required-fields",
        }


@pytest.mark.slow
def test_workers_do_not_change_the_verdicts(judged):
    assert verdicts(judged(9222, "hermes", "-n2").values()) == verdicts(judged(9222, "hermes").values())
