"""The far side of a gateway: what our upstream is told to do, and what it saw."""

from typing import Literal

from conformance.core.records.base import StoredModel
from conformance.core.records.exchange import Request

Behaviour = Literal["record", "pause", "trickle", "cut", "cut-once", "end-early", "stall", 400, 429, 500, 503]
"""docs/gateways.md says what each does."""

REFUSAL = "The upstream turned this request down on purpose."
RETRY_AFTER = "1"


class UpstreamVisit(StoredModel):
    request: Request
    gave_up_waiting: bool = False
    """After a pause, it sent the rest although the client had seen nothing of the answer."""
    cancelled: bool = False
    """The gateway closed the connection before the answer was over."""


class UpstreamLog(StoredModel):
    behaviour: Behaviour = "record"
    patience: float = 0
    """In seconds: how long a pause, a trickle or a stall lasts at most."""
    visits: list[UpstreamVisit] = []

    @property
    def spoils_the_answer(self) -> bool:
        return self.behaviour not in ("record", "pause")
