"""Decides what each expansion earns, and gives one score for each API. docs/scorecards.md has the method."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from conformance.apis import APIS
from conformance.apis.common.groups import SDK_RULES
from conformance.catalog.case import Case
from conformance.catalog.load import load_catalog
from conformance.core.ids import family_of, variant_of
from conformance.core.records.results import Result, Run
from conformance.core.records.terms import PASSING, Level, Outcome
from conformance.reports.tally import LEFT_OUT, NOT_RUN, Expansion, Tally, percent, tally

# By topic or rule: the cases where a fault is charged. Elsewhere, the same fault costs nothing more.
_BASICS = ("basics/text-answer", "basics/tool-call")
_HOMES = {"sse": _BASICS, "sdk": _BASICS, "tools.choice": ("tool-choice/required",)}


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
    # A case that did not run, or ran in an earlier release, has only its id to say what kind it is.
    shipped = {case.id: case for case in load_catalog()}
    found = {i: Expansion(i, LEFT_OUT, api_of(i), None, why) for i, why in run.left_out.items()}
    for case_id in run.not_run:
        scored = case_id not in shipped or shipped[case_id].agreed
        found[case_id] = Expansion(case_id, NOT_RUN, api_of(case_id), False if scored else None)
    charged = {(r.api, f.key) for r in run.results for f in r.musts if r.case in _home_of(f.rule)}
    broken = {
        (r.api, r.case)
        for r in run.results
        if r.case in _BASICS and r.outcome is Outcome.FAIL and not _only_charged(r, charged)
    }
    for result in run.results:
        case = shipped.get(result.id)
        agreed = (case is None or case.agreed) if result.agreed is None else result.agreed
        at_home = any(
            family_of(home) == result.family for each in result.musts for home in _home_of(each.rule)
        )
        earns = result.outcome in PASSING or (not at_home and _only_charged(result, charged))
        if result.agreed is None and case and (result.api, _control_of(case)) in broken:
            earns = False
        found[result.id] = Expansion(
            result.id,
            result.outcome,
            api_of(result.id, result.api),
            earns if agreed else None,
            result.reason,
            result,
        )
    return list(found.values())


def _home_of(rule: str) -> tuple[str, ...]:
    topic = rule.partition(".")[0]
    return _BASICS if topic in APIS else _HOMES.get(topic) or _HOMES.get(rule, ())


def _only_charged(result: Result, charged: Collection[tuple[str | None, str]]) -> bool:
    """It fails only by faults that are charged elsewhere, and the model's output did get through."""
    if result.outcome is not Outcome.FAIL or result.reason or not result.musts:
        return False
    hidden = [
        each
        for each in result.set_aside
        if each.level is Level.MUST and each.rule not in SDK_RULES and not each.client_coped
    ]
    got_through = (
        result.output_tokens > 0
        if result.agreed is None
        else not hidden or "tools.choice" in result.failed_rules
    )
    return got_through and all((result.api, finding.key) in charged for finding in result.musts)


def _control_of(case: Case) -> str | None:
    """For results from before controls were played: the basic case that has to hold for this one to count."""
    turns = case.spec.turns
    rests_on_absence = any(turn.contrary is not None or turn.expect.answer != "served" for turn in turns)
    return _BASICS[1 if any(case.tools) else 0] if rests_on_absence else None
