"""Renders every file of the site. Pages are whole without script, and link only by relative paths."""

import functools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import jinja2

from conformance.core.clients.profiles import labels
from conformance.core.records.results import Result
from conformance.core.records.terms import Level, Mode, Outcome
from conformance.core.text import counted, printable
from conformance.reports import links, words
from conformance.reports.by_server import Runs, Server, engine_of, servers_of
from conformance.reports.card import Card
from conformance.reports.diff import caveats
from conformance.reports.evidence import Evidence
from conformance.reports.headlines import details, headline
from conformance.reports.markdown_summary import summary_of_all, summary_of_run
from conformance.reports.overall import listed, never_run, not_tested
from conformance.reports.scores import WORST_FIRST, percent
from conformance.reports.series import Entry, Series, apart_from_subsets
from conformance.reports.site.badge import bands_of
from conformance.reports.site.cells import Cells, model_views, outcome_for
from conformance.reports.site.downloads import Downloads
from conformance.reports.site.markup import about_rule, as_attribute, case_list, prose, sentence, text
from conformance.reports.site.tables import CaseIndex, broken_clients, rows_of
from conformance.reports.trend import Fate, step_between

_HERE = Path(__file__).parent
_MAX_ALIKE = 5
"""This many cases with the same faults on one API get their bytes and requests shown."""
_Files = Iterator[tuple[str, str]]


def render_site(series: Sequence[Series], missing: Sequence[str]) -> dict[str, str | bytes]:
    """Gives the content of each file, by its path in the site."""
    return _Site(series).files(missing)


def render_badge(runs: Runs) -> str:
    return printable(_templates().get_template("badge.svg").render(runs=runs, bands=bands_of(runs)))


class _Site:
    def __init__(self, series: Sequence[Series]) -> None:
        self._series = series
        self._subsets, ranked = apart_from_subsets(series)
        self._servers = servers_of(ranked)
        cards = [entry.card for each in series for entry in each.entries]
        self._downloads = Downloads(cards)
        self._common = {"cells": Cells(series), "engine_of": functools.partial(engine_of, known=cards)}

    def files(self, missing: Sequence[str]) -> dict[str, str | bytes]:
        files = {path.name: path.read_text("utf-8") for path in (_HERE / "assets").iterdir()}
        files.update(self._front_pages(missing))
        server_of = {each.folder: server for server in self._servers for each in server.series}
        for server in self._servers:
            files[f"{server.folder}/index.html"] = self._render("server.html", server.folder, server=server)
            files[f"{server.folder}/badge.svg"] = render_badge(server.current)
        for series in self._series:
            for entry in series.entries:
                files.update(self._files_of_run(server_of.get(series.folder), series, entry))
        return {**files, **self._downloads.files}

    def _front_pages(self, missing: Sequence[str]) -> _Files:
        by_mode = {mode: [s for s in self._servers if s.current.lead.target.mode is mode] for mode in Mode}
        modes = {mode: servers for mode, servers in by_mode.items() if servers}
        views = {mode: model_views(servers) for mode, servers in modes.items()}
        verdicts = [each for server in self._servers for each in server.current.verdicts]
        clients = {each.usual.client: each.usual.title for each in verdicts}
        run = {each.usual.client for each in verdicts if each.was_run}
        about = {
            "clients": clients,
            "judged": [name for name in clients if name in run],
            "index": CaseIndex(),
        }
        about |= {"modes": modes, "views": views, "subsets": self._subsets, "missing": missing}
        yield "index.html", self._render("index.html", "", **about)
        yield "formats.html", self._render("formats.html", "", views=views)
        yield "summary.md", summary_of_all(self._series, missing)

    def _files_of_run(self, server: Server | None, series: Series, entry: Entry) -> _Files:
        card, folder, runs = entry.card, entry.folder, Runs([entry.card])
        about = {"card": card, "entry": entry, "series": series}
        page = self._render("run.html", folder, server=server, runs=runs, index=CaseIndex(), **about)
        yield f"{folder}/index.html", page
        yield f"{folder}/summary.md", summary_of_run(card)
        yield f"{folder}/badge.svg", render_badge(runs)
        for case, results in _shown_by_case(card).items():
            page = self._render("case.html", f"{folder}/cases", case=case, results=results, **about)
            yield f"{folder}/{links.case_page(case)}", page
            for _, evidence, _ in results:
                if evidence:
                    self._downloads.add_bodies(evidence)
        for fault in card.faults[Level.MUST]:
            each, report = Evidence(card, fault.example[0], fault), self._downloads.report_on(card, fault)
            page = self._render(
                "fault.html", f"{folder}/faults", fault=fault, each=each, report=report, **about
            )
            yield f"{folder}/{links.fault_page(fault.key)}", page

    def _render(self, template: str, folder: str, **values: Any) -> str:
        root = "../" * (folder.count("/") + 1) if folder else ""
        # Control characters could hide or reorder text, and XML has no place for them.
        return printable(_templates().get_template(template).render(root=root, **self._common, **values))


def _shown_by_case(card: Card) -> dict[str, list[tuple[Result, Evidence | None, Result]]]:
    """Gives each result with its evidence, or else with another on its API that shows the same faults."""
    faults = [*card.faults.values(), *(each.faults + each.other_faults for each in card.verdicts)]
    examples = {fault.example[0].id for group in faults for fault in group}
    shown = [result for result in card.report.results if result.id in card.shown]
    by_case: dict[str, list[tuple[Result, Evidence | None, Result]]] = defaultdict(list)
    in_full: dict[object, dict[str, Result]] = defaultdict(dict)
    for result in sorted(shown, key=lambda each: (each.outcome is not Outcome.FAIL, each.id not in examples)):
        alike = in_full[result.api, *(each.key for each in result.musts)]
        if result.id in examples or (result.case not in alike and len(alike) < _MAX_ALIKE):
            alike.setdefault(result.case, result)
            by_case[result.case].append((result, Evidence(card, result), result))
        else:
            by_case[result.case].append((result, None, alike.get(result.case) or next(iter(alike.values()))))
    return by_case


@functools.cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    helpers = (
        *(
            headline,
            details,
            counted,
            labels,
            listed,
            percent,
            prose,
            sentence,
            text,
            about_rule,
            as_attribute,
            case_list,
        ),
        *(rows_of, broken_clients, outcome_for, not_tested, never_run, step_between, caveats),
        *(Runs, Level, Fate),
    )
    templates.globals |= {helper.__name__: helper for helper in helpers}
    templates.globals |= {"links": links, "words": words, "STATES": WORST_FIRST}
    return templates
