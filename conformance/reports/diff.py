"""Finds and shows what changed between two runs. Only a case that both runs judged can have broken or been fixed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from conformance.core.records.results import Finding, Result, Run
from conformance.core.records.terms import CONCLUSIVE, PASSING, Level, Outcome
from conformance.core.text import one_line
from conformance.reports import markdown
from conformance.reports.faults import shows
from conformance.reports.headlines import headline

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
    return Diff(changes, _caveats(old, new, shared=bool(before.keys() & after.keys())))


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


def _caveats(old: Run, new: Run, shared: bool) -> list[str]:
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
    caveats = []
    if differing:
        caveats.append(f"The runs differ in {', '.join(differing)}, so a change may not be the server's.")
    caveats += [f"The {name} run is partial." for name, run in (("old", old), ("new", new)) if run.partial]
    if not shared:
        caveats.append("The runs have no case in common.")
    return caveats


def as_terminal_text(diff: Diff, old: Run, new: Run) -> Iterator[str]:
    yield _title(old, new, one_line)
    yield from diff.caveats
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
    for change, groups in diff.changes.items():
        yield f"\n### {change.capitalize()}: {diff.count(change)}\n"
        yield markdown.table(["rule", "what", "cases"], map(_row, groups[:MAX_GROUPS]))
        if len(groups) > MAX_GROUPS:
            yield f"\nAnd {len(groups) - MAX_GROUPS} more faults."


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
