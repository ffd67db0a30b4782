"""Builds the site from the published reports, tonight's cells and those of earlier nights."""

import itertools
import os
import subprocess
import sys
from pathlib import Path

from conformance.core.errors import ConformanceError
from conformance.core.records.results import Report
from conformance.core.text import digest, say
from conformance.reports.compact import SUFFIX, load_report
from conformance.reports.store import RESULTS_FILE
from scripts.compact import compact_json, save_compact
from scripts.github import restore_artifact
from scripts.nightly import CELLS

NIGHTS_KEPT = 7
# A run with many faults takes 4 MB of the site and 32 MB of memory to build it, and Pages takes at most 1 GB.
EARLIER_RUNS_SHOWN = 80


def restore_history(build: Path) -> None:
    """An error ends the job, because it would otherwise save tonight as the whole history."""
    repository, branch = os.environ.get("GITHUB_REPOSITORY"), os.environ.get("GITHUB_REF_NAME")
    if repository and branch and not restore_artifact(repository, branch, "history", build / "history"):
        say("no earlier night has left a history")


def merge(build: Path, published: Path) -> int:
    sources, earlier = sorted(published.glob(f"*{SUFFIX}")), []
    for cell in CELLS:
        tonight, history = build / "nightly" / cell.name, build / "history" / cell.name
        # A cell that did not run tonight must read "not run", not as an older night.
        if (tonight / RESULTS_FILE).exists():
            sources.append(tonight)
            nights = _add_to_history(load_report(tonight), history)
            for night, following in itertools.pairwise(nights):
                is_the_last_before_a_change = night.name.split("_")[-1] != following.name.split("_")[-1]
                earlier.append((is_the_last_before_a_change, night.name, night))
    sources += [night for *_, night in sorted(earlier)[-EARLIER_RUNS_SHOWN:]]
    expected = [f"--expect={cell.name}" for cell in CELLS]
    command = [sys.executable, "-m", "conformance", "scorecard", "-o", str(build / "site"), *expected]
    return subprocess.run([*command, *map(str, sources)], check=False).returncode


def _add_to_history(report: Report, history: Path) -> list[Path]:
    """Gives the nights in their order. A file's name is its date, and a digest of what the run found."""
    found = [(each.id, each.outcome, sorted(must.key for must in each.musts)) for each in report.results]
    date = report.started[:10]
    for same_day in history.glob(f"{date}*"):
        same_day.unlink()
    save_compact(history / f"{date}_{digest(repr(found))}{SUFFIX}", compact_json(report))
    nights = sorted(history.iterdir())
    for old in nights[:-NIGHTS_KEPT]:
        old.unlink()
    return nights[-NIGHTS_KEPT:]


if __name__ == "__main__":
    try:
        restore_history(Path("build"))
        sys.exit(merge(Path("build"), Path("reports")))
    except ConformanceError as error:
        sys.exit(str(error))
