"""The end of a run in several dialects: which faults are common, and which belong to a format."""

from collections.abc import Iterator, Sequence

from conformance.cli.terminal.summary import Summary
from conformance.core.options import RunOptions
from conformance.core.records.terms import Level
from conformance.core.text import counted, one_line
from conformance.engine.dialects import Runs
from conformance.reports.causes import group_by_cause
from conformance.reports.comparison import faults_across
from conformance.reports.scores import expansions_of, scores_of


def lines_of_all(
    summaries: Sequence[Summary], runs: Runs, options: RunOptions, in_full: bool = True
) -> Iterator[str]:
    """`summaries` are in the order of the runs."""
    summary_of = dict(zip(runs.by_dialect, summaries, strict=True))
    for name, run in runs.by_dialect.items():
        faults = sum(cause.key[0] is Level.MUST for cause in group_by_cause(run.results))
        scores = "" if run.not_run else "".join(f"; {score.label}" for score in scores_of(expansions_of(run)))
        yield f"{name}: {counted(faults, 'distinct fault')}{scores}"
        yield from (
            f"  {line}"
            for line in (*summary_of[name].verdict_lines(run), *summary_of[name].gate_changes(run))
        )
    for heading, faults_here in faults_across(runs.by_dialect).items():
        yield from ("", f"== {heading}: {counted(len(faults_here), 'fault')}")
        for name, cause in faults_here:
            yield from summary_of[name].cause_lines(cause, in_full)
    yield ""
    yield from (f"problem: {one_line(problem)}" for problem in runs.problems)
    if options.report:
        yield one_line(f"reports: {options.report}/DIALECT")
    if options.baseline:
        gates = [run.gate for run in runs.by_dialect.values() if run.gate]
        yield ", ".join(
            f"{sum(getattr(gate, kind) for gate in gates)} {kind}" for kind in ("new", "fixed", "known")
        )
