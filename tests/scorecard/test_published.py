"""The results in reports/, and the site that they make, in real Chromium."""

import contextlib
import functools
import json
import os
import signal
import subprocess
import sys
import threading
from collections import Counter
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from conformance.reports.by_server import engine_of
from conformance.reports.card import Card
from conformance.reports.compact import load_report
from conformance.reports.headlines import headline
from conformance.servers.runner import load_runner
from conformance.servers.script import flags_of
from scripts.install_servers import install_llama_cpp
from scripts.publish_reports import REPORTS, TARGETS
from scripts.readme_table import NOT_CONFIRMED, results_table
from scripts.screenshot import chromium, find_chromium
from tests.scorecard.pages import check_the_first_screen, verdicts_in
from tests.scorecard.runs import conformance
from tests.support.command import clean_environment

needs_chromium = pytest.mark.skipif(
    not (find_chromium() or os.environ.get("CI")), reason="chromium is not on PATH"
)


def test_each_target_is_published_and_all_is_small():
    files = {path.name: path for path in REPORTS.iterdir()}
    assert {
        f"{name}-{dialect}.json.xz" for name, each in TARGETS.items() for dialect in each.dialects
    } <= set(files)
    assert sum(path.stat().st_size for path in files.values()) < 10_000_000


@pytest.mark.parametrize("dialect", TARGETS["llama-server"].dialects)
def test_the_current_llama_server_takes_a_plain_call_in_each_of_our_templates(dialect):
    """It does in the vendors' own, so a failure here would be ours."""
    results = load_report(REPORTS / f"llama-server-{dialect}.json.xz", with_requests=False).results
    calls = [each for each in results if each.case == "basics/tool-call"]
    assert {each.outcome for each in calls if each.id != "basics/tool-call[responses-stream]"} <= {
        "pass",
        "warn",
    }
    # That stream lacks two fields with every template.
    assert {rule for each in calls for rule in each.failed_rules} <= {"responses.required-fields"}


def test_a_wrapper_is_shown_with_its_engine_and_its_settings():
    wrapper, engine = (
        Card(load_report(REPORTS / f"{name}-hermes.json.xz")) for name in ("lemonade", "llama-server")
    )
    assert [engine_of(each, [wrapper, engine]) for each in (wrapper, engine)] == [
        f"over llama-server {engine.target.version}",
        "",
    ]
    assert wrapper.target.flags == flags_of(load_runner("lemonade"), "hermes", ())
    assert "mkdir" not in wrapper.target.flags


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    files = [REPORTS / f"{name}.json.xz" for name in ("reference-cpu-hermes", "llama-server-9222-qwen-xml")]
    assert conformance("scorecard", *files, "-o", folder).exit_code == 0
    return folder


@pytest.fixture(scope="module")
def page():
    with chromium() as browser:
        yield browser.new_context(permissions=["clipboard-read", "clipboard-write"]).new_page()


@needs_chromium
def test_a_phone_shows_a_real_servers_verdicts_first(page, site):
    page.set_viewport_size({"width": 390, "height": 720})
    page.goto((site / "index.html").as_uri())
    first, last = page.locator(".server:visible").all()
    expect(first).to_contain_text("llama-server 9222")
    expect(last).to_contain_text("the suite's own server")
    assert len(verdicts_in(first)) == 10
    for shown in first.locator(".standing").all()[:4]:
        expect(shown).to_be_in_viewport(ratio=1)


@pytest.mark.slow
@needs_chromium
def test_the_readme_the_first_screen_the_pages_and_the_badges_agree(page, tmp_path):
    assert conformance("scorecard", REPORTS, "-o", tmp_path).exit_code == 0
    assert sum(path.stat().st_size for path in tmp_path.rglob("*") if path.is_file()) <= 50_000_000
    page.goto((tmp_path / "index.html").as_uri())
    rows = [
        line
        for line in results_table(REPORTS).replace(NOT_CONFIRMED, "").splitlines()
        if line.startswith("|")
    ]
    on_the_site = list(check_the_first_screen(page, tmp_path).values())
    tables = [
        rows[start + 2 : start + 2 + len(on_the_site)] for start in range(0, len(rows), len(on_the_site) + 2)
    ]
    for verdicts, *lines in zip(on_the_site, *tables, strict=True):
        assert not Counter(verdicts.values()) - Counter(" | ".join(lines).strip("| ").split(" | "))


@needs_chromium
@pytest.mark.parametrize(
    ("state", "client", "words"),
    [
        ("fail", "", ""),
        ("", "codex", ""),
        ("fail", "claude-code", ""),
        ("pass", "opencode", ""),
        ("", "", "output_index"),
        ("fail", "openai-sdk", "error.status-5xx"),
    ],
)
def test_each_filter_shows_what_the_findings_say(page, site, state, client, words):
    wanted = {
        result.case
        for result in load_report(REPORTS / "llama-server-9222-qwen-xml.json.xz").results
        if state in ("", result.outcome)
        and (not client or any(client in finding.breaks for finding in result.musts))
        and words
        in " ".join([result.purpose, *(f"{each.rule} {headline(each)}" for each in result.findings)])
    }
    assert bool(wanted) == (state != "pass")
    page.goto(
        f"{(site / 'servers/llama-server-qwen-xml/index.html').as_uri()}?state={state}&client={client}&q={words}"
    )
    assert set(page.locator(".case:not([hidden]) > p > b").all_text_contents()) == wanted


def copied(page, button):
    button.click()
    expect(button).to_have_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def output_of(script, folder):
    """Whatever the script left running ends with it."""
    path = os.pathsep.join(
        [str(install_llama_cpp(9222).parent), str(Path(sys.executable).parent), os.defpath]
    )
    with (folder / "output").open("w+") as output:
        shell = subprocess.Popen(
            ["sh", "-c", script],
            cwd=folder,
            env=clean_environment() | {"PATH": path},
            stdout=output,
            start_new_session=True,
        )
        try:
            assert shell.wait(120) == 0
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGTERM)
    return (folder / "output").read_text()


@pytest.fixture
def fault(page, site):
    """Open on the page of a refusal, whose text it gives."""
    errors = (site / "servers/llama-server-qwen-xml/faults").glob("error-*")
    (path,) = (each for each in errors if "<title>The request has an assistant message" in each.read_text())
    page.goto(path.as_uri())
    answer = page.get_by_role("link", name="All of answer").first.get_attribute("href")
    return json.loads((path.parent / answer).read_bytes())["error"]["message"]


@needs_chromium
def test_the_copied_serve_and_curl_lines_show_the_fault(page, fault, tmp_path):
    page.get_by_role("link", name="[").first.click()
    serve = copied(page, page.locator(":target .serve button").first)
    curl = copied(page, page.locator(":target .curl", has_text="HTTP 400").locator("button").first)
    health = f"curl -sf -o /dev/null http://127.0.0.1:{serve.rpartition('=')[2]}/health"
    assert json.dumps(fault)[1:-1] in output_of(
        f"{serve} &\nuntil {health}; do sleep 0.2; done\n{curl}", tmp_path
    )


@needs_chromium
def test_a_copied_bug_report_fetches_its_files_and_shows_the_fault(page, site, fault, tmp_path):
    handler = functools.partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            page.goto(page.url.replace(site.as_uri(), f"http://127.0.0.1:{server.server_port}"))
            script = copied(page, page.locator("[data-copy=report]")).split("```sh\n")[1].partition("```")[0]
            assert "conformance " not in script
            assert json.dumps(fault)[1:-1] in output_of(script, tmp_path)
        finally:
            server.shutdown()
