"""The last screen holds the answer in 25 lines of 100 columns, whatever the results."""

import re
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from conformance.catalog.optional import features
from conformance.cli.terminal.layout import Paragraph, Rank, fit
from conformance.core.clients.profiles import with_verdicts
from conformance.reports.run_clients import to_store
from conformance.reports.verdicts import ClientStatus, verdicts_of
from conformance.scripted.dialects.load import DIALECTS
from tests.faults.writer import refusal
from tests.scorecard.runs import HOSTILE, finding, report, result
from tests.support import all_apis, mock
from tests.support.command import ROOT, run
from tests.terminal.screens import ending, last_screen, published, unwrapped

WORST = ("lemonade-qwen-xml", "ollama-qwen-xml")
NAMES = sorted(path.name.removesuffix(".json.xz") for path in (ROOT / "reports").glob("*.json.xz"))


def with_every_client(name):
    """A client that is newer than the run gets the longest kind of reason: it was never put to the faults."""
    return published(name).model_copy(update={"clients": to_store()})


@pytest.mark.parametrize(
    "name", [name if name in WORST else pytest.param(name, marks=pytest.mark.slow) for name in NAMES]
)
def test_every_client_has_its_verdict_and_reason_on_the_screen(name):
    results = with_every_client(name)
    screen = last_screen(ending(results))
    text = unwrapped(screen)
    for verdict in verdicts_of(results):
        if verdict.lacks_cases or verdict.status is ClientStatus.NOT_RUN:
            continue
        assert f"{verdict.heading}: {verdict.label}"[:90] in text, screen
        if verdict.status is not ClientStatus.WORKS:
            assert unwrapped(verdict.reason)[:60] in text, screen
    assert "\nNext: " in screen


@pytest.mark.parametrize("dialects", [("hermes", "qwen-xml"), pytest.param(DIALECTS, marks=pytest.mark.slow)])
def test_several_dialects_share_one_screen(dialects):
    output = ending(*(with_every_client(f"llama-server-{name}") for name in dialects))
    screen = last_screen(output)
    codex = unwrapped(screen.partition("\nCodex ")[2].partition("\nopencode")[0])
    assert all(words in codex for words in ("broken", "Qwen3.5", "second system message")), screen
    assert re.search(r"^-- Fault 1, \d+ cases, only in .*qwen-xml", output, re.M)


def test_the_screen_says_what_is_supported():
    def probe(feature, api, outcome="pass", *findings, **more):
        case = f"{features()[feature].probes[0]}[{api}-plain]"
        return result(case, outcome, *findings, api=api, needs=[feature], **more)

    results = report(
        probe("images", "chat"),
        probe("images", "responses", "unsupported", lacks=["images"]),
        probe("json-schemas", "chat"),
        probe("forced-calls", "chat", "fail", finding("error.status-5xx")),
        target={"dialect": "hermes"},
    )
    said = "Faulty: forced calls. Not supported: images (Responses). Supported: images (chat), JSON schemas."
    assert said in unwrapped(last_screen(ending(results)))


def test_for_one_client_shows_only_what_concerns_it():
    whole = published("llama-server-9222-hermes")
    needed = [each for each in whole.results if "codex" in each.needed_by]
    results = whole.model_copy(update={"results": needed})
    assert "[must] responses.event-index" in ending(results, for_="codex", verbose=True)
    output = ending(results, for_="codex")
    screen = last_screen(output)
    others = [client.title for name, client in with_verdicts().items() if name != "codex"]
    assert [words for words in ("event-index", "[should]", "Supported") if words in output] == []
    assert [title for title in others if re.search(rf"^{title}|breaks:.*\b{title}\b", output, re.M)] == []
    assert re.search(
        r"^Codex .*: partial: MCP tools, MCP tools with \$ref\n  Fault 1: .*namespace", screen, re.M
    ), screen
    assert re.search(r"Not shown without -v: \d faults? with no harm to Codex", screen), screen


def test_what_is_cut_on_the_screen_is_whole_above_it():
    problems = [f"{number} {HOSTILE} {'漢字 ' * 200}the end of {number}" for number in range(30)]
    results = with_every_client("ollama-qwen-xml").model_copy(update={"problems": problems, "partial": True})
    output = ending(results)
    screen = last_screen(output)
    assert all(words in screen for words in ("The run is partial", "\nproblem: 0", "\nCodex ", "\nNext: "))
    assert all(f"the end of {number}" in unwrapped(output) for number in range(30))
    assert "\x1b" not in output


@settings(max_examples=40, deadline=None)
@given(
    st.lists(
        st.lists(st.sampled_from(["::error::x", " ", "\t", "\n", "漢", "word", "w" * 97, "😀" * 60])).map(
            "".join
        ),
        max_size=5,
    )
)
def test_any_text_fits_and_gives_no_command_to_a_ci_runner(texts):
    before, screen = fit([Paragraph(text, Rank.REASON, Rank.EXTRA) for text in texts], 4)
    assert len(screen) <= 4
    assert [line for line in before + screen if cell_len(line) > 100 or line.lstrip().startswith("::")] == []


@pytest.mark.parametrize(
    "more",
    [["-x"], pytest.param([], marks=pytest.mark.slow), pytest.param(["-n2", "-x"], marks=pytest.mark.slow)],
)
def test_pytest_ends_with_the_same_screen(tmp_path, more):
    with mock.serve(all_apis.server(lambda api, seen: refusal(api, "no " * 300))) as origin:
        words = ["-m", "pytest", "--endpoint", origin, "--case=basics", "--api=chat", *more]
        done = run(*words, cwd=tmp_path, program=[sys.executable])
    screen = last_screen(done.stdout)
    assert re.search(r"^opencode 1.*: +broken\n  Fault 1: .*refuses", screen, re.M), screen
    assert "\nNext: " in screen
