"""Chooses and numbers the faults that the end of a run shows."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from conformance.core.clients.profiles import PROFILES
from conformance.core.records.results import Finding, Result, Run
from conformance.core.records.terms import Level
from conformance.engine.events import CaseFinished
from conformance.engine.plan import Plan
from conformance.engine.session import Runs
from conformance.reports.faults import Fault, example_rank, faults_across, worst_first
from conformance.reports.overall import Overall, overall_verdicts
from conformance.reports.verdicts import ClientStatus, Verdict, deciding_faults, verdicts_of, was_measured

_FAILING = (
    ClientStatus.BROKEN,
    ClientStatus.PARTIAL,
    ClientStatus.NO_API,
    ClientStatus.UNKNOWN,
    ClientStatus.NOT_RUN,
)


def concerns(result: Result, finding: Finding, clients: Collection[str]) -> bool:
    """A fault concerns a client unless the client is known to get by. Without clients, every fault does."""
    return not clients or any(
        name in finding.breaks or not was_measured(name, PROFILES[name], result, finding) for name in clients
    )


def is_unrelated(result: Result, plan: Plan) -> bool:
    """Says whether a case fails only by faults that do not concern the clients of `--for`. A gate hides none."""
    return (
        bool(result.musts)
        and not plan.baseline
        and not any(concerns(result, each, plan.for_) for each in result.musts)
    )


def failing_parts(overall: Overall) -> list[Verdict]:
    """Gives a client's verdicts on each API and model where it does not work, the worst first."""
    verdicts = (model.verdict for model in overall.models)
    parts = [part for each in verdicts for part in each.by_api.values() or [each] if part.status in _FAILING]
    return sorted(parts, key=lambda part: _FAILING.index(part.status))


class NewFailures:
    """Notes what the baseline does not list, as each case ends. A finding's key may change when the run is complete."""

    def __init__(self) -> None:
        self._seen: set[tuple[str, str, str]] = set()
        self._examples: dict[tuple[str, str], tuple[tuple[int, ...], CaseFinished]] = {}

    def add(self, plan: Plan, finished: CaseFinished) -> None:
        """Keeps the best example of each fault in each dialect, and no other recording."""
        for finding in plan.known_failures.new_failures(finished.result):
            self._seen.add((plan.name, finished.result.id, finding.symptom))
            key, rank = (plan.name, finding.key), example_rank(finished.result, finding)
            if key not in self._examples or rank < self._examples[key][0]:
                self._examples[key] = rank, finished

    def cases_of(self, plan: Plan, fault: Fault) -> list[str]:
        return [
            case for case, (_, each) in fault.seen.items() if (plan.name, case, each.symptom) in self._seen
        ]

    def example_of(self, plan: Plan, fault: Fault) -> CaseFinished | None:
        cases = self.cases_of(plan, fault)
        keys = [fault.key, *(key for name, key in self._examples if name == plan.name)]
        kept = (self._examples[plan.name, key][1] for key in keys if (plan.name, key) in self._examples)
        return next((each for each in kept if each.result.id in cases), None)


@dataclass(frozen=True)
class Listed:
    number: int
    fault: Fault
    plan: Plan
    run: Run
    """The run of one dialect that has the fault."""
    new_cases: list[str]
    example: CaseFinished | None
    dialects: str
    """Says which dialects have it, in a run of several."""

    @property
    def name(self) -> str:
        is_gated = self.plan.baseline and not self.plan.update_baseline
        kind = ("New fault" if self.new_cases else "Known fault") if is_gated else "Fault"
        return f"{kind} {self.number}"

    @property
    def case(self) -> str:
        """The id of the case that shows it best."""
        return (self.example.result if self.example else self.fault.example[0]).id


class Listing:
    """A finished run, as the options ask to see it."""

    def __init__(self, plans: Sequence[Plan], run: Run, new: NewFailures, verbose: bool) -> None:
        self.run, self.verbose, self.plan = run, verbose, plans[0]
        self.runs: Mapping[str, Run] = run.by_dialect if isinstance(run, Runs) else {"": run}
        self.plans = {plan.name: plan for plan in plans}
        self.is_gated = bool(self.plan.baseline and not self.plan.update_baseline)
        self.is_narrow = not verbose and bool(self.plan.baseline or self.plan.for_)
        """The user asked about one client, or about changes."""
        clients = self.plan.for_
        overall = overall_verdicts((each, verdicts_of(each)) for each in self.runs.values())
        self.verdicts = [each for each in overall if each.usual.client in clients or not clients]
        self.deciding = deciding_faults([model.verdict for each in self.verdicts for model in each.models])
        every = sorted(self._faults(new), key=lambda each: not (self.is_gated and new.cases_of(*each[:2])))
        self.faults: dict[str, Listed] = {}
        self.unrelated: list[Fault] = []
        """The faults that do not break the clients of `--for`, and are not shown."""
        for plan, fault, dialects in every:
            new_cases = new.cases_of(plan, fault)
            is_relevant = any(concerns(*each, clients) for each in fault.seen.values())
            if verbose or is_relevant or (self.is_gated and new_cases):
                self.faults[fault.key] = Listed(
                    len(self.faults) + 1,
                    fault,
                    plan,
                    self.runs[plan.name],
                    new_cases,
                    new.example_of(plan, fault),
                    dialects,
                )
            else:
                self.unrelated.append(fault)

    @property
    def new_faults(self) -> list[Listed]:
        return [each for each in self.faults.values() if self.is_gated and each.new_cases]

    def _faults(self, new: NewFailures) -> Iterator[tuple[Plan, Fault, str]]:
        """Gives each fault once, the worst first, from a dialect in which it is new if there is one."""
        found: dict[str, list[tuple[Plan, Fault]]] = {}
        for name, run in self.runs.items():
            for fault in worst_first(run.results, self.deciding):
                if fault.level is Level.MUST:
                    found.setdefault(fault.key, []).append((self.plans[name], fault))
        across = faults_across(self.runs) if len(self.plans) > 1 else {}
        where = {fault.key: heading for heading, faults in across.items() for _, fault in faults}
        for key in dict.fromkeys([*(fault.key for fault in self.deciding), *found]):
            plan, fault = max(found[key], key=lambda each: bool(new.cases_of(*each)))
            yield plan, fault, where.get(key, "")
