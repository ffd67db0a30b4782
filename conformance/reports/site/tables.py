"""Builds the rows of the site's tables of families and cases, and what the filters know of each."""

import functools
import json
from collections.abc import Sequence
from dataclasses import dataclass

from conformance.core.records.results import Finding
from conformance.core.records.terms import Outcome
from conformance.reports.headlines import headline
from conformance.reports.scores import Tally, Variant

_SEARCHED = 160
"""The search knows this many characters of a finding's own message."""


@dataclass(frozen=True)
class Row:
    name: str
    cells: list[Tally]
    """There is one for each run. It is empty if the run does not know the name."""


@dataclass(frozen=True)
class CaseRow(Row):
    purpose: str
    sources: str
    variants: str
    """JSON of each variant's state, the clients that it breaks, and its findings. It is empty if all just pass."""


def rows_of(tallies: Sequence[Tally]) -> list[Row]:
    names = sorted({name for tally in tallies for name in tally.parts})
    return [Row(name, [tally.parts.get(name) or Tally() for tally in tallies]) for name in names]


class CaseIndex:
    """Makes one page's rows. Many cases share a finding's words, so the page holds those once."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[str, ...], int] = {}
        self.texts: list[str] = []

    def rows(self, family: Row) -> list[CaseRow]:
        rows = []
        for row in rows_of(family.cells):
            variants = [each for cell in row.cells for each in cell.variants]
            results = [each.result for each in variants if each.result]
            sources = " ".join(sorted({source for result in results for source in result.sources}))
            distinct = list(dict.fromkeys(map(self._facts, variants)))
            facts = "" if distinct == [(Outcome.PASS,)] else _compact(tuple(distinct))
            rows.append(CaseRow(row.name, row.cells, results[0].purpose if results else "", sources, facts))
        return rows

    def _facts(self, variant: Variant) -> tuple[object, ...]:
        result = variant.result
        if result is None or not result.findings:
            return (variant.state,)
        numbers = (self._number(finding) for finding in result.findings)
        return (
            variant.state,
            " ".join(broken_clients([variant])) if variant.state == Outcome.FAIL else "",
            *numbers,
        )

    def _number(self, finding: Finding) -> int:
        alike = finding.rule, finding.cause, finding.fault, finding.message[:_SEARCHED]
        if alike not in self._numbers:
            self._numbers[alike] = len(self.texts)
            self.texts.append(f"{finding.rule} {headline(finding)} {alike[-1]}")
        return self._numbers[alike]


@functools.lru_cache(maxsize=4096)
def _compact(facts: tuple[object, ...]) -> str:
    return json.dumps(facts, separators=(",", ":"))


def broken_clients(variants: Sequence[Variant]) -> list[str]:
    findings = (finding for each in variants if each.result for finding in each.result.musts)
    return sorted({client for finding in findings for client in finding.breaks})
