"""The far side of a gateway: what our upstream is told to do, and what it saw."""

from typing import Annotated, Literal

from conformance.core.records.base import StoredModel, stored_as
from conformance.core.records.exchange import Request

Behaviour = Literal["record", "pause", "trickle", "cut", "cut-once", "end-early", "stall", 400, 429, 500, 503]
"""docs/gateways.md says what each does."""

REFUSAL = "The upstream turned this request down on purpose."
RETRY_AFTER = "1"


class UpstreamRequest(StoredModel):
    request: Request
    gave_up_waiting: bool = False
    """After a pause, it sent the rest although the client had seen nothing of the answer."""
    cancelled: bool = False
    """The gateway closed the connection before the answer was over."""


class UpstreamLog(StoredModel):
    behaviour: Behaviour = "record"
    max_delay: Annotated[float, stored_as("patience")] = 0
    """A pause, a trickle or a stall lasts at most this many seconds."""
    requests: Annotated[list[UpstreamRequest], stored_as("visits")] = []

    @property
    def injects_fault(self) -> bool:
        return self.behaviour not in ("record", "pause")
