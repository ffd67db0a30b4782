"""What a user can try against a fault, and what is already known of it. Each line rests on something that was seen."""

import functools
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from conformance.core.ids import matches
from conformance.core.records.results import Finding, Result, Target
from conformance.core.yamlfile import load_yaml
from conformance.reports.faults import Fault
from conformance.reports.trackers import reports_of, trackers_of

_HERE = Path(__file__).parent
OTHER_BUILDS = _HERE / "other_builds.json"
"""The cases that one published build of a server failed and another passed. `nox -s generate` writes it."""
MAX_BUILDS = 2


@dataclass(frozen=True)
class Known:
    limits: Sequence[str] = ()
    """What the server's own documents say of the fault."""
    reports: Sequence[str] = ()
    """The threads in the server's tracker that have the same symptom."""

    @property
    def sentences(self) -> list[str]:
        # Each is in a code span, so that filing a bug report leaves no notice on those threads.
        named = ", ".join(f"`{each}`" for each in self.reports)
        return [*self.limits, *([f"A similar symptom is reported in {named}."] if named else [])]


def advice_on(result: Result, finding: Finding, target: Target) -> list[str]:
    """It is empty where nothing is known to work."""
    advice = [entry["try"] for entry in _entries_on(result, finding, target) if "try" in entry][:1]
    if (feature := finding.provoked_by) in result.served_without and "schema" in feature:
        advice.append(f"avoid {feature}: without it, this request was served")
    if builds := _builds_that_passed(result, finding, target):
        advice.append(f"another build: {target.runner} {' and '.join(builds)} ran this case and passed")
    return advice


def known_about(result: Result, finding: Finding, target: Target) -> Known:
    return _known([(result, finding)], target)


def known_about_fault(fault: Fault, target: Target) -> Known:
    """Takes the cases that show the fault as its example does."""
    symptom = fault.example[1].symptom
    return _known([pair for pair in fault.seen.values() if pair[1].symptom == symptom], target)


def _known(pairs: Sequence[tuple[Result, Finding]], target: Target) -> Known:
    entries = [entry for pair in pairs for entry in _entries_on(*pair, target)]
    reports = [each for entry in entries for each in entry.get("reports", ())]
    reports += [each for pair in pairs for each in reports_of(*pair, target)]
    limits = [entry["limit"] for entry in entries if "limit" in entry]
    return Known([*dict.fromkeys(limits)], [*dict.fromkeys(reports)])


def setup_of(target: Target) -> str:
    """Builds are compared only where all else was the same."""
    return " ".join(filter(None, [target.runner, target.dialect, target.template, target.flags]))


def _entries_on(result: Result, finding: Finding, target: Target) -> list[Mapping[str, Any]]:
    facts = {"says": [finding.message], "case": [result.id], "breaks": finding.breaks}
    return [
        each for each in _entries_for(trackers_of(target), finding.rule, finding.key) if _fits(each, facts)
    ]


@functools.lru_cache(maxsize=1024)
def _entries_for(servers: tuple[str, ...], rule: str, key: str) -> list[dict[str, Any]]:
    """A site asks this for each case of each fault."""
    return [each for each in _entries() if _fits(each, {"server": servers, "rule": [rule], "key": [key]})]


def _fits(entry: Mapping[str, Any], facts: Mapping[str, Sequence[str]]) -> bool:
    for name in facts.keys() & entry.keys():
        patterns = [entry[name]] if isinstance(entry[name], str) else entry[name]
        if not any(matches(pattern, value) for pattern in patterns for value in facts[name]):
            return False
    return True


def _builds_that_passed(result: Result, finding: Finding, target: Target) -> list[str]:
    """Cases and rules change. So a pass counts only if this rule failed this case on some build of its time."""
    published = _other_builds().get(setup_of(target), {"cases": {}})
    seen = published["cases"].get(result.id)
    if not seen or finding.rule not in seen["rules"] or target.dialect_origin != "built-in":
        return []
    passed = [published["builds"][index] for index in reversed(seen["passed"])]
    # If this very build passed, the cause is in something else.
    return [] if target.version in passed else passed[:MAX_BUILDS]


@functools.cache
def _other_builds() -> dict[str, Any]:
    return dict(json.loads(OTHER_BUILDS.read_bytes()))


@functools.cache
def _entries() -> list[dict[str, Any]]:
    entries: list[dict[str, Any]] = load_yaml(_HERE / "advice.yaml").data
    return entries
