"""Renders every file of the site. Pages are whole without script, and link only by relative paths."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from conformance.core.text import counted, printable
from conformance.profiles import labels
from conformance.records.terms import Level, Mode
from conformance.results.causes import cause_key, headline
from conformance.results.diff import Change
from conformance.results.diff_text import totals
from conformance.results.tally import WORST_FIRST, percent
from conformance.rules import RULES
from conformance.scorecard import links, words
from conformance.scorecard.badge import segments
from conformance.scorecard.evidence import Evidence
from conformance.scorecard.markdown_summary import summary_of_all, summary_of_run
from conformance.scorecard.matrix import case_rows, rows_of
from conformance.scorecard.series import Entry, Series

_HERE = Path(__file__).parent


def render_site(series: Sequence[Series], missing: Sequence[str]) -> dict[str, str]:
    """The text of each file, by its path in the site."""
    pages = _Pages()
    files = {name: (_HERE / "assets" / name).read_text("utf-8") for name in ("scorecard.css", "scorecard.js")}
    modes = {mode: found for mode in Mode if (found := [s for s in series if s.card.target.mode is mode])}
    files["index.html"] = pages.render("index.html", "", modes=modes, missing=missing)
    files["summary.md"] = summary_of_all(series, missing)
    for each in series:
        for entry in each.entries:
            files.update(_files_of_run(pages, each, entry))
    return files


def _files_of_run(pages: "_Pages", series: Series, entry: Entry) -> Iterator[tuple[str, str]]:
    card, folder = entry.card, entry.folder
    yield f"{folder}/index.html", pages.render("run.html", folder, card=card, entry=entry, series=series)
    yield f"{folder}/summary.md", summary_of_run(card)
    yield f"{folder}/badge.svg", pages.render("badge.svg", folder, card=card, segments=segments(card))
    by_case: dict[str, list[Evidence]] = defaultdict(list)
    for result in card.report.results:
        if result.id in card.shown:
            by_case[result.case].append(Evidence(card, result))
    for case, evidence in by_case.items():
        page = pages.render("case.html", f"{folder}/cases", card=card, case=case, evidence=evidence)
        yield f"{folder}/{links.case_page(case)}", page
        for replay in (replay for each in evidence for replay in each.replays):
            if replay.body_file:
                yield f"requests/{replay.body_file}", replay.sent.request.body
            if replay.sent.answer:
                yield f"answers/{replay.answer_file}", replay.sent.answer


class _Pages:
    def __init__(self) -> None:
        self._templates = jinja2.Environment(
            loader=jinja2.FileSystemLoader(_HERE / "templates"),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            finalize=_visible,
        )
        helpers = (cause_key, headline, counted, labels, percent, case_rows, rows_of)
        self._templates.globals |= {helper.__name__: helper for helper in helpers}
        self._templates.globals |= {"links": links, "words": words, "diff_totals": totals, "prose": _prose}
        self._templates.globals |= {"RULES": RULES, "STATES": WORST_FIRST, "Level": Level, "Change": Change}

    def render(self, template: str, folder: str, **values: Any) -> str:
        root = "../" * len(Path(folder).parts)
        return self._templates.get_template(template).render(root=root, **values)


def _visible(value: Any) -> Any:
    """Control characters could hide or reorder text, and XML has no place for them."""
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _prose(text: str) -> Markup:
    """Purposes and rules put code between backticks."""
    pieces = printable(text).split("`")
    if len(pieces) % 2 == 0:
        pieces = ["`".join(pieces)]
    return Markup().join(Markup("<code>%s</code>") % p if i % 2 else p for i, p in enumerate(pieces))
