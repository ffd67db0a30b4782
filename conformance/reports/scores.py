"""Counts the variants of a run by family and case, and scores each API. docs/scorecards.md has the method."""

import functools
import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from conformance.apis import APIS
from conformance.apis.common.excuses import SDK_RULES
from conformance.catalog.load import load_catalog
from conformance.core.clients.profiles import PROFILES
from conformance.core.ids import case_name, family_of, variant_of
from conformance.core.records.results import Result, Run
from conformance.core.records.terms import CONCLUSIVE, PASSING, Level, Outcome

NOT_RUN, LEFT_OUT = "not-run", "left-out"
WORST_FIRST = (
    *(Outcome.FAIL, Outcome.ERROR, Outcome.INCONCLUSIVE, Outcome.UNSUPPORTED),
    *(NOT_RUN, Outcome.WARN, Outcome.PASS, LEFT_OUT),
)
BASICS = ("basics/text-answer", "basics/tool-call")
# A fault of these topics and rules lowers the score once, in these cases. In other families it costs nothing more.
_SCORED_IN = {"sse": BASICS, "sdk": BASICS, "tools.choice": ("tool-choice/required",)}


class Variant(NamedTuple):
    """A case on one API, streamed or not, with what came of it in a run."""

    id: str
    state: str
    """An outcome, NOT_RUN or LEFT_OUT."""
    api: str
    counts_as_pass: bool | None
    """It is None if the variant is not scored."""
    reason: str = ""
    result: Result | None = None

    @property
    def case(self) -> str:
        return case_name(self.id)


@dataclass
class Tally:
    """The variants of a case, a family or a run, with the count of each state."""

    parts: dict[str, "Tally"] = field(default_factory=dict)
    variants: list[Variant] = field(default_factory=list)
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
    def failed_at_no_cost(self) -> int:
        """Counts the failures that are not scored, or whose fault is counted in another family."""
        own = sum(each.state == Outcome.FAIL and each.counts_as_pass is not False for each in self.variants)
        return own + sum(part.failed_at_no_cost for part in self.parts.values() if part.counts[Outcome.FAIL])

    @property
    def states(self) -> list[str]:
        return [state for state in WORST_FIRST if self.counts[state]]

    @functools.cached_property
    def score(self) -> Fraction | None:
        """Families weigh the same, as do a family's cases and a case's variants. It is None if none is scored."""
        if self.parts:
            scores = [score for part in self.parts.values() if (score := part.score) is not None]
            return sum(filter(None, scores), Fraction()) / len(scores) if scores else None
        passes = [each.counts_as_pass for each in self.variants if each.counts_as_pass is not None]
        return Fraction(sum(passes), len(passes)) if passes else None


def percent(score: Fraction) -> int:
    """Rounds down, so that 100 means all."""
    return math.floor(score * 100)


def tally(variants: Iterable[Variant]) -> Tally:
    by_case: dict[str, list[Variant]] = defaultdict(list)
    for each in variants:
        by_case[each.case].append(each)
    whole = Tally()
    for name in sorted(by_case, key=lambda name: name.partition("/")):
        if (family := whole.parts.get(family_of(name))) is None:
            family = whole.parts[family_of(name)] = Tally()
        case = family.parts[name] = Tally({}, by_case[name])
        for each in case.variants:
            case.counts[each.state] += 1
        for state, count in case.counts.items():
            family.counts[state] += count
            whole.counts[state] += count
    return whole


@dataclass(frozen=True)
class Score:
    api: str
    """It is empty for results that do not name their API."""
    tally: Tally
    is_absent: bool = False
    """The server lacks the API."""

    @functools.cached_property
    def percent(self) -> int | None:
        """Gives None if the server lacks the API, or nothing was judged."""
        score = self.tally.score
        return percent(score) if score is not None and self.tally.conclusive else None

    @property
    def text(self) -> str:
        if self.percent is not None:
            return f"{self.percent}%"
        if self.is_absent:
            return "none"
        return "not run" if self.tally.counts[NOT_RUN] == self.tally.total else "not judged"

    @property
    def label(self) -> str:
        return f"{self.api} {self.text}".strip()


@functools.lru_cache(maxsize=20_000)
def api_of(case_id: str, stored: str | None = None) -> str:
    first = variant_of(case_id).partition("-")[0]
    return stored or (first if first in APIS else "")


def scores_of(variants: Sequence[Variant]) -> list[Score]:
    apis = sorted({each.api for each in variants if each.state != LEFT_OUT})
    absent = {each.api for each in variants if each.result and each.result.lacks_its_api}
    return [Score(api, tally(each for each in variants if each.api == api), api in absent) for api in apis]


def scored_variants(run: Run) -> list[Variant]:
    # A case that did not run has only its id to say what kind it is.
    unscored = _unagreed(PROFILES.revision) if run.not_run else set()
    found = {i: Variant(i, LEFT_OUT, api_of(i), None, why) for i, why in run.left_out.items()}
    for case_id in run.not_run:
        found[case_id] = Variant(case_id, NOT_RUN, api_of(case_id), None if case_id in unscored else False)
    counted = _counted_once(run.results)
    for result in run.results:
        is_repeat = _only_repeats(result, counted) and all(
            family_of(case) != result.family for each in result.musts for case in _scored_in(each.rule)
        )
        passes = (result.outcome in PASSING and not result.reason) or is_repeat
        is_optional = result.lacks and all((result.api, each.key) in counted for each in result.musts)
        scored = None if result.agreed is False or is_optional else passes
        api = api_of(result.id, result.api)
        found[result.id] = Variant(result.id, result.outcome, api, scored, result.reason, result)
    return list(found.values())


@functools.lru_cache(maxsize=1)
def _unagreed(_revision: int) -> set[str]:
    """The catalogue changes only with the register of clients."""
    return {case.id for case in load_catalog() if not case.agreed}


def broken_basics(results: Sequence[Result]) -> set[tuple[str | None, str]]:
    """Gives the API and the name of each basic case in which the model's output does not get through."""
    counted = _counted_once(results)
    return {
        (each.api, each.case)
        for each in results
        if each.case in BASICS and each.outcome is Outcome.FAIL and not _only_repeats(each, counted)
    }


def _counted_once(results: Sequence[Result]) -> set[tuple[str | None, str]]:
    return {(each.api, f.key) for each in results for f in each.musts if each.case in _scored_in(f.rule)}


@functools.lru_cache(maxsize=1024)
def _scored_in(rule: str) -> tuple[str, ...]:
    topic = rule.partition(".")[0]
    return BASICS if topic in APIS else _SCORED_IN.get(topic) or _SCORED_IN.get(rule, ())


def _only_repeats(result: Result, counted: Collection[tuple[str | None, str]]) -> bool:
    """Says whether it fails only by faults that are counted elsewhere, and the model's output did get through."""
    if result.outcome is not Outcome.FAIL or result.reason or not result.musts:
        return False
    hidden = [
        each
        for each in result.set_aside
        if each.level is Level.MUST and each.rule not in SDK_RULES and not each.client_coped
    ]
    got_through = not hidden or "tools.choice" in result.failed_rules
    return got_through and all((result.api, finding.key) in counted for finding in result.musts)
