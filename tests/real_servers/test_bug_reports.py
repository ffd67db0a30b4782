"""Every bug report of a whole run on llama-server shows its fault, with only the server and the report's folder."""

import re

import pytest

from conformance.core.records.terms import Level
from conformance.reports.bug_report import BugReport
from conformance.reports.card import Card
from conformance.reports.compact import load_report
from conformance.reports.store import judged_steps, recording_of
from conformance.rules.judge.verdict import judge
from scripts.install_servers import install_llama_cpp
from tests.support.bug_reports import run_report, shell_of
from tests.support.command import need, run


def fault_of(finding):
    """Off its script a report's small model ends otherwise, so the other rule on schemas may name the same form."""
    return finding.form if finding.rule.startswith("schema.") and finding.form else finding.symptom


def faults_in(printed, results, report):
    """Judges what the block printed, in place of the answers that the run got."""
    recording = recording_of(results, report.result)
    steps = judged_steps(report.result, recording)[: report.finding.step + 1]
    answers = re.findall(r"(.*?)\nHTTP (\d{3})\n", printed, re.S)
    compared = [
        i
        for i, each in enumerate(steps[:-1])
        if not (each.expected.is_parity_request or each.expected.prompt)
    ]
    places = [*compared[-1:], len(steps) - 1][-len(answers) :]
    for place, (body, status) in zip(places, answers, strict=True):
        exchange = (
            steps[place].smallest if len(answers) == 1 and steps[place].smallest else steps[place].exchange
        )
        exchange = exchange.model_copy(update={"body": body.encode(), "status": int(status)})
        steps[place] = steps[place].model_copy(update={"exchange": exchange})
    attempt = recording.attempts[report.result.attempt].model_copy(update={"steps": steps})
    again = judge(recording.model_copy(update={"attempts": [attempt]}))
    return {fault_of(each) for each in again.musts}


def reports_in(results, output):
    card = Card(load_report(results))
    by_text = {path.read_text(): path.parent for path in output.glob("*/report.md")}
    reports = [BugReport(card, fault.example[0], fault) for fault in card.faults[Level.MUST]]
    return [(each, by_text[each.text()]) for each in reports]


@pytest.mark.slow
def test_every_report_of_a_run_shows_its_fault(tmp_path):
    need("micromamba")
    binary, results = install_llama_cpp("vendored"), tmp_path / "results"
    server = ("--runner=llama-server", f"--server-binary={binary}", "--dialect=qwen-xml")
    run("run", *server, f"--report={results}", timeout=3600)
    run("report", results, "-o", tmp_path / "out", timeout=600)
    reports = reports_in(results, tmp_path / "out")
    assert len(reports) > 20
    for report, folder in reports:
        assert "conformance " not in shell_of(report.text()), folder
        assert fault_of(report.finding) in faults_in(run_report(folder, binary.parent), results, report), (
            folder
        )
