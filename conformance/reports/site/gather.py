"""Finds the runs that the command line names, and the expected ones that are absent."""

from collections.abc import Sequence
from pathlib import Path

from conformance.core.records.results import Report
from conformance.reports.compact import SUFFIX, load_report, name_of
from conformance.reports.store import RESULTS_FILE, reports_under


def gather(paths: Sequence[Path], expected: Sequence[str]) -> tuple[list[Report], list[str]]:
    files: dict[Path, Path] = {}
    wanted = list(expected)
    for path in paths:
        found = _results_in(path)
        if expected and not found[0].exists():
            # A job that died early leaves an empty folder or none, and a shell passes on a glob that matched nothing.
            if "*" not in str(path):
                wanted.append(name_of(path))
        else:
            files |= {file.resolve(): file for file in found}
    reports = [load_report(file) for file in files.values()]
    # A compact file is an earlier run, and must not stand in for one that is due.
    fresh = [pair for pair in zip(files, reports, strict=True) if pair[0].suffix.lower() != ".xz"]
    present = {name for file, report in fresh for name in (name_of(file), report.target.name)}
    return reports, [name for name in dict.fromkeys(wanted) if name not in present]


def _results_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    own = path / RESULTS_FILE
    return [own] if own.exists() else sorted(path.glob(f"*{SUFFIX}")) or reports_under(path) or [own]
