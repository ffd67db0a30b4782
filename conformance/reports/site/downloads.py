"""The files that pages link to and that copied bug reports fetch: bodies, answers and models."""

import gzip
import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from conformance.catalog.case import Case
from conformance.core.records.terms import Level
from conformance.reports.bug_report import BugReport
from conformance.reports.card import Card
from conformance.reports.evidence import Evidence
from conformance.reports.faults import Fault
from conformance.reports.models import MODEL_ZIP, case_for, model_files
from conformance.servers.script import PROJECTOR_FILE

_ModelKey = tuple[str, bool]
"""A dialect, and whether the model has a projector."""


@dataclass(frozen=True)
class HostedReport:
    text: str
    """Its commands have SITE in place of the site's address, which only the browser knows."""
    downloads: dict[str, str]
    """The path in the site of each file that it fetches, by the file's name."""


class Downloads:
    """All reports in one dialect share a model, since a model for each would be most of the site's size and time."""

    def __init__(self, cards: Sequence[Card]) -> None:
        self.files: dict[str, str | bytes] = {}
        cases: dict[_ModelKey, dict[str, Case]] = defaultdict(dict)
        names: dict[_ModelKey, set[str]] = defaultdict(set)
        self._reports: dict[tuple[int, str], tuple[BugReport, _ModelKey | None]] = {}
        for card in cards:
            for fault in card.faults[Level.MUST]:
                report, key = BugReport(card, fault.example[0], fault), None
                if report.model_files and (case := case_for(card.report, report.result)):
                    key = card.target.dialect or "", PROJECTOR_FILE in report.model_files
                    cases[key][case.id] = case
                    names[key].update(report.model_files)
                self._reports[id(card), fault.key] = report, key
        self._models = {
            (key, name): self._add_model(name, data)
            for key, found in cases.items()
            for name, data in model_files([found[i] for i in sorted(found)], key[0], names[key]).items()
        }

    def _add_model(self, name: str, data: bytes) -> str:
        path = f"models/{hashlib.sha256(data).hexdigest()[:12]}/{name}"
        if name != MODEL_ZIP:
            path, data = f"{path}.gz", gzip.compress(data, compresslevel=1, mtime=0)
        self.files[path] = data
        return path

    def add_bodies(self, evidence: Evidence) -> None:
        for replay in evidence.replays:
            if replay.body_file:
                self.files[f"requests/{replay.body_file}"] = replay.sent.request.body
            if replay.sent.answer:
                # The byte order mark names the encoding where the web host does not.
                self.files[f"answers/{replay.answer_file}"] = f"\ufeff{replay.sent.answer}"

    def report_on(self, card: Card, fault: Fault) -> HostedReport:
        report, key = self._reports[id(card), fault.key]
        downloads = {name: self._models[key, name] for name in report.model_files} if key else {}
        for name, body in report.files.items():
            downloads[name] = f"requests/{name}"
            self.files[downloads[name]] = body
        fetch = [_fetch(name, path) for name, path in downloads.items()]
        return HostedReport(report.text(fetch, has_model=key is not None), downloads)


def _fetch(name: str, path: str) -> str:
    saved = path.rpartition("/")[2]
    unpack = f" && gunzip -f {saved}" if saved != name else ""
    return f"curl -fsSL 'SITE/{path}' -o {saved}{unpack} || exit"
