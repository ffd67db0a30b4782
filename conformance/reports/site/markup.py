"""Pieces of HTML that are too frequent, or too fiddly, for a template."""

import functools
from collections import defaultdict
from collections.abc import Collection, Sequence

from markupsafe import Markup

from conformance.core.records.terms import Outcome
from conformance.reports import links
from conformance.reports.scores import NOT_RUN, Variant
from conformance.reports.site.tables import CaseRow
from conformance.reports.words import MARKS
from conformance.rules import RULES


@functools.lru_cache(maxsize=4096)
def prose(content: str) -> Markup:
    """Purposes, rules and headlines put code between backticks."""
    pieces = str(text(content)).split("`")
    if len(pieces) % 2 == 0:
        return text(content)
    return Markup("".join(f"<code>{each}</code>" if index % 2 else each for index, each in enumerate(pieces)))


@functools.cache
def about_rule(name: str) -> Markup:
    if not (rule := RULES.get(name)):
        return Markup()
    return Markup(f'<p class="rule">{prose(rule.summary)} <small>Source: {text(rule.source)}.</small></p>')


def sentence(words: str) -> str:
    if words.partition(" ")[0].isalpha():
        words = words[0].upper() + words[1:]
    return f"{words.removesuffix('.')}." if words else ""


def text(content: str) -> Markup:
    """Escapes for the inside of an element. Quotes stay, since escaped JSON would be twice as long."""
    return Markup(content.replace("&", "&amp;").replace("<", "&lt;"))


def as_attribute(content: str) -> Markup:
    """Escapes for an attribute in single quotes."""
    return Markup(str(text(content)).replace("'", "&#39;"))


def case_list(rows: Sequence[CaseRow], shown: Collection[str]) -> Markup:
    """Lists a family's cases in one run. Those of which nothing ran get only their name."""
    lines, absent = [], []
    for row in rows:
        (cell,) = row.cells
        facts = f" data-variants='{as_attribute(row.variants)}'" if row.variants else ""
        if set(cell.counts) == {NOT_RUN}:
            absent.append(f'<span class="filtered">{text(row.name)}</span>')
        else:
            start = _case_start(row.name, row.purpose, row.sources, facts)
            lines.append(f"{start}<p>{_outcomes(cell.variants, shown)}</p></div>")
    if absent:
        lines.append(f'<p class="unrun">{" ".join(absent)}</p>')
    return Markup("\n".join(lines))


@functools.lru_cache(maxsize=8192)
def _case_start(name: str, purpose: str, sources: str, facts: str) -> str:
    facts += f" data-sources='{as_attribute(sources)}'" if sources else ""
    about = f"<p><b>{text(name)}</b> <small>{prose(purpose)}</small></p>"
    return f'<div class="case filtered" id="case-{links.slug(name)}"{facts}>{about}'


def _outcomes(variants: Sequence[Variant], shown: Collection[str]) -> str:
    """Gives a link for each variant that has a page, and one chip for the others of each state."""
    chips, others = [], defaultdict(list)
    for each in variants:
        if each.id in shown:
            chips.append(_link(each.id, each.state))
        else:
            others[each.state].append(each.id)
    chips += [_chip(state, tuple(ids)) for state, ids in others.items()]
    reasons = {each.reason: each.state for each in variants if each.reason}
    return " ".join(chips + [f"<small>{state}: {text(reason)}</small>" for reason, state in reasons.items()])


@functools.lru_cache(maxsize=8192)
def _link(case_id: str, state: str) -> str:
    label = f"{MARKS[state]} {text(links.variant(case_id))}"
    return f'<a class="chip {state}" href="{links.result_link(case_id)}">{label}</a>'


@functools.lru_cache(maxsize=8192)
def _chip(state: str, ids: tuple[str, ...]) -> str:
    if state in (Outcome.PASS, NOT_RUN):
        words = f"{len(ids)} {state.replace('-', ' ')}"
    else:
        words = f"{state}: {', '.join(map(links.variant, ids))}"
    return f'<span class="chip {state}">{MARKS[state]} {text(words)}</span>'
