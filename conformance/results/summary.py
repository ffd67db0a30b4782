"""The end of a run in the terminal: outcomes by family, then the distinct faults."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from conformance.core.text import counted, one_line
from conformance.records.results import Result, Run, Target
from conformance.records.terms import Level, Outcome
from conformance.results.causes import group_by_cause, headline

MAX_LISTED = 15


def describe_target(target: Target) -> str:
    about = [f"{target.name} {target.version or ''}".strip(), f"model {target.model}", f"{target.mode} mode"]
    if target.dialect:
        about.append(f"dialect {target.dialect}")
    if backend := target.backend:
        software = " (software)" if backend.get("software") else ""
        about.append(f"{backend.get('backend')} on {backend.get('device')}{software}")
    return one_line(", ".join(about))


def summarise(run: Run) -> Iterator[str]:
    yield from _by_family(run.results)
    yield from _by_cause(run.results)
    for outcome in (Outcome.ERROR, Outcome.UNSUPPORTED):
        reasons = Counter(result.reason for result in run.results if result.outcome is outcome)
        yield from (
            f"{outcome}, {counted(count, 'case')}: {one_line(why)}" for why, count in reasons.most_common(3)
        )
    if flaky := [result.id for result in run.results if result.flaky]:
        yield f"flaky: {one_line(', '.join(flaky))}"
    if run.left_out:
        yield f"left out: {counted(len(run.left_out), 'case')} that the {run.target.dialect} dialect cannot express"
    if run.not_run:
        yield f"not run: {counted(len(run.not_run), 'case')}" + (
            "; the run is PARTIAL" if run.partial else ""
        )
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
    causes = group_by_cause(results)
    for level in (Level.MUST, Level.SHOULD):
        ranked = [cause for cause in causes if cause.key[0] is level]
        for cause in ranked[:MAX_LISTED]:
            _, finding = cause.example
            yield f"[{level}] {finding.rule}, {counted(len(cause.seen), 'case')}: {one_line(headline(finding, 140))}"
        if len(ranked) > MAX_LISTED:
            yield f"[{level}] and {len(ranked) - MAX_LISTED} more causes"
