"""A finding on its way through the judge."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Self

from conformance.apis.common.rule import Rule
from conformance.core.clients.claims import names_in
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

    def breaking(self, clients: Iterable[str], releases: Iterable[str] = ()) -> Self:
        """`releases` gives the versions of the clients that it did not name yet."""
        names, finding = set(clients), self.finding
        update = {
            "breaks": sorted(names),
            "releases": sorted(
                {each for each in (*finding.releases, *releases) if names_in([each]) <= names}
            ),
            "copes": [name for name in finding.copes if name not in names],
        }
        return replace(self, finding=finding.model_copy(update=update))

    def coped_with_by(self, client: str) -> Self:
        finding = self.breaking(self.clients - {client}).finding
        return replace(self, finding=finding.model_copy(update={"copes": sorted({*finding.copes, client})}))

    def explains(self, other: Rule) -> bool:
        return (
            self.rule.id in other.explained_by
            or other.id in self.rule.explains
            or other.id in self.also_explains
        )
