"""The reference passes every case, and is held to its snapshots."""

import re
import shutil
import subprocess
import sys

import pytest

from conformance.catalog.load import load_catalog
from conformance.engine.snapshots import REFERENCE_SNAPSHOTS, snapshot_file
from conformance.scripted.dialects.load import DIALECTS, load_dialect
from conformance.scripted.expressible import left_out
from tests.support.command import ROOT, read_report, run
from tests.support.marks import slow_except


@pytest.mark.parametrize("dialect", slow_except("hermes", DIALECTS))
def test_the_reference_passes_the_whole_catalogue(tmp_path, dialect):
    done = run("run", f"--dialect={dialect}", f"--report={tmp_path}", timeout=1800)
    assert {result["outcome"] for result in read_report(tmp_path)["results"]} == {"pass"}, done.stdout[-8000:]
    assert done.returncode == 0


def test_the_reference_passes_the_cases_of_reasoning_which_hermes_leaves_out():
    done = run("run", "--dialect=qwen-xml", "--case=*reasoning*")
    assert done.returncode == 0, done.stdout[-8000:]
    assert "[should]" not in done.stdout


def test_each_case_has_one_snapshot():
    dialects = [load_dialect(name) for name in DIALECTS]
    wanted = {
        snapshot_file(REFERENCE_SNAPSHOTS, case.id)
        for case in load_catalog()
        if not (case.spec.driver or case.needs_upstream)
        # Some slips are for markers that only a vendor's template has.
        and any(not left_out(case, dialect, reasoning=True) for dialect in dialects)
    }
    assert set(REFERENCE_SNAPSHOTS.rglob("*.txt")) == wanted


def test_swapping_two_events_in_the_server_fails_a_snapshot(tmp_path):
    shutil.copytree(ROOT / "conformance", tmp_path / "conformance")
    for data in ("cases", "runners"):
        (tmp_path / data).symlink_to(ROOT / data)
    source = tmp_path / "conformance/reference/api/responses_items.py"
    text = source.read_text()
    first, second = re.search(r'( +yield "output_text.done".*\n)(.*\n)', text).groups()
    source.write_text(text.replace(first + second, second + first))
    done = run("run", "--case=basics/text-answer[responses-stream]", cwd=tmp_path)
    assert (done.returncode, "[must] snapshot.match" in done.stdout) == (1, True), done.stdout
    assert "| -  response." in done.stdout
    assert "| +  response." in done.stdout


@pytest.mark.slow
def test_syrupy_writes_and_compares_the_snapshots_where_it_is_installed(tmp_path):
    uv = [sys.executable, "-m", "uv", "pip", "install", "-q", "--no-deps", f"--python={sys.executable}"]
    subprocess.run([*uv, f"--target={tmp_path / 'site'}", "syrupy"], check=True)

    def pytest_run(*words):
        options = (
            "--runner=reference-cpu",
            "--case=basics/text-answer[chat-plain]",
            "--snapshots=mine",
            *words,
        )
        return run(
            *options, program=(sys.executable, "-m", "pytest"), cwd=tmp_path, env={"PYTHONPATH": "site"}
        )

    assert "1 snapshot generated" in pytest_run("--snapshot-update").stdout
    assert "1 snapshot passed" in pytest_run().stdout
    next((tmp_path / "mine").rglob("*.txt")).write_text("other")
    assert "[must] snapshot.match" in pytest_run().stdout
