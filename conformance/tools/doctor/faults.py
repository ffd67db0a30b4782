"""What the doctor has found out."""

from dataclasses import dataclass, field
from typing import Literal

from conformance.core.jsonvalues import Json
from conformance.rules.errors import FAILED_REQUEST_RULES
from conformance.tools.doctor.causes import Part
from conformance.tools.doctor.edits import Edited
from conformance.tools.doctor.lost_input import Pair
from conformance.tools.doctor.replay import ReplayFailure
from conformance.tools.doctor.template import PatchedTemplate


@dataclass(frozen=True)
class MaskedRequest:
    body: Json
    fails: bool | None = None
    """It is true if it fails as the user's request does, and None if it was not sent."""
    error: str = ""
    """The server's error for it, which is masked too."""


@dataclass(frozen=True)
class Mend:
    """A change that took a fault out of the smallest request, made wherever the user's request needs it."""

    words: str
    edits: Edited


@dataclass(frozen=True)
class Step:
    """Something to do, with which the user's whole request was seen to succeed."""

    words: str
    where: Literal["settings", "request"]
    """Any user can change a client's settings. Only a program's author can change how it writes a request."""
    needs_others: bool = False
    """The other faults were mended too."""


@dataclass
class DiagnosedFault:
    failure: ReplayFailure
    smallest: Json
    masked: MaskedRequest
    """This is `smallest` as a bug report shows it."""
    failed: int
    tried: int
    """The request was sent this many times, and `failed` of them showed the failure."""
    parts: list[Part] = field(default_factory=list)
    also: list[Part] = field(default_factory=list)
    """Other places where the same kind of part causes it."""
    alike: list[ReplayFailure] = field(default_factory=list)
    """What else the same rule finds in every answer, such as another missing field."""
    is_shrunk: bool = False
    """If it is shrunk and has no `parts`, the plainest request fails too."""
    flaws: list[str] = field(default_factory=list)
    """The mistakes in the request itself."""
    masked_flaws: list[str] = field(default_factory=list)
    pair: Pair | None = None
    """For lost input: the two requests that are counted alike."""
    mend: Mend | None = None
    steps: list[Step] = field(default_factory=list)
    template: PatchedTemplate | None = None
    sought_steps: bool = False

    @property
    def repeats(self) -> bool:
        return self.failed == self.tried

    @property
    def failures(self) -> list[ReplayFailure]:
        return [self.failure, *self.alike]

    @property
    def is_in_every_answer(self) -> bool:
        return self.is_shrunk and not (self.parts or self.failure.probe or self.failure.is_refusal)

    def spares(self, agent: str | None) -> bool:
        """Says whether the agent is known, and was never seen to fail on this. An error stops any client."""
        is_an_error = self.failure.probe or self.failure.finding.rule in FAILED_REQUEST_RULES
        return bool(agent) and not (
            is_an_error or any(agent in each.finding.breaks for each in self.failures)
        )


@dataclass
class Diagnosis:
    faults: list[DiagnosedFault] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    stopped: str = ""
    """The reason why it could not finish."""
    is_over_budget: bool = False
    successes: int = 0
    """The number of times that the request succeeded before any fault showed."""
    succeeds_after_fix: bool = False
    succeeds_without_tools: list[str] = field(default_factory=list)
    checked: list[str] = field(default_factory=list)
    """What the probes showed to hold."""
    unseen: list[str] = field(default_factory=list)
    """What could still be wrong, each with the reason why it did not show."""
