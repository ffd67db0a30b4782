"""Families and cases, side by side for several runs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from conformance.results.tally import Tally


@dataclass(frozen=True)
class Row:
    name: str
    cells: list[Tally]
    """One for each run; empty where the run does not know the name."""

    @property
    def states(self) -> list[str]:
        return sorted({state for cell in self.cells for state in cell.states})


@dataclass(frozen=True)
class CaseRow(Row):
    purpose: str
    clients: list[str]
    keywords: list[str]
    """Sources and rules, for the search box."""


def rows_of(tallies: Sequence[Tally]) -> list[Row]:
    names = sorted({name for tally in tallies for name in tally.parts})
    return [Row(name, [tally.parts.get(name) or Tally() for tally in tallies]) for name in names]


def case_rows(family: Row) -> Iterator[CaseRow]:
    for row in rows_of(family.cells):
        results = [each.result for cell in row.cells for each in cell.expansions if each.result]
        sources = {source for result in results for source in result.sources}
        rules = {finding.rule for result in results for finding in result.findings}
        clients = sorted({str(client) for result in results for client in result.needed_by})
        yield CaseRow(
            row.name, row.cells, results[0].purpose if results else "", clients, sorted(sources | rules)
        )
