"""Finds and shows what changed between two runs. Only a case that both runs judged can have broken or been fixed."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

from conformance.core.records.results import Finding, Result, Run
from conformance.core.records.terms import CONCLUSIVE, PASSING, Level, Outcome
from conformance.core.text import one_line
from conformance.reports import markdown
from conformance.reports.faults import Fault, shows
from conformance.reports.headlines import headline
from conformance.reports.verdicts import BEST_FIRST, Verdict, verdicts_of

# A job summary or a comment has a size limit; the terminal lists everything.
MAX_GROUPS, MAX_IDS = 25, 5


class Change(StrEnum):
    BROKE = "broke"
    NEW_FAULT = "still failing, with a new fault"
    FIXED = "fixed"
    FEWER_FAULTS = "still failing, with fewer faults"
    NO_LONGER_JUDGED = "no longer judged"
    FIRST_SEEN_FAILING = "failing, and not judged before"
    NEW_WARNING = "with a new warning"
    WARNING_GONE = "with fewer warnings"


@dataclass(frozen=True)
class Group:
    """Cases that changed in the same way, for the same reason."""

    rule: str
    message: str
    ids: list[str]


@dataclass(frozen=True)
class ClientChange:
    before: Verdict
    after: Verdict

    @property
    def is_worse(self) -> bool:
        """It is so if the client lost anything, whatever else it gained."""
        return any(_is_worse(*pair) for pair in _on_each_api(self.before, self.after))

    @property
    def cause(self) -> Fault | None:
        """The fault behind a regression: one that did not decide the earlier verdict, if there is one."""
        old, new = self._lost
        earlier = {(fault.key, case_id) for fault in old.faults for case_id in fault.seen}
        added = (
            fault for fault in new.faults if any((fault.key, each) not in earlier for each in fault.seen)
        )
        return next(added, new.faults[0] if new.faults else None)

    @property
    def reason(self) -> str:
        return self.cause.headline if self.cause else self._lost[1].reason

    @property
    def _lost(self) -> tuple[Verdict, Verdict]:
        pairs = _on_each_api(self.before, self.after)
        return next((pair for pair in pairs if _is_worse(*pair)), (self.before, self.after))

    @property
    def words(self) -> str:
        return f"{self.after.title} went from '{self.before.label}' to '{self.after.label}'"


def client_changes(old: Sequence[Verdict], new: Sequence[Verdict]) -> list[ClientChange]:
    """Gives the verdicts that both runs established and that differ, with the regressions first."""
    before = {each.client: each for each in old}
    changes = [
        ClientChange(before[each.client], each)
        for each in new
        if each.client in before
        and any(
            (one.status, one.missing) != (other.status, other.missing)
            for one, other in _on_each_api(before[each.client], each)
        )
    ]
    return sorted(changes, key=lambda change: not change.is_worse)


def _on_each_api(old: Verdict, new: Verdict) -> list[tuple[Verdict, Verdict]]:
    pairs = [(old.by_api[api], each) for api, each in new.by_api.items() if api in old.by_api] or [(old, new)]
    return [pair for pair in pairs if all(each.is_established for each in pair)]


def _is_worse(old: Verdict, new: Verdict) -> bool:
    if old.status is new.status:
        return not set(new.missing) <= set(old.missing)
    return BEST_FIRST.index(new.status) > BEST_FIRST.index(old.status)


@dataclass(frozen=True)
class Diff:
    changes: dict[Change, list[Group]]
    caveats: list[str]

    def count(self, change: Change) -> int:
        return len({case_id for group in self.changes.get(change, ()) for case_id in group.ids})

    @property
    def regressed(self) -> bool:
        return Change.BROKE in self.changes or Change.NEW_FAULT in self.changes


def compare(old: Run, new: Run) -> Diff:
    before, after = ({result.id: result for result in run.results} for run in (old, new))
    groups: dict[Change, dict[str, Group]] = {change: {} for change in Change}
    for case_id in before | after:
        if found := _change(before.get(case_id), after.get(case_id)):
            change, why = found
            reasons = (
                {why: ("", why)} if isinstance(why, str) else {f.key: (f.rule, headline(f)) for f in why}
            )
            for key, about in reasons.items():
                groups[change].setdefault(key, Group(*about, [])).ids.append(case_id)
    changes = {c: sorted(found.values(), key=lambda g: -len(g.ids)) for c, found in groups.items() if found}
    return Diff(changes, caveats(old, new))


def _change(old: Result | None, new: Result | None) -> tuple[Change, list[Finding] | str] | None:
    if old is None or old.outcome not in CONCLUSIVE:
        failing = new is not None and new.outcome is Outcome.FAIL
        return (Change.FIRST_SEEN_FAILING, new.musts or "fail") if new and failing else None
    if new is None or new.outcome not in CONCLUSIVE:
        is_lost = new is not None and new.outcome is Outcome.UNSUPPORTED and old.outcome in PASSING
        # An earlier release sent no probes, and let a case that allows a refusal pass by one.
        is_lost = is_lost and bool(new and (new.lacks_its_api or new.refusals or old.needs))
        move = f"was {old.outcome}, now {new.outcome if new else 'not run'}"
        return Change.BROKE if is_lost else Change.NO_LONGER_JUDGED, move
    if old.outcome in PASSING and new.outcome in PASSING:
        if added := _only_in(new, old, Level.SHOULD):
            return Change.NEW_WARNING, added
        gone = _only_in(old, new, Level.SHOULD)
        return (Change.WARNING_GONE, gone) if gone else None
    if old.outcome in PASSING:
        return Change.BROKE, new.musts or f"was {old.outcome}, now fail"
    if new.outcome in PASSING:
        return Change.FIXED, old.musts or f"was fail, now {new.outcome}"
    if added := _only_in(new, old, Level.MUST):
        return Change.NEW_FAULT, added
    gone = _only_in(old, new, Level.MUST)
    return (Change.FEWER_FAULTS, gone) if gone else None


def _only_in(result: Result, other: Result, level: Level) -> list[Finding]:
    return [each for each in result.findings if each.level is level and not shows(other, each)]


def caveats(old: Run, new: Run) -> list[str]:
    compared = {
        "mode": (old.target.mode, new.target.mode),
        "model": (old.target.model, new.target.model),
        "dialect": (old.target.dialect, new.target.dialect),
        "suite version": (old.suite_version, new.suite_version),
        "catalogue": (old.catalog_digest, new.catalog_digest),
    }
    if old.sdk_versions and new.sdk_versions:
        compared["SDK version"] = (str(old.sdk_versions), str(new.sdk_versions))
    differing = [name for name, (one, other) in compared.items() if one != other]
    found = []
    if differing:
        found.append(f"The runs differ in {', '.join(differing)}, so a change may not be the server's.")
    found += [f"The {name} run is partial." for name, run in (("old", old), ("new", new)) if run.partial]
    if {each.id for each in old.results}.isdisjoint(each.id for each in new.results):
        found.append("The runs have no case in common.")
    return found


def as_terminal_text(diff: Diff, old: Run, new: Run) -> Iterator[str]:
    yield _title(old, new, one_line)
    yield from diff.caveats
    yield from (f"  - {one_line(line)}" for line in _client_lines(old, new))
    for change, groups in diff.changes.items():
        yield f"\n{change}: {diff.count(change)}"
        for group in groups:
            # The dash keeps a line from passing for a CI runner's command.
            yield one_line(f"  - {group.rule}: {group.message}" if group.rule else f"  - {group.message}")
            yield from (f"      - {one_line(case_id)}" for case_id in group.ids)
    yield f"\n{totals(diff)}"


def as_markdown(diff: Diff, old: Run, new: Run) -> Iterator[str]:
    yield f"## {_title(old, new, markdown.inline)}\n"
    yield " ".join([f"**{totals(diff)}.**", *diff.caveats])
    if lines := _client_lines(old, new):
        yield "".join(f"\n- {markdown.inline(line)}" for line in lines)
    for change, groups in diff.changes.items():
        yield f"\n### {change.capitalize()}: {diff.count(change)}\n"
        yield markdown.table(["rule", "what", "cases"], map(_row, groups[:MAX_GROUPS]))
        if len(groups) > MAX_GROUPS:
            yield f"\nAnd {len(groups) - MAX_GROUPS} more faults."


def _client_lines(old: Run, new: Run) -> list[str]:
    changes = client_changes(verdicts_of(old), verdicts_of(new))
    return [f"{each.words}. {each.reason}" if each.is_worse else f"{each.words}." for each in changes]


def totals(diff: Diff) -> str:
    always = (Change.BROKE, Change.FIXED)
    return "; ".join(f"{diff.count(c)} {c}" for c in Change if c in always or c in diff.changes)


def _row(group: Group) -> list[str]:
    more = f" and {len(group.ids) - MAX_IDS} more" if len(group.ids) > MAX_IDS else ""
    ids = ", ".join(map(markdown.code, group.ids[:MAX_IDS]))
    return [markdown.code(group.rule), markdown.inline(group.message), ids + more]


def _title(old: Run, new: Run, quote: Callable[[str], str]) -> str:
    names = [run.title for run in (old, new)]
    if names[0] == names[1]:
        names = [f"{names[0]} {run.started}".strip() for run in (old, new)]
    return f"From {quote(names[0])} to {quote(names[1])}"
