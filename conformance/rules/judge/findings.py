"""Runs the rules on one answer."""

from collections.abc import Iterable
from dataclasses import replace

from conformance.apis.common.response import DecodedResponse
from conformance.apis.common.subjects import (
    GatewayResponse,
    HarnessObservations,
    SdkReplay,
    SideResponse,
    Step,
    Subject,
)
from conformance.core.clients.claims import Claim, claim_on, names_in
from conformance.core.clients.fields import measured_releases
from conformance.core.clients.profiles import profile_of
from conformance.core.errors import RuleError
from conformance.core.records.results import Excerpt, Finding
from conformance.core.records.terms import Level
from conformance.rules import RULES, Problem, Rule
from conformance.rules.errors import FAILED_REQUEST_RULES
from conformance.rules.judge.candidate import Candidate
from conformance.rules.judge.sdk_evidence import reconcile_with_sdk
from conformance.wire.sse import Span

MAX_CAUSES_PER_RULE = 20
MAX_MESSAGE = 4000
CONTEXT_BYTES, MARKED_BYTES = 160, 1200
_CAUSED_BY_A_FORM = (*FAILED_REQUEST_RULES, "error.ignorable", "reply.", "prompt.tripwire")


def examine(response: DecodedResponse, step: Step | None) -> list[Candidate]:
    """Runs every rule whose subject exists."""
    rules = list(RULES.values())
    if response.exchange.request.side:
        return _apply(rules, {SideResponse: SideResponse.of(response, step)}, response)
    if step and step.upstream and step.upstream.injects_fault:
        through = GatewayResponse.of(response, step)
        return _apply(rules, {GatewayResponse: through} if through else {}, response)
    subjects: dict[type, object] = {DecodedResponse: response}
    for kind in {rule.subject for rule in rules}:
        if issubclass(kind, Subject) and (subject := kind.of(response, step)) is not None:
            subjects[kind] = subject
    candidates = _apply(rules, subjects, response)
    if step and step.expected.form:
        candidates = [_with_form(each, step.expected.form) for each in candidates]
    if not (step and step.expected.provoked_by):
        candidates = [*map(_as_suspected, candidates)]
    replay = subjects.get(SdkReplay)
    return reconcile_with_sdk(candidates, replay, step) if isinstance(replay, SdkReplay) else candidates


def _as_suspected(candidate: Candidate) -> Candidate:
    if candidate.finding.rule not in FAILED_REQUEST_RULES:
        return candidate
    return replace(candidate, finding=candidate.finding.model_copy(update={"is_suspected": True}))


def _with_form(candidate: Candidate, form: str) -> Candidate:
    """Names the request form that caused a failed request or a wrong reply. Other findings would be there anyway."""
    finding = candidate.finding
    if not finding.rule.startswith(_CAUSED_BY_A_FORM):
        return candidate
    update = {
        "message": f"with {form}, {finding.message}",
        "fault": finding.fault or f"{finding.rule}: {form}",
    }
    return replace(candidate, finding=finding.model_copy(update=update))


def examine_harness(observed: HarnessObservations, last: DecodedResponse | None) -> list[Candidate]:
    return _apply(list(RULES.values()), {HarnessObservations: observed}, last)


def _apply(
    rules: list[Rule], subjects: dict[type, object], response: DecodedResponse | None
) -> list[Candidate]:
    candidates = []
    for rule in rules:
        if rule.subject in subjects:
            try:
                candidates += _one_per_cause(rule, rule.check(subjects[rule.subject]) or (), response)
            except Exception as error:  # Users write rules too, and a bug in one is no fault of the server.
                raise RuleError(f"the rule {rule.id} raised {type(error).__name__}: {error}") from error
    return candidates


def _one_per_cause(
    rule: Rule, problems: Iterable[Problem], response: DecodedResponse | None
) -> list[Candidate]:
    first: dict[str, Problem] = {}
    claims: dict[str, Claim] = {}
    counts: dict[str, int] = {}
    for problem in problems:
        if problem.cause in first or len(first) < MAX_CAUSES_PER_RULE:
            # A circumstance describes the finding only if all of its problems have one.
            if first.setdefault(problem.cause, problem).circumstance and not problem.circumstance:
                first[problem.cause] = problem
            claim = claim_of(rule, problem, response)
            claims[problem.cause] = claims.get(problem.cause, claim).and_also(claim)
            counts[problem.cause] = counts.get(problem.cause, 0) + 1
    return [
        Candidate(
            rule,
            _finding(rule, problem, claims[cause], counts[cause], response),
            problem.explains,
            problem.inconclusive,
        )
        for cause, problem in first.items()
    ]


def claim_of(rule: Rule, problem: Problem, response: DecodedResponse | None) -> Claim:
    """Says what the clients that can send this request make of the problem."""
    named = frozenset(map(str, rule.named_clients if problem.breaks is None else problem.breaks))
    claim = problem.seen or Claim()
    if response is None:
        return Claim(claim.breaks | named | (frozenset() if problem.seen else rule.breaks))
    api, streams = response.api, response.request.stream or response.exchange.request.side is not None
    if rule.level is Level.MUST:
        in_files = claim_on(rule.fault_of(problem), api, streams)
        if problem.seen and not problem.circumstance:
            # One field says nothing of another, so this holds only for a client with no measured fields.
            in_files = in_files.without(
                names_in(dict(measured_releases(api, streams))) | claim.broken | claim.copes
            )
        claim = claim.corrected_by(in_files)
    claim = claim.corrected_by(Claim(named))
    return claim.without(
        {name for name in claim.broken | claim.copes if not profile_of(name).can_send(api, streams)}
    )


def _finding(
    rule: Rule, problem: Problem, claim: Claim, count: int, response: DecodedResponse | None
) -> Finding:
    return Finding(
        rule=rule.id,
        level=rule.level,
        message=_well_formed(problem.message[:MAX_MESSAGE]),
        cause=_well_formed(problem.cause),
        fault=_well_formed(problem.fault),
        breaks=sorted(claim.broken),
        releases=sorted(each for each in claim.breaks if "@" in each),
        copes=sorted(claim.copes),
        measured_as=rule.fault_of(problem) if rule.level is Level.MUST else "",
        count=count,
        excerpt=_excerpt(response.exchange.body, problem.at) if response and problem.at else None,
    )


def _well_formed(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()


def _excerpt(body: bytes, span: Span) -> Excerpt | None:
    if not body:
        return None
    start, end = span
    marked = body[start:end]
    if len(marked) > MARKED_BYTES:
        half = MARKED_BYTES // 2
        marked = marked[:half] + f" [… {len(marked) - 2 * half:,} bytes …] ".encode() + marked[-half:]
    before, after = body[max(0, start - CONTEXT_BYTES) : start], body[end : end + CONTEXT_BYTES]
    texts = [piece.decode(errors="backslashreplace") for piece in (before, marked, after)]
    return Excerpt(offset=start, before=texts[0], marked=texts[1], after=texts[2])
