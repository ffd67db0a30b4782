"""`conformance report`."""

import re
from pathlib import Path

import click

from conformance.core.errors import InputError
from conformance.core.outputs import OutputFolder
from conformance.core.records.results import Finding, Result
from conformance.core.records.terms import Level
from conformance.core.text import counted, digest, one_line
from conformance.reports.bug_report import BugReport
from conformance.reports.card import Card
from conformance.reports.compact import load_report
from conformance.reports.models import LocalModels
from conformance.reports.store import reports_under

REPORT_FILE = "report.md"


@click.command("report")
@click.argument("results", type=Path)
@click.argument("case", required=False)
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="DIR",
    help="Write DIR/FAULT/report.md for each, beside the files that it needs.",
)
def command(results: Path, case: str | None, output: Path | None) -> None:
    """Give a bug report in Markdown for each distinct fault, or for one failed CASE.

    RESULTS is a report folder, a results.json, or a .json.xz. Without -o, the reports are printed.
    """
    by_dialect = reports_under(results) if results.is_dir() else []
    cards = {f"{path.parent.name}/": Card(load_report(path)) for path in by_dialect}
    cards = cards or {"": Card(load_report(results))}
    if case:
        prefix, result = _result_named(cards, case, results)
        chosen = {prefix: [BugReport(cards[prefix], result)]}
    else:
        chosen = {
            prefix: [BugReport(card, fault.example[0], fault) for fault in card.faults[Level.MUST]]
            for prefix, card in cards.items()
        }
    if not any(chosen.values()):
        click.echo("No case failed.")
    elif output is None:
        texts = (each.text(has_model=False, has_files=False) for some in chosen.values() for each in some)
        click.echo("\n".join(texts), nl=False)
    if output:
        _write(output.expanduser(), cards, chosen, is_whole=not case)


def _write(folder: Path, cards: dict[str, Card], chosen: dict[str, list[BugReport]], is_whole: bool) -> None:
    files: dict[str, str | bytes] = {}
    lines = []
    for prefix, reports in chosen.items():
        models, names = LocalModels(cards[prefix].report), [_name_for(each.finding) for each in reports]
        for name, report in zip(names, reports, strict=True):
            place = prefix + (name if names.count(name) == 1 else f"{name}-{digest(report.finding.key, 6)}")
            model = models.files_for(report.result, report.model_files)
            own: dict[str, str | bytes] = {
                REPORT_FILE: report.text(has_model=bool(model)),
                **report.files,
                **model,
            }
            files |= {f"{place}/{file}": data for file, data in own.items()}
            lines += [one_line(str(folder / place / REPORT_FILE)), f"  {report.title}"]
    if files or folder.exists():
        written = OutputFolder(folder, "report")
        (written.replace_all if is_whole else written.write_all)(files)
    if lines:
        click.echo("\n".join([*lines, f"Wrote {counted(len(lines) // 2, 'bug report')}."]))


def _name_for(finding: Finding) -> str:
    """A key can be that of a more general fault than the report shows, or hold no cause."""
    key = finding.symptom if finding.cause and finding.key.startswith(f"{finding.rule}:") else finding.key
    return "-".join(re.findall("[a-z0-9]+", key.lower()))[:70].strip("-") or "fault"


def _result_named(cards: dict[str, Card], case: str, path: Path) -> tuple[str, Result]:
    named = [
        (prefix, each)
        for prefix, card in cards.items()
        for each in card.report.results
        if case in (each.id, each.case)
    ]
    if found := [pair for pair in named if pair[1].musts] or [pair for pair in named if pair[1].findings]:
        return found[0]
    raise InputError(f"{path}: {case} has no finding" if named else f"{path}: no case is named {case}")
