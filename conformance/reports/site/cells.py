"""Turns verdicts into what a page shows of them: each clause with its reason and its links."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from conformance.core.records.results import Result, Run
from conformance.core.records.terms import Outcome
from conformance.reports import links
from conformance.reports.by_server import Runs, Server
from conformance.reports.model_names import model_order
from conformance.reports.overall import Clause, Overall
from conformance.reports.scores import WORST_FIRST
from conformance.reports.series import Series
from conformance.reports.verdicts import BEST_FIRST, ClientStatus, Verdict


@dataclass(frozen=True)
class Line:
    parts: list[tuple[ClientStatus, str]]
    """The clause's words, cut where the APIs differ."""
    verdict: Verdict
    example: str
    """Names the model that the reason is about, where the clause has several."""
    page: str
    """Lists the cases and faults behind the verdict. Paths are from the root of the site."""
    reason: str
    evidence: str | None
    is_gravest: bool
    """An overview has room for one reason in a cell, and gives this one."""


@dataclass(frozen=True)
class Cell:
    overall: Overall
    lines: list[Line]

    @property
    def rank(self) -> int:
        """Orders servers for one client, with the best first. An exception costs less than a worse verdict."""
        ranks = [BEST_FIRST.index(line.verdict.status) for line in self.lines]
        return ranks[0] * len(BEST_FIRST) + max(ranks)


class Cells:
    def __init__(self, series: Sequence[Series]) -> None:
        self._folders = {id(entry.card.report): entry.folder for each in series for entry in each.entries}

    def folder_of(self, run: Run) -> str:
        return self._folders[id(run)]

    def of(self, runs: Runs, clients: Iterable[str] | None = None) -> list[Cell]:
        """Without `clients`, it gives the cells of those that were run."""
        found = {each.usual.client: each for each in runs.verdicts if clients is not None or each.was_run}
        chosen = [found[name] for name in (found if clients is None else clients) if name in found]
        return [Cell(each, [self._line(clause, each) for clause in each.clauses]) for each in chosen]

    def _line(self, clause: Clause, overall: Overall) -> Line:
        first, verdict = clause.models[0], clause.verdict
        folder = self.folder_of(first.run)
        parts = [(verdict.status, clause.words)]
        if clause.words == verdict.label:
            parts = [(part.status, words) for part, words in verdict.parts]
        is_exception = clause is not overall.clauses[0]
        # An exception is explained by a fault that the usual verdict does not have.
        usual = {fault.key for fault in overall.usual.faults} if is_exception else set()
        fault = min(verdict.faults, key=lambda each: each.key in usual, default=None)
        # The counts behind "works" differ between models.
        is_an_example = len(clause.models) > 1 and (is_exception or verdict.status is ClientStatus.WORKS)
        return Line(
            parts,
            verdict,
            example=first.model if is_an_example else "",
            page=f"{folder}/index.html#{links.client_anchor(verdict.client)}",
            reason=fault.headline if fault else verdict.reason,
            evidence=f"{folder}/{links.result_link(fault.example[0].id)}" if fault else None,
            is_gravest=clause is max(overall.clauses, key=lambda each: BEST_FIRST.index(each.verdict.status)),
        )


@dataclass(frozen=True)
class ModelView:
    """Every server's answer for one model."""

    model: str
    own: list[tuple[Server, Runs]]
    alike: list[tuple[Server, Runs]]
    """These were run only with another model that writes calls in the same way, which is a hint and no verdict."""
    absent: list[Server]


def model_views(servers: Sequence[Server]) -> list[ModelView]:
    dialects = {model: runs.lead.target.dialect for each in servers for model, runs in each.by_model.items()}
    views = []
    for model in sorted(filter(None, dialects), key=model_order):
        own = [(each, each.by_model[model]) for each in servers if model in each.by_model]
        others = [(each, each.nearest_to(dialects[model])) for each in servers if model not in each.by_model]
        alike = [(each, runs) for each, runs in others if runs]
        views.append(ModelView(model, own, alike, [each for each, runs in others if not runs]))
    return views


def outcome_for(verdict: Verdict, variants: Sequence[Result]) -> str:
    """Gives the worst outcome of a case for this client. A fault that it copes with is only a warning."""
    states = {
        Outcome.WARN
        if each.musts
        and all(verdict.client not in finding.breaks for finding in each.musts)
        and verdict.is_established
        else each.outcome
        for each in variants
    }
    return next(state for state in WORST_FIRST if state in states)
