"""Known failures, so that a server's CI can adopt the suite while it still fails part of it."""

from collections.abc import Iterable
from pathlib import Path

import yaml

from conformance.core.files import write_atomically
from conformance.core.yamlfile import load_yaml
from conformance.records.baseline import BaselineFile
from conformance.records.results import Result
from conformance.records.terms import CONCLUSIVE


class _Quoted(str):
    """Text that a YAML reader could take for a number or a boolean if it were written plain."""


class _Dumper(yaml.SafeDumper):
    pass


_Dumper.add_representer(
    _Quoted, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", str(text), '"')
)


class Baseline:
    def __init__(self) -> None:
        self.reasons: dict[str, dict[str, str | None]] = {}
        """By case id, then by rule id."""

    @classmethod
    def load(cls, path: Path) -> "Baseline":
        document, baseline = load_yaml(path), cls()
        for index, entry in enumerate(document.parse(BaselineFile).known_failures or ()):
            rules = baseline.reasons.setdefault(entry.case, {})
            if entry.rule in rules:
                raise document.error(
                    ("known_failures", index), f"{entry.case} and {entry.rule} are listed twice"
                )
            rules[entry.rule] = entry.reason
        return baseline

    def new_failures(self, result: Result) -> list[str]:
        return sorted(result.failed_rules - self.reasons.get(result.id, {}).keys())

    def fixed(self, result: Result) -> list[str]:
        """Listed rules that no longer fail. A case that is not conclusive, or that flips, shows nothing."""
        if result.outcome not in CONCLUSIVE or result.flaky:
            return []
        return sorted(self.reasons.get(result.id, {}).keys() - result.failed_rules)

    def update(self, results: Iterable[Result]) -> None:
        """Entries for cases that were not run stay as they are."""
        for result in results:
            rules = self.reasons.setdefault(result.id, {})
            for rule in self.fixed(result):
                del rules[rule]
            rules |= dict.fromkeys(self.new_failures(result))

    def save(self, path: Path) -> None:
        entries = [
            {"case": _Quoted(case), "rule": rule} | ({"reason": _Quoted(reason)} if reason else {})
            for case, rules in sorted(self.reasons.items())
            for rule, reason in sorted(rules.items())
        ]
        data = {"format": 1, "known_failures": entries}
        write_atomically(
            path, yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=1000)
        )
