"""What a run tells its front end, in this order."""

from collections.abc import Sequence
from dataclasses import dataclass

from conformance.catalog.case import Case
from conformance.core.options import RunOptions
from conformance.core.records.base import StoredModel
from conformance.core.records.recording import CaseRecording
from conformance.core.records.results import Result, Run, Target
from conformance.reports.baseline import Baseline


@dataclass(frozen=True)
class RunStarted:
    options: RunOptions
    target: Target
    cases: Sequence[Case]
    baseline: Baseline


class CaseFinished(StoredModel):
    """A model, so that it can come from another process."""

    result: Result
    recording: CaseRecording
    tokens_spent: int = 0
    """What a budget counts."""


@dataclass(frozen=True)
class RunFinished:
    run: Run


RunEvent = RunStarted | CaseFinished | RunFinished
