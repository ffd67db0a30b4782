"""Judges a case's recording, or a response that belongs to no case."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from conformance.apis import APIS, decode_exchange
from conformance.apis.common.response import DecodedResponse
from conformance.apis.common.rule import check_relations
from conformance.apis.common.subjects import HarnessObservations, Step
from conformance.core.errors import RuleError
from conformance.core.jsonvalues import show
from conformance.core.records.exchange import Ending, Exchange
from conformance.core.records.expectation import Expectation
from conformance.core.records.recording import Attempt, CaseRecording, RecordedStep
from conformance.core.records.results import Finding, Result, SetAside
from conformance.core.records.terms import CONCLUSIVE, Level, Mode, Outcome
from conformance.rules.judge.candidate import Candidate
from conformance.rules.judge.findings import examine, examine_harness
from conformance.rules.judge.optional import Lack, lack_of
from conformance.rules.judge.policy import FilterResult, Situation, apply_policy
from conformance.rules.judge.reasons import (
    control_failure,
    control_for,
    decoded_steps,
    error_reason,
    inconclusive_reason,
    planted_fault_reason,
)

_UNJUDGED = (Outcome.ERROR, Outcome.UNSUPPORTED, Outcome.INCONCLUSIVE)
_WORST_FIRST = (Outcome.FAIL, *_UNJUDGED, Outcome.WARN, Outcome.PASS)
MAX_SCRIPT = 2000
_Kind = TypeVar("_Kind", bound=Finding)


@dataclass
class _Verdict:
    senders: Collection[str] | None = None
    """The clients that can send the case's requests, or None if any can."""
    lack: Lack = field(default_factory=Lack)
    reported: list[Candidate] = field(default_factory=list)
    findings: dict[str, Finding] = field(default_factory=dict)
    set_aside: dict[str, SetAside] = field(default_factory=dict)
    unjudged: dict[Outcome, str] = field(default_factory=dict)
    input_tokens: int = 0
    output_tokens: int = 0

    def add(self, filtered: FilterResult, step: int) -> None:
        self.reported += filtered.reported
        self.unjudged = filtered.unjudged | self.unjudged
        for candidate in filtered.reported:
            clients = (name for name in candidate.clients if self.senders is None or name in self.senders)
            _merge(self.findings, candidate.breaking(clients).finding, step)
        for finding in filtered.set_aside:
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
            reason=next(filter(None, map(self.unjudged.get, _UNJUDGED)), ""),
            lacks=self.lack.features,
            **more,
        )


def judge(recording: CaseRecording) -> Result:
    check_relations()
    about = recording.model_dump(include={"id", "api", "purpose", "sources", "needed_by", "is_task"})
    if recording.unsupported:
        return Result(**about, outcome=Outcome.UNSUPPORTED, reason=recording.unsupported)
    if not recording.attempts:
        return Result(**about, outcome=Outcome.ERROR, reason="nothing was recorded")
    if recording.api not in APIS:
        return Result(
            **about, outcome=Outcome.ERROR, reason=f"this release does not know the {recording.api} API"
        )
    verdicts = [_judge_attempt(attempt, recording) for attempt in recording.attempts]
    worst = min(verdicts, key=lambda verdict: _WORST_FIRST.index(verdict.outcome))
    # A model that cooperates only at times does not make the server flaky.
    conclusive = {verdict.outcome for verdict in verdicts}.intersection(CONCLUSIVE)
    worst_index = verdicts.index(worst)
    shown = recording.attempts[worst_index]
    endings = {step.exchange.ending for attempt in recording.attempts for step in attempt.steps}
    return worst.result(
        **about,
        needs=[need.feature for need in recording.needs],
        agreed=all(step.expected.agreed for step in recording.attempts[0].steps),
        server_log=shown.server_log if worst.outcome is Outcome.FAIL else [],
        script=_script_behind(worst, shown),
        served_without=sorted(
            {step.expected.provoked_by or "" for step in shown.steps if step.expected.served_without}
        ),
        unreachable=worst.outcome is Outcome.ERROR and Ending.UNREACHABLE in endings,
        flaky=len(conclusive) > 1,
        attempt=worst_index,
        input_tokens=sum(verdict.input_tokens for verdict in verdicts),
        output_tokens=sum(verdict.output_tokens for verdict in verdicts),
    )


def as_captured(name: str, exchange: Exchange, sent_by: list[str] | None = None) -> CaseRecording:
    """A real client's exchange with any model. All that is expected is that the request is served."""
    step = RecordedStep(exchange=exchange, expected=Expectation(any_reply=True, captured=True))
    return CaseRecording(
        id=name,
        api=exchange.request.api,
        mode=Mode.ANY_MODEL,
        sent_by=sent_by,
        attempts=[Attempt(steps=[step])],
    )


def judge_exchange(name: str, exchange: Exchange) -> Result:
    """Judges a response by the rules that need no case."""
    check_relations()
    verdict = _Verdict()
    response = decode_exchange(exchange)
    _judge_response(verdict, response, None, 0)
    if response.turn.failure or not response.ok:
        what = "the stream ends in an error" if response.ok and response.streamed else "the body is an error"
        status = "" if response.ok else f" (HTTP {response.status})"
        verdict.note(Outcome.INCONCLUSIVE, f"{what}{status}: {show(response.error_text)}")
    return verdict.result(id=name, api=exchange.request.api)


def _judge_attempt(attempt: Attempt, recording: CaseRecording) -> _Verdict:
    verdict, previous, mode = _Verdict(_senders(recording), lack_of(recording)), None, recording.mode
    verdict.unjudged |= verdict.lack.unjudged
    control = decode_exchange(recording.control.exchange) if recording.control else None
    steps = decoded_steps(attempt)
    for index, (response, expected) in enumerate(steps):
        upstream = attempt.steps[index].upstream
        if response.exchange.ending is Ending.HUNG_UP and expected.captured:
            verdict.note(Outcome.INCONCLUSIVE, "the client hung up before the answer was over")
        elif response.exchange.ending is not Ending.HUNG_UP or upstream:
            step = Step(response, expected, mode, previous, control, upstream, steps[:index])
            _judge_response(
                verdict, response, Situation(step, attempt.crash is not None, verdict.reported), index
            )
        if usage := response.turn.usage:
            verdict.input_tokens += max(usage.input or 0, 0)
            verdict.output_tokens += max(usage.output or 0, 0)
        is_a_repeat = expected.is_parity_request or expected.prompt or expected.history_as
        if not (is_a_repeat or response.exchange.request.side):
            previous = response
    verdict.note(Outcome.INCONCLUSIVE, attempt.not_sent)
    if not attempt.finished:
        verdict.note(Outcome.INCONCLUSIVE, "later turns could not be played on this answer")
    if recording.control and control and control_for(steps, mode):
        verdict.note(Outcome.ERROR, error_reason(control))
        verdict.note(Outcome.INCONCLUSIVE, control_failure(steps, control, recording.control.expected, mode))
    observed = HarnessObservations(attempt.crash, attempt.snapshot_diff, attempt.task_fault, attempt.hung)
    try:
        verdict.add(apply_policy(examine_harness(observed, previous), None), max(len(attempt.steps) - 1, 0))
    except RuleError as error:
        verdict.note(Outcome.ERROR, str(error))
    return verdict


def _script_behind(verdict: _Verdict, attempt: Attempt) -> str:
    """The script is no help with a fault of the framing, whose rules are named after it or after their API."""
    musts = (
        each for each in _in_order(verdict.findings.values()) if each.level is Level.MUST and attempt.steps
    )
    steps = (each.step for each in musts if each.rule.partition(".")[0] not in (*APIS, "sse", "http", "sdk"))
    return next(filter(None, (attempt.steps[step].expected.script for step in steps)), "")[:MAX_SCRIPT]


def _senders(recording: CaseRecording) -> Collection[str] | None:
    invalid = any(step.expected.answer == "refused" for step in recording.attempts[0].steps)
    return () if recording.sent_by is None and invalid else recording.sent_by


def _judge_response(
    verdict: _Verdict, response: DecodedResponse, situation: Situation | None, index: int
) -> None:
    is_side = response.exchange.request.side is not None
    # The case may be about the very form of the key that is refused.
    key_is_judged = response.status in (401, 403) and (
        is_side or bool(situation and situation.step.expected.wanted_by)
    )
    upstream = situation and situation.step.upstream
    is_planted = bool(upstream and upstream.injects_fault and upstream.requests)
    if (reason := error_reason(response)) and not (key_is_judged or is_planted):
        verdict.note(Outcome.ERROR, reason)
        return
    try:
        filtered = apply_policy(examine(response, situation.step if situation else None), situation)
        verdict.lack.excuse(filtered, response)
        verdict.add(filtered, index)
    except RuleError as error:
        verdict.note(Outcome.ERROR, str(error))
    if upstream and not upstream.requests and (response.served or upstream.injects_fault):
        verdict.note(
            Outcome.INCONCLUSIVE, "the request never reached the upstream; does the gateway have a cache?"
        )
    elif is_planted and situation:
        verdict.note(Outcome.INCONCLUSIVE, planted_fault_reason(situation.step))
    elif situation and not is_side:
        verdict.note(Outcome.INCONCLUSIVE, inconclusive_reason(situation.step))


def _merge(by_key: dict[str, _Kind], finding: _Kind, step: int) -> None:
    earlier = by_key.get(name := finding.key + finding.form)
    update: dict[str, Any] = {"step": step}
    if earlier:
        update = {
            "count": earlier.count + finding.count,
            "breaks": sorted({*earlier.breaks, *finding.breaks}),
            "releases": sorted({*earlier.releases, *finding.releases}),
            "copes": [name for name in earlier.copes if name in finding.copes],
        }
    by_key[name] = (earlier or finding).model_copy(update=update)


def _in_order(findings: Iterable[_Kind]) -> list[_Kind]:
    """Sorts by level, step and rule, since the order of registration depends on what was imported first."""
    return sorted(findings, key=lambda each: (list(Level).index(each.level), each.step, each.rule))
