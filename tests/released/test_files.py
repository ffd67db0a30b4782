"""The second promise: what a release stored still opens, whole. Each file is as its format's first commit wrote it."""

import json
import lzma
import tomllib
from pathlib import Path

from conformance import judge_saved, run_suite
from conformance.catalog.load import load_catalog
from conformance.core.yamlfile import load_yaml
from conformance.engine.snapshots import snapshot_file, transcript
from conformance.reports.baseline import Baseline
from conformance.reports.compact import load_report
from conformance.reports.store import load_recording, load_run
from conformance.rules.judge.reasons import decoded_steps
from conformance.scripted.dialects.file import dialect_toml
from conformance.scripted.dialects.load import load_dialect
from conformance.servers.runner import load_runner
from scripts.install_servers import install_llama_cpp
from tests.support.command import need, run

FILES = Path(__file__).with_name("format-1")
# The stored server's stream lacks fields that the Vercel AI SDK needs. The changelog has the upgrade step.
FOUND_SINCE = {"responses.required-fields"}


def lost(stored, read, at=""):
    """The places where `read` lacks or changes something of `stored`."""
    if isinstance(stored, dict) and isinstance(read, dict):
        return [place for key in stored for place in lost(stored[key], read.get(key, ...), f"{at}.{key}")]
    if isinstance(stored, list) and isinstance(read, list) and len(stored) == len(read):
        return [
            place
            for n, pair in enumerate(zip(stored, read, strict=True))
            for place in lost(*pair, f"{at}[{n}]")
        ]
    return [] if stored == read else [at]


def dumped(model):
    return json.loads(model.model_dump_json())


def test_the_comparison_sees_a_loss():
    assert lost({"a": [1, {"b": None}], "c": 2}, {"a": [1, {}], "c": 3}) == [".a[1].b", ".c"]


def test_a_case():
    cases = load_catalog([FILES / "cases"])
    assert [case.id for case in cases] == (FILES / "ids.txt").read_text().split()
    assert lost(load_yaml(cases[0].path).data, dumped(cases[0].spec)) == []


def test_a_runner():
    stored = tomllib.loads((FILES / "runner.toml").read_text())
    del stored["extends"]
    assert lost(stored, dumped(load_runner(str(FILES / "runner.toml")))) == []


def test_a_baseline():
    entries = load_yaml(FILES / "baseline.yaml").data["known_failures"]
    loaded = Baseline.load(FILES / "baseline.yaml").entries
    assert [
        {key: value for key, value in vars(entry).items() if value is not None} for entry in loaded
    ] == entries


def test_a_report_and_its_exchanges():
    report = FILES / "report"
    assert lost(json.loads((report / "results.json").read_bytes()), dumped(load_run(report))) == []
    for path in (report / "exchanges").rglob("*.json"):
        assert lost(json.loads(path.read_bytes()), dumped(load_recording(path))) == []
    stored, again = load_run(report).results, judge_saved(report).results
    for old, new in zip(stored, again, strict=True):
        assert (new.id, new.failed_rules - FOUND_SINCE) == (old.id, old.failed_rules)
        assert new.outcome == ("fail" if new.failed_rules & FOUND_SINCE else old.outcome)


def test_snapshots():
    for result in load_run(FILES / "report").results:
        (attempt,) = load_recording(FILES / "report" / result.record).attempts
        assert transcript(decoded_steps(attempt)) == snapshot_file(FILES / "snapshots", result.id).read_text()


def test_a_compact_file(tmp_path):
    path = FILES / "compact.json.xz"
    assert lost(json.loads(lzma.decompress(path.read_bytes())), dumped(load_report(path))) == []
    assert run("scorecard", path, FILES / "report", "-o", tmp_path).returncode == 0


def test_the_case_runner_and_baseline_still_make_a_run():
    need("micromamba")
    options = {
        "cases": FILES / "cases",
        "baseline": FILES / "baseline.yaml",
        "snapshots": FILES / "snapshots",
    }
    finished = run_suite(runner=FILES / "runner.toml", server_binary=install_llama_cpp(9222), **options)
    baseline = Baseline.load(options["baseline"])
    new = {finding.rule for result in finished.results for finding in baseline.new_failures(result)}
    assert (new, len(finished.results)) == (FOUND_SINCE, 4)


def test_a_baseline_of_format_2(tmp_path):
    path = FILES.with_name("format-2") / "baseline.yaml"
    Baseline.load(path).save(tmp_path / "again.yaml")
    assert load_yaml(tmp_path / "again.yaml").data == load_yaml(path).data


def test_a_dialect():
    stored = tomllib.loads((FILES / "dialect.toml").read_text())
    assert lost(stored, tomllib.loads(dialect_toml(load_dialect(str(FILES / "dialect.toml"))))) == []
