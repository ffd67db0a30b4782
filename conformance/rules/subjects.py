"""What a rule can be about. A rule runs only where the subject of its annotation exists."""

from dataclasses import dataclass

from conformance.apis.answer import Answer
from conformance.apis.chat import ChatReading
from conformance.apis.responses import ResponsesReading
from conformance.apis.turn import Turn
from conformance.rules.expectation import Expectation
from conformance.terms import Mode


@dataclass(frozen=True)
class Stream:
    """Server-sent events under a 2xx status."""

    answer: Answer


@dataclass(frozen=True)
class ChatStream:
    answer: Answer
    reading: ChatReading


@dataclass(frozen=True)
class ResponsesStream:
    answer: Answer
    reading: ResponsesReading


@dataclass(frozen=True)
class Served:
    """An answer that the server presents as a success."""

    answer: Answer
    turn: Turn


@dataclass(frozen=True)
class Step:
    """An answer to a case, with what the case expects."""

    answer: Answer
    expected: Expectation
    mode: Mode
    previous: Answer | None = None


@dataclass(frozen=True)
class Scripted:
    """A successful answer from the scripted model, whose every token is known."""

    step: Step
    turn: Turn
    expected: Expectation


@dataclass(frozen=True)
class Aftermath:
    """What the harness saw once a case was over."""

    death: str | None
    snapshot_diff: str | None
    task_fault: str | None = None


def subjects_of(answer: Answer, step: Step | None) -> list[object]:
    subjects: list[object] = [answer]
    if answer.ok and answer.streamed:
        reading = answer.reading
        by_api = (
            ChatStream(answer, reading)
            if isinstance(reading, ChatReading)
            else ResponsesStream(answer, reading)
        )
        subjects += [Stream(answer), by_api]
    if answer.served:
        subjects.append(Served(answer, answer.turn))
    if step:
        subjects.append(step)
        if (
            answer.served
            and step.mode is Mode.SCRIPTED
            and step.expected.answer not in ("refused", "overflow")
        ):
            subjects.append(Scripted(step, answer.turn, step.expected))
    return subjects
