"""The end of a run. With several dialects, it says which faults are common and which belong to one."""

from collections.abc import Iterator, Mapping

from conformance.cli.terminal.summary import Summary, faults_and_scores
from conformance.core.records.results import Run
from conformance.core.records.terms import Level
from conformance.core.text import counted, one_line
from conformance.engine.session import Runs
from conformance.reports.causes import group_by_cause
from conformance.reports.comparison import faults_across


def closing_lines(summary_of: Mapping[str, Summary], runs: Run, in_full: bool = True) -> Iterator[str]:
    """`summary_of` has a summary under the name of each plan."""
    if not isinstance(runs, Runs):
        yield from summary_of[""].lines(runs, in_full)
        return
    for name, run in runs.by_dialect.items():
        faults = sum(cause.key[0] is Level.MUST for cause in group_by_cause(run.results))
        yield f"{name}: {faults_and_scores(run, faults)}"
        yield from (
            f"  {line}"
            for line in (*summary_of[name].verdict_lines(run), *summary_of[name].gate_changes(run))
        )
    for heading, faults_here in faults_across(runs.by_dialect).items():
        yield from ("", f"== {heading}: {counted(len(faults_here), 'fault')}")
        for name, cause in faults_here:
            yield from summary_of[name].cause_lines(cause, runs.by_dialect[name].target, in_full)
    yield ""
    yield from (f"problem: {one_line(problem)}" for problem in runs.problems)
    plan = next(iter(summary_of.values())).plan
    if plan.report:
        yield one_line(f"reports: {plan.report.parent}/DIALECT")
    if plan.baseline:
        gates = [run.gate for run in runs.by_dialect.values() if run.gate]
        yield ", ".join(
            f"{sum(getattr(gate, kind) for gate in gates)} {kind}" for kind in ("new", "fixed", "known")
        )
