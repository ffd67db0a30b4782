"""The page of faults that no tracker was found to report, from faults_found.yaml and the published runs."""

import functools
from collections.abc import Callable
from pathlib import Path

from pydantic import Field

from conformance.core.ids import matches
from conformance.core.records.base import Spec
from conformance.core.records.terms import Level
from conformance.core.yamlfile import Document, load_yaml
from conformance.reports import markdown
from conformance.reports.advice import known_about_fault
from conformance.reports.bug_report import BugReport
from conformance.reports.card import Card
from conformance.reports.compact import SUFFIX, load_report
from conformance.reports.faults import Fault

ROOT = Path(__file__).parents[1]
LISTED = Path(__file__).with_name("faults_found.yaml")


class Entry(Spec):
    report: str
    """A compact run, by its path from the root without the suffix, such as `reports/llama-server-qwen-xml`."""
    key: str
    case: str = "*"
    """Picks the cases that the harm is about, since one key can hold more than one symptom."""
    harm: str
    cause: str = ""
    """What the server's source shows, where it was read."""
    searched: list[str] = Field(min_length=1)


class Listing(Spec):
    introduction: str
    faults: list[Entry]


def faults_found(listed: Path = LISTED, root: Path = ROOT) -> str:
    document = load_yaml(listed)
    listing = document.parse(Listing)
    card_of = functools.cache(lambda name: Card(load_report(root / f"{name}{SUFFIX}")))
    sections = [_section(document, index, entry, card_of) for index, entry in enumerate(listing.faults)]
    return "\n\n".join(["# Faults found", listing.introduction.strip(), *sections]) + "\n"


def _section(document: Document, index: int, entry: Entry, card_of: Callable[[str], Card]) -> str:
    card = card_of(entry.report)
    fault = _fault_in(card, entry)
    if fault is None:
        where = "" if entry.case == "*" else f" in {entry.case}"
        raise document.error(("faults", index, "key"), f"{entry.report} has no fault {entry.key!r}{where}")
    if known := known_about_fault(fault, card.target).sentences:
        raise document.error(("faults", index, "key"), f"this fault is known. {' '.join(known)}")
    report = BugReport(card, fault.example[0], fault)
    run = f"[{entry.report}](../{entry.report}{SUFFIX})"
    searched = "; ".join(map(markdown.code, entry.searched))
    paragraphs = [
        f"## {index + 1}. {card.target.name}: {markdown.sentence(report.title)}",
        f"**{card.title}**, with {card.with_model}. {entry.harm}",
        entry.cause,
        "<details><summary>The bug report</summary>",
        f"It is from the run {run}. The trackers were searched for: {searched}.",
        # As a block, it can be copied whole into a new issue.
        markdown.block(report.text(has_model=False, has_files=False).rstrip(), "markdown"),
        "</details>",
    ]
    return "\n\n".join(filter(None, paragraphs))


def _fault_in(card: Card, entry: Entry) -> Fault | None:
    seen = next((each.seen for each in card.faults[Level.MUST] if each.key == entry.key), {})
    picked = {case_id: pair for case_id, pair in seen.items() if matches(entry.case, case_id)}
    return Fault(entry.key, Level.MUST, picked) if picked else None
