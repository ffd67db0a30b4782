"""What comes before the last screen: each fault with its evidence, and what was not judged."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from conformance.cli.terminal.listing import Listed, Listing
from conformance.core.records.results import Result, Run
from conformance.core.records.terms import Level, Mode, Outcome
from conformance.core.text import counted, one_line
from conformance.engine.failure import background, reproduction
from conformance.reports.advice import advice_on, known_about
from conformance.reports.faults import worst_first
from conformance.reports.scores import scored_variants, scores_of
from conformance.reports.support import Support, support_of
from conformance.reports.text import describe_finding

# Without -v, so many faults are shown in full, and any other that is new or decides a verdict.
IN_FULL = 5
MAX_WARNINGS = 5
# With so few failing cases, each gets its difference from the reference too.
FEW_CASES = 3


def details(listing: Listing, with_evidence: bool) -> Iterator[str]:
    yield from _faults(listing, with_evidence)
    for name, run in listing.runs.items():
        if lines := [*_about_the_run(listing, run), *_fixed_entries(listing, name)]:
            yield from ("", *([f"In the {name} format:"] if name else []), *lines)


def _faults(listing: Listing, with_evidence: bool) -> Iterator[str]:
    deciding, listed = {fault.key for fault in listing.deciding}, [*listing.faults.values()]
    if listing.is_gated and not listing.verbose:
        listed = listing.new_faults
    few = len({case for each in listed for case in each.fault.seen}) <= FEW_CASES
    brief = []
    for each in listed:
        matters = each.number <= IN_FULL or each.fault.key in deciding or listing.is_gated
        is_wanted = listing.verbose or (matters and not listing.plan.update_baseline)
        if with_evidence and is_wanted and each.example:
            yield from ("", f"-- {_heading(each)}", *_in_full(each, few, listing))
        else:
            brief.append(f"{_heading(each)}: {_in_one_line(each)}")
    yield from ("", *brief) if brief else ()


def _heading(listed: Listed) -> str:
    cases = counted(len(listed.fault.seen), "case")
    if listed.plan.baseline and 0 < len(listed.new_cases) < len(listed.fault.seen):
        cases = f"{len(listed.new_cases):,} of its {cases} not in the baseline"
    return one_line(", ".join(filter(None, [listed.name, cases, listed.dialects])))


def _in_full(listed: Listed, few: bool, listing: Listing) -> Iterator[str]:
    assert listed.example
    fault, result, target = listed.fault, listed.example.result, listed.run.target
    finding, asked = fault.seen[result.id][1], () if listing.verbose else listing.plan.for_
    clients = {
        field: [each for each in getattr(fault, field) if not asked or each.partition("@")[0] in asked]
        for field in ("breaks", "releases")
    }
    shown = finding.model_copy(update={**clients, "count": 1})
    yield describe_finding(shown, result=result)
    if others := fault.forms_besides(finding):
        yield one_line(f"  also seen: {others}")
    yield from background(result, finding)
    yield from (f"  try: {one_line(each)}" for each in advice_on(result, shown, target))
    yield from (f"  known: {each}" for each in known_about(result, finding, target).sentences)
    yield from reproduction(listed.example, finding.step, listed.plan, target, few)


def _in_one_line(listed: Listed) -> str:
    return one_line(f"[must] {listed.fault.example[1].rule}: {listed.fault.headline} ({listed.case})")


def _about_the_run(listing: Listing, run: Run) -> Iterator[str]:
    if not listing.is_narrow:
        yield from _warnings(run, None if listing.verbose else MAX_WARNINGS)
    if listing.verbose:
        yield from ("", *_support_table(run), "", *_by_family(run.results), "")
    yield from _not_judged(run, listing.is_narrow)
    if not (run.not_run or listing.is_narrow):
        yield f"scores: {'; '.join(score.label for score in scores_of(scored_variants(run)))}"
    if listing.verbose or run.target.mode is Mode.ANY_MODEL:
        used = [sum(r.input_tokens for r in run.results), sum(r.output_tokens for r in run.results)]
        yield f"tokens: {used[0]:,} in, {used[1]:,} out"


def _warnings(run: Run, limit: int | None) -> Iterator[str]:
    warnings = [fault for fault in worst_first(run.results, ()) if fault.level is Level.SHOULD]
    for fault in warnings[:limit]:
        result, finding = fault.example
        cases = counted(len(fault.seen), "case")
        yield one_line(f"[should] {finding.rule}, {cases}: {fault.headline} ({result.id})")
    if more := len(warnings) - len(warnings[:limit]):
        yield f"[should] and {more} more; -v lists them"


def _not_judged(run: Run, is_narrow: bool) -> Iterator[str]:
    for outcome in (
        [Outcome.ERROR] if is_narrow else [Outcome.ERROR, Outcome.UNSUPPORTED, Outcome.INCONCLUSIVE]
    ):
        reasons = Counter(result.reason for result in run.results if result.outcome is outcome)
        yield from (f"{outcome}, {counted(n, 'case')}: {one_line(why)}" for why, n in reasons.most_common(3))
    if flaky := [result.id for result in run.results if result.flaky]:
        yield f"flaky: {one_line(', '.join(flaky))}"
    if run.left_out and not is_narrow:
        yield f"left out: {counted(len(run.left_out), 'case')} that cannot be run on this model"
    if run.not_run and not is_narrow:
        why = "not selected or not reached" if run.partial else "not selected"
        costly = ", or in need of --costly" if run.target.mode is Mode.ANY_MODEL else ""
        yield f"not run: {counted(len(run.not_run), 'case')}, {why}{costly}"


def _fixed_entries(listing: Listing, dialect: str) -> Iterator[str]:
    baseline, run = listing.plans[dialect].known_failures, listing.runs[dialect]
    cases: dict[str, list[str]] = defaultdict(list)
    for entry in (
        *(e for result in run.results for e in baseline.fixed(result)),
        *baseline.fixed_patterns(run),
    ):
        cases[entry.rule].append(entry.case)
    for rule, (first, *others) in cases.items():
        more = f", or in {counted(len(others), 'other case')}" if others else ""
        yield one_line(f"fixed: {first}: {rule} no longer fails here{more}")


def _support_table(run: Run) -> Iterator[str]:
    entries = support_of(run)
    labels = {f"{each.title}:": each.label for each in entries if each.by_api}
    if untried := [each.title for each in entries if not each.by_api]:
        labels[f"{Support.NOT_TRIED}:"] = ", ".join(untried)
    width = max(map(len, labels))
    yield from (one_line(f"{title:<{width}} {label}") for title, label in labels.items())


def _by_family(results: Sequence[Result]) -> Iterator[str]:
    counts: dict[str, Counter[Outcome]] = defaultdict(Counter)
    for result in results:
        counts[one_line(result.family)][result.outcome] += 1
    rows = [*sorted(counts.items()), ("all", Counter(result.outcome for result in results))]
    width = max(len("family"), *(len(name) for name, _ in rows))
    yield "family".ljust(width) + "".join(f"  {outcome}" for outcome in Outcome)
    for name, row in rows:
        yield name.ljust(width) + "".join(f"  {row[outcome] or '.':>{len(outcome)}}" for outcome in Outcome)
