"""Does a client work on this server? Its file says which cases decide that, and what it makes of each fault."""

import functools
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from conformance.apis import APIS
from conformance.apis.common.excuses import SDK_RULES, Excuse
from conformance.apis.common.rule import RULES
from conformance.core.clients.needs import decides, needs_with
from conformance.core.clients.profiles import with_versions
from conformance.core.ids import case_name, family_of, matches, variant_of
from conformance.core.records.case import DEFAULT_APIS
from conformance.core.records.client import ClientFile, Need
from conformance.core.records.results import Finding, Result, Run
from conformance.core.records.terms import CONCLUSIVE, Level, Mode, Outcome
from conformance.core.text import counted
from conformance.reports.consequences import TASK_RULE
from conformance.reports.faults import Fault, group_by_fault
from conformance.reports.run_clients import clients_of, shipped_clients, versions_in
from conformance.reports.scores import api_of
from conformance.reports.staleness import is_stale
from conformance.rules.errors import FAILED_REQUEST_RULES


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
BEST_FIRST = (
    *(ClientStatus.WORKS, ClientStatus.PARTIAL, ClientStatus.UNKNOWN),
    *(ClientStatus.NOT_RUN, ClientStatus.BROKEN, ClientStatus.NO_API),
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
    cases: dict[str, list[Result]] = field(default_factory=dict)
    """The results that it rests on, by the name of the need."""
    other_faults: list[Fault] = field(default_factory=list)
    """The faults that break the client only in cases which do not decide its verdict."""
    untested: list[str] = field(default_factory=list)
    """The needs whose cases are newer than the run."""

    @property
    def is_established(self) -> bool:
        return self.status not in (ClientStatus.UNKNOWN, ClientStatus.NOT_RUN)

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
        if self.untested and self.status is ClientStatus.WORKS:
            return f"{status} as far as tested"
        return f"{status}: {', '.join(self.missing)}" if self.missing else status


def _title_of(api: str) -> str:
    return APIS[api].title or api if api in APIS else api


def verdicts_of(run: Run) -> list[Verdict]:
    contents = _Contents(run)
    return [_verdict(name, client, contents) for name, client in clients_of(run).items()]


def verdict_on(client: str, run: Run) -> Verdict:
    return _verdict(client, clients_of(run)[client], _Contents(run))


class _Contents:
    """A run's cases by API, sorted once for all clients. The key is empty for those that name no API."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.results: dict[str, list[Result]] = defaultdict(list)
        self.not_run: dict[str, list[str]] = defaultdict(list)
        for result in run.results:
            self.results[api_of(result.id, result.api)].append(result)
        for case_id in run.not_run:
            self.not_run[api_of(case_id)].append(case_id)
        self.apis = {*self.results, *self.not_run, *DEFAULT_APIS}
        self._names = set(map(case_name, (*(each.id for each in run.results), *run.not_run, *run.left_out)))

    def predates(self, pattern: str) -> bool:
        """Says whether a need's case was added to the catalogue after the run."""
        name = case_name(pattern)
        # A real client's task is in a run only where `--client` asked for it.
        if name in self._names or family_of(name) == "tasks":
            return False
        return not ("*" in name and any(matches(name, each) for each in self._names)) and is_stale(self.run)


def _verdict(name: str, client: ClientFile, contents: _Contents) -> Verdict:
    versions = versions_in(contents.run, name)
    blank = Verdict(name, client.title, client.kind, versions or (), ClientStatus.NOT_RUN, "")
    if versions is None:
        return replace(blank, reason="the suite did not know this client when the run was made")
    blank = replace(blank, untested=_untested(client, contents))
    by_api = {api: _OnOneApi(name, client, api, contents).verdict(blank) for api in client.apis}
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
    faults = {fault.key: fault for each in reversed(verdicts) for fault in each.faults}
    cases: dict[str, list[Result]] = {}
    for need, results in (pair for each in by_api.values() for pair in each.cases.items()):
        cases.setdefault(need, []).extend(results)
    others = group_by_fault(
        result
        for each in by_api.values()
        for fault in each.other_faults
        for result, _ in fault.seen.values()
        if fault.key not in faults
    )
    return replace(
        worst,
        status=status,
        reason=_why_it_works(cases, others) if status is ClientStatus.WORKS else worst.reason,
        faults=[
            faults[key] for key in dict.fromkeys(fault.key for each in verdicts for fault in each.faults)
        ],
        by_api=by_api,
        lacks_cases=all(each.lacks_cases for each in verdicts),
        cases=cases,
        other_faults=others,
    )


def _untested(client: ClientFile, contents: _Contents) -> list[str]:
    is_newer: dict[str, list[bool]] = defaultdict(list)
    for need in client.needs:
        if not need.only_if_failed:
            is_newer[need.name] += [contents.predates(each) for each in need.cases]
    return [name if all(new) else f"part of {name}" for name, new in is_newer.items() if any(new)]


def _causes_first(results: Sequence[Result]) -> list[Fault]:
    """Of faults in as many cases, a request's failure comes before what is wrong with its error."""
    faults = group_by_fault(results)
    return sorted(
        faults, key=lambda each: (-len(each.seen), each.example[1].rule not in FAILED_REQUEST_RULES)
    )


def _why_it_works(cases: dict[str, list[Result]], other_faults: Sequence[Fault]) -> str:
    judged = sum(result.outcome in CONCLUSIVE for results in cases.values() for result in results)
    reason = f"nothing breaks it in the {counted(judged, 'case')} that it needs"
    return (
        f"{reason}; {counted(len(other_faults), 'fault')} in rarer cases can break it"
        if other_faults
        else reason
    )


@functools.cache
def _shipped_needs(name: str) -> dict[str, list[Need]]:
    """Holds the needs that list each variant, since a site asks the same of a hundred runs."""
    return {}


def _is_a_done_task(result: Result) -> bool:
    """The real client got by, whatever was wrong with the answers."""
    return result.is_task and TASK_RULE not in result.failed_rules


class _OnOneApi:
    """Judges one client by the results on one API."""

    def __init__(self, name: str, client: ClientFile, api: str, contents: _Contents) -> None:
        self._name, self._client, self._api, self._run = name, client, api, contents.run
        self._has_cases = api in contents.apis
        self._needs = _shipped_needs(name) if client is shipped_clients().get(name) else {}
        apis = [api, ""] if api == client.apis[0] else [api]
        results = [result for each in apis for result in contents.results.get(each, ())]
        self._not_run = [case_id for each in apis for case_id in contents.not_run.get(each, ())]
        self._needed = [result for result in results if self._is_needed(result.id, result.needed_by)]
        # Each result comes once for each finding that names the client, and has only that finding.
        self._breaking = [
            (result if len(result.findings) == 1 else result.model_copy(update={"findings": [each]}), each)
            for result in results
            for each in result.findings
            if name in each.breaks and each.level is Level.MUST and not _is_a_done_task(result)
        ]

    def verdict(self, blank: Verdict) -> Verdict:
        if not self._has_cases:
            return replace(blank, reason=f"the run has no case on the {self._api} API")
        by_need = self._faults_by_need()
        deciding = {result.findings[0].key for _, results in by_need for result in results}
        others = group_by_fault(result for result, each in self._breaking if each.key not in deciding)
        return self._judged(replace(blank, cases=self._cases_by_need(), other_faults=others), by_need)

    def _judged(self, blank: Verdict, by_need: list[tuple[Need, list[Result]]]) -> Verdict:
        needed = self._needed
        if needed and all(result.lacks_its_api for result in needed):
            return replace(
                blank, status=ClientStatus.NO_API, reason=needed[0].reason or "the server lacks its API"
            )
        if core := [result for need, results in by_need if need.core for result in results]:
            faults = _causes_first(core)
            return replace(blank, status=ClientStatus.BROKEN, reason=faults[0].headline, faults=faults)
        if unknown := self._not_established(blank, core=True):
            return unknown
        missing = list(dict.fromkeys(need.name for need, _ in by_need))
        absent = [result for result in needed if result.outcome is Outcome.UNSUPPORTED]
        absent = [result for result in absent if not self._need_of(result.id).only_if_failed]
        missing += sorted({name for result in absent for name in result.lacks or [f"{result.api} API"]})
        if missing:
            faults = _causes_first([result for _, results in by_need for result in results])
            reason = faults[0].headline if faults else absent[0].reason
            return replace(blank, status=ClientStatus.PARTIAL, reason=reason, faults=faults, missing=missing)
        works = replace(
            blank, status=ClientStatus.WORKS, reason=_why_it_works(blank.cases, blank.other_faults)
        )
        return self._not_established(blank, core=False) or works

    def _needs_with(self, case_id: str) -> list[Need]:
        if case_id not in self._needs:
            self._needs[case_id] = list(needs_with(self._name, self._client, case_id))
        return self._needs[case_id]

    def _is_needed(self, case_id: str, needed_by: Collection[str]) -> bool:
        return bool(self._needs_with(case_id)) or (
            self._name in needed_by and decides(self._name, self._client, case_id, needed_by)
        )

    def _need_of(self, case_id: str, rule: str | None = None) -> Need:
        """A case of the user's own that says `needed_by` is a core need by itself."""
        fitting = (need for need in self._needs_with(case_id) if need.rule in (None, rule))
        return next(fitting, None) or Need.model_construct(name=case_id, cases=[], core=True)

    def _cases_by_need(self) -> dict[str, list[Result]]:
        cases: dict[str, list[Result]] = {need.name: [] for need in self._client.needs if not need.rule}
        for result in self._needed:
            cases.setdefault(self._need_of(result.id).name, []).append(result)
        return {name: results for name, results in cases.items() if results}

    def _faults_by_need(self) -> list[tuple[Need, list[Result]]]:
        """Needs are in the order of the client's file."""
        found: dict[tuple[str, bool], tuple[Need, list[Result]]] = {}
        for result, finding in self._breaking:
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
            for case_id in self._not_run
            if self._is_needed(case_id, run.needed_not_run.get(case_id, ()))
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
                if self._need_of(result.id, finding.rule).core == core and not was_measured(
                    self._name, self._client, result, finding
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


def was_measured(name: str, client: ClientFile, result: Result, finding: Finding) -> bool:
    """Says whether it is known what the client makes of this fault."""
    # What an SDK did with a stream is no fault that another client could be put to.
    if name in (*finding.breaks, *finding.copes) or finding.rule in SDK_RULES:
        return True
    fault, api = finding.measured_as or finding.rule, api_of(result.id, result.api) or client.apis[0]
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
