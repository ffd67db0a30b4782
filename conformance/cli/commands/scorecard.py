"""`conformance scorecard`: results as a static site."""

import gc
from pathlib import Path

import click

from conformance.core.outputs import OutputFolder
from conformance.core.text import one_line
from conformance.reports.compact import gather
from conformance.reports.series import arrange
from conformance.reports.site.site import render_site


@click.command("scorecard")
@click.argument("results", nargs=-1, type=click.Path(path_type=Path))
@click.option(
    "-o", "--output", metavar="DIR", type=click.Path(path_type=Path), required=True, help="The site."
)
@click.option(
    "--expect",
    metavar="NAME",
    multiple=True,
    help='A folder or target that should be among the results; if it is not, it reads "not run".',
)
def command(results: tuple[Path, ...], output: Path, expect: tuple[str, ...]) -> None:
    """Make a static site, with a Markdown summary and a badge for each target.

    Each of RESULTS is a report folder, a results.json, a .json.xz, or a folder of .json.xz files.
    """
    if not (results or expect):
        raise click.UsageError("give at least one report folder or results file")
    # Every result stays in use to the end, so the collector would only walk them again and again.
    gc.disable()
    try:
        reports, missing = gather(results, expect)
        OutputFolder(output, "scorecard").replace_all(render_site(arrange(reports), missing))
    finally:
        gc.freeze()
        gc.enable()
    for name in missing:
        click.echo(f"not run: {one_line(name)}", err=True)
    click.echo(one_line(str(output / "index.html")))
