"""One server's faults across dialects."""

from collections.abc import Mapping

from conformance.core.records.results import Run
from conformance.core.records.terms import CONCLUSIVE, Level
from conformance.reports.causes import Cause, CauseKey, group_by_cause

COMMON = "in every dialect"


def faults_across(runs: Mapping[str, Run], share: float = 1) -> dict[str, list[tuple[str, Cause]]]:
    """By a heading that says where they show: each fault, with the first dialect that has it. Common ones are first.

    A fault is common if this `share` of the dialects have it.
    """
    found: dict[CauseKey, dict[str, Cause]] = {}
    for name, run in runs.items():
        for cause in group_by_cause(run.results):
            if cause.key[0] is Level.MUST:
                found.setdefault(cause.key, {})[name] = cause
    judged = {
        name: {each.id for each in run.results if each.outcome in CONCLUSIVE} for name, run in runs.items()
    }
    groups: dict[str, list[tuple[str, Cause]]] = {}
    for causes in sorted(found.values(), key=len, reverse=True):
        cases = {case_id for cause in causes.values() for case_id in cause.seen}
        # A dialect that cannot say those cases is no counterexample.
        able = [name for name in runs if name in causes or not cases.isdisjoint(judged[name])]
        is_common = len(causes) > 1 and len(causes) >= share * len(able)
        heading = COMMON if is_common else f"only in {', '.join(causes)}"
        groups.setdefault(heading, []).append(next(iter(causes.items())))
    return dict(sorted(groups.items(), key=lambda group: group[0] != COMMON))
