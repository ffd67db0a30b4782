"""The end of a run: each client's verdict, each distinct fault once, and the counts."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from conformance.core.records.results import Result, Run
from conformance.core.records.terms import Level, Outcome
from conformance.core.text import counted, one_line
from conformance.engine.events import CaseFinished
from conformance.engine.failure import background, reproduction
from conformance.engine.plan import Plan
from conformance.engine.session import Runs
from conformance.reports.advice import advice_on
from conformance.reports.faults import (
    Fault,
    example_rank,
    faults_across,
    group_by_fault,
    worst_first,
)
from conformance.reports.headlines import headline
from conformance.reports.scores import scored_variants, scores_of
from conformance.reports.support import Support, support_of
from conformance.reports.text import describe_finding, inference_notice
from conformance.reports.verdicts import Verdict, deciding_faults, verdicts_of

MAX_WARNINGS = 15
# With so few failing cases, each gets its difference from the reference too.
FEW_CASES = 3
_GATE_COUNTS = ("new", "fixed", "known")


class Summary:
    def __init__(self, plans: Sequence[Plan]) -> None:
        self._plans = {plan.name: plan for plan in plans}
        self._examples: dict[tuple[str, str], tuple[tuple[int, ...], CaseFinished]] = {}

    def add(self, plan: Plan, finished: CaseFinished) -> None:
        """Keeps the best example of each fault in each dialect, and no other recording."""
        result, new = finished.result, plan.known_failures.new_failures(finished.result)
        for finding in result.musts:
            key, rank = (plan.name, finding.key), example_rank(result, finding)
            if finding in new and (key not in self._examples or rank < self._examples[key][0]):
                self._examples[key] = rank, finished

    def lines(self, run: Run, in_full: bool = True) -> Iterator[str]:
        yield from self._of_several(run, in_full) if isinstance(run, Runs) else self._of_one(run, in_full)
        if any(plan.baseline for plan in self._plans.values()):
            gates = [each.gate for each in (run.by_dialect.values() if isinstance(run, Runs) else [run])]
            yield ", ".join(f"{sum(getattr(gate, kind) for gate in gates)} {kind}" for kind in _GATE_COUNTS)

    def _of_one(self, run: Run, in_full: bool) -> Iterator[str]:
        plan = self._plans[""]
        yield from _verdict_lines(plan, run)
        found = worst_first(run.results, deciding_faults(_verdicts(plan, run)))
        faults = [fault for fault in found if fault.level is Level.MUST]
        few = len({case_id for fault in faults for case_id in fault.seen}) <= FEW_CASES
        brief = [fault for fault in faults if not (in_full and ("", fault.key) in self._examples)]
        yield from (
            line for fault in faults if fault not in brief for line in self._in_full(plan, run, fault, few)
        )
        warnings = [fault for fault in found if fault.level is Level.SHOULD]
        if brief or warnings:
            yield ""
        yield from (self._in_one_line(plan, fault) for fault in (*brief, *warnings[:MAX_WARNINGS]))
        if len(warnings) > MAX_WARNINGS:
            yield f"[should] and {len(warnings) - MAX_WARNINGS} more"
        yield from ("", *_support_lines(run))
        yield from ("", *_by_family(run.results), "", *_what_was_not_judged(run), _faults_and_scores(run))
        used = [sum(r.input_tokens for r in run.results), sum(r.output_tokens for r in run.results)]
        yield f"tokens: {used[0]:,} in, {used[1]:,} out"
        if plan.report:
            yield one_line(f"report: {plan.report}")
            if faults:
                yield one_line(f"bug reports: conformance report {shlex.quote(str(plan.report))}")
        yield from _gate_changes(plan, run)

    def _of_several(self, runs: Runs, in_full: bool) -> Iterator[str]:
        """Says which faults are common to the dialects, and which belong to some."""
        for name, run in runs.by_dialect.items():
            plan = self._plans[name]
            yield f"{name}: {_faults_and_scores(run)}"
            yield from (f"  {line}" for line in (*_verdict_lines(plan, run), *_gate_changes(plan, run)))
            yield from (f"  {line}" for line in _support_lines(run))
        for heading, faults in faults_across(runs.by_dialect).items():
            yield from ("", f"== {heading}: {counted(len(faults), 'fault')}")
            for name, fault in faults:
                if in_full and (name, fault.key) in self._examples:
                    yield from self._in_full(self._plans[name], runs.by_dialect[name], fault, few=False)
                else:
                    yield self._in_one_line(self._plans[name], fault)
        yield from ("", *(f"problem: {one_line(problem)}" for problem in runs.problems))
        if plan.report:
            yield one_line(f"reports: {plan.report.parent}/DIALECT")

    def _in_full(self, plan: Plan, run: Run, fault: Fault, few: bool) -> Iterator[str]:
        _, finished = self._examples[plan.name, fault.key]
        finding = next(each for each in finished.result.musts if each.key == fault.key)
        shown = finding.model_copy(update={"breaks": fault.breaks, "releases": fault.releases, "count": 1})
        yield from (
            "",
            describe_finding(shown, cases=len(fault.seen), result=finished.result),
            *background(finished.result),
        )
        yield from (f"  try: {one_line(each)}" for each in advice_on(finished.result, finding, run.target))
        yield from reproduction(finished, finding.step, plan, run.target, few)

    def _in_one_line(self, plan: Plan, fault: Fault) -> str:
        result, finding = fault.example
        is_known = fault.level is Level.MUST and (plan.name, fault.key) not in self._examples
        where = f"{counted(len(fault.seen), 'case')}{' (known)' if is_known else ''}"
        return one_line(
            f"[{finding.level}] {finding.rule}, {where}: {headline(finding, result)} - in {result.id}"
        )


def _gate_changes(plan: Plan, run: Run) -> Iterator[str]:
    yield from (f"lost: {one_line(loss)}" for loss in (run.gate.losses[:MAX_WARNINGS] if run.gate else ()))
    fixed = [(result.id, each.rule) for result in run.results for each in plan.known_failures.fixed(result)]
    fixed += [(entry.case, entry.rule) for entry in plan.known_failures.fixed_patterns(run)]
    yield from (
        one_line(f"fixed: {case}: {rule} no longer fails here") for case, rule in fixed[:MAX_WARNINGS]
    )
    if fixed:
        yield "Remove what is fixed from the baseline, or run with --update-baseline."


def _faults_and_scores(run: Run) -> str:
    faults = sum(fault.level is Level.MUST for fault in group_by_fault(run.results))
    scores = [] if run.not_run else [score.label for score in scores_of(scored_variants(run))]
    return "; ".join([counted(faults, "distinct fault"), *scores])


def _verdicts(plan: Plan, run: Run) -> list[Verdict]:
    return [verdict for verdict in verdicts_of(run) if verdict.client in plan.for_ or not plan.for_]


def _verdict_lines(plan: Plan, run: Run) -> Iterator[str]:
    every = _verdicts(plan, run)
    # A run of a few cases would otherwise open with the same sentence for every client.
    unjudged = [] if plan.for_ else [each for each in every if each.lacks_cases or each.status == "not run"]
    verdicts = {f"{verdict.heading}:": verdict for verdict in every if verdict not in unjudged}
    width = max(map(len, verdicts), default=0)
    for heading, verdict in verdicts.items():
        yield one_line(f"{heading:<{width}} {verdict.label} ({verdict.reason[:240]})")
    if unjudged:
        names = ", ".join(each.title for each in unjudged) if verdicts else "any client"
        yield one_line(f"The run lacks cases for a verdict on {names}.")
    yield from map(one_line, inference_notice(run.target))


def _support_lines(run: Run) -> Iterator[str]:
    entries = support_of(run)
    labels = {f"{each.title}:": each.label for each in entries if each.by_api}
    if untried := [each.title for each in entries if not each.by_api]:
        labels[f"{Support.NOT_TRIED}:"] = ", ".join(untried)
    width = max(map(len, labels))
    yield from (one_line(f"{title:<{width}} {label}") for title, label in labels.items())


def _what_was_not_judged(run: Run) -> Iterator[str]:
    for outcome in (Outcome.ERROR, Outcome.UNSUPPORTED, Outcome.INCONCLUSIVE):
        reasons = Counter(result.reason for result in run.results if result.outcome is outcome)
        yield from (f"{outcome}, {counted(n, 'case')}: {one_line(why)}" for why, n in reasons.most_common(3))
    if flaky := [result.id for result in run.results if result.flaky]:
        yield f"flaky: {one_line(', '.join(flaky))}"
    if run.left_out:
        yield f"left out: {counted(len(run.left_out), 'case')} that cannot be run on this model"
    if run.not_run:
        yield f"not run: {counted(len(run.not_run), 'case')}" + (
            "; the run is PARTIAL" if run.partial else ""
        )
    yield from (f"problem: {one_line(problem)}" for problem in run.problems)


def _by_family(results: Sequence[Result]) -> Iterator[str]:
    counts: dict[str, Counter[Outcome]] = defaultdict(Counter)
    for result in results:
        counts[one_line(result.family)][result.outcome] += 1
    rows = [*sorted(counts.items()), ("all", Counter(result.outcome for result in results))]
    width = max(len("family"), *(len(name) for name, _ in rows))
    yield "family".ljust(width) + "".join(f"  {outcome}" for outcome in Outcome)
    for name, row in rows:
        yield name.ljust(width) + "".join(f"  {row[outcome] or '.':>{len(outcome)}}" for outcome in Outcome)
