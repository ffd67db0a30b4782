"""`conformance report`."""

from pathlib import Path

import click

from conformance.core.errors import InputError
from conformance.core.records.results import Result
from conformance.core.records.terms import Level
from conformance.reports.card import Card
from conformance.reports.compact import load_report
from conformance.reports.evidence import Evidence


@click.command("report")
@click.argument("results", type=Path)
@click.argument("case", required=False)
def command(results: Path, case: str | None) -> None:
    """Print a failed CASE as a bug report in Markdown; with no CASE, one for each distinct fault.

    RESULTS is a report folder, a results.json, or a .json.xz.
    """
    card = Card(load_report(results))
    if case:
        chosen = [Evidence(card, _result_named(card, case, results))]
    else:
        chosen = [Evidence(card, fault.example[0], fault) for fault in card.faults[Level.MUST]]
    click.echo("\n\n".join(each.bug_report for each in chosen) or "No case failed.")


def _result_named(card: Card, case: str, path: Path) -> Result:
    named = [each for each in card.report.results if case in (each.id, each.case)]
    if found := [each for each in named if each.musts] or [each for each in named if each.findings]:
        return found[0]
    raise InputError(f"{path}: {case} has no finding" if named else f"{path}: no case is named {case}")
