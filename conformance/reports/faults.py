"""Findings grouped by their key: one missing field that fails 200 cases is one fault."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from conformance.core.records.results import Finding, Result, Run
from conformance.core.records.terms import CONCLUSIVE, Level
from conformance.reports.headlines import headline
from conformance.rules.errors import FAILED_REQUEST_RULES

COMMON = "in every dialect"


def example_rank(result: Result, finding: Finding) -> tuple[bool, bool, bool, int]:
    """The best example breaks a client, is needed by one, is among the basics, and has no other fault."""
    return not finding.breaks, not result.needed_by, result.family != "basics", len(result.musts)


@dataclass
class Fault:
    key: str
    level: Level
    seen: dict[str, tuple[Result, Finding]] = field(default_factory=dict)
    """Each case that shows it, by its id."""

    @cached_property
    def example(self) -> tuple[Result, Finding]:
        """A general fault is shown by itself, and not by one of the consequences that are counted under it."""
        return min(self.seen.values(), key=lambda pair: (bool(pair[1].own_fault), example_rank(*pair)))

    def forms_besides(self, shown: Finding) -> str:
        """Lists the other forms that show it, where it has such."""
        findings = (each for result, _ in self.seen.values() for each in result.findings)
        forms = dict.fromkeys(each.form for each in findings if each.key == self.key and each.form)
        # A fault's only form is the one that is shown, also where another rule saw it.
        return "; ".join(form for form in forms if form != shown.form) if len(forms) > 1 else ""

    @cached_property
    def headline(self) -> str:
        result, finding = self.example
        return headline(finding, result)

    @property
    def breaks(self) -> list[str]:
        return sorted({client for _, finding in self.seen.values() for client in finding.breaks})

    @property
    def releases(self) -> list[str]:
        return sorted({release for _, finding in self.seen.values() for release in finding.releases})


def could_show(result: Result, finding: Finding) -> bool:
    """A request that fails has no answer in which another kind of fault could show."""
    is_hidden = finding.rule not in FAILED_REQUEST_RULES and not result.failed_rules.isdisjoint(
        FAILED_REQUEST_RULES
    )
    return result.outcome in CONCLUSIVE and not is_hidden


def shows(result: Result, finding: Finding) -> bool:
    """Says whether this result of the same case, from another run, has that fault too.

    The same symptom counts as well, since another run may have counted the fault under a more general key.
    """
    return any(each.key == finding.key or each.symptom == finding.symptom for each in result.findings)


def group_by_fault(results: Iterable[Result]) -> list[Fault]:
    """The gravest level comes first, and within it the fault that most cases show."""
    faults: dict[tuple[str, Level], Fault] = {}
    for result in results:
        for finding in result.findings:
            fault = faults.setdefault((finding.key, finding.level), Fault(finding.key, finding.level))
            if result.id not in fault.seen or (fault.seen[result.id][1].own_fault and not finding.own_fault):
                fault.seen[result.id] = result, finding
    return sorted(
        faults.values(), key=lambda each: (list(Level).index(each.level), -len(each.seen), each.key)
    )


def worst_first(results: Iterable[Result], deciding: Sequence[Fault]) -> list[Fault]:
    """Within a level, those of `deciding` come first and in its order, and then those that can break a client."""
    rank = {fault.key: index for index, fault in reversed(list(enumerate(deciding)))}
    return sorted(
        group_by_fault(results),
        key=lambda fault: (
            list(Level).index(fault.level),
            rank.get(fault.key, len(deciding)),
            not fault.breaks,
        ),
    )


def faults_across(runs: Mapping[str, Run], share: float = 1) -> dict[str, list[tuple[str, Fault]]]:
    """Groups one server's faults by the dialects that have them, with the common ones first.

    The keys are headings, and each fault comes with the first dialect that has it.
    A fault is common if this `share` of the dialects have it.
    """
    found: dict[str, dict[str, Fault]] = {}
    for name, run in runs.items():
        for fault in group_by_fault(run.results):
            if fault.level is Level.MUST:
                found.setdefault(fault.key, {})[name] = fault
    judged = {
        name: {each.id for each in run.results if each.outcome in CONCLUSIVE} for name, run in runs.items()
    }
    groups: dict[str, list[tuple[str, Fault]]] = {}
    for faults in sorted(found.values(), key=len, reverse=True):
        cases = {case_id for fault in faults.values() for case_id in fault.seen}
        # A dialect that cannot express those cases is no counterexample.
        able = [name for name in runs if name in faults or not cases.isdisjoint(judged[name])]
        is_common = len(faults) > 1 and len(faults) >= share * len(able)
        heading = COMMON if is_common else f"only in {', '.join(faults)}"
        groups.setdefault(heading, []).append(next(iter(faults.items())))
    return dict(sorted(groups.items(), key=lambda group: group[0] != COMMON))
