"""What changed between two runs. Only a case that both runs judged can have broken or been fixed."""

from dataclasses import dataclass
from enum import StrEnum

from conformance.core.records.results import Finding, Result, Run
from conformance.core.records.terms import CONCLUSIVE, PASSING, Level, Outcome
from conformance.reports.faults import headline, shows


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
        lost_an_api = new is not None and new.outcome is Outcome.UNSUPPORTED and old.outcome in PASSING
        move = f"was {old.outcome}, now {new.outcome if new else 'not run'}"
        return Change.BROKE if lost_an_api else Change.NO_LONGER_JUDGED, move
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
