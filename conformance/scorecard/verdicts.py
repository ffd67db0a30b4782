"""Does a client work? It breaks where a case that it needs has a `must` finding that breaks it."""

from dataclasses import dataclass
from enum import StrEnum

from conformance.core.text import counted
from conformance.records.results import Result, Run
from conformance.records.terms import CONCLUSIVE, Outcome
from conformance.results.causes import Cause, group_by_cause, headline


class ClientStatus(StrEnum):
    WORKS = "works"
    BREAKS = "breaks"
    UNKNOWN = "not established"


@dataclass(frozen=True)
class Verdict:
    client: str
    status: ClientStatus
    reason: str
    causes: list[Cause]
    """What breaks it, with only the cases that it needs; the one that fails most of them is first."""


def verdict_on(client: str, run: Run) -> Verdict:
    needed = [result for result in run.results if client in result.needed_by]
    if causes := _breaking(client, needed):
        return Verdict(client, ClientStatus.BREAKS, headline(causes[0].example[1]), causes)
    if why := _why_not_established(client, needed, run):
        return Verdict(client, ClientStatus.UNKNOWN, why, [])
    reason = f"nothing breaks it in the {counted(len(needed), 'case')} that it needs"
    if failing := sum(result.outcome is Outcome.FAIL for result in needed):
        reason += f", though other rules fail {failing:,} of them"
    if elsewhere := len(_breaking(client, run.results)):
        reason += f"; {counted(elsewhere, 'fault')} in other cases could break it"
    return Verdict(client, ClientStatus.WORKS, reason, [])


def _breaking(client: str, results: list[Result]) -> list[Cause]:
    return group_by_cause(
        result.model_copy(update={"findings": findings})
        for result in results
        if (findings := [finding for finding in result.musts if client in finding.breaks])
    )


def _why_not_established(client: str, needed: list[Result], run: Run) -> str | None:
    inconclusive = [
        r for r in needed if r.outcome not in CONCLUSIVE or (r.outcome is Outcome.FAIL and not r.musts)
    ]
    if inconclusive:
        first = inconclusive[0]
        if first.outcome is Outcome.UNSUPPORTED and first.reason:
            return first.reason
        alike = sum(result.outcome is first.outcome for result in inconclusive)
        return f"{first.outcome} in {counted(alike, 'case')} that it needs"
    if "needed_not_run" not in run.model_fields_set:
        if run.not_run or run.partial:
            return "the run is partial, and may lack cases that it needs"
    elif absent := sum(client in clients for clients in run.needed_not_run.values()):
        return f"the run lacks {counted(absent, 'case')} that it needs"
    return None if needed else "the run has no case that it needs"
