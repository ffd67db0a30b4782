"""The end of a run: each client's verdict, each distinct fault once, and the counts."""

import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from conformance.core.clients.profiles import PROFILES
from conformance.core.records.results import Result, Run, Target
from conformance.core.records.terms import Level, Outcome
from conformance.core.text import counted, one_line
from conformance.engine.events import CaseFinished
from conformance.engine.failure import background, reproduction
from conformance.engine.plan import Plan
from conformance.reports.advice import advice_on
from conformance.reports.causes import Cause, CauseKey, cause_key, example_rank, headline, worst_first
from conformance.reports.scores import expansions_of, scores_of
from conformance.reports.text import describe_finding, inference_notice
from conformance.reports.verdicts import Verdict, deciding_causes, verdicts_of

MAX_WARNINGS = 15
# With so few failing cases, each gets its difference from the reference too.
FEW_CASES = 3


class Summary:
    def __init__(self, plan: Plan) -> None:
        self.plan, self._baseline = plan, plan.known_failures
        self._examples: dict[CauseKey, CaseFinished] = {}
        self._ranks: dict[CauseKey, tuple[int, ...]] = {}

    def add(self, finished: CaseFinished) -> None:
        """Keeps the best example of each cause, and no other recording."""
        result, new = finished.result, self._baseline.new_failures(finished.result)
        for finding in result.musts:
            key, rank = cause_key(finding), example_rank(result, finding)
            if finding.rule in new and (key not in self._ranks or rank < self._ranks[key]):
                self._examples[key], self._ranks[key] = finished, rank

    def lines(self, run: Run, in_full: bool = True) -> Iterator[str]:
        yield from self.verdict_lines(run)
        causes = worst_first(run.results, deciding_causes(self._verdicts(run)))
        faults = [cause for cause in causes if cause.key[0] is Level.MUST]
        few = len({case_id for cause in faults for case_id in cause.seen}) <= FEW_CASES
        for cause in faults:
            if in_full and cause.key in self._examples:
                yield from ("", *self._in_full(cause, run.target, few))
        brief = [cause for cause in faults if not (in_full and cause.key in self._examples)]
        warnings = [cause for cause in causes if cause.key[0] is Level.SHOULD]
        if brief or warnings:
            yield ""
        yield from (self._in_one_line(cause) for cause in (*brief, *warnings[:MAX_WARNINGS]))
        if len(warnings) > MAX_WARNINGS:
            yield f"[should] and {len(warnings) - MAX_WARNINGS} more causes"
        yield from ("", *_by_family(run.results), "", *_what_was_not_judged(run))
        yield faults_and_scores(run, len(faults))
        used = [sum(r.input_tokens for r in run.results), sum(r.output_tokens for r in run.results)]
        yield f"tokens: {used[0]:,} in, {used[1]:,} out"
        if self.plan.report:
            yield one_line(f"report: {self.plan.report}")
            if faults:
                yield one_line(f"bug reports: conformance report {shlex.quote(str(self.plan.report))}")
        yield from self.gate_changes(run)
        if run.gate and self.plan.baseline:
            yield f"{run.gate.new} new, {run.gate.fixed} fixed, {run.gate.known} known"

    def verdict_lines(self, run: Run) -> Iterator[str]:
        yield from _aligned(self._verdicts(run))
        yield from map(one_line, inference_notice(run.target))

    def cause_lines(self, cause: Cause, target: Target, in_full: bool) -> list[str]:
        if in_full and cause.key in self._examples:
            return ["", *self._in_full(cause, target, few=False)]
        return [self._in_one_line(cause)]

    def _verdicts(self, run: Run) -> list[Verdict]:
        return [verdict for verdict in verdicts_of(run) if verdict.client in (self.plan.for_ or PROFILES)]

    def _in_full(self, cause: Cause, target: Target, few: bool) -> Iterator[str]:
        finished = self._examples[cause.key]
        finding = next(each for each in finished.result.musts if cause_key(each) == cause.key)
        yield describe_finding(
            finding.model_copy(update={"breaks": cause.breaks, "count": 1}), cases=len(cause.seen)
        )
        yield from background(finished.result)
        yield from (f"  try: {one_line(advice)}" for advice in advice_on(finished.result, finding, target))
        yield from reproduction(finished, finding.step, self.plan, target, few)

    def _in_one_line(self, cause: Cause) -> str:
        result, finding = cause.example
        known = " (known)" if cause.key[0] is Level.MUST and cause.key not in self._examples else ""
        where = f"{counted(len(cause.seen), 'case')}{known}"
        return one_line(
            f"[{finding.level}] {finding.rule}, {where}: {headline(finding, 140)} - in {result.id}"
        )

    def gate_changes(self, run: Run) -> Iterator[str]:
        if run.gate is None:
            return
        yield from (f"lost: {one_line(loss)}" for loss in run.gate.losses[:MAX_WARNINGS])
        fixed = [(result.id, rule) for result in run.results for rule in self._baseline.fixed(result)]
        fixed += [(entry.case, entry.rule) for entry in self._baseline.fixed_patterns(run)]
        for case, rule in fixed[:MAX_WARNINGS]:
            yield one_line(f"fixed: {case}: {rule} no longer fails here")
        if fixed:
            yield "Remove what is fixed from the baseline, or run with --update-baseline."


def faults_and_scores(run: Run, faults: int) -> str:
    scores = [] if run.not_run else [score.label for score in scores_of(expansions_of(run))]
    return "; ".join([counted(faults, "distinct fault"), *scores])


def _aligned(verdicts: Sequence[Verdict]) -> Iterator[str]:
    width = max(len(PROFILES[verdict.client].heading) for verdict in verdicts) + 1
    for verdict in verdicts:
        yield one_line(
            f"{PROFILES[verdict.client].heading + ':':<{width}} {verdict.label} ({verdict.reason[:240]})"
        )


def _what_was_not_judged(run: Run) -> Iterator[str]:
    for outcome in (Outcome.ERROR, Outcome.UNSUPPORTED, Outcome.INCONCLUSIVE):
        reasons = Counter(result.reason for result in run.results if result.outcome is outcome)
        yield from (f"{outcome}, {counted(n, 'case')}: {one_line(why)}" for why, n in reasons.most_common(3))
    if flaky := [result.id for result in run.results if result.flaky]:
        yield f"flaky: {one_line(', '.join(flaky))}"
    if run.left_out:
        yield f"left out: {counted(len(run.left_out), 'case')} that the {run.target.dialect} dialect cannot express"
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
