"""The site of reports/, beside an earlier commit's on the same reports, interpreter and packages."""

import compileall
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from scripts.benchmark import Row
from scripts.benchmark.harness import ROOT, Cost, cost_of, unpack_commit

EARLIER = "097116b"


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        earlier = Path(name, "earlier")
        earlier.mkdir()
        unpack_commit(EARLIER, earlier)
        # That commit may not read later reports, so both are timed on its own.
        old, old_size = _build(earlier, earlier / "reports", Path(name, "old"))
        new, _ = _build(ROOT, earlier / "reports", Path(name, "new"))
        _, size = _build(ROOT, ROOT / "reports", Path(name, "today"))
    yield Row(
        f"building the site, against {EARLIER}: CPU time",
        f"{new.cpu_seconds:.1f} s, against {old.cpu_seconds:.1f} s",
        new.cpu_seconds / old.cpu_seconds,
        0.333,
        True,
    )
    yield Row("the site of `reports/`: size", f"{old_size:.0f} MB at {EARLIER}", size, 50, True, " MB")


def _build(tree: Path, reports: Path, site: Path) -> tuple[Cost, float]:
    """Also gives the site's megabytes."""
    compileall.compile_dir(tree / "conformance", quiet=1)
    command = (sys.executable, "-m", "conformance", "scorecard")
    # One small site first, so that each commit has its catalogue in the cache.
    cost_of(*command, str(reports / "vllm-hermes.json.xz"), "-o", f"{site}-small", cwd=tree)
    cost = cost_of(*command, str(reports), "-o", str(site), cwd=tree)
    return cost, sum(path.stat().st_size for path in site.rglob("*") if path.is_file()) / 1e6
