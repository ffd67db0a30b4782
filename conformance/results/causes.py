"""Findings grouped by cause: one missing field that fails 200 cases is one problem."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from conformance.records.results import Finding, Result
from conformance.records.terms import Level

CauseKey = tuple[Level, str, str]


def cause_key(finding: Finding) -> CauseKey:
    # Earlier releases told late errors apart by the server's wording.
    return finding.level, finding.rule, "" if finding.rule == "error.late" else finding.cause


def headline(finding: Finding, limit: int = 200) -> str:
    line = finding.message.partition("\n")[0]
    # A server's own words are often at the end of its error.
    return line if len(line) <= limit else f"{line[: limit // 2]}…{line[1 - limit // 2 :]}"


def example_rank(result: Result, finding: Finding) -> tuple[bool, bool, bool, int]:
    """Best is a case where it breaks a client, that a client needs, of the basics, and with no other fault."""
    return not finding.breaks, not result.needed_by, result.family != "basics", len(result.musts)


@dataclass
class Cause:
    key: CauseKey
    seen: dict[str, tuple[Result, Finding]] = field(default_factory=dict)
    """By case id."""

    @property
    def example(self) -> tuple[Result, Finding]:
        return min(self.seen.values(), key=lambda pair: example_rank(*pair))

    @property
    def breaks(self) -> list[str]:
        return sorted({client for _, finding in self.seen.values() for client in finding.breaks})


def group_by_cause(results: Iterable[Result]) -> list[Cause]:
    """The gravest level first, and within it the cause seen in most cases."""
    causes: dict[CauseKey, Cause] = {}
    for result in results:
        for finding in result.findings:
            key = cause_key(finding)
            causes.setdefault(key, Cause(key)).seen.setdefault(result.id, (result, finding))
    return sorted(causes.values(), key=lambda c: (list(Level).index(c.key[0]), -len(c.seen), c.key))


def worst_first(results: Iterable[Result], deciding: Sequence[Cause]) -> list[Cause]:
    """Within a level: those of `deciding` in its order, then those that can break a client, then the rest."""
    rank = {cause.key: index for index, cause in reversed(list(enumerate(deciding)))}
    return sorted(
        group_by_cause(results),
        key=lambda cause: (
            list(Level).index(cause.key[0]),
            rank.get(cause.key, len(deciding)),
            not cause.breaks,
        ),
    )
