"""Whom a fault breaks and who copes with it, by what the clients' files have measured."""

from collections.abc import Iterable, Set
from dataclasses import dataclass
from typing import Self

from conformance.core.clients.profiles import PROFILES


def names_in(releases: Iterable[str]) -> frozenset[str]:
    """A release is NAME@VERSION, or a bare name where the version is not known."""
    return frozenset(str(release).partition("@")[0] for release in releases)


@dataclass(frozen=True)
class Claim:
    """A client that is in neither set was never put to the fault."""

    breaks: frozenset[str] = frozenset()
    """The releases that fail."""
    copes: frozenset[str] = frozenset()
    """The names of the clients whose every release gets by."""

    @property
    def broken(self) -> frozenset[str]:
        return names_in(self.breaks)

    def without(self, names: Set[str]) -> Self:
        return type(self)(
            frozenset(each for each in self.breaks if not names_in([each]) & names), self.copes - names
        )

    def and_also(self, other: "Claim") -> Self:
        """The claim for an answer that has both faults."""
        return type(self)(self.breaks | other.breaks, self.copes & other.copes)

    def corrected_by(self, other: "Claim") -> Self:
        """`other` was measured on a closer match of the fault, so it decides where it says anything."""
        return type(self)(
            other.breaks | self.without(other.copes).breaks, (self.copes | other.copes) - other.broken
        )


def claim_on(fault: str, api: str, stream: bool) -> Claim:
    breaks: set[str] = set()
    copes = set()
    for name, client in PROFILES.items():
        if client.can_send(api, stream):
            seen = {version: client.is_broken_by(fault, version, api, stream) for version in client.versions}
            breaks.update(f"{name}@{version}" for version, is_broken in seen.items() if is_broken)
            if set(seen.values()) == {False}:
                copes.add(name)
    return Claim(frozenset(breaks), frozenset(copes))


def ever_broken_by(rule_id: str) -> frozenset[str]:
    """The releases that this rule's fault breaks, in any circumstance and on any API."""
    return frozenset(
        f"{name}@{version}"
        for name, client in PROFILES.items()
        for version in client.versions
        for faults in (client.breaks, *(each.breaks for each in client.measured.get(version, {}).values()))
        if any(fault.partition("/")[0] == rule_id for fault in faults)
    )
