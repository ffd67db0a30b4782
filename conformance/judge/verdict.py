"""The outcome of a case."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from conformance.apis.answer import Answer
from conformance.judge.doubts import doubt, obstacle
from conformance.judge.findings import apply_rules, by_level, examine
from conformance.judge.trial import Played, Recording, Trial
from conformance.results.model import Finding, Result
from conformance.rules import RULES
from conformance.rules.subjects import Aftermath, Step
from conformance.terms import Level, Mode, Outcome
from conformance.wire.exchange import Ending

_WORST_FIRST = (Outcome.FAIL, Outcome.ERROR, Outcome.INCONCLUSIVE, Outcome.WARN, Outcome.PASS)
# What a client sees of a server that died. The death is the cause.
_SYMPTOMS_OF_DEATH = {"http.complete", "http.keep-alive", "chat.finish-reason", "responses.terminal"}
# No server can foresee that the model will break its format, and none is bound to make sense of it.
_ERRORS_AT_A_SLIP = {"error.late", "error.status-5xx"}
_OFF_SCRIPT = {"reply.calls", "reply.arguments", "reply.text", "tools.arguments-json"}
# From this many tokens, even the scripted model can keep a slow machine silent for minutes.
_LONG_PROMPT = 8000


@dataclass
class _Verdict:
    findings: dict[tuple[str, str], Finding] = field(default_factory=dict)
    obstacle: str | None = None
    doubt: str | None = None
    input_tokens: int = 0
    output_tokens: int = 0

    def add(self, finding: Finding, step: int) -> None:
        earlier = self.findings.get(key := (finding.rule, finding.cause))
        update = {"count": earlier.count + finding.count} if earlier else {"step": step}
        self.findings[key] = (earlier or finding).model_copy(update=update)

    @property
    def outcome(self) -> Outcome:
        outcome = outcome_of(self.findings.values())
        if outcome is not Outcome.FAIL and (self.obstacle or self.doubt):
            return Outcome.ERROR if self.obstacle else Outcome.INCONCLUSIVE
        return outcome


def outcome_of(findings: Iterable[Finding]) -> Outcome:
    levels = {finding.level for finding in findings}
    return Outcome.FAIL if Level.MUST in levels else Outcome.WARN if Level.SHOULD in levels else Outcome.PASS


def judge(recording: Recording) -> Result:
    about = recording.model_dump(include={"id", "api", "purpose", "sources", "needed_by"})
    if recording.unsupported or not recording.trials:
        outcome = Outcome.UNSUPPORTED if recording.unsupported else Outcome.ERROR
        return Result(**about, outcome=outcome, reason=recording.unsupported or "nothing was recorded")
    verdicts = [_judge_trial(trial, recording.mode) for trial in recording.trials]
    worst = min(verdicts, key=lambda verdict: _WORST_FIRST.index(verdict.outcome))
    # A model that cooperates only at times does not make the server flaky.
    settled = {verdict.outcome for verdict in verdicts} - {Outcome.INCONCLUSIVE, Outcome.ERROR}
    endings = {step.exchange.ending for trial in recording.trials for step in trial.steps}
    return Result(
        **about,
        outcome=worst.outcome,
        findings=by_level(worst.findings.values()),
        reason="" if worst.outcome is Outcome.FAIL else worst.obstacle or worst.doubt or "",
        unreachable=worst.outcome is Outcome.ERROR and Ending.UNREACHABLE in endings,
        flaky=len(settled) > 1,
        trial=verdicts.index(worst),
        input_tokens=sum(verdict.input_tokens for verdict in verdicts),
        output_tokens=sum(verdict.output_tokens for verdict in verdicts),
    )


def _judge_trial(trial: Trial, mode: Mode) -> _Verdict:
    verdict, previous = _Verdict(), None
    for index, played in enumerate(trial.steps):
        answer = Answer(played.exchange)
        if played.exchange.ending is not Ending.HUNG_UP:
            for finding in _judge_step(verdict, played, Step(answer, played.expected, mode, previous)):
                if not _is_a_symptom(finding, played, trial, verdict):
                    verdict.add(finding, index)
        if usage := answer.turn.usage:
            verdict.input_tokens += max(usage.input or 0, 0)
            verdict.output_tokens += max(usage.output or 0, 0)
        previous = previous if played.expected.twin else answer
    if not trial.finished:
        verdict.doubt = verdict.doubt or "later turns could not be played on this answer"
    for finding in apply_rules([Aftermath(trial.death, trial.snapshot_diff, trial.task_fault)], previous):
        verdict.add(finding, max(len(trial.steps) - 1, 0))
    return verdict


def _is_a_symptom(finding: Finding, played: Played, trial: Trial, verdict: _Verdict) -> bool:
    """Its cause is the server's death, or was found in the answer to the twin request."""
    if trial.death is not None and finding.rule in _SYMPTOMS_OF_DEATH:
        return True
    causes = RULES[finding.rule].explained_by if played.expected.twin else frozenset()
    return any(rule in causes for rule, _ in verdict.findings)


def _judge_step(verdict: _Verdict, played: Played, step: Step) -> list[Finding]:
    if why := obstacle(step.answer):
        verdict.obstacle = verdict.obstacle or why
        return []
    may_be_computing = step.mode is Mode.ANY_MODEL or played.expected.least_input >= _LONG_PROMPT
    if played.exchange.ending is Ending.STALLED and may_be_computing:
        verdict.obstacle = verdict.obstacle or played.exchange.detail
        return []
    findings = examine(step.answer, step)
    if step.mode is Mode.SCRIPTED and played.expected.needs_script and not played.expected.agreed:
        findings = [finding for finding in findings if finding.rule not in _ERRORS_AT_A_SLIP]
    if played.exchange.ending is not Ending.STALLED and (
        step.mode is Mode.ANY_MODEL or not played.expected.agreed
    ):
        excused = [finding for finding in findings if RULES[finding.rule].model_may_cause]
        findings = [finding for finding in findings if finding not in excused]
        if excused and step.mode is Mode.ANY_MODEL:
            verdict.doubt = verdict.doubt or f"the model may be the cause: {excused[0].message}"
    if step.answer.turn.calls and step.answer.demands.forces_a_call:
        if steered := [finding for finding in findings if finding.rule in _OFF_SCRIPT]:
            why = "to force a call, the server may hold the model to a format that its script is not in"
            verdict.doubt = verdict.doubt or f"{why}: {steered[0].message}"
        findings = [finding for finding in findings if finding not in steered]
    verdict.doubt = verdict.doubt or doubt(step)
    return findings
