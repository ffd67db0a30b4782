"""The gate's commands on an empty cache, as in a CI job, beside the same commands with every case."""

import os
import sys
import tempfile
from collections.abc import Iterator
from unittest import mock

from scripts.benchmark import Row
from scripts.benchmark.harness import SUITE, cost_of, llama_server


def measure() -> Iterator[Row]:
    server = llama_server()
    gate, whole = _job(*server, "--for=all"), _job(*server)
    for what, short, long in zip(("time", "CPU time"), gate, whole, strict=True):
        measured = f"{short:.0f} s, against {long:.0f} s"
        yield Row(f"the gate's {what}, against a full run's", measured, 100 * short / long, 10, True, "%")


def _job(*options: str) -> tuple[float, float]:
    with (
        tempfile.TemporaryDirectory() as name,
        mock.patch.dict(os.environ, CONFORMANCE_CACHE=f"{name}/cache"),
    ):
        report = f"{name}/report"
        gated = (f"--baseline={name}/baseline.yaml", "--regressions-only")
        costs = [
            cost_of(*SUITE, *options, *gated, f"--report={report}"),
            cost_of(sys.executable, "-m", "conformance", "summary", report, f"--badge={report}/badge.svg"),
        ]
    return sum(each.seconds for each in costs), sum(each.cpu_seconds for each in costs)
