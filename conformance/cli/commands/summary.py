"""`conformance summary`: one run as Markdown."""

from pathlib import Path

import click

from conformance.core.files import MIB, write_atomically
from conformance.core.outputs import check_replaceable
from conformance.reports.by_server import Runs
from conformance.reports.card import Card
from conformance.reports.compact import load_report
from conformance.reports.markdown_summary import summary_of_dialects, summary_of_run
from conformance.reports.site.site import render_badge
from conformance.reports.store import reports_under


@click.command("summary")
@click.argument("results", type=click.Path(path_type=Path))
@click.option("--badge", type=Path, metavar="FILE", help="also write the verdicts as an SVG badge")
def command(results: Path, badge: Path | None) -> None:
    """Print one run as Markdown, for a CI job's summary.

    RESULTS is a report folder, a results.json, or a .json.xz; or the folder of a run in several dialects.
    """
    cards = [Card(load_report(path, with_requests=False)) for path in reports_under(results) or [results]]
    click.echo(summary_of_dialects(cards) if len(cards) > 1 else summary_of_run(cards[0]), nl=False)
    if badge:
        check_replaceable(badge := badge.expanduser(), "summary", _is_a_badge)
        write_atomically(badge, render_badge(Runs(cards)))


def _is_a_badge(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return b'spacingAndGlyphs">conformance of' in file.read(MIB)
    except OSError:
        return False
