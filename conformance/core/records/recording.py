"""All that happened when a case was run; the file that `--report` saves for each case."""

from typing import Annotated, Literal

from pydantic import Field

from conformance.core.records.base import StoredModel, is_task_field, stored_as
from conformance.core.records.exchange import Exchange
from conformance.core.records.expectation import Expectation
from conformance.core.records.terms import Mode
from conformance.core.records.upstream import UpstreamLog

_HANG_IN_OLD_FILES = "the server stopped answering"


class RecordedStep(StoredModel):
    exchange: Exchange
    expected: Expectation
    upstream: UpstreamLog | None = None
    """What our upstream saw, if this is a turn of a gateway case."""
    smallest: Exchange | None = None
    """A smaller request that showed the same faults, with its answer."""


class Attempt(StoredModel):
    """One run of a case."""

    steps: list[RecordedStep] = []
    finished: bool = True
    """This is false if later turns could not be run."""
    not_sent: str = ""
    """Why a request could not be made."""
    crash: Annotated[str | None, stored_as("death")] = None
    """How the server died, with the end of its log."""
    # Older files lack the field, and tell a hang only by how `crash` begins.
    hung: bool = Field(
        default_factory=lambda fields: (fields.get("crash") or "").startswith(_HANG_IN_OLD_FILES)
    )
    """The server did not die: it stopped answering, and was ended."""
    snapshot_diff: str | None = None
    task_fault: str | None = None
    """Why a real client did not get its task done."""
    server_log: list[str] = []
    """The errors that a runner's server logged meanwhile."""


class NeededFeature(StoredModel):
    """An optional feature that a case uses."""

    feature: str
    may_be_refused: bool = True
    """This is false if a refusal breaks an agent, and so stays a fault."""
    refusal: RecordedStep | None = None
    """The last request of the feature's probe, if that was refused or could not be judged."""


class CaseRecording(StoredModel):
    format: Literal[1] = 1
    id: str
    api: str
    mode: Mode
    purpose: str = ""
    sources: list[str] = []
    needed_by: list[str] = []
    sent_by: list[str] | None = None
    """The clients that can send these requests; null where that was not recorded."""
    is_task: bool = is_task_field()
    """A real client sent them."""
    control: RecordedStep | None = None
    """An ordinary request, where a pass would otherwise rest on a refusal or on an absence."""
    needs: list[NeededFeature] = []
    unsupported: str | None = None
    """Why nothing was sent."""
    attempts: Annotated[list[Attempt], stored_as("trials")]
    """There is one attempt for each repeat."""
