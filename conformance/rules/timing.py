"""When the bytes of a stream arrive."""

from collections.abc import Iterator
from typing import NamedTuple

from conformance.apis.common.rule import Problem, rule
from conformance.apis.common.subjects import Step
from conformance.core.records.terms import Level

# An answer that arrives within this share of the time spent generating it was buffered.
BUFFERED_SHARE = 0.2
# In less time, one pause of this process could hide how the bytes came.
LEAST_SECONDS = 0.05
LONG_ANSWER = 500
"""An answer of this many characters is long enough to time."""


class _Timing(NamedTuple):
    generating: float
    """The seconds from when a short answer would be over to the end of this one."""
    arriving: float
    """The seconds that the last three quarters of its bytes took to arrive."""

    @property
    def came_at_once(self) -> bool:
        return self.arriving <= BUFFERED_SHARE * max(self.generating, 0)


@rule("sse.buffered", Level.SHOULD, source="theroyallab/tabbyAPI#52")
def long_answer_arrives_as_it_is_generated(step: Step) -> Iterator[Problem]:
    """A long answer arrives as it is generated. It is reported only where three in a row came all at once."""
    timings = _timings(step) if step.expected.gradual else []
    if timings and not too_quick_to_tell(step) and all(each.came_at_once for each in timings):
        last = timings[-1]
        message = f"an answer took {last.generating:.2f} s to generate, and arrived in its last {last.arriving:.3f} s"
        yield Problem(message, at=step.response.turn.text_span)


def too_quick_to_tell(step: Step) -> str | None:
    timings = _timings(step)
    if any(not each.came_at_once for each in timings):
        return None
    if len(timings) < 3:
        return "there are not three long answers without reasoning to time"
    return (
        "the server is too fast to time" if min(each.generating for each in timings) < LEAST_SECONDS else None
    )


def _timings(step: Step) -> list[_Timing]:
    short, *others = (*(each for each, _ in step.history), step.response)
    latency = short.exchange.arrivals[-1][1] if short.exchange.arrivals else 0
    timings = []
    for response in others:
        turn, arrivals = response.turn, response.exchange.arrivals
        # Time spent on reasoning would look like a wait.
        reasons = turn.reasoning or (turn.usage and turn.usage.reasoning)
        if response.streamed and arrivals and len(turn.text) >= LONG_ANSWER and not reasons:
            # This skips the events that open a stream, which even a buffering server may send at once.
            first = next(
                (at for size, at in arrivals if size > len(response.exchange.body) / 4), arrivals[-1][1]
            )
            timings.append(_Timing(arrivals[-1][1] - latency, arrivals[-1][1] - first))
    return timings
