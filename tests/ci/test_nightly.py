from pathlib import Path
from unittest.mock import Mock

import pytest
import yaml

from conformance.catalog.load import load_catalog
from conformance.cli.commands.run import parser
from conformance.core.records.results import Result, Run, Target
from conformance.reports.store import save_run
from conformance.scripted.dialects.load import DIALECTS
from conformance.servers.identity import check_version
from conformance.servers.runner import load_runner
from scripts.install_servers import OLLAMA_VERSION
from scripts.merge_nightly import merge
from scripts.nightly import ALL_DIALECTS, CELLS, DRIVEN_CLIENTS, SERVERS, groups, matrix
from tests.support.command import ROOT


def self_hosted(variable):
    return {cell["runs-on"][1] for cell in matrix(variable) if "self-hosted" in cell["runs-on"]}


def test_self_hosted_cells_wait_for_the_variable():
    assert self_hosted("") == set()
    assert self_hosted(" CUDA, rocm\n") == {"cuda", "rocm"}
    with pytest.raises(SystemExit, match="not cude"):
        matrix("cude")


def test_the_matrix_covers_every_backend_and_dialect():
    assert set(ALL_DIALECTS) == set(DIALECTS)
    assert len({cell.name for cell in CELLS}) == len(CELLS)
    references = {path.stem for path in (ROOT / "runners").glob("reference-*.toml")}
    assert {load_runner(cell.runner).name for cell in CELLS} == references | {*SERVERS}
    assert {cell.version for cell in CELLS if cell.target == "vllm"} == {None, "newest"}


def test_each_cell_asks_its_runner_only_for_what_it_can_do():
    catalog = {case.id for case in load_catalog()}
    for cell in CELLS:
        runner = load_runner(cell.runner)
        assert cell.dialect in (runner.served_dialects or DIALECTS), cell.name
        # The newest is no older than the pinned one, which is checked.
        if cell.runner.startswith("ollama") and cell.version != "newest":
            check_version(runner, cell.version or OLLAMA_VERSION)
    for options in {cell.options for cell in CELLS}:
        assert not parser().parse_known_args(options)[1]
    assert all(any(f"tasks/{name}-shell[" in each for each in catalog) for name in DRIVEN_CLIENTS)
    assert len(matrix("")) <= 256, "GitHub refuses a larger matrix"


def test_only_what_is_compiled_is_cached():
    compiles = {cell["name"]: cell["compiles"] for cell in matrix("")}
    assert set(compiles.values()) == {"", "reference-cpu", "reference-vulkan", "llama-server"}
    assert (compiles["litellm-newest-qwen-xml"], compiles["llama-server-newest-glm"]) == ("reference-cpu", "")


def test_no_hosted_machine_stands_for_a_gpu_and_none_waits_for_another():
    planned = {group["name"]: group["cells"] for group in groups("cuda metal")}
    assert list(planned) == ["hosted", "cuda", "metal"]
    assert {cell["runs-on"] for cell in planned["metal"]} == {("self-hosted", "metal")}
    assert {cell["runs-on"] for cell in planned["hosted"]} == {("ubuntu-24.04",)}
    assert not [cell for cell in planned["hosted"] if "metal" in cell["name"]]


def test_a_cell_that_passed_its_subset_reads_as_passed(tmp_path):
    target = Target(mode="scripted", name="reference-cpu-flash-off", dialect="hermes")
    results = [Result(id="backend/a[chat-plain]", outcome="pass")]
    run = Run(
        target=target, results=results, not_run=["basics/text-answer[chat-stream]"], started="2026-01-02"
    )
    save_run(tmp_path / "nightly/reference-cpu-flash-off-hermes", run)
    assert merge(tmp_path, tmp_path / "none") == 0
    summary = (tmp_path / "site/summary.md").read_text()
    assert "✓ passed all 1 selected, of 2" in summary
    assert "%" not in summary
    assert "not established" not in summary


def test_pull_requests_never_reach_a_self_hosted_machine():
    for path in (ROOT / ".github/workflows").iterdir():
        workflow = yaml.load(path.read_text(), yaml.BaseLoader)
        assert workflow["permissions"] == {"contents": "read"}
        if any("pull_request" in event for event in workflow["on"]):
            assert {job["runs-on"] for job in workflow["jobs"].values()} == {"ubuntu-24.04"}


def test_a_cell_that_did_not_run_says_so(tmp_path):
    target = Target(mode="scripted", name="reference-cpu", dialect="hermes")
    run = Run(
        target=target, started="2026-01-02T03:04:05+00:00", results=[Result(id="a/b[c]", outcome="pass")]
    )
    save_run(tmp_path / "nightly/reference-cpu-hermes", run)
    assert merge(tmp_path, tmp_path / "none") == 0
    ran, not_run = (tmp_path / "site/summary.md").read_text().split("## Not run")
    assert "| reference-cpu | hermes |" in ran
    assert "`reference-cuda-hermes`" in not_run
    assert "`reference-cpu-hermes`" not in not_run
    assert len([*tmp_path.glob("history/reference-cpu-hermes/2026-01-02_*.json.xz")]) == 1


def test_where_not_all_nights_fit_the_site_keeps_the_one_before_a_change(tmp_path, monkeypatch):
    commands, target = [], Target(mode="scripted", name="reference-cpu", dialect="hermes")
    monkeypatch.setattr("scripts.merge_nightly.EARLIER_RUNS_SHOWN", 2)
    monkeypatch.setattr("subprocess.run", lambda words, check: commands.append(words) or Mock(returncode=0))
    for day in (1, 2, 3, 4, 5, 6, 7, 8, 9, 9):
        results = [Result(id="a/b[c]", outcome="pass" if day < 5 else "fail")]
        run = Run(target=target, started=f"2026-01-0{day}", results=results)
        save_run(tmp_path / "nightly/reference-cpu-hermes", run)
        merge(tmp_path, tmp_path / "none")
    assert sorted(path.name[9] for path in tmp_path.glob("history/*/*")) == [*"3456789"]
    assert [Path(word).name[9] for word in commands[-1] if word.endswith(".xz")] == ["8", "4"]
