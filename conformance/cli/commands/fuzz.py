"""`conformance fuzz`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from conformance.cli.help import Command
from conformance.cli.terminal.flags import ACCESS, SERVER, run_options, seed_options
from conformance.cli.terminal.progress import progress_bar
from conformance.core.errors import EndpointError, ExitCode, LaunchError, worst_exit_code
from conformance.core.options import RunOptions
from conformance.core.records.terms import CONCLUSIVE, Outcome
from conformance.core.signals import ending_after, stopping_on_signals
from conformance.core.text import counted, one_line, printable, say
from conformance.engine.failure import background
from conformance.engine.plan import Plan, make_plans
from conformance.engine.selection import Selection, load_baseline
from conformance.reports.text import describe_finding, describe_target
from conformance.tools.fuzz.cases import Draft, generate
from conformance.tools.fuzz.fuzzer import Fuzzer

# The case that is running when the time is up gets this much longer.
GRACE_SECONDS = 5


@click.command("fuzz", cls=Command)
@click.argument("url", required=False)
@seed_options
@click.option(
    "--time-limit",
    type=click.FloatRange(0, min_open=True),
    metavar="SECONDS",
    help="stop then, with what was found",
)
@run_options("endpoint", *SERVER, "gguf", "api", *ACCESS, "baseline", "update_baseline")
def command(
    url: str | None, seed: int, count: int, output: Path, time_limit: float | None, **given: Any
) -> None:
    """Run generated cases, and shrink each fault to a small case with a bug report. Exits with 1 on a fault."""
    if url and given["endpoint"]:
        raise click.UsageError("give the URL once: as an argument, or with --endpoint")
    options = RunOptions.parse(**given | {"endpoint": url or given["endpoint"]})
    folder, statuses = output.expanduser().absolute(), []
    for plan in make_plans(options, Selection()):
        drafts = generate(seed, count, plan.api, [plan.dialect] if plan.dialect else [])
        statuses.append(
            _fuzz(Fuzzer(plan, folder / plan.name, time_limit, say), plan, drafts, count, time_limit)
        )
        if statuses[-1] is ExitCode.INTERRUPTED:
            break
    raise SystemExit(worst_exit_code(statuses))


def _fuzz(fuzzer: Fuzzer, plan: Plan, drafts: Iterator[Draft], count: int, seconds: float | None) -> ExitCode:
    status = ExitCode.OK
    try:
        with stopping_on_signals(), ending_after(seconds and seconds + GRACE_SECONDS):
            with progress_bar(count) as advance:
                fuzzer.search(drafts, advance)
            fuzzer.shrink()
    except KeyboardInterrupt:
        status = ExitCode.INTERRUPTED
    except (EndpointError, LaunchError) as error:
        if not fuzzer.outcomes:
            raise
        click.echo(f"problem: {printable(str(error))}")
        status = ExitCode.COULD_NOT_JUDGE
    for line in _lines(fuzzer):
        click.echo(line)
    if plan.baseline and plan.update_baseline:
        # The file is read again, since the run of another dialect may have written it meanwhile.
        baseline = load_baseline(plan, ())
        baseline.known_faults |= fuzzer.faults.keys()
        baseline.save(plan.baseline)
    elif fuzzer.faults:
        return worst_exit_code([status, ExitCode.SERVER_FAILED])
    is_judged = not fuzzer.outcomes.keys().isdisjoint(CONCLUSIVE) and Outcome.ERROR not in fuzzer.outcomes
    return worst_exit_code([status, ExitCode.OK if is_judged else ExitCode.COULD_NOT_JUDGE])


def _lines(fuzzer: Fuzzer) -> Iterator[str]:
    if fuzzer.target:
        yield f"conformance: {describe_target(fuzzer.target)}"
    for fault in sorted(fuzzer.faults.values(), key=lambda fault: -fault.cases):
        yield from ("", describe_finding(fault.finding, with_bytes=False, cases=fault.cases))
        yield from background(fault.finished.result)
        if not fault.repeats:
            yield "  it did not fail again when it was run a second time"
        yield one_line("  case: {}; bug report: {}".format(*fuzzer.files_of(fault)))
    outcomes = ", ".join(f"{fuzzer.outcomes[each]:,} {each}" for each in Outcome if fuzzer.outcomes[each])
    known = f", {len(fuzzer.known)} known" if fuzzer.known else ""
    yield f"\n{counted(len(fuzzer.faults), 'distinct fault')}{known}; {outcomes or 'no case ran'}"
