"""A finding on its way through the judge."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Self

from conformance.apis.common.rule import Rule
from conformance.core.records.results import Finding


@dataclass(frozen=True)
class Candidate:
    """A finding, before the policy has said whether it is reported."""

    rule: Rule
    finding: Finding
    also_explains: Collection[str]
    inconclusive: bool = False
    client_coped: bool = False
    """The only client that it named was run on these bytes, and was not seen to fail on this."""

    @property
    def clients(self) -> set[str]:
        return set(self.finding.breaks)

    def breaking(self, clients: Iterable[str]) -> Self:
        return replace(self, finding=self.finding.model_copy(update={"breaks": sorted(clients)}))

    def explains(self, other: Rule) -> bool:
        return (
            self.rule.id in other.explained_by
            or other.id in self.rule.explains
            or other.id in self.also_explains
        )
