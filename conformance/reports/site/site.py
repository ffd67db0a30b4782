"""Renders every file of the site. Pages are whole without script, and link only by relative paths."""

import functools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from conformance.core.clients.profiles import labels
from conformance.core.records.terms import Level, Mode, Outcome
from conformance.core.text import counted, printable
from conformance.reports import links, words
from conformance.reports.card import Card
from conformance.reports.diff import Change, totals
from conformance.reports.evidence import Evidence
from conformance.reports.headlines import headline
from conformance.reports.markdown_summary import summary_of_all, summary_of_run
from conformance.reports.models import Models
from conformance.reports.scores import WORST_FIRST, percent
from conformance.reports.series import Entry, Series, apart_from_subsets, faults_only_in
from conformance.reports.site.tables import case_rows, format_names, rows_of, servers_of
from conformance.reports.verdicts import ClientStatus
from conformance.reports.words import MARKS
from conformance.rules import RULES

_HERE = Path(__file__).parent
_COLOURS = {
    ClientStatus.WORKS: "#1a7f37",
    ClientStatus.PARTIAL: "#9a6700",
    ClientStatus.BROKEN: "#c62828",
    ClientStatus.NO_API: "#c62828",
    ClientStatus.UNKNOWN: "#656d76",
    ClientStatus.NOT_RUN: "#656d76",
}
_LETTER_WIDTH, _PADDING = 6.2, 14


def render_site(series: Sequence[Series], missing: Sequence[str]) -> dict[str, str | bytes]:
    """Gives the content of each file, by its path in the site."""
    models = Models()
    files = {name: (_HERE / "assets" / name).read_text("utf-8") for name in ("scorecard.css", "scorecard.js")}
    subsets, others = apart_from_subsets(series)
    modes = {mode: servers_of([each for each in others if each.card.target.mode is mode]) for mode in Mode}
    modes = {mode: servers for mode, servers in modes.items() if servers}
    files["index.html"] = _render("index.html", "", modes=modes, subsets=subsets, missing=missing)
    files["formats.html"] = _render("formats.html", "", modes=modes)
    files["summary.md"] = summary_of_all(series, missing)
    for each in series:
        for entry in each.entries:
            files.update(_files_of_run(models, each, entry))
    return {**files, **models.files}


def _files_of_run(models: Models, series: Series, entry: Entry) -> Iterator[tuple[str, str]]:
    card, folder = entry.card, entry.folder
    about = {"card": card, "entry": entry, "series": series}
    yield f"{folder}/index.html", _render("run.html", folder, **about)
    yield f"{folder}/summary.md", summary_of_run(card)
    yield f"{folder}/badge.svg", _render("badge.svg", folder, card=card, segments=_badge_parts(card))
    by_case: dict[str, list[Evidence]] = defaultdict(list)
    for result in sorted(card.report.results, key=lambda result: result.outcome is not Outcome.FAIL):
        if result.id in card.shown:
            by_case[result.case].append(Evidence(card, result))
    for case, evidence in by_case.items():
        page = _render("case.html", f"{folder}/cases", case=case, evidence=evidence, **about)
        yield f"{folder}/{links.case_page(case)}", page
        for replay in (replay for each in evidence for replay in each.replays):
            if replay.body_file:
                yield f"requests/{replay.body_file}", replay.sent.request.body
            if replay.sent.answer:
                # The byte order mark names the encoding where the web host does not.
                yield f"answers/{replay.answer_file}", f"\ufeff{replay.sent.answer}"
    for fault in card.faults[Level.MUST]:
        example = Evidence(card, fault.example[0], fault)
        model = models.path_for(card.report, example.result, example.needs_projector)
        page = _render("fault.html", f"{folder}/faults", fault=fault, each=example, model=model, **about)
        yield f"{folder}/{links.fault_page(fault.key)}", page


def _render(template: str, folder: str, **values: Any) -> str:
    return _templates().get_template(template).render(root="../" * len(Path(folder).parts), **values)


@functools.cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=_visible,
    )
    helpers = (headline, counted, labels, percent, case_rows, rows_of, faults_only_in, format_names)
    templates.globals |= {helper.__name__: helper for helper in helpers}
    templates.globals |= {"links": links, "words": words, "diff_totals": totals, "prose": _prose}
    templates.globals |= {"RULES": RULES, "STATES": WORST_FIRST, "Level": Level, "Change": Change}
    return templates


def _visible(value: Any) -> Any:
    """Control characters could hide or reorder text, and XML has no place for them."""
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _prose(text: str) -> Markup:
    """Purposes and rules put code between backticks."""
    pieces = printable(text).split("`")
    if len(pieces) % 2 == 0:
        pieces = ["`".join(pieces)]
    return Markup().join(Markup("<code>%s</code>") % p if i % 2 else p for i, p in enumerate(pieces))


@dataclass(frozen=True)
class BadgePart:
    text: str
    colour: str
    left: int
    width: int


def _badge_parts(card: Card) -> list[BadgePart]:
    """Gives the parts of a badge: the mode and the scores, then each agent's verdict. Its title has all."""
    agents = [verdict for verdict in card.verdicts if verdict.kind == "agent"]
    parts = [(f"conformance ({card.target.mode}) {card.score_text}", "#30363d")]
    parts += [(f"{MARKS[v.status]} {v.title}", _COLOURS[v.status]) for v in agents]
    placed, left = [], 0
    for text, colour in parts:
        placed.append(BadgePart(text, colour, left, round(len(text) * _LETTER_WIDTH) + _PADDING))
        left += placed[-1].width
    return placed
