"""What judging adds to a run of the whole catalogue."""

import ssl
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import httpx

from conformance.core.records.exchange import Ending, Exchange
from conformance.engine.snapshots import REFERENCE_SNAPSHOTS
from conformance.reports.store import load_recording, load_run
from scripts.benchmark import Row
from scripts.benchmark.harness import SUITE, Cost, cost_of, served

ROUNDS = 3


@dataclass(frozen=True)
class _Round:
    cases: int
    judged: Cost
    bare_seconds: float

    @property
    def ratio(self) -> float:
        return self.judged.seconds / self.bare_seconds


def measure() -> Iterator[Row]:
    # In turns, because a shared machine's speed drifts by as much as judging costs.
    rounds = sorted((_round() for _ in range(ROUNDS)), key=lambda each: each.ratio)
    middle = rounds[ROUNDS // 2]
    measured = (
        f"{middle.cases} cases in {middle.judged.seconds:.0f} s, against {middle.bare_seconds:.0f} s "
        f"(rounds from {rounds[0].ratio:.2f}× to {rounds[-1].ratio:.2f}×)"
    )
    yield Row("the catalogue on the reference, against its requests alone", measured, middle.ratio, 1.3, True)
    peak = max(each.judged.megabytes for each in rounds)
    yield Row("the harness's peak memory", "the same runs, in one process", peak, 200, True, " MB")


def _round() -> _Round:
    with tempfile.TemporaryDirectory() as folder, served("reference-cpu") as url:
        judged = cost_of(*SUITE, url, f"--report={folder}", f"--snapshots={REFERENCE_SNAPSHOTS}")
        results = load_run(Path(folder)).results
        recordings = [load_recording(Path(folder, result.record or "")) for result in results]
    with served("reference-cpu") as url:
        bare = _replay(
            [step.exchange for recording in recordings for step in recording.attempts[0].steps], url
        )
    return _Round(len(results), judged, bare)


def _replay(exchanges: list[Exchange], url: str) -> float:
    """A request that names a stored response gets a quick 404 here, so the ratio errs against the suite."""
    started, tls = time.perf_counter(), ssl.create_default_context()
    for exchange in exchanges:
        request, received = exchange.request, 0
        headers = {"content-type": "application/json"} | request.headers
        address = httpx.URL(url).copy_with(raw_path=httpx.URL(request.url).raw_path)
        with (
            httpx.Client(verify=tls, trust_env=False, timeout=600) as client,
            client.stream(request.method, address, headers=headers, content=request.body) as response,
        ):
            for chunk in response.iter_raw():
                received += len(chunk)
                if exchange.ending is Ending.HUNG_UP and received >= len(exchange.body):
                    break
    return time.perf_counter() - started
