"""`conformance fuzz`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from conformance.cli.terminal.flags import ACCESS, SERVER, run_options, seed_options
from conformance.cli.terminal.progress import progress_bar
from conformance.core.errors import EndpointError, ExitCode, LaunchError, worst_exit_code
from conformance.core.options import RunOptions
from conformance.core.records.terms import CONCLUSIVE, Outcome
from conformance.core.signals import ending_after, stopping_on_signals
from conformance.core.text import counted, one_line, printable, say
from conformance.engine.dialects import by_dialect, named_dialects
from conformance.engine.failure import background
from conformance.reports.text import describe_finding, describe_target
from conformance.tools.fuzz.cases import Draft, generate
from conformance.tools.fuzz.fuzzer import Fuzzer

# For the case that is being played when the time is up.
GRACE_SECONDS = 5


@click.command("fuzz")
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
    for name, own in (by_dialect(options) or {"": options}).items():
        fuzzer = Fuzzer(own, folder / name, time_limit, say)
        statuses.append(
            _fuzz(fuzzer, own, generate(seed, count, own.api, named_dialects(own)), count, time_limit)
        )
        if statuses[-1] is ExitCode.INTERRUPTED:
            break
    raise SystemExit(worst_exit_code(statuses))


def _fuzz(
    fuzzer: Fuzzer, options: RunOptions, drafts: Iterator[Draft], count: int, seconds: float | None
) -> ExitCode:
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
    if options.baseline and options.update_baseline:
        fuzzer.baseline.known_faults |= fuzzer.faults.keys()
        fuzzer.baseline.save(options.baseline)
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
            yield "  it did not fail again when it was played a second time"
        yield one_line("  case: {}; bug report: {}".format(*fuzzer.files_of(fault)))
    outcomes = ", ".join(f"{fuzzer.outcomes[each]:,} {each}" for each in Outcome if fuzzer.outcomes[each])
    known = f", {len(fuzzer.known)} known" if fuzzer.known else ""
    yield f"\n{counted(len(fuzzer.faults), 'distinct fault')}{known}; {outcomes or 'no case ran'}"
