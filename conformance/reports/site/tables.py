"""Builds the rows of the site's tables: servers with their formats, and families and cases across runs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from conformance.core.records.results import Target
from conformance.reports.headlines import headline
from conformance.reports.scores import Tally, Variant
from conformance.reports.series import Series
from conformance.reports.verdicts import BEST_FIRST, Verdict
from conformance.reports.words import CLIENTS

# These express the most cases, so one of them stands for a server where it gets a single column.
_LEADING_FORMATS = ("qwen-xml", "hermes")


@dataclass(frozen=True)
class UsualVerdict:
    """The verdict that a client gets in most of a server's formats."""

    verdict: Verdict
    series: Series
    count: int


@dataclass(frozen=True)
class ServerRow:
    """All that is known of one server: a series for each format that it was judged in."""

    formats: list[Series]
    """The leading format comes first, and vendors' templates come last."""

    @property
    def lead(self) -> Series:
        return self.formats[0]

    @property
    def main_formats(self) -> list[Series]:
        """A format that was derived from a template is an inference, so it counts only where no other does."""
        return [each for each in self.formats if not each.card.target.template] or self.formats

    @property
    def verdicts(self) -> list[UsualVerdict]:
        return [self._usual(index) for index in range(len(CLIENTS))]

    def _usual(self, index: int) -> UsualVerdict:
        by_status: dict[int, list[Series]] = defaultdict(list)
        for series in self.main_formats:
            by_status[BEST_FIRST.index(series.card.verdicts[index].status)].append(series)
        # In a tie, the worse verdict is the safer advice.
        alike = by_status[max(by_status, key=lambda status: (len(by_status[status]), status))]
        return UsualVerdict(alike[0].card.verdicts[index], alike[0], len(alike))

    def in_format(self, name: str) -> Series | None:
        return next((each for each in self.formats if each.card.format == name), None)


def servers_of(series: Sequence[Series]) -> list[ServerRow]:
    """Ranks the servers, with gateways and then the suite's own at the end. `series` are of one mode."""
    grouped: dict[tuple[str, str], list[Series]] = defaultdict(list)
    for each in series:
        grouped[each.card.target.name, each.card.device].append(each)
    servers = [
        ServerRow(sorted(formats, key=lambda each: _format_order(each.card.target)))
        for formats in grouped.values()
    ]
    return sorted(servers, key=_server_order)


def format_names(servers: Sequence[ServerRow]) -> list[str]:
    cards = [series.card for server in servers for series in server.formats]
    return list(dict.fromkeys(card.format for card in sorted(cards, key=lambda c: _format_order(c.target))))


def _format_order(target: Target) -> tuple[bool, int, str]:
    leading = (*_LEADING_FORMATS, target.dialect).index(target.dialect)
    name = target.template or target.dialect or target.model
    return bool(target.template), 0 if target.template else leading, name.lower()


def _server_order(server: ServerRow) -> tuple[bool, bool, int, int]:
    card = server.lead.card
    worst = sum(BEST_FIRST.index(usual.verdict.status) for usual in server.verdicts)
    return card.is_reference, card.target.is_gateway, worst, card.rank[1]


@dataclass(frozen=True)
class Row:
    name: str
    cells: list[Tally]
    """There is one for each run. It is empty if the run does not know the name."""

    @property
    def states(self) -> list[str]:
        return sorted({state for cell in self.cells for state in cell.states})


@dataclass(frozen=True)
class CaseRow(Row):
    purpose: str
    sources: list[str]
    variants: list[tuple[str, list[str], str]]
    """Each variant's state, the clients that it breaks, and its findings. The filters must all match one variant."""


def rows_of(tallies: Sequence[Tally]) -> list[Row]:
    names = sorted({name for tally in tallies for name in tally.parts})
    return [Row(name, [tally.parts.get(name) or Tally() for tally in tallies]) for name in names]


def case_rows(family: Row) -> Iterator[CaseRow]:
    for row in rows_of(family.cells):
        variants = [each for cell in row.cells for each in cell.variants]
        results = [each.result for each in variants if each.result]
        sources = sorted({source for result in results for source in result.sources})
        distinct = {repr(facts): facts for facts in map(_filtered_by, variants)}
        purpose = results[0].purpose if results else ""
        yield CaseRow(row.name, row.cells, purpose, sources, list(distinct.values()))


def _filtered_by(variant: Variant) -> tuple[str, list[str], str]:
    result = variant.result
    if result is None:
        return variant.state, [], ""
    breaks = sorted({client for finding in result.musts for client in finding.breaks})
    words = " ".join(f"{finding.rule} {headline(finding)}" for finding in result.findings)
    return variant.state, breaks, words
