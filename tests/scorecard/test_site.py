"""`conformance scorecard` and `summary`: what they read, and what they write."""

import json
import lzma
from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from conformance.reports import compact
from conformance.reports.bug_report import BugReport
from conformance.reports.card import Card
from conformance.reports.compact import load_report
from scripts.compact import compact_json, save_compact
from tests.scorecard.runs import ANSWER, conformance, finding, result, run, save, save_hostile, with_exchange


def files_of(site: Path) -> dict[str, str]:
    return {str(p.relative_to(site)): p.read_text("utf-8") for p in site.rglob("*") if p.is_file()}


def build(site: Path, *arguments: str | Path) -> dict[str, str]:
    done = conformance("scorecard", *arguments, "-o", site)
    assert done.exit_code == 0, done.output
    return files_of(site)


def test_a_minimal_file_is_enough_however_it_was_saved(tmp_path: Path) -> None:
    failed = result("only-a-name", "fail", finding("not.ours"), sources=["docker/model-runner#534"])
    text = json.dumps({"format": 1, "target": {"mode": "scripted"}, "results": [failed]}, indent=1)
    (tmp_path / "vendor.json").write_text("\ufeff" + text, encoding="utf-8", newline="\r\n")
    site = build(tmp_path / "site", tmp_path / "vendor.json")
    assert "| vendor |  | ? not established | ? not established | ○ not run |" in site["summary.md"]
    page = site["servers/vendor/cases/only-a-name.html"]
    assert "not.ours is broken" in page
    assert "may be partial" in site["index.html"]
    assert 'href="https://github.com/docker/model-runner/issues/534"' in page
    assert conformance("summary", tmp_path / "vendor.json").stdout == site["servers/vendor/summary.md"]


def test_modes_are_never_ranked_together(tmp_path: Path) -> None:
    real = save(tmp_path / "a", run(result("a/x[1]"), target={"name": "real", "mode": "any-model"}))
    scripted = save(tmp_path / "b", run(result("a/x[1]", "fail")))
    site = build(tmp_path / "site", real, scripted)
    for name in ("summary.md", "index.html"):
        first, _, second = site[name].partition("own model")
        assert ("toy" in first, "real" in first, "real" in second) == (True, False, True)


def test_an_expected_run_that_is_absent_reads_not_run(tmp_path: Path) -> None:
    (tmp_path / "died").mkdir()
    given = [save(tmp_path / "cpu", run(result("a/x[1]"))), tmp_path / "died", tmp_path / "nothing-*"]
    given.append(tmp_path / "cuda.json.xz")
    save_compact(given[-1], json.dumps(run(result("a/x[1]"), target={"name": "cuda"})))
    site = build(tmp_path / "site", *given, "--expect=cpu", "--expect=cuda", "--expect=died")
    assert site["summary.md"].endswith("## Not run\n\n`cuda`, `died`\n")
    assert "cuda: not run" in site["index.html"]
    assert "cuda: not run" in build(tmp_path / "empty", "--expect=cuda")["index.html"]


def test_a_compact_file_makes_the_same_site_as_its_folder(tmp_path: Path) -> None:
    folder, excerpt = (
        tmp_path / "run",
        {"offset": 0, "before": "", "marked": "the start […] end", "after": ""},
    )
    failed = with_exchange(folder, result("a/x[1]", "fail", finding(excerpt=excerpt)), "long " * 1000)
    warned = [result(f"a/y[{n}]", "warn", finding(level="should", excerpt=excerpt)) for n in range(3)]
    save(folder, run(failed, *warned))
    save_compact(tmp_path / "reports" / "run.json.xz", compact_json(load_report(folder)))
    site = build(tmp_path / "from-file", tmp_path / "reports")
    assert site == build(tmp_path / "from-folder", folder)
    assert {"long " * 1000, f"\ufeff{ANSWER}"} <= set(site.values())


def test_a_rebuild_removes_its_old_pages_and_touches_no_other_file(tmp_path: Path) -> None:
    site = tmp_path / "site"
    assert "servers/toy/cases/a_x.html" in build(site, save(tmp_path / "a", run(result("a/x[1]", "fail"))))
    (site / "CNAME").write_text("mine")
    rebuilt = build(site, save(tmp_path / "a", run(result("a/x[1]"))))
    assert "servers/toy/cases/a_x.html" not in rebuilt
    assert rebuilt["CNAME"] == "mine"

    (tmp_path / "index.html").write_text("mine")
    refused = conformance("scorecard", tmp_path / "a", "-o", tmp_path)
    assert (refused.exit_code, (tmp_path / "index.html").read_text()) == (4, "mine")


def test_a_record_outside_the_report_is_not_read(tmp_path: Path) -> None:
    failed = with_exchange(tmp_path, result("a/x[1]", "fail", finding()), "private")
    folder = save(tmp_path / "run", run(failed | {"record": f"../{failed['record']}"}))
    assert "private" not in "".join(build(tmp_path / "site", folder).values())


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("r.json", None, "No such file"),
        ("r.json", b"<html>", "not a results file"),
        ("r.json", b'{"format": 2}', "another format"),
        ("r.json", json.dumps(run(result("a"), result("a"))).encode(), "a has 2 results"),
        ("r.json.xz", b"this is not packed at all", "cannot be unpacked"),
        ("r.json.xz", lzma.compress(b"{}")[:-9], "cut short"),
        ("r.json.xz", lzma.compress(b" " * 5000), "when unpacked"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch, name: str, data: bytes | None, cause: str
) -> None:
    monkeypatch.setattr(compact, "MAX_FILE", 1000)
    if data:
        (tmp_path / name).write_bytes(data)
    done = conformance("scorecard", tmp_path / name, "-o", tmp_path / "site")
    assert done.exit_code == 4
    assert name in done.stderr
    assert cause in done.stderr
    assert not (tmp_path / "site").exists()


def test_hostile_text_stays_text_in_markdown_svg_paths_and_the_terminal(tmp_path: Path) -> None:
    hostile = save_hostile(tmp_path / "in" / "hostile")
    before = save(tmp_path / "in" / "before", run(result(load_report(hostile).results[0].id)))
    site = build(tmp_path / "out" / "deep" / "site", hostile)
    assert len(files_of(tmp_path / "out")) == len(site)

    card = Card(load_report(hostile))
    texts = [text for name, text in site.items() if name.endswith(".md")]
    texts += [BugReport(card, card.report.results[0]).text()]
    texts += [conformance("diff", before, hostile, "--markdown").stdout]
    for text in texts:
        tokens = MarkdownIt("commonmark").enable("table").parse(text)
        tokens += [child for token in tokens for child in token.children or ()]
        assert any("hacked" in token.content for token in tokens)
        assert not {token.type for token in tokens} & {"html_block", "html_inline", "link_open", "image"}
        assert not [t for t in tokens if t.type == "text" and ("hacked" in t.content or "@" in t.content)]
        assert "\x1b" not in text

    badge, of_all_models = (
        ElementTree.fromstring(text) for name, text in site.items() if name.endswith(".svg")
    )
    assert {e.tag.partition("}")[2] for each in (badge, of_all_models) for e in each.iter()} == {
        "svg",
        "title",
        "clipPath",
        "rect",
        "g",
        "text",
    }
    assert "Codex 0.177.3 and 0.144.1: broken" in "".join(badge.itertext())

    lines = conformance("diff", before, hostile).stdout.split("\n")
    assert all(line.isprintable() and not line.lstrip().startswith("::") for line in lines)
