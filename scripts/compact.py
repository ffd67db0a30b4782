"""Packs a run into one small file, for reports/ and the nightly history."""

import lzma
from pathlib import Path

from conformance.core.files import write_atomically
from conformance.core.records.results import Report
from conformance.reports.compact import shown_in_full
from conformance.reports.faults import group_by_fault


def compact_json(report: Report) -> str:
    """Keeps the whole answer only for each fault's example, and drops the paths of the saved exchanges."""
    shown = shown_in_full(report)
    results = []
    for result in report.results:
        bare = [finding.model_copy(update={"excerpt": None}) for finding in result.findings]
        findings = result.findings if result.id in shown else bare
        set_aside = [finding.model_copy(update={"excerpt": None}) for finding in result.set_aside]
        results.append(
            result.model_copy(update={"findings": findings, "set_aside": set_aside, "record": None})
        )
    examples = {fault.example[0].id for fault in group_by_fault(report.results)}
    tasks = {result.id for result in report.results if result.is_task}
    requests = {
        case_id: {
            step: sent if case_id in examples else sent.model_copy(update={"answer": None})
            for step, sent in steps.items()
        }
        for case_id, steps in report.requests.items()
        # A real client's request holds its maker's own prompts, which are not ours to publish.
        if case_id not in tasks
    }
    return report.model_copy(update={"results": results, "requests": requests}).model_dump_json(
        exclude_unset=True
    )


def save_compact(path: Path, text: str) -> None:
    write_atomically(path, lzma.compress(text.encode(), preset=7 | lzma.PRESET_EXTREME))
