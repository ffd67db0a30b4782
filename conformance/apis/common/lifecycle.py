"""A lifecycle as a table of moves. Following one never fails: illegal moves are recorded, for the rules."""

import functools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from conformance.apis.common.excuses import LOST_EVENT_RULES, Excuse
from conformance.apis.common.response import DecodedResponse
from conformance.apis.common.rule import Problem, rule
from conformance.apis.common.turn import Payload
from conformance.core.records.exchange import Ending
from conformance.core.records.terms import Level

Moves = Mapping[str, Mapping[str, str]]
"""The next state, keyed by state and then by event."""


@dataclass(frozen=True)
class Lifecycle:
    """An event that neither table lists for a state is allowed, and changes nothing."""

    start: str
    legal: Moves
    illegal: Moves


class IllegalMove(NamedTuple):
    state: str
    event: str
    payload: Payload


class Tracker:
    def __init__(self, lifecycle: Lifecycle) -> None:
        self._lifecycle = lifecycle
        self.state = lifecycle.start
        self.illegal_moves: list[IllegalMove] = []

    def move(self, event: str, payload: Payload) -> None:
        if following := self._lifecycle.illegal.get(self.state, {}).get(event):
            self.illegal_moves.append(IllegalMove(self.state, event, payload))
        self.state = following or self._lifecycle.legal.get(self.state, {}).get(event, self.state)

    def first_illegal(self, state: str | None = None, event: str | None = None) -> IllegalMove | None:
        moves = (m for m in self.illegal_moves if state in (None, m.state) and event in (None, m.event))
        return next(moves, None)


# Each API has a rule that a response says how it ended, and they all relate to other rules alike.
ending_rule = functools.partial(
    rule,
    level=Level.MUST,
    explained_by={*LOST_EVENT_RULES, "http.stall", "http.body"},
    explains={"http.complete"},
    excuses={Excuse.CRASH},
)


def describe_silence(response: DecodedResponse, ending: str, circumstance: str = "") -> Iterator[Problem]:
    """Reports a response that has neither `ending` nor an error."""
    if response.turn.finish or response.turn.failure:
        return
    broke = response.exchange.ending is Ending.BROKEN
    if response.payloads:
        how = "the connection broke" if broke else "the answer ended"
        yield Problem(
            f"{how} without {ending}, and with no error", at=response.end, circumstance=circumstance
        )
    elif response.streamed:
        message = f"HTTP {response.status} and then no event: neither {ending}, nor an error"
        yield Problem(message, at=response.whole, cause="no event", circumstance=circumstance)
