"""One case from the command line, beside the first release on the same interpreter and packages."""

import compileall
import contextlib
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from scripts.benchmark import Row
from scripts.benchmark.harness import ROOT, SUITE, cost_of, unpack_commit

FIRST_RELEASE = "8cbad25"
ROUNDS = 11
CASES = [f"basics/text-answer[{variant}]" for variant in ("chat-plain", "chat-stream", "responses-stream")]


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        release = Path(name)
        unpack_commit(FIRST_RELEASE, release)
        # That release depends on syrupy.
        install = [
            "uv",
            "pip",
            "install",
            "-q",
            "--no-deps",
            f"--python={sys.executable}",
            f"--target={release}",
        ]
        subprocess.run([sys.executable, "-m", *install, "syrupy"], check=True)
        for tree in (release, ROOT):
            compileall.compile_dir(tree / "conformance", quiet=1)
        with _served_by(release) as old_url, _served_by(ROOT) as new_url:
            for case in CASES:
                # In turns, because a shared machine's speed drifts.
                rounds = [
                    (_seconds(ROOT, new_url, case), _seconds(release, old_url, case)) for _ in range(ROUNDS)
                ]
                new, old = map(statistics.median, zip(*rounds, strict=True))
                yield Row(
                    f"`{case}`, against {FIRST_RELEASE}",
                    f"{new:.2f} s, against {old:.2f} s",
                    new / old,
                    0.6,
                    True,
                )


@contextlib.contextmanager
def _served_by(tree: Path) -> Iterator[str]:
    """Each version has a model of its own cases."""
    command = [sys.executable, "-m", "conformance", "serve", "--port=0"]
    with subprocess.Popen(
        command, cwd=tree, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        assert server.stdout
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def _seconds(tree: Path, url: str, case: str) -> float:
    return cost_of(*SUITE, url, f"--case={case}", cwd=tree).seconds
