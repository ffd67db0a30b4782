"""Whether a stream arrives as it is generated: by the clock, and by the size of its deltas."""

from collections.abc import Iterator
from typing import NamedTuple

from conformance.apis.common.response import DecodedResponse
from conformance.apis.common.rule import Problem, rule
from conformance.apis.common.subjects import Step
from conformance.core.jsonvalues import compact
from conformance.core.records.expectation import Expectation
from conformance.core.records.terms import Level
from conformance.wire.sse import Span

# An answer that arrives within this share of the time spent generating it was buffered.
BUFFERED_SHARE = 0.2
# In less time, one pause of this process could hide how the bytes came.
LEAST_SECONDS = 0.05
LONG_ANSWER = 500
"""An answer of this many characters is long enough to time."""
LONG_PART = 1000
"""Reasoning, text or arguments of this many characters are long enough to judge by their deltas."""
# A server that falls behind may join many tokens in a delta, but not nearly all of them.
HELD_SHARE = 0.8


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
    if len(timings) >= 3 and not too_quick_to_tell(step) and all(each.came_at_once for each in timings):
        last = timings[-1]
        message = f"an answer took {last.generating:.2f} s to generate, and arrived in its last {last.arriving:.3f} s"
        yield Problem(message, at=step.response.turn.text_span)


@rule("reply.held-back", Level.SHOULD, source="vllm-project/vllm#30439", explained_by={"sse.buffered"})
def long_part_comes_in_many_deltas(step: Step) -> Iterator[Problem]:
    """Long arguments, reasoning and text come in many deltas as they are written, not in one at their end.

    The answer is still right. But the user sees nothing meanwhile, and a slow model may outlast an idle timeout.
    """
    response, turn, expected = step.response, step.response.turn, step.expected
    if not (expected.gradual and response.served and response.streamed):
        return
    got = {
        "reasoning": turn.reasoning,
        "text": turn.text,
        "arguments": "".join(call.arguments for call in turn.calls),
    }
    for part in _long_parts(expected):
        if turn.deltas is None or len(got[part]) < LONG_PART:
            yield Problem(f"too little of the {part} came to judge its deltas", cause=part, inconclusive=True)
            continue
        sizes = [len(delta) for delta in turn.deltas[part]]
        # What no delta brought came whole, in the event that opens or closes the part.
        largest = max([*sizes, len(got[part]) - sum(sizes)])
        if largest >= HELD_SHARE * len(got[part]):
            message = f"{largest:,} of the {len(got[part]):,} characters of the {part} came in one event"
            yield Problem(message, at=_first_event_of(largest, response), cause=part)


def _long_parts(expected: Expectation) -> list[str]:
    written = {
        "reasoning": expected.reasoning,
        "text": expected.text,
        "arguments": "".join(compact(call.arguments) for call in expected.calls),
    }
    return [part for part, text in written.items() if len(text) >= LONG_PART]


def _first_event_of(size: int, response: DecodedResponse) -> Span:
    """Later events may repeat the whole answer, so the first that is large enough is the one."""
    spans = [payload.span for payload in response.payloads]
    return next((span for span in spans if span[1] - span[0] >= size), response.end)


def too_quick_to_tell(step: Step) -> str | None:
    if {"reasoning", "arguments"}.intersection(_long_parts(step.expected)):
        return None  # Only text is timed.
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
