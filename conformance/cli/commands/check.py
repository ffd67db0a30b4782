"""`conformance check`."""

import json
from collections import Counter
from pathlib import Path

import click

from conformance.core.records.terms import Level, Outcome
from conformance.core.text import one_line
from conformance.engine.saved import judge_saved
from conformance.reports.text import describe_finding


@click.command("check")
@click.argument("paths", nargs=-1, required=True, type=Path, metavar="FILE...")
@click.option("--json", "as_json", is_flag=True, help="Print the results as in results.json.")
def command(paths: tuple[Path, ...], as_json: bool) -> None:
    """Judge saved traffic offline. Exits with 1 on a `must`.

    It reads streams, bodies, the output of `curl -i` or `-v`, HAR files, exchanges and report folders.
    The command may stand above its output, as in a copy of a terminal.
    """
    run = judge_saved(*paths)
    results = run.results
    counts = Counter(result.outcome for result in results)
    if as_json:
        stored = [result.model_dump(mode="json") for result in results]
        click.echo(json.dumps({"format": 1, "sdk_versions": run.sdk_versions, "results": stored}))
    else:
        for result in results:
            reason = f": {result.reason}" if result.reason else ""
            click.echo(one_line(f"{result.outcome}: {result.id}{reason}"))
            for finding in result.findings:
                click.echo(describe_finding(finding, with_bytes=finding.level is Level.MUST))
        click.echo(", ".join(f"{counts[outcome]} {outcome}" for outcome in Outcome if counts[outcome]))
    raise SystemExit(run.exit_code)
