"""Builds the site from the published reports, tonight's cells and those of earlier nights."""

import os
import subprocess
import sys
from pathlib import Path

from conformance.core.errors import ConformanceError
from conformance.core.text import say
from conformance.reports.compact import SUFFIX, load_report
from conformance.reports.store import RESULTS_FILE
from scripts.compact import compact_json, save_compact
from scripts.github import restore_artifact
from scripts.nightly import CELLS

NIGHTS_KEPT = 7


def restore_history(build: Path) -> None:
    """An error ends the job, because it would otherwise save tonight as the whole history."""
    repository, branch = os.environ.get("GITHUB_REPOSITORY"), os.environ.get("GITHUB_REF_NAME")
    if repository and branch and not restore_artifact(repository, branch, "history", build / "history"):
        say("no earlier night has left a history")


def merge(build: Path, published: Path) -> int:
    sources = sorted(published.glob(f"*{SUFFIX}"))
    for cell in CELLS:
        tonight, history = build / "nightly" / cell.name, build / "history" / cell.name
        # A cell that did not run tonight must read "not run", not as an older night.
        if (tonight / RESULTS_FILE).exists():
            report = load_report(tonight)
            kept = history / f"{report.started[:10]}{SUFFIX}"
            save_compact(kept, compact_json(report))
            for old in sorted(history.iterdir())[:-NIGHTS_KEPT]:
                old.unlink()
            sources += [tonight, *(night for night in sorted(history.iterdir()) if night != kept)]
    expected = [f"--expect={cell.name}" for cell in CELLS]
    command = [sys.executable, "-m", "conformance", "scorecard", "-o", str(build / "site"), *expected]
    return subprocess.run([*command, *map(str, sources)], check=False).returncode


if __name__ == "__main__":
    try:
        restore_history(Path("build"))
        sys.exit(merge(Path("build"), Path("reports")))
    except ConformanceError as error:
        sys.exit(str(error))
