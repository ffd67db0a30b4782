"""Suggests what a user can try against a fault: a setting, or another build."""

import functools
import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from conformance.catalog.load import load_catalog
from conformance.core.clients.profiles import PROFILES
from conformance.core.ids import is_for_each_client, matches
from conformance.core.records.results import Finding, Result, Target
from conformance.core.yamlfile import load_yaml

_HERE = Path(__file__).parent
OTHER_BUILDS = _HERE / "other_builds.json"
"""The published runs' APIs and faults, by server, dialect and version. `nox -s generate` writes it."""


def advice_on(result: Result, finding: Finding, target: Target) -> list[str]:
    fitting = [
        entry
        for entry in _entries()
        if matches(entry["rule"], finding.rule)
        and matches(entry.get("says", "*"), finding.message)
        and matches(entry.get("case", "*"), result.id)
    ]
    specific = [entry for entry in fitting if entry.keys() > {"rule", "try"}]
    advice = [entry["try"] for entry in (specific or fitting)[:1]]
    if builds := _builds_without(result, finding, target):
        advice.append(f"another build: {target.runner} {', '.join(builds)} did not show this")
    return advice or [f"`conformance explain {finding.rule}` says what clients need here"]


def _builds_without(result: Result, finding: Finding, target: Target) -> list[str]:
    # No published run had a user's own client.
    is_own = any(client.name in result.needed_by for client in PROFILES.own()) and is_for_each_client(
        result.id
    )
    if is_own or not any(case.id == result.id for case in load_catalog()):
        return []
    published = json.loads(OTHER_BUILDS.read_bytes()).get(f"{target.runner} {target.dialect}", {})
    return [
        version
        for version, build in published.items()
        if version != target.version
        and result.api in build["apis"]
        and _is_clean(result, finding, build["failures"])
    ]


def _is_clean(result: Result, finding: Finding, failures: Mapping[str, Sequence[str]]) -> bool:
    """Only faults in the API's own framing may remain, since any other could have hidden this one."""
    rules = [rule for rule, cases in failures.items() if f"{result.api} {result.case}" in cases]
    return all(rule != finding.rule and rule.startswith(f"{result.api}.") for rule in rules)


@functools.cache
def _entries() -> list[dict[str, str]]:
    entries: list[dict[str, str]] = load_yaml(_HERE / "advice.yaml").data
    return entries
