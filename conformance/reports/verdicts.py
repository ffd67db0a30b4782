"""Does a client work on this server? Its file says which cases decide that."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from conformance.apis import APIS
from conformance.apis.common.excuses import SDK_RULES
from conformance.apis.common.rule import RULES
from conformance.core.clients.needs import decides, needs_with
from conformance.core.clients.profiles import PROFILES, with_verdicts
from conformance.core.ids import variant_of
from conformance.core.records.case import DEFAULT_APIS
from conformance.core.records.client import Need
from conformance.core.records.results import Finding, Result, Run
from conformance.core.records.terms import CONCLUSIVE, Mode, Outcome
from conformance.core.text import counted
from conformance.reports.faults import Fault, group_by_fault, headline
from conformance.reports.scores import api_of


class ClientStatus(StrEnum):
    WORKS = "works"
    PARTIAL = "partial"
    BROKEN = "broken"
    NO_API = "no API"
    UNKNOWN = "not established"
    NOT_RUN = "not run"


@dataclass(frozen=True)
class Verdict:
    client: str
    status: ClientStatus
    reason: str
    faults: list[Fault] = field(default_factory=list)
    """The faults that make it broken or partial, each with only the cases that decide that."""
    missing: list[str] = field(default_factory=list)
    """The features that do not work, if it is `partial`."""

    @property
    def label(self) -> str:
        return f"{self.status}: {', '.join(self.missing)}" if self.missing else self.status


def verdicts_of(run: Run) -> list[Verdict]:
    return [verdict_on(client, run) for client in with_verdicts()]


def verdict_on(client: str, run: Run) -> Verdict:
    apis = set(PROFILES[client].apis)
    listed = {*map(api_of, run.not_run), *(api_of(each.id, each.api) for each in run.results)}
    if apis.isdisjoint([*listed, *DEFAULT_APIS]):
        return Verdict(
            client, ClientStatus.NOT_RUN, f"the run has no case on the {PROFILES[client].apis[0]} API"
        )
    needed = [result for result in run.results if _is_needed(client, result.id, result.needed_by)]
    answered = [result for result in needed if result.outcome is not Outcome.UNSUPPORTED]
    # An API that was left out of the run may still be there.
    tried = {api_of(result.id, result.api) for result in needed}
    if needed and all(result.lacks_its_api for result in needed) and (len(apis) == 1 or tried >= apis):
        return Verdict(client, ClientStatus.NO_API, needed[0].reason or "the server lacks its API")
    by_need = _faults_by_need(client, run)
    if core := [result for need, results in by_need if need.core for result in results]:
        faults = group_by_fault(core)
        return Verdict(client, ClientStatus.BROKEN, headline(faults[0].example[1]), faults)
    if why := _not_established(client, run, answered, core=True):
        return Verdict(client, ClientStatus.UNKNOWN, why)
    missing = list(dict.fromkeys(need.name for need, _ in by_need))
    absent = [result for result in needed if result.outcome is Outcome.UNSUPPORTED]
    missing += sorted({name for result in absent for name in result.lacks or [f"{result.api} API"]})
    if missing:
        faults = group_by_fault(result for _, results in by_need for result in results)
        reason = headline(faults[0].example[1]) if faults else absent[0].reason
        return Verdict(client, ClientStatus.PARTIAL, reason, faults, missing)
    if why := _not_established(client, run, answered, core=False):
        return Verdict(client, ClientStatus.UNKNOWN, why)
    reason = f"nothing breaks it in the {counted(len(needed), 'case')} that it needs"
    if elsewhere := len(group_by_fault(filter(None, (_breaking(client, result) for result in run.results)))):
        reason += f"; {counted(elsewhere, 'fault')} in rarer cases can"
    return Verdict(client, ClientStatus.WORKS, reason)


def _is_needed(client: str, case_id: str, stored: Collection[str]) -> bool:
    return decides(client, PROFILES[client], case_id, stored)


def _need_of(client: str, case_id: str, rule: str | None) -> Need:
    """A case of the user's own that says `needed_by` is a core need by itself."""
    fitting = (need for need in needs_with(PROFILES[client], case_id) if need.rule in (None, rule))
    return next(fitting, Need.model_construct(name=case_id, cases=[], core=True))


def _breaking(client: str, result: Result) -> Result | None:
    findings = [finding for finding in result.musts if client in finding.breaks]
    return result.model_copy(update={"findings": findings}) if findings else None


def _faults_by_need(client: str, run: Run) -> list[tuple[Need, list[Result]]]:
    """Each result has only the finding that counts against that need. Needs are in the table's order."""
    helper = Need.model_construct(name="stream helper", cases=[])
    found: dict[tuple[str, bool], tuple[Need, list[Result]]] = {}
    for result in run.results:
        for finding in result.musts:
            if client not in finding.breaks:
                continue
            if _is_of_the_stream_helper(client, result, finding):
                need = helper
            elif _is_needed(client, result.id, result.needed_by):
                need = _need_of(client, result.id, finding.rule)
            else:
                continue
            found.setdefault((need.name, need.core), (need, []))[1].append(
                result.model_copy(update={"findings": [finding]})
            )
    order = [need.name for need in reversed(PROFILES[client].needs)]
    return sorted(found.values(), key=lambda pair: -order.index(pair[0].name) if pair[0].name in order else 1)


def _is_of_the_stream_helper(client: str, result: Result, finding: Finding) -> bool:
    """The SDK's `create` passes events on as they are; only its helpers put them together, in any case."""
    api, rule = APIS.get(api_of(result.id, result.api)), RULES.get(finding.rule)
    by_replay = finding.rule in SDK_RULES or bool(rule and rule.explains.intersection(SDK_RULES))
    streamed = "plain" not in variant_of(result.id).split("-")[1:2]
    return bool(api and api.sdk and api.sdk.client == client) and by_replay and streamed


def _not_established(client: str, run: Run, results: Sequence[Result], core: bool) -> str | None:
    by_need: dict[str, list[Result]] = {}
    for result in results:
        if (need := _need_of(client, result.id, None)).core == core:
            by_need.setdefault(need.name, []).append(result)
    for name, group in by_need.items():
        unproven = [
            r for r in group if r.outcome not in CONCLUSIVE or (r.outcome is Outcome.FAIL and not r.musts)
        ]
        # A real model cooperates only at times, so one case that it does cooperate in is enough.
        enough = run.target.mode is Mode.ANY_MODEL and len(unproven) < len(group)
        for result in unproven:
            if not (enough and result.outcome is Outcome.INCONCLUSIVE):
                return f"{name} is {result.outcome}" + (f": {result.reason}" if result.reason else "")
    if "needed_not_run" not in run.model_fields_set and (run.not_run or run.partial):
        return "the run is partial, and may lack cases that it needs"
    absent = [
        case_id
        for case_id in run.not_run
        if _is_needed(client, case_id, run.needed_not_run.get(case_id, ()))
        and _need_of(client, case_id, None).core == core
    ]
    if absent:
        return f"the run lacks {counted(len(absent), 'case')} that it needs"
    return None if results else "the run has no case that it needs"


def deciding_faults(verdicts: Sequence[Verdict]) -> list[Fault]:
    """Gives the faults that break a client, then those that make one partial."""
    return [
        fault
        for status in (ClientStatus.BROKEN, ClientStatus.PARTIAL)
        for v in verdicts
        if v.status is status
        for fault in v.faults
    ]
