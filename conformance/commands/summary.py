"""`conformance summary`: one run as Markdown."""

from pathlib import Path

import click

from conformance.results.compact import load_report
from conformance.scorecard.card import Card
from conformance.scorecard.markdown_summary import summary_of_run


@click.command("summary")
@click.argument("results", type=click.Path(path_type=Path))
def command(results: Path) -> None:
    """Print one run as Markdown, for a CI job's summary.

    RESULTS is a report folder, a results.json, or a .json.xz.
    """
    click.echo(summary_of_run(Card(load_report(results, with_requests=False))), nl=False)
