"""`conformance bisect`."""

from collections.abc import Sequence
from typing import Any

import click

from conformance.cli.terminal.flags import FORMAT, run_options
from conformance.core.errors import ExitCode, InputError
from conformance.core.options import RunOptions
from conformance.core.records.results import Result
from conformance.core.signals import stopping_on_signals
from conformance.core.text import one_line
from conformance.engine.plan import one_plan
from conformance.reports.causes import headline
from conformance.tools.bisect import BuildResult, try_build

# `git bisect run` takes this exit code for a commit that cannot be tested.
SKIP = 125


@click.command("bisect")
@click.argument("binaries", nargs=-1, required=True, metavar="BINARY...")
@run_options("runner", "case", "cases", "api", "server_arg", "unconfined", *FORMAT, "stall_timeout", "repeat")
def command(binaries: tuple[str, ...], **given: Any) -> None:
    """Name the first build in which a case's outcome changes.

    Each BINARY is a path or an installed version, the oldest first. With one alone, exit as `git bisect run` wants:
    0 if the case passes, 1 if it fails, and 125 if the build cannot be judged.
    """
    if not (given["runner"] and given["case"]):
        raise click.UsageError("needs --runner and --case")
    plan = one_plan(RunOptions.parse(**given))
    if not (plan.runner and plan.runner.binary):
        raise InputError(f"the runner {given['runner']} has no builds to choose from")
    judged: list[BuildResult] = []
    with stopping_on_signals():
        for binary in binaries:
            build = try_build(plan, binary)
            click.echo(one_line(f"{binary}: {_in_words(build)}"))
            # Compare with the latest build that judged each case, since one between may have lacked its API.
            for earlier in reversed(judged):
                if changes := build.changes_from(earlier):
                    _show_change(earlier, build, changes)
                    return
            judged += [build] if build.failures else []
    if len(binaries) == 1:
        raise SystemExit(int(any(judged[0].failures.values())) if judged else SKIP)
    click.echo("the outcome does not change" if len(judged) > 1 else "fewer than two builds could be judged")
    raise SystemExit(ExitCode.COULD_NOT_JUDGE)


def _in_words(build: BuildResult) -> str:
    if not build.failures:
        return f"skipped: {build.problem}"
    failed = sum(build.failures.values())
    return f"fails in {failed} of {len(build.failures)}" if failed else "passes"


def _show_change(earlier: BuildResult, build: BuildResult, changes: Sequence[Result]) -> None:
    click.echo(one_line(f"\nfirst change: {build.name}, after {earlier.name}"))
    for result in changes:
        what = f"starts to fail: {headline(result.musts[0])}" if result.musts else "is fixed"
        click.echo(one_line(f"  {result.id} {what}"))
