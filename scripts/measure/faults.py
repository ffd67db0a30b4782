"""Puts each rule's planted faults to a client, and sorts the rules by whether it still finishes its task."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from conformance.apis.common.excuses import SDK_RULES
from conformance.core.records.recording import Attempt, CaseRecording, RecordedStep
from conformance.core.records.terms import Mode
from conformance.core.text import say
from conformance.engine.real_clients.task import Task
from conformance.rules.judge.verdict import judge
from scripts.measure.mock import scripted
from scripts.measure.planted import planted_on
from scripts.measure.session import Session
from tests.faults.fault import Behaviour

REASONING = "The script has to run first."


@dataclass(frozen=True)
class Outcome:
    planted: str
    faults: frozenset[str]
    """The `must` findings, by their names in the clients' files."""
    failure: str | None


def measure_faults(session: Session, verbose: bool = False) -> tuple[list[str], list[str]]:
    """Gives the faults that break the client, and those that it copes with.

    A fault that breaks it in one form and not in another is in neither list.
    """
    outcomes: list[Outcome] = []
    for calls_at_once in (False, True):
        with _reshaped(session.task, calls_at_once):
            outcomes += _try_each(session, done={each.planted for each in outcomes})
    for each in outcomes if verbose else ():
        say(f"  {each.planted} [{', '.join(sorted(each.faults))}]: {(each.failure or 'copes')[:200]}")
    return _sorted_by_effect(outcomes)


def _sorted_by_effect(outcomes: Sequence[Outcome]) -> tuple[list[str], list[str]]:
    """What came of a fault alone counts for more than what came of it among others."""
    failed, done = (
        [each.faults for each in outcomes if bool(each.failure) == fails] for fails in (True, False)
    )

    def alone(sets: Iterable[frozenset[str]]) -> set[str]:
        return {fault for faults in sets if len(faults) == 1 for fault in faults}

    copes = alone(done) | (set().union(*done) - alone(failed))
    breaks = alone(failed) | alone(faults - copes for faults in failed)
    # A rule on the frame of an error fires only beside a rule on the error itself.
    breaks |= {fault for faults in failed for fault in faults if fault.endswith("-frame")}
    if both := breaks & copes:
        say(f"  these break it in some forms only: {', '.join(sorted(both))}")
    return sorted(breaks - copes), sorted(copes - breaks)


@contextlib.contextmanager
def _reshaped(task: Task, calls_at_once: bool) -> Iterator[None]:
    """Faults need reasoning to lose, and some need two calls in one turn."""
    first, *rest = written = task.expectations
    calls = task.calls if calls_at_once else first.calls
    task.expectations = [first.model_copy(update={"reasoning": REASONING, "calls": calls}), *rest]
    try:
        yield
    finally:
        task.expectations = written


def _try_each(session: Session, done: set[str]) -> Iterator[Outcome]:
    control = session.control()
    harmless, tried = _faults_in(control.steps), set()
    for name, behaviour in planted_on(session.launch.api).items():
        if name in done:
            continue
        # The control's requests show whether a fault applies here, at no cost of running the client.
        steps = _replayed(session.task, behaviour, control.steps)
        answers = tuple((each.exchange.status, each.exchange.ending, each.exchange.body) for each in steps)
        is_for_streams = any(each.exchange.body.startswith((b"data:", b"event:", b":")) for each in steps)
        if answers in tried or (
            is_for_streams and not session.launch.stream and name != "stream_flag_ignored"
        ):
            continue
        tried.add(answers)
        if _faults_in(steps) - harmless:
            trial = session.run(scripted(session.task, behaviour))
            # A client that loses one of two calls is asked for it again, and may then finish.
            again = "it needed one more turn" if len(trial.steps) > len(control.steps) else None
            yield Outcome(name, _faults_in(trial.steps) - harmless, trial.fault or again)


def _replayed(task: Task, behaviour: Behaviour, steps: Sequence[RecordedStep]) -> list[RecordedStep]:
    send = scripted(task, behaviour)
    try:
        return [each.model_copy(update={"exchange": send(each.exchange.request)}) for each in steps]
    except (LookupError, TypeError, AttributeError, ValueError, StopIteration, AssertionError):
        return []  # The fault is for another API or another case, and does not find what it would change.


def _faults_in(steps: Sequence[RecordedStep]) -> frozenset[str]:
    if not steps:
        return frozenset()
    api = steps[0].exchange.request.api
    result = judge(
        CaseRecording(id="trial", api=api, mode=Mode.SCRIPTED, attempts=[Attempt(steps=list(steps))])
    )
    if any(each.rule.endswith("-overflow") for each in result.musts):
        return frozenset()  # Every overflow stops this task. The overflow task has its own measurement.
    return frozenset(each.measured_as for each in result.musts if each.rule not in SDK_RULES)
