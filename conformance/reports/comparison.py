"""One server's faults across dialects."""

from collections.abc import Mapping

from conformance.core.records.results import Run
from conformance.core.records.terms import CONCLUSIVE, Level
from conformance.reports.faults import Fault, group_by_fault

COMMON = "in every dialect"


def faults_across(runs: Mapping[str, Run], share: float = 1) -> dict[str, list[tuple[str, Fault]]]:
    """By a heading that says where they show: each fault, with the first dialect that has it. Common ones are first.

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
        # A dialect that cannot say those cases is no counterexample.
        able = [name for name in runs if name in faults or not cases.isdisjoint(judged[name])]
        is_common = len(faults) > 1 and len(faults) >= share * len(able)
        heading = COMMON if is_common else f"only in {', '.join(faults)}"
        groups.setdefault(heading, []).append(next(iter(faults.items())))
    return dict(sorted(groups.items(), key=lambda group: group[0] != COMMON))
