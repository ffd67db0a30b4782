"""Families and cases, side by side for several runs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from conformance.reports.faults import headline
from conformance.reports.tally import Expansion, Tally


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
    sources: list[str]
    expansions: list[tuple[str, list[str], str]]
    """For the filters, which must all hold for one expansion: its state, whom it breaks, and its findings."""


def rows_of(tallies: Sequence[Tally]) -> list[Row]:
    names = sorted({name for tally in tallies for name in tally.parts})
    return [Row(name, [tally.parts.get(name) or Tally() for tally in tallies]) for name in names]


def case_rows(family: Row) -> Iterator[CaseRow]:
    for row in rows_of(family.cells):
        expansions = [each for cell in row.cells for each in cell.expansions]
        results = [each.result for each in expansions if each.result]
        sources = sorted({source for result in results for source in result.sources})
        distinct = {repr(facts): facts for facts in map(_filtered_by, expansions)}
        purpose = results[0].purpose if results else ""
        yield CaseRow(row.name, row.cells, purpose, sources, list(distinct.values()))


def _filtered_by(expansion: Expansion) -> tuple[str, list[str], str]:
    result = expansion.result
    if result is None:
        return expansion.state, [], ""
    breaks = sorted({client for finding in result.musts for client in finding.breaks})
    words = " ".join(f"{finding.rule} {headline(finding)}" for finding in result.findings)
    return expansion.state, breaks, words
