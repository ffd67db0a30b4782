"""What a run saw of each optional feature, and of the context's size."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from conformance.apis import APIS
from conformance.apis.common.features import CUSTOM_CALL, DEVELOPER_ROLE, LATER_SYSTEM_MESSAGE
from conformance.catalog.optional import Feature, features
from conformance.core.ids import matches
from conformance.core.records.results import Finding, Result, Run, Target
from conformance.core.records.terms import CONCLUSIVE, Level
from conformance.reports.headlines import headline
from conformance.rules.errors import failure_key

# Whatever the feature, it is at fault if the request fails, or the prompt or the reply is wrong.
_FAILED = (
    "error.status-5xx",
    "error.refused",
    "error.late",
    "error.mid-answer",
    "server.alive",
    "http.stall",
)
_WRONG = ("prompt.tripwire", "prompt.content", "prompt.input-tokens", "reply.*")
# A request that these make fail would fail without any optional feature.
_OTHER_CAUSES = [*map(failure_key, (LATER_SYSTEM_MESSAGE, DEVELOPER_ROLE, CUSTOM_CALL, "a tool of type *"))]


class Support(StrEnum):
    YES = "yes"
    NO = "no"
    FAULTY = "faulty"
    INCONCLUSIVE = "inconclusive"
    NOT_TRIED = "not tried"


@dataclass(frozen=True)
class Seen:
    support: Support
    why: str = ""
    example: str | None = None
    """The id of a case that shows it."""


@dataclass(frozen=True)
class Entry:
    title: str
    by_api: dict[str, Seen]
    """It has only the APIs on which the feature was tried. The key is empty for what belongs to no API."""

    @property
    def groups(self) -> list[tuple[str, Seen]]:
        """Each different answer in words, such as `no on chat, responses`, with the first API's evidence."""
        apis: dict[Support, list[str]] = defaultdict(list)
        for api, seen in self.by_api.items():
            apis[seen.support].append(api)
        return [
            (
                f"{support} on {', '.join(names)}" if any(names) and len(names) < len(APIS) else support,
                self.by_api[names[0]],
            )
            for support, names in apis.items()
        ] or [(Support.NOT_TRIED, Seen(Support.NOT_TRIED))]

    @property
    def label(self) -> str:
        return "; ".join(
            f"{words} ({seen.why})" if seen.why and not seen.example else words for words, seen in self.groups
        )


def support_of(run: Run) -> list[Entry]:
    entries = []
    for name, feature in features().items():
        if feature.listed:
            by_api = {api: _seen(name, feature, [r for r in run.results if r.api == api]) for api in APIS}
            entries.append(Entry(feature.title, {api: seen for api, seen in by_api.items() if seen}))
    return [*entries, Entry("context size in /v1/models", _context_size(run.target))]


def _seen(name: str, feature: Feature, results: Sequence[Result]) -> Seen | None:
    """`results` are all those of one API."""
    own = [result for result in results if name in result.needs]
    probes = [result for result in own if result.case in feature.probes]
    refused = next((result for result in (*probes, *own) if name in result.lacks), None)
    # A fault that cases without the feature have too is not the feature's.
    common = {each.key for result in results if name not in result.needs for each in result.findings}
    for result in (*probes, *own):
        # What a server served in a case whose feature it refuses cannot have used that feature.
        general = _FAILED if name in result.lacks else (*_FAILED, *_WRONG)
        for finding in _about(feature, result.findings, general):
            is_the_refusal = result.lacks and finding.rule == "error.refused"
            is_anothers = finding.key in common or _is_among(finding, _OTHER_CAUSES)
            if not is_the_refusal and (result.case in feature.probes or not is_anothers):
                return Seen(Support.FAULTY, headline(finding, result), result.id)
    if refused:
        return Seen(Support.NO, refused.reason or "the server refuses its probe", refused.id)
    for result in probes:
        # Another fault, such as a broken stream, may have hidden what became of the feature.
        if result.outcome in CONCLUSIVE and not (result.reason or _about(feature, result.set_aside)):
            return Seen(Support.YES, example=result.id)
    return Seen(Support.INCONCLUSIVE, probes[0].reason, probes[0].id) if probes else None


def _is_among(finding: Finding, rules: Collection[str]) -> bool:
    return any(matches(rule, finding.rule) or matches(rule, finding.key) for rule in rules)


def _about(
    feature: Feature, findings: Iterable[Finding], general: Collection[str] = (*_FAILED, *_WRONG)
) -> list[Finding]:
    return [
        each
        for each in findings
        if (each.level is not Level.NOTE and _is_among(each, feature.rules))
        or (each.level is Level.MUST and _is_among(each, general))
    ]


def _context_size(target: Target) -> dict[str, Seen]:
    if target.context_sizes is None:
        return {}
    given = ", ".join(f"{field} is {size:,}" for field, size in target.context_sizes.items())
    return {"": Seen(Support.YES if given else Support.NO, given)}
