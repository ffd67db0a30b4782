"""The library, the terminal and pytest judge the same cases in the same way."""

from xml.etree import ElementTree

import pytest

from conformance import run_suite
from conformance.engine.session import CASES_A_MODEL
from tests.support.command import read_report, run, verdicts, write_case

SERVED = ("hermes", "qwen-xml")
RUNNER = 'extends = "reference-cpu"\n[dialect_args]\nhermes = []\nqwen-xml = []\n'
# The first two are in the first model, and the last is in the second.
GOOD, BAD, LAST = "mine/c000[chat-plain]", "mine/c001[chat-plain]", f"mine/c{CASES_A_MODEL}[chat-plain]"
JUDGED = {GOOD: ("pass", []), BAD: ("fail", [("snapshot.match", "")]), LAST: ("pass", [])}


@pytest.fixture(scope="module")
def options(tmp_path_factory):
    """Gives three dialects, of which the first cannot start, and more cases than one model holds."""
    folder = tmp_path_factory.mktemp("suite")
    for number in range(CASES_A_MODEL + 1):
        cases = write_case(folder, f"c{number:03}")
    (folder / "two.toml").write_text(RUNNER)
    options = {"runner": folder / "two.toml", "cases": cases, "snapshots": folder / "snapshots"}
    run_suite(**options, case=[GOOD, LAST], snapshot_update=True)
    return options | {"dialect": ",".join(["glm", *SERVED])}


def judged(options, folder, *words):
    done = run("run", *(f"--{k}={v}" for k, v in options.items()), "--report=r", *words, cwd=folder)
    assert done.returncode == 1, done.stdout
    assert "problem: glm: the runner two cannot serve the dialect glm" in done.stdout
    reports = {path.parent.name: read_report(path.parent) for path in folder.glob("r/*/results.json")}
    return {name: verdicts(report["results"]) for name, report in reports.items()}, reports, done.stdout


def test_the_library(options):
    runs = run_suite(**options, case=[*JUDGED])
    found = {name: verdicts(each.model_dump()["results"]) for name, each in runs.by_dialect.items()}
    assert (found, runs.exit_code, len(runs.problems)) == (dict.fromkeys(SERVED, JUDGED), 1, 1)


def test_the_terminal_and_then_its_last_failures(options, tmp_path):
    named = [f"--case={case}" for case in JUDGED]
    found, _, output = judged(options, tmp_path, *named)
    assert (found, output.count("starting two")) == (dict.fromkeys(SERVED, JUDGED), 4)
    assert judged(options, tmp_path, *named, "--lf")[0] == {name: {BAD: JUDGED[BAD]} for name in SERVED}


@pytest.mark.parametrize("workers", ["-n0", "-n2"])
def test_pytests_options(options, tmp_path, workers):
    chosen = f"c000 or c001 or c{CASES_A_MODEL}"
    found, reports, output = judged(options, tmp_path, workers, "-k", chosen, "--junitxml=j.xml")
    assert (found, output.count("starting two")) == (dict.fromkeys(SERVED, JUDGED), 4)
    assert [(each["partial"], each["problems"]) for each in reports.values()] == [(False, [])] * 2
    junit = ElementTree.parse(tmp_path / "j.xml")
    assert (len([*junit.iter("testcase")]), len([*junit.iter("failure")])) == (6, 2)


def test_stopping_at_the_first_failure(options, tmp_path):
    found, reports, output = judged(options, tmp_path, "-x")
    assert (found, reports["hermes"]["partial"]) == ({"hermes": {GOOD: JUDGED[GOOD], BAD: JUDGED[BAD]}}, True)
    assert "problem: qwen-xml: the run stopped before this dialect" in output
