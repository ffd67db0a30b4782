"""Known failures and what was judged, so that a server's CI fails on any change for the worse."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from conformance.apis.common.rule import RULES
from conformance.core.errors import InputError
from conformance.core.files import write_atomically
from conformance.core.ids import case_name, matches, variant_of
from conformance.core.records.baseline import BaselineFile, Judged, KnownFailure
from conformance.core.records.case import DEFAULT_APIS
from conformance.core.records.results import Finding, Gate, Result, Run, Target
from conformance.core.records.terms import CONCLUSIVE, Level, Mode, Outcome
from conformance.core.text import counted
from conformance.core.yamlfile import dump_yaml, load_yaml
from conformance.reports.scores import api_of
from conformance.rules.errors import FAILED_REQUEST_RULES

# A baseline that does not list what was judged was written when a refusal of these was a fault.
_ONCE_REQUIRED = frozenset({"json-schemas", "forced-calls"})
_ENDS_A_CONVERSATION = frozenset({"reply.calls", "prompt.tripwire", "tools.arguments-json"})
# A fault with more cases than this is written as one entry, so that its reason is given once.
MAX_SEPARATE_ENTRIES = 3


@dataclass(frozen=True)
class Entry:
    """A known failure of one case, or of one pattern."""

    case: str
    rule: str
    fault: str | None = None
    reason: str | None = None
    dialect: str | None = None


class Baseline:
    def __init__(self, file: BaselineFile | None = None) -> None:
        self.entries = [each for known in (file and file.known_failures) or () for each in _entries_of(known)]
        self._has_file = file is not None
        self._judged = list(file.judged) if file else []
        self.known_faults = set(file.known_faults) if file else set()
        # Format 1 knows only the first APIs, so a later one cannot fail its gate.
        self._apis = DEFAULT_APIS if file and file.format == 1 else None
        self._dialect: str | None = None
        self._conclusive: set[str] = set()
        self._rules: set[str] | None = None
        self._lost_the_model = False
        self.regressions_only = False
        self._index()

    @classmethod
    def load(cls, path: Path) -> Self:
        document, seen = load_yaml(path), set()
        file = document.parse(BaselineFile)
        for index, known in enumerate(file.known_failures or ()):
            for entry in _entries_of(known):
                if (key := (entry.case, entry.fault or entry.rule, entry.dialect)) in seen:
                    raise document.error(
                        ("known_failures", index), f"{entry.case} and {entry.rule} are listed twice"
                    )
                seen.add(key)
        return cls(file)

    def apply_to(self, target: Target, updating: bool) -> None:
        """Selects what the file says about this mode and dialect."""
        self._dialect = target.dialect
        same = [each for each in self._judged if (each.mode, each.dialect) == (target.mode, target.dialect)]
        self._conclusive = {case_id for each in same for case_id in _ids(each)}
        self._rules = next(({*each.rules.split()} for each in same if each.rules), None)
        if self._judged and not same and not updating:
            written_for = ", ".join(each.dialect or each.mode for each in self._judged)
            if target.mode is Mode.SCRIPTED:
                raise InputError(
                    f"the baseline is for {written_for}, and this run is in the {target.dialect} dialect; "
                    "add it with --update-baseline"
                )
            self._lost_the_model = True
        self._index()

    def reason(self, result: Result, finding: Finding) -> str:
        reasons = [entry.reason for entry in self._entries_for(result.id) if _lists(entry, finding)]
        return next(filter(None, reasons), "in the baseline" if reasons else "no regression")

    def knows(self, result: Result, finding: Finding) -> bool:
        """Says whether the fault of a generated case is listed, for any case."""
        if not self.known_faults.isdisjoint((finding.key, finding.symptom)):  # Format 2 listed symptoms.
            return True
        # An entry with no key cannot say which of a rule's faults it is about. Those of the framing show in any case.
        is_of_the_framing = finding.rule.partition(".")[0] in (result.api, "sse")
        return any(
            _lists(entry, finding) and (entry.fault or is_of_the_framing or matches(entry.case, result.id))
            for entry in self.entries
            if entry.dialect in (None, self._dialect) and api_of(entry.case) in ("", result.api)
        )

    def gates(self, result: Result) -> bool:
        return self._apis is None or result.api is None or result.api in self._apis

    def new_failures(self, result: Result) -> list[Finding]:
        unlisted = self._unlisted(result)
        return [each for each in unlisted if not self.regressions_only or self._would_list(result, each)]

    def _would_list(self, result: Result, finding: Finding) -> bool:
        """Says whether the baseline's run could have seen this fault. Only then does its absence mean anything."""
        if self._judged and result.id not in self._conclusive:
            return False
        if self._rules is not None and finding.rule not in self._rules:
            return False
        gone = (entry for entry in self._entries_for(result.id) if not _shows(result, entry))
        return not any(_can_hide(entry.rule, finding) for entry in gone)

    def _unlisted(self, result: Result) -> list[Finding]:
        entries = self._entries_for(result.id)
        new = [each for each in result.musts if not any(_lists(entry, each) for entry in entries)]
        return new if self.gates(result) else []

    def fixed(self, result: Result) -> list[Entry]:
        """Gives the entries for just this case that no longer fail."""
        entries = self._by_case.get(result.id, []) if _is_reliable(result) else []
        return [entry for entry in entries if not _shows(result, entry)]

    def is_lost(self, result: Result) -> bool:
        """Says whether a case is no longer judged. An `error` does not count, since it has its own exit code."""
        was_judged = result.id in self._conclusive
        if self.regressions_only and result.outcome is Outcome.INCONCLUSIVE and self._entries_for(result.id):
            return False  # It failed before, so it is no worse.
        if result.outcome is not Outcome.UNSUPPORTED or result.lacks_its_api:
            return was_judged and result.outcome in (Outcome.INCONCLUSIVE, Outcome.UNSUPPORTED)
        # Earlier releases judged such a case by the refusal. If that passed or was known, nothing has changed.
        entries = self._entries_for(result.id)
        is_new = result.refusals and not any(_lists_a_refusal(entry, result) for entry in entries)
        was_required = not self._judged and self._has_file and not _ONCE_REQUIRED.isdisjoint(result.lacks)
        return bool(is_new) and (was_judged or (was_required and self.gates(result)))

    def fixed_patterns(self, run: Run) -> list[Entry]:
        """Gives the entries with a wildcard, all of whose cases ran and none of which fails."""
        return [
            entry
            for entry in self._patterns
            if (results := [result for result in run.results if matches(entry.case, result.id)])
            and any(map(_is_reliable, results))
            and not any(_shows(result, entry) or result.outcome is Outcome.ERROR for result in results)
            and not any(matches(entry.case, case_id) for case_id in run.not_run)
        ]

    def gate(self, run: Run) -> Gate:
        new = {result.id: found for result in run.results if (found := self.new_failures(result))}
        unlisted = _pairs(map(self._unlisted, run.results))
        failing = sum(len(result.failed_rules) for result in run.results if self.gates(result))
        fixed = sum(len(self.fixed(result)) for result in run.results) + len(self.fixed_patterns(run))
        reasons = Counter(result.reason for result in run.results if self.is_lost(result))
        losses = [
            f"{counted(count, 'case')} no longer judged: {reason}" for reason, count in reasons.most_common()
        ]
        # The suite decides what a model leaves out, and the server has no part in that.
        if (gone := self._conclusive & run.left_out.keys()) and not self.regressions_only:
            losses.append(f"{counted(len(gone), 'case')} no longer judged: {run.left_out[min(gone)]}")
        if self._lost_the_model:
            losses.append("the baseline is for the scripted model, and the server no longer serves it")
        return Gate(
            new=_pairs(new.values()),
            fixed=fixed,
            known=failing - unlisted,
            first_seen=unlisted - _pairs(new.values()),
            new_symptoms={case_id: [each.symptom for each in found] for case_id, found in new.items()},
            losses=losses,
        )

    def update(self, run: Run, with_rules: bool = False) -> None:
        """Records this run. The entries for cases that were not run, and for other dialects, stay as they are."""
        self._apis, target = None, run.target
        others = [
            each for each in self._judged if each.mode == target.mode and each.dialect != target.dialect
        ]
        if len(others) == len(self._judged) == 1:
            # Until now every entry was about that one dialect.
            self.entries = [replace(e, dialect=e.dialect or others[0].dialect) for e in self.entries]
            self._index()
        gone = {*self.fixed_patterns(run)}
        gone |= {entry for result in run.results for entry in self.fixed(result)}
        self.entries = [entry for entry in self.entries if entry not in gone] + [
            Entry(case=result.id, rule=each.rule, fault=name, dialect=target.dialect if others else None)
            for result in run.results
            for name, each in {_name_of(each): each for each in self._unlisted(result)}.items()
        ]
        unknown = {*run.not_run, *(result.id for result in run.results if result.outcome is Outcome.ERROR)}
        self._conclusive = (self._conclusive & unknown) | {
            r.id for r in run.results if r.outcome in CONCLUSIVE
        }
        variants: dict[str, list[str]] = {}
        for case_id in sorted(self._conclusive):
            variants.setdefault(case_name(case_id), []).append(variant_of(case_id))
        cases = {name: " ".join(each) for name, each in variants.items()}
        judged = {"mode": str(target.mode), "dialect": target.dialect, "cases": cases}
        if with_rules or self._rules:
            judged["rules"] = " ".join(
                sorted(name for name, rule in RULES.items() if rule.level is Level.MUST)
            )
        self._judged = [*others, Judged.model_validate(judged)]
        self._index()

    def save(self, path: Path) -> None:
        entries = sorted(
            self.entries, key=lambda entry: (entry.case, entry.rule, entry.fault or "", entry.dialect or "")
        )
        judged = sorted(self._judged, key=lambda each: each.dialect or "")
        known = [*_grouped(entries)]
        has_lists = any(isinstance(each.case, list) for each in known)
        oldest = 4 if has_lists else 3 if any(entry.fault for entry in entries) else 2
        data = {
            "format": 5 if any(each.rules for each in judged) else oldest,
            "judged": [each.model_dump(exclude_none=True) for each in judged],
            **({"known_faults": sorted(self.known_faults)} if self.known_faults else {}),
            # The entries come last, so that one can be appended.
            "known_failures": [_as_written(each) for each in known],
        }
        write_atomically(path, dump_yaml(data, indent_lists=False))

    def _index(self) -> None:
        active = [entry for entry in self.entries if entry.dialect in (None, self._dialect)]
        self._patterns = [entry for entry in active if "*" in entry.case]
        self._by_case: dict[str, list[Entry]] = {}
        for entry in active:
            self._by_case.setdefault(entry.case, []).append(entry)

    def _entries_for(self, case_id: str) -> list[Entry]:
        return [
            *self._by_case.get(case_id, ()),
            *(entry for entry in self._patterns if matches(entry.case, case_id)),
        ]


def gate_counts(gates: Sequence[Gate]) -> str:
    new, fixed, known, first_seen = (
        sum(getattr(gate, kind) for gate in gates) for kind in ("new", "fixed", "known", "first_seen")
    )
    return f"{new} new, {fixed} fixed, {known} known" + (f", {first_seen} first seen" if first_seen else "")


def _entries_of(known: KnownFailure) -> list[Entry]:
    cases = [known.case] if isinstance(known.case, str) else known.case
    return [Entry(case, known.rule, known.fault, known.reason, known.dialect) for case in cases]


def _grouped(entries: list[Entry]) -> Iterator[KnownFailure]:
    cases: dict[Entry, list[str]] = {}
    for entry in entries:
        cases.setdefault(replace(entry, case=""), []).append(entry.case)
    for entry in entries:
        together = cases[replace(entry, case="")]
        if len(together) <= MAX_SEPARATE_ENTRIES:
            yield KnownFailure(**vars(entry))
        elif entry.case == together[0]:
            yield KnownFailure.model_validate(vars(entry) | {"case": together})


def _as_written(known: KnownFailure) -> dict[str, object]:
    """A list of cases goes last, so that the fault's name is not hundreds of lines down."""
    fields = known.model_dump(exclude_none=True)
    if isinstance(known.case, list):
        fields["case"] = fields.pop("case")
    return fields


def _ids(judged: Judged) -> list[str]:
    return [
        f"{name}[{variant}]"
        for name, variants in (judged.cases or {}).items()
        for variant in variants.split()
    ]


def _pairs(by_case: Iterable[Sequence[Finding]]) -> int:
    return sum(len({finding.rule for finding in findings}) for findings in by_case)


def _can_hide(rule: str, finding: Finding) -> bool:
    """Says whether a fault of `rule` can keep this finding from being reported in the same case."""
    if rule in FAILED_REQUEST_RULES or rule == finding.rule:
        return True
    # A conversation ends at a turn whose calls are not the script's.
    if finding.step and rule in _ENDS_A_CONVERSATION:
        return True
    cause, effect = RULES.get(rule), RULES.get(finding.rule)
    return bool(cause and effect and (rule in effect.explained_by or finding.rule in cause.explains))


def _is_reliable(result: Result) -> bool:
    """A case that is not conclusive, or that flips, does not show that a fault is gone."""
    return result.outcome in CONCLUSIVE and not result.flaky


def _name_of(finding: Finding) -> str:
    """One case can show many forms of one fault. Each is listed, so that a further one is a regression."""
    return finding.symptom if finding.form else finding.key


def _lists(entry: Entry, finding: Finding) -> bool:
    if entry.fault:
        return matches(entry.fault, finding.key) or entry.fault == finding.symptom
    return matches(entry.rule, finding.rule)


def _shows(result: Result, entry: Entry) -> bool:
    return any(_lists(entry, finding) for finding in result.musts) or _lists_a_refusal(entry, result)


def _lists_a_refusal(entry: Entry, result: Result) -> bool:
    """Nothing is sent to find what provoked the refusal of an optional feature, so only its rule can match."""
    return any(matches(entry.rule, finding.rule) for finding in result.refusals)
