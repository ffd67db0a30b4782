"""Gathers the series of each server, which differ only in their model."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from conformance.core.records.terms import Mode
from conformance.core.text import digest
from conformance.reports.card import Card
from conformance.reports.links import slug
from conformance.reports.model_names import model_order
from conformance.reports.overall import Overall, listed, overall_verdicts
from conformance.reports.series import Series, oldest_first
from conformance.reports.verdicts import BEST_FIRST


@dataclass(frozen=True)
class Runs:
    """Runs of one version of one server."""

    cards: list[Card]

    @cached_property
    def verdicts(self) -> list[Overall]:
        return overall_verdicts((card.report, card.verdicts) for card in self.cards)

    @property
    def lead(self) -> Card:
        return self.cards[0]

    @property
    def models(self) -> list[str]:
        return list(dict.fromkeys(card.model for card in self.cards))

    @property
    def scope(self) -> str:
        """Says which models the verdicts hold for, and marks partial runs."""
        if len(self.cards) == 1:
            return "; ".join(filter(None, [self.lead.with_model, self.lead.extent]))
        models, is_scripted = self.models, self.lead.target.mode is Mode.SCRIPTED
        if len(models) > 2:
            scope = f"{len(models)} models' templates" if is_scripted else f"{len(models)} models"
        elif is_scripted:
            scope = listed([f"{name}'s" for name in models]) + (" templates" if models[1:] else " template")
        else:
            scope = listed(models)
        whole = {card.model for card in self.cards if not card.partial}
        if not whole:
            return f"{scope}, in partial runs"
        partial = len(models) - len(whole)
        return f"{scope}, {partial} of them in a partial run" if partial else scope


@dataclass(frozen=True)
class Server:
    series: list[Series]
    """They are in the order of their models, with a built-in template before the vendor's."""
    folder: str

    @cached_property
    def current(self) -> Runs:
        """The runs that its verdicts come from."""
        return _newest(self.series)

    @cached_property
    def by_model(self) -> dict[str, Runs]:
        grouped: dict[str, list[Series]] = defaultdict(list)
        for each in self.series:
            grouped[each.card.model].append(each)
        return {model: _newest(series) for model, series in grouped.items()}

    @property
    def page(self) -> str:
        """A server that has only one series needs no page above it."""
        return f"{self.folder if self.series[1:] else self.series[0].folder}/index.html"

    def page_for(self, model: str) -> str:
        """Gives the page that shows this model's verdicts. No single run's does where several make them."""
        lead, *others = self.by_model[model].cards
        if others:
            return f"{self.folder}/index.html#model-{slug(model)}"
        return next(f"{each.folder}/index.html" for each in self.series if each.card is lead)

    @property
    def group(self) -> int:
        """Gateways come after the servers that run a model, and the suite's own comes last."""
        card = self.current.lead
        return 2 if card.is_reference else int(card.target.is_gateway)

    def nearest_to(self, dialect: str | None) -> Runs | None:
        """Finds the runs with another model that writes calls in this format."""
        alike = (runs for runs in self.by_model.values() if runs.lead.target.dialect == dialect)
        return next(alike, None) if dialect else None


def _newest(series: Sequence[Series]) -> Runs:
    version = oldest_first([each.card.report for each in series])[-1].target.version
    return Runs([each.card for each in series if each.card.target.version == version])


def servers_of(series: Sequence[Series]) -> list[Server]:
    """Ranks the servers, with gateways and then the suite's own at the end."""
    grouped: dict[tuple[str, str, str], list[Series]] = defaultdict(list)
    for each in sorted(
        series, key=lambda each: (model_order(each.card.model), each.card.target.template or "")
    ):
        grouped[each.card.target.name, each.card.device, each.card.target.mode].append(each)
    names = {key: _folder_name(*key) for key in grouped}
    taken = Counter(names.values())
    servers = [
        Server(
            members, f"all-models/{names[key]}" + (f"_{digest(repr(key))}" if taken[names[key]] > 1 else "")
        )
        for key, members in grouped.items()
    ]
    return sorted(servers, key=_rank)


def _folder_name(name: str, device: str, mode: str) -> str:
    words = [name, "" if device in name else device, mode if mode == Mode.ANY_MODEL else ""]
    return slug("-".join(filter(None, words)).lower())


def _rank(server: Server) -> tuple[int, float, int]:
    """Takes the mean of what is established, since runs differ in the clients that they know."""
    ranks = [
        BEST_FIRST.index(each.usual.status) for each in server.current.verdicts if each.usual.is_established
    ]
    return server.group, statistics.fmean(ranks or [len(BEST_FIRST)]), server.current.lead.rank[1]


def engine_of(card: Card, known: Sequence[Card]) -> str:
    """Names the engine that the runner found, or else a llama-server that the answers show, as `known` does."""
    if card.target.engine:
        return f"over {card.target.engine}"
    if (card.target.runner or "llama-server").startswith("llama-server") or not card.llama_cpp_build:
        return ""
    builds = (each for each in known if each.target.runner == "llama-server")
    same = next((each for each in builds if each.llama_cpp_build == card.llama_cpp_build), None)
    return f"over llama-server {same.target.version if same else card.llama_cpp_build}"
