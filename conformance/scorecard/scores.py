"""Scores. Families weigh the same, as do a family's cases and a case's expansions; only a pass or a warn earns."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction

from conformance.core.ids import case_name, family_of
from conformance.records.results import Result, Run
from conformance.records.terms import CONCLUSIVE, PASSING, Outcome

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

    def weights(self, whole: Fraction = Fraction(1)) -> dict[str, Fraction]:
        """What each expansion adds to this score when it holds."""
        if not self.parts:
            total = self.total
            return {each.id: whole / total for each in self.expansions if each.state != LEFT_OUT}
        parts = [part for part in self.parts.values() if part.total]
        return {key: value for part in parts for key, value in part.weights(whole / len(parts)).items()}

    @property
    def score(self) -> Fraction:
        if not self.parts:
            return Fraction(self.passing, self.total or 1)
        scores = [part.score for part in self.parts.values() if part.total]
        return sum(scores, Fraction()) / (len(scores) or 1)


def percent(score: Fraction) -> int:
    """Rounded down, so that 100 means all."""
    return math.floor(score * 100)


def tally(run: Run) -> Tally:
    whole = Tally()
    for each in sorted(_expansions(run), key=lambda each: each.case.partition("/")):
        family = whole.parts.setdefault(family_of(each.id), Tally())
        case = family.parts.setdefault(each.case, Tally())
        case.expansions.append(each)
        for level in (whole, family, case):
            level.counts[each.state] += 1
    return whole


def _expansions(run: Run) -> Iterable[Expansion]:
    found = {case_id: Expansion(case_id, LEFT_OUT, why) for case_id, why in run.left_out.items()}
    found |= {case_id: Expansion(case_id, NOT_RUN) for case_id in run.not_run}
    found |= {
        result.id: Expansion(result.id, result.outcome, result.reason, result) for result in run.results
    }
    return found.values()
