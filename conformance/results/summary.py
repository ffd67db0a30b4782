"""The end of a run in the terminal: outcomes by family, then the distinct faults."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from conformance.results.model import Finding, Result, Run
from conformance.results.text import one_line
from conformance.terms import Level, Outcome

MAX_LISTED = 15


def summarise(run: Run) -> Iterator[str]:
    yield from _by_family(run.results)
    yield from _by_cause(run.results)
    for outcome in (Outcome.ERROR, Outcome.UNSUPPORTED):
        reasons = Counter(result.reason for result in run.results if result.outcome is outcome)
        yield from (f"{outcome}, {_cases(count)}: {one_line(why)}" for why, count in reasons.most_common(3))
    if flaky := [result.id for result in run.results if result.flaky]:
        yield f"flaky: {one_line(', '.join(flaky))}"
    if run.left_out:
        yield f"left out: {_cases(len(run.left_out))} that the {run.target.dialect} dialect cannot express"
    if run.not_run:
        yield f"not run: {_cases(len(run.not_run))}" + ("; the run is PARTIAL" if run.partial else "")
    yield from (f"problem: {one_line(problem)}" for problem in run.problems)
    used = [
        sum(result.input_tokens for result in run.results),
        sum(result.output_tokens for result in run.results),
    ]
    yield f"tokens: {used[0]:,} in, {used[1]:,} out"


def _by_family(results: Sequence[Result]) -> Iterator[str]:
    counts: dict[str, Counter[Outcome]] = defaultdict(Counter)
    for result in results:
        counts[one_line(result.family)][result.outcome] += 1
    rows = [*sorted(counts.items()), ("all", Counter(result.outcome for result in results))]
    width = max(len("family"), *(len(name) for name, _ in rows))
    yield "family".ljust(width) + "".join(f"  {outcome}" for outcome in Outcome)
    for name, row in rows:
        yield name.ljust(width) + "".join(f"  {row[outcome] or '.':>{len(outcome)}}" for outcome in Outcome)
    yield ""


def _by_cause(results: Sequence[Result]) -> Iterator[str]:
    for level in (Level.MUST, Level.SHOULD):
        causes: dict[tuple[str, str], list[Finding]] = defaultdict(list)
        for finding in (
            finding for result in results for finding in result.findings if finding.level is level
        ):
            causes[finding.rule, finding.cause].append(finding)
        ranked = sorted(causes.values(), key=lambda findings: (-len(findings), findings[0].rule))
        for findings in ranked[:MAX_LISTED]:
            message = one_line(findings[0].message.partition("\n")[0])[:140]
            yield f"[{level}] {findings[0].rule}, {_cases(len(findings))}: {message}"
        if len(ranked) > MAX_LISTED:
            yield f"[{level}] and {len(ranked) - MAX_LISTED} more causes"


def _cases(count: int) -> str:
    return f"{count} case{'s' * (count != 1)}"
