"""The site in real Chromium, opened from the disk."""

import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

import pytest
from playwright.sync_api import Browser, Page, expect

from scripts.screenshot import chromium, find_chromium
from tests.scorecard.pages import check_the_first_screen, verdicts_in
from tests.scorecard.runs import (
    ANSWER,
    codex_results,
    conformance,
    finding,
    result,
    run,
    save,
    save_hostile,
    with_exchange,
)

pytestmark = pytest.mark.skipif(
    not (find_chromium() or os.environ.get("CI")), reason="chromium is not on PATH"
)

BODY = '{"input": "it\'s $(touch hacked) `id` <b>"}'
BY_MODEL = [
    ("many", "qwen-xml", None, "broken"),
    ("many", "qwen-xml", "Qwen3-Coder.jinja", "works"),
    ("many", "harmony", None, "works"),
    ("many", "harmony", "openai-gpt-oss-120b.jinja", "partial"),
    ("many", "glm", None, "works"),
    ("many", "hermes", None, "works"),
    ("one", "qwen-xml", None, "partial"),
]


@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    with chromium() as started:
        yield started


@pytest.fixture(scope="module")
def site(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("scorecard")
    excerpt = {"offset": 6, "before": "data: ", "marked": '{"type":  "x"}', "after": "\n\n"}
    found = finding("responses.item-done", message='got "  x"', breaks=["codex"], excerpt=excerpt)
    about = {"needed_by": ["codex"], "sources": ["docker/model-runner#534"], "purpose": "A `call` closes."}
    calls = [result(f"codex/call[{variant}]", "fail", found, **about) for variant in ("plain", "stream")]
    new = [with_exchange(folder / "new", call, BODY) for call in calls]
    new += [result("basics/text[chat]", needed_by=["opencode"])]
    old = [*(result(call["id"], **about) for call in calls), result("basics/text[chat]", "fail", finding())]
    runs = [
        save(folder / "new", run(*new, target={"version": "2"}, rerun="conformance run --runner=toy")),
        save(folder / "old", run(*old, target={"version": "1"})),
        save_hostile(folder / "hostile"),
    ]
    for index, (name, dialect, template, status) in enumerate(BY_MODEL):
        target = {"name": name, "dialect": dialect, "template": template}
        more = {"not_run": ["values/padding[chat-plain]"]} if template else {}
        runs.append(save(folder / str(index), run(*codex_results(status), target=target, **more)))
    assert conformance("scorecard", *runs, "-o", folder / "site").exit_code == 0
    return folder / "site"


@pytest.fixture
def page(browser: Browser, site: Path) -> Iterator[Page]:
    """On the first page. Nothing may go wrong in the console, or be fetched from outside the site."""
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        opened, complaints = context.new_page(), []
        opened.on("console", lambda message: complaints.append(message.text))
        opened.on("pageerror", lambda error: complaints.append(str(error)))
        opened.on("request", lambda r: complaints.extend([r.url] * (not r.url.startswith(site.as_uri()))))
        opened.goto((site / "index.html").as_uri())
        yield opened
        assert complaints == []


def test_from_the_first_screen_to_a_bug_report_by_keyboard(page: Page, tmp_path: Path) -> None:
    row = page.locator(".server:visible", has_text="toy 2")
    expect(row.locator(".standing b")).to_contain_text(["broken", "works"])
    reason = row.locator(".why a:visible").first
    said = reason.inner_text()
    reason.focus()
    page.keyboard.press("Enter")

    failure = page.locator("details.result:target")
    expect(failure.locator("h2")).to_have_text(said)
    assert failure.locator("pre").first.inner_text() == 'got "  x"'
    assert failure.locator("mark").inner_text() == '{"type":  "x"}'
    expect(page.get_by_role("link", name="docker/model-runner#534")).to_be_visible()
    line = failure.locator("pre", has_text="curl").first.inner_text()
    shell = ["sh", "-c", f'curl() {{ printf "%s\\n" "$@"; }}; {line}']
    assert subprocess.check_output(shell, cwd=tmp_path, text=True).splitlines()[-1] == BODY
    assert list(tmp_path.iterdir()) == []

    failure.get_by_role("link", name="This fault as a bug report").press("Enter")
    page.get_by_role("button", name="Copy as bug report").press("Enter")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    copied = page.evaluate("navigator.clipboard.readText()")
    for part in ("toy 2", "Codex", ANSWER, "codex/call[plain]", page.url.partition("#")[0]):
        assert part in copied


def test_the_first_screen_says_what_the_pages_and_badges_behind_it_say(page: Page, site: Path) -> None:
    overall = check_the_first_screen(page, site)
    assert overall["many"]["codex"] == "works, except with Qwen3.5's and gpt-oss's templates"


def test_a_phone_shows_the_servers_for_a_model_and_a_client_with_their_reasons(page: Page) -> None:
    page.set_viewport_size({"width": 390, "height": 740})
    page.get_by_role("combobox", name="Model").select_option(label="Qwen3.5")
    page.get_by_role("combobox", name="Client").select_option(label="Codex")
    page.reload()
    servers = page.locator(".server:visible")
    expect(servers.locator("h3")).to_have_text(["one", "many"])
    assert [verdicts_in(each) for each in servers.all()] == [
        {"codex": "partial: MCP tools"},
        {"codex": "broken"},
    ]
    for reason in servers.locator(".why:visible").all():
        expect(reason).to_be_in_viewport(ratio=1)
    expect(servers.locator(".why:visible")).to_have_count(2)

    # Another model's verdict is kept apart, as a hint.
    page.get_by_role("combobox", name="Model").select_option(label="Qwen3-Coder")
    expect(page.locator(".servers:not(.alike) .server:visible")).to_contain_text(
        ["partial run: 2 of 3 cases"]
    )
    expect(page.locator(".alike .server:visible")).to_contain_text(["with Qwen3.5's template"])
    expect(page.locator(".absent:visible")).to_contain_text("toy 2")
    page.get_by_role("combobox", name="Client").select_option(label="Claude Code")
    expect(page.get_by_text("No run here has this client")).to_be_visible()


def test_a_model_has_one_row_which_the_search_finds(page: Page) -> None:
    page.get_by_role("link", name="List of models").click()
    page.get_by_label("Find a model").fill("GPT OSS-120b")
    expect(page.locator(".model:visible h2")).to_have_text(["gpt-oss"])
    expect(page.locator(".model:visible .chip").first).to_have_text("△ Codex: partial: MCP tools")


def test_works_lists_its_cases(page: Page) -> None:
    page.locator(".server:visible", has_text="many").locator(".standing.works").click()
    expect(page.locator("details:target dd")).to_have_text(["✓ codex/answer", "✓ codex/mcp-call"])


def test_search_and_filters_narrow_the_cases_and_survive_a_reload(page: Page, site: Path) -> None:
    for name in ("index.html", "servers/toy/index.html"):
        page.goto((site / name).as_uri())
        shown = page.locator(".filtered:visible")
        page.get_by_label("Search").fill("MODEL-runner#534")
        expect(shown).to_contain_text(["codex/call"])
        expect(shown).to_have_count(1)
        page.get_by_label("Outcome").select_option("pass")
        expect(page.locator("output")).to_have_text("No cases match")
        page.get_by_label("Search").fill("")
        page.reload()
        expect(shown.filter(has_text="basics/text")).to_have_count(1)
        expect(shown.filter(has_text="codex/call")).to_have_count(0)
        expect(page.locator(".fault:visible")).to_have_count(0)
        page.goto(f"{page.url.partition('?')[0]}?client=codex#cases")
        expect(shown.filter(has_text="codex/call")).to_have_count(1)
        expect(shown.filter(has_text="basics/text")).to_have_count(0)
        page.go_back()
        expect(page.get_by_label("Outcome")).to_have_value("pass")
        expect(page.get_by_label("Breaks")).to_have_value("")
        expect(shown).to_contain_text(["basics/text"])


def test_the_trend_says_what_broke_and_links_to_it(page: Page) -> None:
    page.locator(".server:visible").get_by_role("link", name="toy 2").click()
    expect(page.locator(".regression")).to_contain_text("Codex went from 'works' to 'broken'")
    page.get_by_text("Since toy 1: 1 new fault, 1 fixed").click()
    page.locator("[data-fate=fixed] a").first.click()
    expect(page.locator(".notice")).to_contain_text("This is fixed since toy 2")
    page.go_back()
    page.locator(".regression a").click()
    expect(page.locator("details:target mark")).to_be_visible()


def test_the_theme_follows_the_system_until_it_is_chosen(page: Page) -> None:
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(15, 19, 24)")
    page.get_by_role("button", name="Light theme").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_every_page_fits_a_phone_holds_no_injected_markup_and_has_no_dead_link(
    page: Page, site: Path
) -> None:
    page.set_viewport_size({"width": 360, "height": 740})
    targets, wanted = {path.as_uri() for path in site.rglob("*")}, set()
    for path in site.rglob("*.html"):
        page.goto(path.as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
        assert page.locator("body script, [onerror], [onfocus], img:not([src='badge.svg'])").count() == 0
        ids = page.evaluate("[...document.querySelectorAll('[id]')].map(element => element.id)")
        assert len(ids) == len(set(ids))
        targets |= {f"{path.as_uri()}#{anchor}" for anchor in ids}
        wanted |= set(page.evaluate("[...document.links].map(link => link.href.replace(/[?].*/, ''))"))
    assert wanted - targets == {"https://github.com/docker/model-runner/issues/534"}


def test_the_pages_work_without_script(browser: Browser, site: Path) -> None:
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto((site / "servers/toy/cases/codex_call.html").as_uri())
        expect(page.locator("#plain mark")).to_be_visible()
        expect(page.locator("button:visible")).to_have_count(0)
        page.goto((site / "index.html").as_uri())
        expect(page.locator(".server:visible")).to_have_count(4)
