"""Decides what each expansion earns, and gives one score for each API. docs/scorecards.md has the method."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from conformance.apis import APIS
from conformance.apis.common.groups import SDK_RULES
from conformance.catalog.load import load_catalog
from conformance.core.ids import family_of, variant_of
from conformance.core.records.results import Result, Run
from conformance.core.records.terms import PASSING, Level, Outcome
from conformance.reports.tally import LEFT_OUT, NOT_RUN, Expansion, Tally, percent, tally

# By topic or rule: the cases where a fault is charged. Elsewhere, the same fault costs nothing more.
BASICS = ("basics/text-answer", "basics/tool-call")
_HOMES = {"sse": BASICS, "sdk": BASICS, "tools.choice": ("tool-choice/required",)}


@dataclass(frozen=True)
class Score:
    api: str
    """Empty for results that do not say."""
    tally: Tally

    @property
    def percent(self) -> int | None:
        """None where the server lacks the API, or nothing was judged."""
        score = self.tally.score
        return percent(score) if score is not None and self.tally.conclusive else None

    @property
    def text(self) -> str:
        if self.percent is not None:
            return f"{self.percent}%"
        counts = self.tally.counts
        return (
            "none"
            if counts[Outcome.UNSUPPORTED]
            else "not run"
            if counts[NOT_RUN] == self.tally.total
            else "not judged"
        )

    @property
    def label(self) -> str:
        return f"{self.api} {self.text}".strip()


def api_of(case_id: str, stored: str | None = None) -> str:
    first = variant_of(case_id).partition("-")[0]
    return stored or (first if first in APIS else "")


def scores_of(expansions: Sequence[Expansion]) -> list[Score]:
    apis = sorted({each.api for each in expansions if each.state != LEFT_OUT})
    return [Score(api, tally(each for each in expansions if each.api == api)) for api in apis]


def expansions_of(run: Run) -> list[Expansion]:
    # A case that did not run has only its id to say what kind it is.
    unscored = {case.id for case in load_catalog() if not case.agreed} if run.not_run else set()
    found = {i: Expansion(i, LEFT_OUT, api_of(i), None, why) for i, why in run.left_out.items()}
    for case_id in run.not_run:
        found[case_id] = Expansion(case_id, NOT_RUN, api_of(case_id), None if case_id in unscored else False)
    charged = _charged(run.results)
    for result in run.results:
        at_home = any(
            family_of(home) == result.family for each in result.musts for home in _home_of(each.rule)
        )
        earns = (result.outcome in PASSING and not result.reason) or (
            not at_home and _only_charged(result, charged)
        )
        api = api_of(result.id, result.api)
        found[result.id] = Expansion(
            result.id, result.outcome, api, None if result.agreed is False else earns, result.reason, result
        )
    return list(found.values())


def broken_basics(results: Sequence[Result]) -> set[tuple[str | None, str]]:
    """Gives the API and the name of each basic case in which the model's output does not get through."""
    charged = _charged(results)
    return {
        (each.api, each.case)
        for each in results
        if each.case in BASICS and each.outcome is Outcome.FAIL and not _only_charged(each, charged)
    }


def _charged(results: Sequence[Result]) -> set[tuple[str | None, str]]:
    return {(each.api, f.key) for each in results for f in each.musts if each.case in _home_of(f.rule)}


def _home_of(rule: str) -> tuple[str, ...]:
    topic = rule.partition(".")[0]
    return BASICS if topic in APIS else _HOMES.get(topic) or _HOMES.get(rule, ())


def _only_charged(result: Result, charged: Collection[tuple[str | None, str]]) -> bool:
    """It fails only by faults that are charged elsewhere, and the model's output did get through."""
    if result.outcome is not Outcome.FAIL or result.reason or not result.musts:
        return False
    hidden = [
        each
        for each in result.set_aside
        if each.level is Level.MUST and each.rule not in SDK_RULES and not each.client_coped
    ]
    got_through = not hidden or "tools.choice" in result.failed_rules
    return got_through and all((result.api, finding.key) in charged for finding in result.musts)
