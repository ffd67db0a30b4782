"""Findings grouped by cause: one missing field that fails 200 cases is one problem."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from conformance.records.results import Finding, Result
from conformance.records.terms import Level, Outcome

CauseKey = tuple[Level, str, str]


def cause_key(finding: Finding) -> CauseKey:
    return finding.level, finding.rule, finding.cause


def headline(finding: Finding, limit: int = 200) -> str:
    line = finding.message.partition("\n")[0]
    return line if len(line) <= limit else line[: limit - 1] + "…"


@dataclass
class Cause:
    key: CauseKey
    seen: dict[str, tuple[Result, Finding]] = field(default_factory=dict)
    """By case id."""

    @property
    def example(self) -> tuple[Result, Finding]:
        """From a case that a client needs, if there is one; the basics are the easiest to read."""
        return min(self.seen.values(), key=lambda pair: (not pair[0].needed_by, pair[0].family != "basics"))

    @property
    def breaks(self) -> list[str]:
        return sorted({client for _, finding in self.seen.values() for client in finding.breaks})

    @property
    def clears(self) -> list[Result]:
        """The cases that fail for this cause alone."""
        return [
            result
            for result, _ in self.seen.values()
            if result.outcome is Outcome.FAIL and {cause_key(f) for f in result.musts} == {self.key}
        ]


def group_by_cause(results: Iterable[Result]) -> list[Cause]:
    """The gravest level first, and within it the cause seen in most cases."""
    causes: dict[CauseKey, Cause] = {}
    for result in results:
        for finding in result.findings:
            key = cause_key(finding)
            causes.setdefault(key, Cause(key)).seen.setdefault(result.id, (result, finding))
    return sorted(causes.values(), key=lambda c: (list(Level).index(c.key[0]), -len(c.seen), c.key))
