"""The events that a run shows to its front end."""

from collections.abc import Sequence
from dataclasses import dataclass

from conformance.catalog.case import Case
from conformance.core.records.base import StoredModel
from conformance.core.records.recording import CaseRecording
from conformance.core.records.results import Result, Target


@dataclass(frozen=True)
class RunStarted:
    """The first server of a plan is up, and these cases are to run."""

    target: Target
    cases: Sequence[Case]


class CaseFinished(StoredModel):
    """It can be written as JSON, since it may come from another process."""

    result: Result
    recording: CaseRecording
    tokens_spent: int = 0
    """A budget counts these."""


RunEvent = RunStarted | CaseFinished
