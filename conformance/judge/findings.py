"""Runs the rules on one answer."""

from collections.abc import Iterable, Sequence

from conformance.apis.answer import Answer
from conformance.results.model import Excerpt, Finding
from conformance.rules import RULES, Problem, Rule
from conformance.rules.subjects import Step, subjects_of
from conformance.terms import Client, Level
from conformance.wire.sse import Span

MAX_CAUSES_PER_RULE = 20
MAX_MESSAGE = 4000
CONTEXT_BYTES, MARKED_BYTES = 160, 1200
_WITNESSES = {"sdk.raises", "sdk.same-turn"}


def examine(answer: Answer, step: Step | None = None) -> list[Finding]:
    return apply_rules(subjects_of(answer, step), answer)


def apply_rules(subjects: Sequence[object], answer: Answer | None) -> list[Finding]:
    by_type = {type(subject): subject for subject in subjects}
    fired = {
        rule.id: found
        for rule in RULES.values()
        if rule.subject in by_type
        and (found := _once_a_cause(rule, rule.check(by_type[rule.subject]), answer))
    }
    kept = [
        finding
        for rule_id, found in fired.items()
        if not RULES[rule_id].explained_by & fired.keys()
        for finding in found
    ]
    for witness in _WITNESSES & fired.keys():
        kept = _blame_for_the_sdk(kept, RULES[witness].explained_by | {witness})
    return by_level(kept)


def _blame_for_the_sdk(findings: list[Finding], causes: frozenset[str]) -> list[Finding]:
    """The SDK was seen to break, so the finding that explains it has to say so."""
    if any(finding.rule in causes and Client.SDK in finding.breaks for finding in findings):
        return findings
    return [
        finding.model_copy(update={"breaks": sorted([*finding.breaks, Client.SDK])})
        if finding.rule in causes
        else finding
        for finding in findings
    ]


def by_level(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: list(Level).index(finding.level))


def _once_a_cause(rule: Rule, problems: Iterable[Problem], answer: Answer | None) -> list[Finding]:
    first: dict[str, Problem] = {}
    counts: dict[str, int] = {}
    for problem in problems:
        if problem.cause in first or len(first) < MAX_CAUSES_PER_RULE:
            first.setdefault(problem.cause, problem)
            counts[problem.cause] = counts.get(problem.cause, 0) + 1
    return [
        Finding(
            rule=rule.id,
            level=rule.level,
            message=_well_formed(problem.message[:MAX_MESSAGE]),
            cause=_well_formed(cause),
            breaks=sorted(
                c for c in (rule.breaks if problem.breaks is None else problem.breaks) if _affects(answer, c)
            ),
            count=counts[cause],
            excerpt=_excerpt(answer.exchange.body, problem.at) if answer and problem.at else None,
        )
        for cause, problem in first.items()
    ]


def _affects(answer: Answer | None, client: Client) -> bool:
    """Each agent speaks one API, and always streams."""
    return answer is None or (client.speaks(answer.api) and (answer.demands.stream or client is Client.SDK))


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
