"""Decides when to stop sending requests."""

from collections.abc import Sequence

from conformance.core.records.exchange import Ending, Exchange
from conformance.engine.events import CaseFinished
from conformance.wire.client import is_out_of_quota

FAILURES_IN_A_ROW = 5


class StopConditions:
    def __init__(self, budget: int | None) -> None:
        self._budget = budget
        self._tokens = self._unreachable = self._turned_away = 0
        self.stop_reason: str | None = None

    def add(self, finished: CaseFinished) -> None:
        self._tokens += finished.tokens_spent
        exchanges = [
            step.exchange
            for attempt in finished.recording.attempts
            for step in attempt.steps
            if not (step.upstream and step.upstream.injects_fault)
        ]
        is_silent = bool(exchanges) and all(
            each.ending is Ending.STALLED and not each.status for each in exchanges
        )
        self._unreachable = self._unreachable + 1 if finished.result.unreachable or is_silent else 0
        if exchanges:
            self._turned_away = self._turned_away + 1 if exchanges[-1].status in (401, 403, 429) else 0
        self.stop_reason = self.stop_reason or self._reason(exchanges)

    def _reason(self, exchanges: Sequence[Exchange]) -> str | None:
        if self._budget and self._tokens >= self._budget:
            return f"the budget of {self._budget:,} tokens is used up"
        if any(map(is_out_of_quota, exchanges)):
            return "the endpoint's quota is used up"
        if self._unreachable >= FAILURES_IN_A_ROW:
            return "the endpoint stopped answering"
        if self._turned_away >= FAILURES_IN_A_ROW:
            return "the endpoint keeps refusing the key, or keeps limiting the rate"
        return None
