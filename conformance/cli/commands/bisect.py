"""`conformance bisect` runs the same cases on one build after another."""

from dataclasses import dataclass, replace
from typing import Any

import click

from conformance.cli.help import Command
from conformance.cli.terminal.flags import FORMAT, run_options
from conformance.core.errors import EndpointError, ExitCode, InputError, LaunchError
from conformance.core.options import RunOptions, program_path
from conformance.core.records.results import Result
from conformance.core.records.terms import CONCLUSIVE
from conformance.core.signals import stopping_on_signals
from conformance.core.text import one_line
from conformance.engine.plan import Plan, one_plan
from conformance.engine.run import run_quietly
from conformance.reports.headlines import headline

# `git bisect run` takes this exit code for a commit that cannot be tested.
SKIP = 125


@dataclass(frozen=True)
class BuildResult:
    name: str
    results: dict[str, Result]
    """The conclusive results, by id."""
    problem: str
    """It says why a case, or the whole build, could not be judged."""

    def changes_from(self, earlier: "BuildResult") -> list[Result]:
        before = earlier.results
        return [
            now for now in self.results.values() if bool(before.get(now.id, now).musts) != bool(now.musts)
        ]


def try_build(plan: Plan, binary: str) -> BuildResult:
    try:
        results = run_quietly([replace(plan, server_binary=program_path(binary))], lambda _: None).results
    except (LaunchError, EndpointError) as error:
        return BuildResult(binary, {}, str(error).partition("\n")[0])
    judged = {result.id: result for result in results if result.outcome in CONCLUSIVE}
    return BuildResult(binary, judged, next((result.reason for result in results if result.reason), ""))


@click.command("bisect", cls=Command)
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
            failed = sum(bool(result.musts) for result in build.results.values())
            outcome = f"fails in {failed} of {len(build.results)}" if failed else "passes"
            click.echo(one_line(f"{binary}: {outcome if build.results else f'skipped: {build.problem}'}"))
            # Compare with the latest build that judged each case, since one between may have lacked its API.
            for earlier in reversed(judged):
                if changes := build.changes_from(earlier):
                    click.echo(one_line(f"first change: {build.name}, after {earlier.name}"))
                    for result in changes:
                        what = f"starts to fail: {headline(result.musts[0])}" if result.musts else "is fixed"
                        click.echo(one_line(f"  {result.id} {what}"))
                    return
            judged += [build] if build.results else []
    if len(binaries) == 1:
        raise SystemExit(min(failed, 1) if judged else SKIP)
    click.echo("the outcome does not change" if len(judged) > 1 else "fewer than two builds could be judged")
    raise SystemExit(ExitCode.COULD_NOT_JUDGE)
