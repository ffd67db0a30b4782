"""What became of each fault between two runs. Only a case that passed can show that a fault is new, or fixed."""

from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum

from conformance.core.records.results import Result
from conformance.core.records.terms import PASSING, Level
from conformance.reports.card import Card
from conformance.reports.diff import ClientChange, client_changes
from conformance.reports.faults import Fault


class Fate(StrEnum):
    NEW = "New: all its cases passed before"
    SPREAD = "Now fails cases that passed before"
    FIXED = "Fixed: all its cases now pass"
    UNCOVERED = "First seen, in cases that did not pass before"
    UNSEEN = "No longer seen, but not all its cases pass"

    @property
    def is_of_the_old_run(self) -> bool:
        return self in (Fate.FIXED, Fate.UNSEEN)


@dataclass(frozen=True)
class FaultChange:
    fault: Fault
    passing: list[str]
    """Those of its cases that pass in the other run."""


@dataclass(frozen=True)
class Step:
    clients: list[ClientChange]
    faults: dict[Fate, list[FaultChange]]

    def count(self, fate: Fate) -> int:
        return len(self.faults.get(fate, ()))


def passes(result: Result | None) -> bool:
    """A pass with a reason shows nothing, since its control failed."""
    return result is not None and result.outcome in PASSING and not result.reason


def is_fixed(fault: Fault, later: Card) -> bool:
    is_gone = all(each.key != fault.key for each in later.faults[Level.MUST])
    return is_gone and all(passes(later.by_id.get(case_id)) for case_id in fault.seen)


def step_between(old: Card, new: Card) -> Step:
    before, after = ({fault.key: fault for fault in card.faults[Level.MUST]} for card in (old, new))
    found: dict[Fate, list[FaultChange]] = defaultdict(list)
    for key, fault in after.items():
        passed = [case_id for case_id in fault.seen if passes(old.by_id.get(case_id))]
        if passed:
            is_new = key not in before and len(passed) == len(fault.seen)
            found[Fate.NEW if is_new else Fate.SPREAD].append(FaultChange(fault, passed))
        elif key not in before:
            found[Fate.UNCOVERED].append(FaultChange(fault, []))
    for fault in (fault for key, fault in before.items() if key not in after):
        passing = [case_id for case_id in fault.seen if passes(new.by_id.get(case_id))]
        found[Fate.FIXED if is_fixed(fault, new) else Fate.UNSEEN].append(FaultChange(fault, passing))
    return Step(
        client_changes(old.verdicts, new.verdicts), {fate: found[fate] for fate in Fate if fate in found}
    )
