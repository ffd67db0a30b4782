"""Known failures, so that a server's CI can adopt the suite while it still fails part of it."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal

import yaml
from pydantic import BaseModel, ConfigDict

from conformance.files import write_atomically
from conformance.results.model import Result
from conformance.terms import SETTLED, Level
from conformance.yamlfile import load_yaml


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid")
    case: str
    rule: str
    reason: str | None = None


class _File(BaseModel):
    model_config = ConfigDict(extra="forbid")
    format: Literal[1] = 1
    known_failures: list[_Entry] | None


class _Quoted(str):
    """Text that a YAML reader could take for a number or a boolean if it were written plain."""


class _Dumper(yaml.SafeDumper):
    pass


_Dumper.add_representer(
    _Quoted, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", str(text), '"')
)


def failed_rules(result: Result) -> set[str]:
    return {finding.rule for finding in result.findings if finding.level is Level.MUST}


class Baseline:
    def __init__(self) -> None:
        self.reasons: dict[str, dict[str, str | None]] = {}
        """By case id, then by rule id."""

    @classmethod
    def load(cls, path: Path) -> "Baseline":
        document, baseline = load_yaml(path), cls()
        for index, entry in enumerate(document.parse(_File).known_failures or ()):
            rules = baseline.reasons.setdefault(entry.case, {})
            if entry.rule in rules:
                raise document.error(
                    ("known_failures", index), f"{entry.case} and {entry.rule} are listed twice"
                )
            rules[entry.rule] = entry.reason
        return baseline

    def new_failures(self, result: Result) -> list[str]:
        return sorted(failed_rules(result) - self.reasons.get(result.id, {}).keys())

    def mended(self, result: Result) -> list[str]:
        """Listed rules that no longer fail. A case that was not settled, or that flips, shows nothing."""
        if result.outcome not in SETTLED or result.flaky:
            return []
        return sorted(self.reasons.get(result.id, {}).keys() - failed_rules(result))

    def update(self, results: Iterable[Result]) -> None:
        """Entries for cases that were not run stay as they are."""
        for result in results:
            rules = self.reasons.setdefault(result.id, {})
            for rule in self.mended(result):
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
