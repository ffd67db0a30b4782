"""The expansions of a run by family and case, with what each earns."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction

from conformance.core.ids import case_name, family_of
from conformance.core.records.results import Result
from conformance.core.records.terms import CONCLUSIVE, PASSING, Outcome

NOT_RUN, LEFT_OUT = "not-run", "left-out"
WORST_FIRST = (
    *(Outcome.FAIL, Outcome.ERROR, Outcome.INCONCLUSIVE, Outcome.UNSUPPORTED),
    *(NOT_RUN, Outcome.WARN, Outcome.PASS, LEFT_OUT),
)


@dataclass(frozen=True)
class Expansion:
    id: str
    state: str
    """An outcome, NOT_RUN or LEFT_OUT."""
    api: str
    earns: bool | None
    """None where it is not scored."""
    reason: str = ""
    result: Result | None = None

    @property
    def case(self) -> str:
        return case_name(self.id)


@dataclass
class Tally:
    """Of a case, a family or a run."""

    parts: dict[str, "Tally"] = field(default_factory=dict)
    expansions: list[Expansion] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)

    @property
    def total(self) -> int:
        return self.counts.total() - self.counts[LEFT_OUT]

    @property
    def passing(self) -> int:
        return sum(self.counts[outcome] for outcome in PASSING)

    @property
    def conclusive(self) -> int:
        return sum(self.counts[outcome] for outcome in CONCLUSIVE)

    @property
    def states(self) -> list[str]:
        return [state for state in WORST_FIRST if self.counts[state]]

    @property
    def score(self) -> Fraction | None:
        """Families weigh the same, as do a family's cases and a case's expansions. None if nothing is scored."""
        if self.parts:
            scores = [score for part in self.parts.values() if (score := part.score) is not None]
        else:
            scores = [Fraction(each.earns) for each in self.expansions if each.earns is not None]
        return sum(scores, Fraction()) / len(scores) if scores else None


def percent(score: Fraction) -> int:
    """Rounded down, so that 100 means all."""
    return math.floor(score * 100)


def tally(expansions: Iterable[Expansion]) -> Tally:
    whole = Tally()
    for each in sorted(expansions, key=lambda each: each.case.partition("/")):
        family = whole.parts.setdefault(family_of(each.id), Tally())
        case = family.parts.setdefault(each.case, Tally())
        case.expansions.append(each)
        for level in (whole, family, case):
            level.counts[each.state] += 1
    return whole
