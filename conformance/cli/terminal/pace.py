"""Says how long the rest of a run will take, from how long its cases have taken so far."""

import time
from collections.abc import Callable, Sequence

from pydantic import BaseModel

from conformance.catalog.case import Case
from conformance.core.text import counted
from conformance.engine.selection import decides_a_verdict

# Before this, an estimate would rest on too little.
MIN_SECONDS, MIN_CASES = 5, 8
# The slowest cases are left out of the pace, since the first on each API also loads its SDK.
SLOWEST = 3
# A shorter wait is not worth a line.
WORTH_SAYING = 10
# On llama-server with the scripted model, each of these takes as long as one more request.
_CHARACTERS_IN, _FILLER_WORDS, _CHARACTERS_OUT = 14_000, 3500, 170
# A case takes as long as so many requests before it sends any.
_EACH_CASE = 2
_VERDICTS_ARE_IN = "The cases that decide verdicts are done: Ctrl-C shows those now."


class Pace:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._started, self._last = clock, 0.0, 0.0
        self._weights: dict[str, dict[str, float]] = {}
        self._deciding: dict[str, set[str]] = {}
        self._cases_done, self._weight_done, self._weight_left = 0, 0.0, 0.0
        self._slowest: list[tuple[float, float]] = []
        """The seconds and the weight of each."""
        self._has_verdicts = self._has_told_the_time = self._has_told_of_verdicts = False

    def expect(self, dialect: str, cases: Sequence[Case]) -> None:
        """Replaces what was expected of this dialect. The clock starts with the first call."""
        if not self._weights:
            self._started = self._last = self._clock()
        self._weights[dialect] = {case.id: weight_of(case) for case in cases}
        self._weight_left = sum(sum(each.values()) for each in self._weights.values())
        self._deciding[dialect] = {case.id for case in cases if decides_a_verdict(case)}

    def add(self, dialect: str, case_id: str) -> str | None:
        """Counts a case that has ended, and gives what there is to announce."""
        if case_id not in self._weights.get(dialect, ()):
            return None
        before, self._last = self._last, self._clock()
        weight = self._weights[dialect].pop(case_id)
        self._cases_done += 1
        self._weight_done += weight
        self._weight_left -= weight
        self._slowest = sorted([*self._slowest, (self._last - before, weight)])[-SLOWEST:]
        self._has_verdicts |= case_id in self._deciding[dialect]
        self._deciding[dialect].discard(case_id)
        if (seconds := self.seconds_left) is None or seconds < WORTH_SAYING:
            return None
        if self._has_verdicts and not self._has_told_of_verdicts and not any(self._deciding.values()):
            self._has_told_the_time = self._has_told_of_verdicts = True
            return f"{_VERDICTS_ARE_IN} The rest takes about {in_words(seconds)}."
        if not self._has_told_the_time:
            self._has_told_the_time = True
            return f"At this pace, the run takes about {in_words(seconds)} more."
        return None

    @property
    def seconds_left(self) -> float | None:
        elapsed = self._last - self._started
        if elapsed < MIN_SECONDS or self._cases_done < MIN_CASES or not any(self._weights.values()):
            return None
        seconds, weight = map(sum, zip(*self._slowest, strict=True))
        return float((elapsed - seconds) / (self._weight_done - weight) * self._weight_left)


def weight_of(case: Case) -> float:
    """Gives a case's size, in small requests."""
    turns, shape = case.spec.turns, case.shape
    tools = max((sum(map(_size, each)) for each in case.tools), default=0)
    asked = tools + sum(len(turn.user or "") + sum(map(len, turn.results or ())) for turn in turns)
    asked = max(asked, shape.size if shape and not case.spec.abridged else 0)
    words = sum(turn.filler for turn in turns)
    said = sum(_size(part) for turn in turns for part in turn.model)
    return _EACH_CASE + len(turns) + asked / _CHARACTERS_IN + words / _FILLER_WORDS + said / _CHARACTERS_OUT


def _size(part: BaseModel) -> int:
    return len(part.model_dump_json(exclude_defaults=True))


def in_words(seconds: float) -> str:
    """Rounds as much as an estimate deserves."""
    if seconds < 55:
        return f"{max(10, round(seconds, -1)):.0f} seconds"
    if (minutes := round(seconds / 60)) < 90:
        return counted(minutes if minutes < 15 else 5 * round(minutes / 5), "minute")
    return f"{round(minutes / 30) / 2:g} hours"
