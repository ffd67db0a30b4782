"""`conformance report`."""

from pathlib import Path

import click

from conformance.core.errors import InputError
from conformance.records.terms import Level
from conformance.results.compact import load_report
from conformance.scorecard.card import Card
from conformance.scorecard.evidence import Evidence


@click.command("report")
@click.argument("results", type=Path)
@click.argument("case", required=False)
def command(results: Path, case: str | None) -> None:
    """Print a failed CASE as a bug report in Markdown; with no CASE, one for each distinct fault.

    RESULTS is a report folder, a results.json, or a .json.xz.
    """
    card = Card(load_report(results))
    if case:
        named = [each for each in card.report.results if case in (each.id, each.case)]
        chosen = [each for each in named if each.musts][:1] or [each for each in named if each.findings][:1]
        if not chosen:
            raise InputError(
                f"{results}: {case} has no finding" if named else f"{results}: no case is named {case}"
            )
    else:
        chosen = list({cause.example[0].id: cause.example[0] for cause in card.causes[Level.MUST]}.values())
    click.echo("\n\n".join(Evidence(card, result).bug_report for result in chosen) or "No case failed.")
