"""Does a client work? It breaks where a case that it needs has a `must` finding that breaks it."""

from dataclasses import dataclass
from enum import StrEnum

from conformance.results.causes import Cause, group_by_cause, headline, musts
from conformance.results.model import Result, Run
from conformance.terms import SETTLED, Client, Outcome


class Standing(StrEnum):
    WORKS = "works"
    BREAKS = "breaks"
    UNKNOWN = "not established"


@dataclass(frozen=True)
class Verdict:
    client: Client
    standing: Standing
    reason: str
    causes: list[Cause]
    """What breaks it, with only the cases that it needs; the one that fails most of them is first."""


def verdict_on(client: Client, run: Run) -> Verdict:
    needed = [result for result in run.results if client in result.needed_by]
    if causes := _breaking(client, needed):
        return Verdict(client, Standing.BREAKS, headline(causes[0].example[1]), causes)
    if doubt := _doubt(client, needed, run):
        return Verdict(client, Standing.UNKNOWN, doubt, [])
    reason = f"nothing breaks it in the {counted(len(needed), 'case')} that it needs"
    if failing := sum(result.outcome is Outcome.FAIL for result in needed):
        reason += f", though other rules fail {failing:,} of them"
    if elsewhere := len(_breaking(client, run.results)):
        reason += f"; {counted(elsewhere, 'fault')} in other cases could break it"
    return Verdict(client, Standing.WORKS, reason, [])


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _breaking(client: Client, results: list[Result]) -> list[Cause]:
    return group_by_cause(
        result.model_copy(update={"findings": findings})
        for result in results
        if (findings := [finding for finding in musts(result) if client in finding.breaks])
    )


def _doubt(client: Client, needed: list[Result], run: Run) -> str | None:
    unsettled = [
        r for r in needed if r.outcome not in SETTLED or (r.outcome is Outcome.FAIL and not musts(r))
    ]
    if unsettled:
        first = unsettled[0]
        if first.outcome is Outcome.UNSUPPORTED and first.reason:
            return first.reason
        alike = sum(result.outcome is first.outcome for result in unsettled)
        return f"{first.outcome} in {counted(alike, 'case')} that it needs"
    if "needed_not_run" not in run.model_fields_set:
        if run.not_run or run.partial:
            return "the run is partial, and may lack cases that it needs"
    elif absent := sum(client in clients for clients in run.needed_not_run.values()):
        return f"the run lacks {counted(absent, 'case')} that it needs"
    return None if needed else "the run has no case that it needs"
