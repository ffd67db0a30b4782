"""`conformance generate`."""

from pathlib import Path
from typing import Any

import click

from conformance.cli.terminal.flags import FORMAT, run_options, seed_options
from conformance.core.options import RunOptions
from conformance.core.outputs import OutputFolder
from conformance.core.text import counted, one_line
from conformance.core.yamlfile import case_yaml
from conformance.engine.plan import make_plans
from conformance.engine.selection import Selection
from conformance.tools.fuzz.cases import generate


@click.command("generate")
@seed_options
@run_options("api", *FORMAT)
def command(seed: int, count: int, output: Path, **given: Any) -> None:
    """Write cases drawn from a seed, for --cases.

    They run in any dialect. With --dialect or --template, the markers in their values are that format's.
    """
    options = RunOptions.parse(**given)
    dialects = [plan.dialect for plan in make_plans(options, Selection()) if plan.dialect]
    drafts = generate(seed, count, options.api, dialects)
    files = {f"{draft.name}.yaml": case_yaml(draft.data) for draft in drafts}
    OutputFolder(output.expanduser(), "generate").write_all(files)
    click.echo(one_line(f"Wrote {counted(count, 'case')} to {output}."))
