"""The files that pages link to and that copied bug reports fetch: bodies, answers and models."""

import gzip
import hashlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from conformance.catalog.case import Case
from conformance.core.records.terms import Level
from conformance.reports.card import Card
from conformance.reports.evidence import Evidence
from conformance.reports.faults import Fault
from conformance.reports.models import MODEL_ZIP, case_for, model_files, takes_a_folder
from conformance.servers.script import MODEL_FILE, PROJECTOR_FILE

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
        self._needs: dict[tuple[int, str], tuple[_ModelKey, list[str]]] = {}
        for card in cards:
            for fault in card.faults[Level.MUST]:
                result = fault.example[0]
                if card.report.server_script and (case := case_for(card.report, result)):
                    wanted = [MODEL_ZIP if takes_a_folder(card.report) else MODEL_FILE]
                    wanted += [PROJECTOR_FILE] * Evidence(card, result, fault).needs_projector
                    key = card.target.dialect or "", PROJECTOR_FILE in wanted
                    cases[key][case.id] = case
                    names[key].update(wanted)
                    self._needs[id(card), fault.key] = key, wanted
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
        evidence = Evidence(card, fault.example[0], fault)
        key, wanted = self._needs.get((id(card), fault.key), (("", False), []))
        downloads = {name: self._models[key, name] for name in wanted}
        downloads |= {
            each.body_file: f"requests/{each.body_file}" for each in evidence.replays[:1] if each.body_file
        }
        lines = "".join(f"{_fetch(name, path)}\n" for name, path in downloads.items())
        return HostedReport(evidence.bug_report.replace("```sh\n", f"```sh\n{lines}", 1), downloads)


def _fetch(name: str, path: str) -> str:
    saved = path.rpartition("/")[2]
    unpack = f" && gunzip -f {saved}" if saved != name else ""
    return f"curl -fsSL 'SITE/{path}' -o {saved}{unpack} || exit"
