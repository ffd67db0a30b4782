"""scripts/publish_reports.py."""

import json
import lzma
import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from conformance.core.errors import ConformanceError
from conformance.core.paths import cache_dir
from conformance.reports.compact import load_report
from scripts import publish_reports
from tests.scorecard.runs import conformance, finding, result, run, save, with_exchange


def test_no_path_of_the_machine_is_saved(tmp_path: Path) -> None:
    died = finding(message=f"its log ends:\n{cache_dir()}/models/a.gguf in {tmp_path}/x")
    rerun = f"conformance run --runner=llama-server --server-binary={cache_dir()}/llama-server"
    folder = save(tmp_path / "run", run(result("a/x[1]", "fail", died), rerun=rerun))
    publish_reports.save(folder, tmp_path / "r.json.xz", tmp_path)
    saved = load_report(tmp_path / "r.json.xz")
    assert saved.results[0].findings[0].message == "its log ends:\n<cache>/models/a.gguf in <tmp>/x"
    assert saved.rerun == "conformance run --runner=llama-server"


def test_a_real_clients_prompt_is_not_published(tmp_path: Path) -> None:
    ids = ["tasks/codex[responses-stream-1]", "codex/answer[responses-stream]"]
    failed = [with_exchange(tmp_path / "run", result(each, "fail", finding()), "{}") for each in ids]
    publish_reports.save(save(tmp_path / "run", run(*failed)), tmp_path / "r.json.xz", tmp_path)
    assert [*load_report(tmp_path / "r.json.xz").requests] == ids[1:]


def test_nor_is_that_of_a_task_in_another_folder(tmp_path: Path) -> None:
    results = [
        result(f"{name}/x[1]", "fail", finding(), is_task=name == "mine") for name in ("mine", "tasks")
    ]
    failed = [with_exchange(tmp_path / "run", each, "{}") for each in results]
    publish_reports.save(save(tmp_path / "run", run(*failed)), tmp_path / "r.json.xz", tmp_path)
    assert [*load_report(tmp_path / "r.json.xz").requests] == ["tasks/x[1]"]


def test_text_that_only_looks_like_such_a_path_stays() -> None:
    text = json.dumps(["#/$defs/root", "#/root", "/rooted", "log:\n/root/x"])
    cleaned = publish_reports.without_paths(text, {Path("/root"): "~"})
    assert json.loads(cleaned) == ["#/$defs/root", "#/root", "/rooted", "log:\n~/x"]


def test_a_run_that_stopped_early_does_not_replace_a_published_one(tmp_path: Path) -> None:
    (published := tmp_path / "r.json.xz").write_bytes(b"earlier")
    folder = save(tmp_path / "run", run(result("a/x[1]"), partial=True))
    with pytest.raises(ConformanceError, match="stopped early"):
        publish_reports.save(folder, published, tmp_path)
    assert published.read_bytes() == b"earlier"


@pytest.mark.slow
@pytest.mark.skipif(not (shutil.which("micromamba") or os.environ.get("CI")), reason="micromamba is absent")
def test_two_real_builds_are_published_and_their_diff_shows_the_mend(tmp_path: Path) -> None:
    builds = ["llama-server-7327", "llama-server-9222"]
    arguments = [*builds, "--dialect=hermes", "--case=mcp/large-bound[chat-stream]", "-o", str(tmp_path)]
    assert CliRunner().invoke(publish_reports.main, arguments, catch_exceptions=False).exit_code == 0
    old, new = (tmp_path / f"{build}-hermes.json.xz" for build in builds)
    assert str(cache_dir()).encode() not in lzma.decompress(old.read_bytes())
    assert "0 broke; 1 fixed" in conformance("diff", old, new).stdout
