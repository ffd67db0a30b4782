"""`conformance check`."""

import json
from collections import Counter
from pathlib import Path

import click

from conformance.judge.offline import check_path
from conformance.results.text import describe_finding, one_line
from conformance.terms import Level, Outcome


@click.command("check")
@click.argument("paths", nargs=-1, required=True, type=Path, metavar="FILE...")
@click.option("--json", "as_json", is_flag=True, help="Print the results as in results.json.")
def command(paths: tuple[Path, ...], as_json: bool) -> None:
    """Judge saved streams, exchanges or report folders, offline. Exits with 1 on a `must`."""
    results = [result for path in paths for result in check_path(path)]
    counts = Counter(result.outcome for result in results)
    if as_json:
        click.echo(
            json.dumps({"format": 1, "results": [result.model_dump(mode="json") for result in results]})
        )
    else:
        for result in results:
            click.echo(
                one_line(f"{result.outcome}: {result.id}" + (f": {result.reason}" if result.reason else ""))
            )
            for finding in result.findings:
                click.echo(describe_finding(finding, with_bytes=finding.level is Level.MUST))
        click.echo(", ".join(f"{counts[outcome]} {outcome}" for outcome in Outcome if counts[outcome]))
    raise SystemExit(1 if counts[Outcome.FAIL] else 3 if counts[Outcome.ERROR] or not results else 0)
