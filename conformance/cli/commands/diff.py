"""`conformance diff`: what broke and what was fixed between two runs."""

from pathlib import Path

import click

from conformance.reports.compact import load_report
from conformance.reports.diff import as_markdown, as_terminal_text, compare


@click.command("diff")
@click.argument("old", type=click.Path(path_type=Path))
@click.argument("new", type=click.Path(path_type=Path))
@click.option("--markdown", is_flag=True, help="Print Markdown, for a comment or a job summary.")
def command(old: Path, new: Path, markdown: bool) -> None:
    """Show what broke and what was fixed; exit 1 if something broke.

    OLD and NEW are each a report folder, a results.json, or a .json.xz.
    """
    runs = load_report(old, with_requests=False), load_report(new, with_requests=False)
    diff = compare(*runs)
    click.echo("\n".join((as_markdown if markdown else as_terminal_text)(diff, *runs)))
    if diff.regressed:
        raise SystemExit(1)
