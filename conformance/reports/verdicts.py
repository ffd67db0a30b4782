"""Does a client work on this server? Its file says which cases decide that, and what it makes of each fault."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from conformance.apis import APIS
from conformance.apis.common.excuses import SDK_RULES, Excuse
from conformance.apis.common.rule import RULES
from conformance.core.clients.needs import decides, needs_with
from conformance.core.clients.profiles import with_versions
from conformance.core.ids import variant_of
from conformance.core.records.case import DEFAULT_APIS
from conformance.core.records.client import ClientFile, Need
from conformance.core.records.results import Finding, Result, Run
from conformance.core.records.terms import CONCLUSIVE, Mode, Outcome
from conformance.core.text import counted
from conformance.reports.faults import Fault, group_by_fault, headline
from conformance.reports.run_clients import clients_of, versions_in
from conformance.reports.scores import api_of


class ClientStatus(StrEnum):
    WORKS = "works"
    PARTIAL = "partial"
    BROKEN = "broken"
    NO_API = "no API"
    UNKNOWN = "not established"
    NOT_RUN = "not run"


_WORST_FIRST = (
    *(ClientStatus.BROKEN, ClientStatus.PARTIAL, ClientStatus.NO_API),
    *(ClientStatus.UNKNOWN, ClientStatus.NOT_RUN, ClientStatus.WORKS),
)
_STREAM_HELPER = Need.model_construct(name="stream helper", cases=[])


@dataclass(frozen=True)
class Verdict:
    client: str
    title: str
    kind: str
    versions: Sequence[str]
    status: ClientStatus
    reason: str
    faults: list[Fault] = field(default_factory=list)
    """The faults that make it broken or partial, each with only the cases that decide that."""
    missing: list[str] = field(default_factory=list)
    """The features that do not work, if it is `partial`."""
    by_api: dict[str, "Verdict"] = field(default_factory=dict)
    """The verdict on each API, where the client speaks several."""
    lacks_cases: bool = False
    """It is not established only because the run left out cases."""

    @property
    def heading(self) -> str:
        return with_versions(self.title, self.versions)

    @property
    def parts(self) -> list[tuple["Verdict", str]]:
        """Each different verdict with its words: one, unless the APIs differ."""
        groups: dict[str, list[str]] = {}
        for api, verdict in self.by_api.items():
            groups.setdefault(verdict.label, []).append(api)
        if len(groups) < 2:
            return [(self, self._words(()))]
        return [(self.by_api[apis[0]], self.by_api[apis[0]]._words(apis)) for apis in groups.values()]

    @property
    def label(self) -> str:
        return "; ".join(words for _, words in self.parts)

    def _words(self, apis: Sequence[str]) -> str:
        titles = [*map(_title_of, apis)]
        if apis and self.status is ClientStatus.NO_API:
            return f"no {' or '.join(titles)} API"
        status = f"{self.status} on {' and '.join(titles)}" if apis else self.status.value
        return f"{status}: {', '.join(self.missing)}" if self.missing else status


def _title_of(api: str) -> str:
    return APIS[api].title or api if api in APIS else api


def verdicts_of(run: Run) -> list[Verdict]:
    return [_verdict(name, client, run) for name, client in clients_of(run).items()]


def verdict_on(client: str, run: Run) -> Verdict:
    return _verdict(client, clients_of(run)[client], run)


def _verdict(name: str, client: ClientFile, run: Run) -> Verdict:
    versions = versions_in(run, name)
    blank = Verdict(name, client.title, client.kind, versions or (), ClientStatus.NOT_RUN, "")
    if versions is None:
        return replace(blank, reason="the suite did not know this client when the run was made")
    by_api = {api: _OnOneApi(name, client, api, run).verdict(blank) for api in client.apis}
    if len(by_api) == 1:
        return by_api[client.apis[0]]
    verdicts = sorted(by_api.values(), key=lambda each: _WORST_FIRST.index(each.status))
    worst, statuses = verdicts[0], {each.status for each in verdicts}
    is_usable = not statuses.isdisjoint({ClientStatus.WORKS, ClientStatus.PARTIAL})
    status = worst.status
    if is_usable and status in (ClientStatus.BROKEN, ClientStatus.NO_API):
        status = ClientStatus.PARTIAL
    elif ClientStatus.UNKNOWN in statuses and status in (ClientStatus.BROKEN, ClientStatus.NO_API):
        status = ClientStatus.UNKNOWN
    reason = worst.reason
    if status is ClientStatus.WORKS:
        reason = _OnOneApi(name, client, None, run).why_it_works()
    faults = {fault.key: fault for each in reversed(verdicts) for fault in each.faults}
    return replace(
        worst,
        status=status,
        reason=reason,
        faults=[
            faults[key] for key in dict.fromkeys(fault.key for each in verdicts for fault in each.faults)
        ],
        by_api=by_api,
        lacks_cases=all(each.lacks_cases for each in verdicts),
    )


class _OnOneApi:
    """Judges one client by the results on one API, or on all of them if `api` is None."""

    def __init__(self, name: str, client: ClientFile, api: str | None, run: Run) -> None:
        self._name, self._client, self._api, self._run = name, client, api, run
        self._results = [result for result in run.results if self._is_on_the_api(result.id, result.api)]
        self._needed = [result for result in self._results if self._is_needed(result.id, result.needed_by)]

    def verdict(self, blank: Verdict) -> Verdict:
        run, needed = self._run, self._needed
        listed = {*map(api_of, run.not_run), *(api_of(each.id, each.api) for each in run.results)}
        if self._api not in (*listed, *DEFAULT_APIS):
            return replace(blank, reason=f"the run has no case on the {self._api} API")
        if needed and all(result.lacks_its_api for result in needed):
            return replace(
                blank, status=ClientStatus.NO_API, reason=needed[0].reason or "the server lacks its API"
            )
        by_need = self._faults_by_need()
        if core := [result for need, results in by_need if need.core for result in results]:
            faults = group_by_fault(core)
            return replace(
                blank, status=ClientStatus.BROKEN, reason=headline(faults[0].example[1]), faults=faults
            )
        if unknown := self._not_established(blank, core=True):
            return unknown
        missing = list(dict.fromkeys(need.name for need, _ in by_need))
        absent = [result for result in needed if result.outcome is Outcome.UNSUPPORTED]
        absent = [result for result in absent if not self._need_of(result.id).only_if_failed]
        missing += sorted({name for result in absent for name in result.lacks or [f"{result.api} API"]})
        if missing:
            faults = group_by_fault(result for _, results in by_need for result in results)
            reason = headline(faults[0].example[1]) if faults else absent[0].reason
            return replace(blank, status=ClientStatus.PARTIAL, reason=reason, faults=faults, missing=missing)
        works = replace(blank, status=ClientStatus.WORKS, reason=self.why_it_works())
        return self._not_established(blank, core=False) or works

    def why_it_works(self) -> str:
        reason = f"nothing breaks it in the {counted(len(self._needed), 'case')} that it needs"
        if elsewhere := len(group_by_fault(result for result, _ in self._breaking())):
            reason += f"; {counted(elsewhere, 'fault')} in rarer cases can"
        return reason

    def _is_on_the_api(self, case_id: str, stored: str | None = None) -> bool:
        return self._api is None or (api_of(case_id, stored) or self._client.apis[0]) == self._api

    def _is_needed(self, case_id: str, needed_by: Collection[str]) -> bool:
        return decides(self._name, self._client, case_id, needed_by)

    def _need_of(self, case_id: str, rule: str | None = None) -> Need:
        """A case of the user's own that says `needed_by` is a core need by itself."""
        fitting = (
            need for need in needs_with(self._name, self._client, case_id) if need.rule in (None, rule)
        )
        return next(fitting, Need.model_construct(name=case_id, cases=[], core=True))

    def _breaking(self) -> Iterator[tuple[Result, Finding]]:
        """Each result comes once for each finding that names the client, and has only that finding."""
        for result in self._results:
            for finding in result.musts:
                if self._name in finding.breaks:
                    yield result.model_copy(update={"findings": [finding]}), finding

    def _faults_by_need(self) -> list[tuple[Need, list[Result]]]:
        """Needs are in the order of the client's file."""
        found: dict[tuple[str, bool], tuple[Need, list[Result]]] = {}
        for result, finding in self._breaking():
            if self._is_of_the_stream_helper(result, finding):
                need = _STREAM_HELPER
            elif self._is_needed(result.id, result.needed_by):
                need = self._need_of(result.id, finding.rule)
            else:
                continue
            found.setdefault((need.name, need.core), (need, []))[1].append(result)
        order = [need.name for need in reversed(self._client.needs)]
        return sorted(
            found.values(), key=lambda pair: -order.index(pair[0].name) if pair[0].name in order else 1
        )

    def _is_of_the_stream_helper(self, result: Result, finding: Finding) -> bool:
        """The SDK's `create` passes events on as they are; only its helpers put them together, in any agreed case."""
        api, rule = APIS.get(api_of(result.id, result.api)), RULES.get(finding.rule)
        by_replay = finding.rule in SDK_RULES or bool(rule and rule.explains.intersection(SDK_RULES))
        is_its_sdk = bool(api and api.sdk and api.sdk.client == self._name)
        return is_its_sdk and by_replay and _is_streamed(result) and result.agreed is not False

    def _not_established(self, blank: Verdict, core: bool) -> Verdict | None:
        unknown, run = replace(blank, status=ClientStatus.UNKNOWN), self._run
        answered = [result for result in self._needed if result.outcome is not Outcome.UNSUPPORTED]
        if why := next(self._doubts(answered, core), None):
            return replace(unknown, reason=why)
        if "needed_not_run" not in run.model_fields_set and (run.not_run or run.partial):
            return replace(unknown, reason="the run is partial, and may lack cases that it needs")
        absent = [
            case_id
            for case_id in run.not_run
            if self._is_on_the_api(case_id)
            and self._is_needed(case_id, run.needed_not_run.get(case_id, ()))
            and self._need_of(case_id).core == core
            and not self._need_of(case_id).only_if_failed
        ]
        if absent or not answered:
            lacks = f"lacks {counted(len(absent), 'case')}" if absent else "has no case"
            return replace(unknown, reason=f"the run {lacks} that it needs", lacks_cases=True)
        return None

    def _doubts(self, results: Sequence[Result], core: bool) -> Iterator[str]:
        by_need: dict[str, list[Result]] = {}
        for result in results:
            if (need := self._need_of(result.id)).only_if_failed:
                continue
            if need.core == core:
                by_need.setdefault(need.name, []).append(result)
            for finding in result.musts:
                if self._need_of(result.id, finding.rule).core == core and not self._was_measured(
                    result, finding
                ):
                    yield f"{result.id} fails by {finding.rule}, and the client was never run on that fault"
        for name, group in by_need.items():
            unproven = [
                r for r in group if r.outcome not in CONCLUSIVE or (r.outcome is Outcome.FAIL and not r.musts)
            ]
            # A real model cooperates only at times, so one case that it does cooperate in is enough.
            enough = self._run.target.mode is Mode.ANY_MODEL and len(unproven) < len(group)
            for result in unproven:
                if not (enough and result.outcome is Outcome.INCONCLUSIVE):
                    yield f"{name} is {result.outcome}" + (f": {result.reason}" if result.reason else "")

    def _was_measured(self, result: Result, finding: Finding) -> bool:
        # What an SDK did with a stream is no fault that another client could be put to.
        if self._name in (*finding.breaks, *finding.copes) or finding.rule in SDK_RULES:
            return True
        client, fault, api = self._client, finding.measured_as or finding.rule, self._api or ""
        seen = {client.is_broken_by(fault, version, api, _is_streamed(result)) for version in client.versions}
        if finding.measured_as:
            # The client may have been measured since the run. One field says nothing of another, though.
            is_of_any_field = fault in RULES and Excuse.CLIENT_COPES in RULES[fault].excuses
            return seen == {False} and not is_of_any_field
        # An older finding does not say who copes. A rule that could name clients left this one out on purpose.
        return bool(finding.breaks) or None not in seen


def _is_streamed(result: Result) -> bool:
    return "plain" not in variant_of(result.id).split("-")[1:2]


def deciding_faults(verdicts: Sequence[Verdict]) -> list[Fault]:
    """Gives the faults that break a client on some API, then those that make one partial."""
    each_api = [each for verdict in verdicts for each in verdict.by_api.values() or [verdict]]
    return [
        fault
        for status in (ClientStatus.BROKEN, ClientStatus.PARTIAL)
        for verdict in each_api
        if verdict.status is status
        for fault in verdict.faults
    ]
