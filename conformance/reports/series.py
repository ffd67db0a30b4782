"""Runs of one server in one setting form a series; its newest run stands for it."""

import datetime
import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from conformance.core.records.results import Report, Result, Target
from conformance.core.text import digest
from conformance.reports.card import Card
from conformance.reports.faults import Fault
from conformance.reports.links import slug
from conformance.reports.trend import is_fixed, passes

# 9222, b9222, v0.24.0 and "9222 (1a2b3c4)" have an order; a commit's hash has none.
_RELEASE = re.compile(r"[bv]?([0-9]{1,6}(?:\.[0-9]{1,9}){0,5})(?: .*)?")


@dataclass(frozen=True)
class Entry:
    card: Card
    folder: str
    """The path is relative to the root of the site."""


@dataclass(frozen=True)
class Series:
    entries: list[Entry]
    """The newest run comes first."""

    @property
    def card(self) -> Card:
        return self.entries[0].card

    @property
    def folder(self) -> str:
        return self.entries[0].folder

    def fixed_in(self, entry: Entry, result: Result) -> Entry | None:
        """Finds the first later run since which this failing case has passed."""
        return self._since(entry, lambda card: passes(card.by_id.get(result.id))) if result.musts else None

    def fault_fixed_in(self, entry: Entry, fault: Fault) -> Entry | None:
        return self._since(entry, lambda card: is_fixed(fault, card))

    def _since(self, entry: Entry, holds: Callable[[Card], bool]) -> Entry | None:
        later = itertools.takewhile(lambda each: each is not entry and holds(each.card), self.entries)
        return next(reversed(list(later)), None)


def arrange(reports: Iterable[Report]) -> list[Series]:
    """Groups runs into series, with the best first. The caller has to keep the modes apart."""
    grouped: dict[tuple[str, ...], list[Report]] = defaultdict(list)
    for report in reports:
        grouped[_setting(report.target)].append(report)
    names = {key: _folder_name(runs[0].target) for key, runs in grouped.items()}
    taken = Counter(names.values())
    series = [
        _series(runs, "servers/" + names[key] + (f"_{digest(repr(key))}" if taken[names[key]] > 1 else ""))
        for key, runs in grouped.items()
    ]
    return sorted(series, key=lambda each: (each.card.rank, each.folder))


def apart_from_subsets(series: Sequence[Series]) -> tuple[list[Series], list[Series]]:
    """Separates the series that only passed a few selected cases from the others, which alone are ranked."""
    subsets = [each for each in series if each.card.is_passed_subset and not each.card.has_a_verdict]
    return subsets, [each for each in series if not any(each is subset for subset in subsets)]


def _setting(target: Target) -> tuple[str, ...]:
    backend = target.backend or {}
    # Few servers say what they compute on, so the CPU is not set apart from silence.
    device = str(backend.get("backend") or "").removesuffix("cpu")
    software = "software" if backend.get("software") else ""
    dialect = "-".join(filter(None, [target.dialect, _template_name(target)]))
    return target.name, target.mode, target.model, dialect, device, software


def _template_name(target: Target) -> str:
    """Gives the template's name, unless the dialect's name already says it."""
    name = slug(Path(target.template).stem.lower()) if target.template else ""
    return "" if name.replace(".", "-") == target.dialect else name


def _folder_name(target: Target) -> str:
    """The name holds no version, so that a link to a page or a badge outlives a release."""
    name, _, model, dialect, backend, software = _setting(target)
    words = [name, "" if backend in name else backend, software, dialect or model]
    return slug("-".join(filter(None, words)).lower())


def _series(reports: list[Report], folder: str) -> Series:
    ordered = oldest_first(reports)
    entries: list[Entry] = []
    taken: Counter[str] = Counter()
    for report in ordered:
        name = slug("-".join(filter(None, [report.target.version, report.started[:10]])) or "run")
        taken[name] += 1
        own = f"{folder}/runs/{name}" + (f"_{taken[name]}" if taken[name] > 1 else "")
        entries.append(Entry(Card(report), folder if report is ordered[-1] else own))
    return Series(entries[::-1])


def oldest_first(reports: list[Report]) -> list[Report]:
    """Versions that are numbers go by number. Any other is placed by its release date, or else by its run's."""
    by_date = sorted(reports, key=_started)
    ordered = sorted((report for report in by_date if _number(report)), key=_number)
    for report in (report for report in by_date if not _number(report)):
        at = max(
            (index + 1 for index, other in enumerate(ordered) if not _is_later(other, report)), default=0
        )
        ordered.insert(at, report)
    return ordered


def _number(report: Report) -> list[int]:
    found = _RELEASE.fullmatch(report.target.version or "")
    return [int(part) for part in found[1].split(".")] if found else []


def _is_later(one: Report, other: Report) -> bool:
    if one.target.released and other.target.released and one.target.released != other.target.released:
        return one.target.released > other.target.released
    return _started(one) > _started(other)


def _started(report: Report) -> datetime.datetime:
    try:
        moment = datetime.datetime.fromisoformat(report.started)
    except ValueError:
        moment = datetime.datetime.min
    return moment if moment.tzinfo else moment.replace(tzinfo=datetime.UTC)
