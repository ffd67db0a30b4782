"""Judges a case's recording, or a response that belongs to no case."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from conformance.apis import APIS, decode_exchange
from conformance.core.errors import RuleError
from conformance.judge.findings import Candidate, examine, examine_harness
from conformance.judge.policy import Ruling, Situation, apply_policy
from conformance.judge.reasons import error_reason, inconclusive_reason
from conformance.protocol.response import DecodedResponse
from conformance.records.exchange import Ending, Exchange
from conformance.records.recording import Attempt, CaseRecording
from conformance.records.results import Finding, Result, SetAside
from conformance.records.terms import CONCLUSIVE, Level, Mode, Outcome
from conformance.rulebook.subjects import HarnessObservations, Step

_WORST_FIRST = (Outcome.FAIL, Outcome.ERROR, Outcome.INCONCLUSIVE, Outcome.WARN, Outcome.PASS)
_Kind = TypeVar("_Kind", bound=Finding)


@dataclass
class _Verdict:
    standing: list[Candidate] = field(default_factory=list)
    findings: dict[str, Finding] = field(default_factory=dict)
    set_aside: dict[str, SetAside] = field(default_factory=dict)
    unjudged: dict[Outcome, str] = field(default_factory=dict)
    input_tokens: int = 0
    output_tokens: int = 0

    def add(self, ruling: Ruling, step: int) -> None:
        self.standing += ruling.standing
        self.unjudged = ruling.unjudged | self.unjudged
        for candidate in ruling.standing:
            _merge(self.findings, candidate.finding, step)
        for finding in ruling.set_aside:
            _merge(self.set_aside, finding, step)

    def note(self, outcome: Outcome, reason: str | None) -> None:
        if reason:
            self.unjudged.setdefault(outcome, reason)

    @property
    def outcome(self) -> Outcome:
        levels = {finding.level for finding in self.findings.values()}
        found = (
            Outcome.FAIL if Level.MUST in levels else Outcome.WARN if Level.SHOULD in levels else Outcome.PASS
        )
        return min([found, *self.unjudged], key=_WORST_FIRST.index)

    def result(self, **more: Any) -> Result:
        return Result(
            outcome=self.outcome,
            findings=_in_order(self.findings.values()),
            set_aside=_in_order(self.set_aside.values()),
            reason=self.unjudged.get(self.outcome, ""),
            **more,
        )


def judge(recording: CaseRecording) -> Result:
    about = recording.model_dump(include={"id", "api", "purpose", "sources", "needed_by"})
    if recording.unsupported:
        return Result(**about, outcome=Outcome.UNSUPPORTED, reason=recording.unsupported)
    if not recording.attempts:
        return Result(**about, outcome=Outcome.ERROR, reason="nothing was recorded")
    if recording.api not in APIS:
        return Result(
            **about, outcome=Outcome.ERROR, reason=f"this release does not know the {recording.api} API"
        )
    verdicts = [_judge_attempt(attempt, recording.mode) for attempt in recording.attempts]
    worst = min(verdicts, key=lambda verdict: _WORST_FIRST.index(verdict.outcome))
    # A model that cooperates only at times does not make the server flaky.
    conclusive = {verdict.outcome for verdict in verdicts}.intersection(CONCLUSIVE)
    endings = {step.exchange.ending for attempt in recording.attempts for step in attempt.steps}
    return worst.result(
        **about,
        unreachable=worst.outcome is Outcome.ERROR and Ending.UNREACHABLE in endings,
        flaky=len(conclusive) > 1,
        attempt=verdicts.index(worst),
        input_tokens=sum(verdict.input_tokens for verdict in verdicts),
        output_tokens=sum(verdict.output_tokens for verdict in verdicts),
    )


def judge_exchange(name: str, exchange: Exchange) -> Result:
    """By the rules that need no case."""
    verdict = _Verdict()
    _judge_response(verdict, decode_exchange(exchange), None, 0)
    return verdict.result(id=name, api=exchange.request.api)


def _judge_attempt(attempt: Attempt, mode: Mode) -> _Verdict:
    verdict, previous = _Verdict(), None
    for index, recorded in enumerate(attempt.steps):
        response = decode_exchange(recorded.exchange)
        if recorded.exchange.ending is not Ending.HUNG_UP:
            step = Step(response, recorded.expected, mode, previous)
            _judge_response(
                verdict, response, Situation(step, attempt.crash is not None, verdict.standing), index
            )
        if usage := response.turn.usage:
            verdict.input_tokens += max(usage.input or 0, 0)
            verdict.output_tokens += max(usage.output or 0, 0)
        if not recorded.expected.twin:
            previous = response
    if not attempt.finished:
        verdict.note(Outcome.INCONCLUSIVE, "later turns could not be played on this answer")
    observed = HarnessObservations(attempt.crash, attempt.snapshot_diff, attempt.task_fault)
    try:
        verdict.add(apply_policy(examine_harness(observed, previous), None), max(len(attempt.steps) - 1, 0))
    except RuleError as error:
        verdict.note(Outcome.ERROR, str(error))
    return verdict


def _judge_response(
    verdict: _Verdict, response: DecodedResponse, situation: Situation | None, index: int
) -> None:
    if reason := error_reason(response):
        verdict.note(Outcome.ERROR, reason)
        return
    try:
        verdict.add(apply_policy(examine(response, situation.step if situation else None), situation), index)
    except RuleError as error:
        verdict.note(Outcome.ERROR, str(error))
    if situation:
        verdict.note(Outcome.INCONCLUSIVE, inconclusive_reason(situation.step))


def _merge(by_key: dict[str, _Kind], finding: _Kind, step: int) -> None:
    earlier = by_key.get(finding.key)
    update = {"count": earlier.count + finding.count} if earlier else {"step": step}
    by_key[finding.key] = (earlier or finding).model_copy(update=update)


def _in_order(findings: Iterable[_Kind]) -> list[_Kind]:
    """Not in the order of registration, which depends on what was imported first."""
    return sorted(findings, key=lambda each: (list(Level).index(each.level), each.step, each.rule))
