"""Findings grouped by cause: one missing field that fails 200 cases is one problem."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from conformance.core.records.results import Finding, Result
from conformance.core.records.terms import Level

CauseKey = tuple[Level, str, str]
_NO_SCHEMA = (Level.MUST, "output.json", "not JSON")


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


def charged_once(results: Iterable[Result]) -> list[Result]:
    """An API that lets even prose through enforces no schema. That is one fault, and not one for each keyword."""
    results = list(results)
    unenforced = {
        result.api for result in results if any(cause_key(each) == _NO_SCHEMA for each in result.findings)
    }

    def merged(finding: Finding) -> Finding:
        return (
            finding.model_copy(update={"cause": _NO_SCHEMA[2]}) if finding.rule == _NO_SCHEMA[1] else finding
        )

    return [
        result.model_copy(update={"findings": [*map(merged, result.findings)]})
        if result.api in unenforced and _NO_SCHEMA[1] in result.failed_rules
        else result
        for result in results
    ]


def group_by_cause(results: Iterable[Result]) -> list[Cause]:
    """The gravest level first, and within it the cause seen in most cases."""
    causes: dict[CauseKey, Cause] = {}
    for result in charged_once(results):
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
