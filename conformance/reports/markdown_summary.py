"""Markdown: one run in full, and all targets in a table."""

import textwrap
from collections.abc import Iterator, Sequence

from conformance.core.clients.profiles import labels, with_versions
from conformance.core.errors import ExitCode
from conformance.core.records.terms import Level, Mode, Outcome
from conformance.core.text import counted, one_line
from conformance.reports.baseline import gate_counts
from conformance.reports.card import Card
from conformance.reports.faults import Fault, faults_across, worst_first
from conformance.reports.headlines import headline
from conformance.reports.markdown import block, code, inline, sentence, table
from conformance.reports.scores import percent
from conformance.reports.series import Series, apart_from_subsets
from conformance.reports.verdicts import Verdict, deciding_faults
from conformance.reports.words import AGENTS, CLIENTS, LIBRARIES, MARKS, MODES

MAX_FAULTS, MAX_WARNINGS = 100, 20


def summary_of_run(card: Card) -> str:
    return "\n\n".join(_about_run(card)) + "\n"


def summary_of_all(series: Sequence[Series], missing: Sequence[str]) -> str:
    parts = []
    subsets, others = apart_from_subsets(series)
    for mode in Mode:
        if cards := [each.card for each in others if each.card.target.mode is mode]:
            parts += [f"## {MODES[mode]}", _table_of_runs(cards)]
    if subsets:
        rows = (
            [*_row(each.card)[:2], f"{MARKS[Outcome.PASS]} {inline(each.card.score_text)}"]
            for each in subsets
        )
        parts += ["## Selected cases", table(["server", "setting", "result"], rows)]
    if missing:
        parts += ["## Not run", ", ".join(map(code, missing))]
    return "\n\n".join(parts) + "\n"


def summary_of_dialects(cards: Sequence[Card]) -> str:
    parts = []
    for card in cards:
        if gate := [*_against_the_baseline(card)]:
            parts += [f"### In {inline(card.target.dialect or card.title)}", *gate]
    parts.append(_table_of_runs(cards))
    runs = {card.target.dialect or card.title: card.report for card in cards}
    for heading, faults in faults_across(runs).items():
        examples = [fault.example for _, fault in faults[:MAX_FAULTS]]
        rows = (
            [code(finding.rule), inline(headline(finding, result)), code(result.id)]
            for result, finding in examples
        )
        parts += [f"### Failures {inline(heading)}", table(["rule", "what", "example"], rows)]
    return "\n\n".join(parts) + "\n"


def _label(verdict: Verdict) -> str:
    parts = ((part.status, map(inline, words.split(": ", 1))) for part, words in verdict.parts)
    return "; ".join(f"{MARKS[status]} {': '.join(words)}" for status, words in parts)


def _table_of_runs(cards: Sequence[Card]) -> str:
    """Agents come in one table and libraries in another, since one would be too wide to read."""
    agents = table(["server", "setting", *headings(AGENTS, cards), "scores", "faults"], map(_row, cards))
    rows = ([*_row(card)[:2], *map(_label, card.verdicts_on(LIBRARIES))] for card in cards)
    return f"{agents}\n\n{table(['server', 'setting', *headings(LIBRARIES, cards)], rows)}"


def headings(clients: Sequence[str], cards: Sequence[Card]) -> list[str]:
    """Each has the versions that these runs' verdicts are about."""

    def versions_of(client: str) -> set[str]:
        return {each for card in cards for verdict in card.verdicts_on([client]) for each in verdict.versions}

    return [inline(with_versions(CLIENTS[name], versions_of(name))) for name in clients]


def _row(card: Card) -> list[str]:
    setting = ", ".join(map(inline, card.setting.split(" · ")))
    faults = str(len(card.faults[Level.MUST]))
    return [
        inline(card.title),
        setting,
        *map(_label, card.verdicts_on(AGENTS)),
        inline(card.score_text),
        faults,
    ]


def _about_run(card: Card) -> Iterator[str]:
    score = "" if card.is_short else f"{inline(card.score_text)}; "
    yield f"## Conformance of {inline(card.title)}: {score}{card.fault_count}"
    yield from _against_the_baseline(card)
    yield from (f"**{notice}**" for notice in card.notices())
    yield table(
        ["client", "verdict", "why"],
        ([inline(v.heading), _label(v), sentence(v.reason)] for v in card.verdicts),
    )
    if not (card.report.is_captured or card.is_short):
        yield table(["feature", "seen"], ([each.title, inline(each.label)] for each in card.support))
    states = card.tally.states
    if states:
        yield "Cases: " + ", ".join(f"{card.tally.counts[state]:,} {state}" for state in states) + "."
    for problem in card.report.problems:
        yield "Outside any case:\n" + block(textwrap.indent(problem, "| "))
    yield from _faults(card, Level.MUST, "Failures")
    yield from _faults(card, Level.SHOULD, "Warnings")
    if states and not card.is_short:
        yield "### Families"
        rows = []
        for name, part in card.tally.parts.items():
            score = f"{percent(part.score)}%" if part.conclusive and part.score is not None else "–"
            rows.append([inline(name), score, *(str(part.counts[state] or "") for state in states)])
        yield table(["family", "score", *states], rows)
    yield "Run: " + "; ".join(f"{name} {inline(value)}" for name, value in card.facts.items()) + "."
    if card.report.rerun:
        yield "To run it again (add `--case ID` for one case):\n" + block(one_line(card.report.rerun), "sh")


def _against_the_baseline(card: Card) -> Iterator[str]:
    if not ((gate := card.report.gate) and gate.fails_on):
        return
    if gate.fails_on == "nothing":
        yield "**This run wrote the baseline, so no failure counts against it.** Commit that file."
        return
    is_worse = bool(gate.new or gate.losses)
    mark, words = (MARKS[Outcome.FAIL], "Worse than") if is_worse else (MARKS[Outcome.PASS], "No worse than")
    if not is_worse and card.report.exit_code == ExitCode.COULD_NOT_JUDGE:
        mark, words = MARKS[Outcome.ERROR], "Not all could be compared with"
    yield f"**{mark} {words} the baseline:** {gate_counts([gate])}."
    new = (
        result.model_copy(update={"findings": [each for each in result.musts if each.symptom in symptoms]})
        for result in card.report.results
        if (symptoms := gate.new_symptoms.get(result.id))
    )
    if faults := worst_first(new, deciding_faults(card.verdicts)):
        yield _table_of_faults(faults[:MAX_FAULTS], Level.MUST, "new fault")
    if gate.losses:
        yield "\n".join(f"- {sentence(loss)}" for loss in gate.losses)
    if (gate.fixed or gate.first_seen) and not is_worse:
        yield "Run it with `--update-baseline`, so that the baseline holds today's state."


def _faults(card: Card, level: Level, title: str) -> Iterator[str]:
    if not (faults := card.faults[level]):
        return
    limit = MAX_FAULTS if level is Level.MUST else MAX_WARNINGS
    yield f"### {title}: {counted(len(faults), 'fault')}"
    yield _table_of_faults(faults[:limit], level, "what")
    if len(faults) > limit:
        yield f"And {len(faults) - limit} more."


def _table_of_faults(faults: Sequence[Fault], level: Level, heading: str) -> str:
    rows = []
    for fault in faults:
        result, finding = fault.example
        row = [code(finding.rule), sentence(fault.headline), code(result.id), str(len(fault.seen))]
        if level is Level.MUST:
            row += [inline(labels([*fault.breaks, *fault.releases]))]
        rows.append(row)
    return table(["rule", heading, "example", "cases", *(["can break"] if level is Level.MUST else [])], rows)
