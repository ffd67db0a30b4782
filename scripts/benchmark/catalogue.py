"""What judging adds to a run of the whole catalogue."""

import ssl
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import httpx

from conformance.results.store import load_recording, load_run
from conformance.run.snapshots import REFERENCE_SNAPSHOTS
from conformance.wire.exchange import Ending, Exchange
from scripts.benchmark import Row
from scripts.benchmark.harness import SUITE, cost_of, served


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, served("reference-cpu") as url:
        judged = cost_of(*SUITE, url, f"--report={folder}", f"--snapshots={REFERENCE_SNAPSHOTS}")
        results = load_run(Path(folder)).results
        recordings = [load_recording(Path(folder, result.record or "")) for result in results]
        one = cost_of(*SUITE, url, f"--case={results[0].id}")
    with served("reference-cpu") as url:
        bare = _replay([step.exchange for recording in recordings for step in recording.trials[0].steps], url)
    measured = f"{len(results)} cases in {judged.seconds:.0f} s, against {bare:.0f} s; one case in {one.seconds:.1f} s"
    yield Row(
        "the catalogue on the reference, against its requests alone",
        measured,
        judged.seconds / bare,
        1.5,
        True,
    )
    yield Row("the harness's peak memory", "the same run, in one process", judged.megabytes, 300, True, " MB")


def _replay(exchanges: list[Exchange], url: str) -> float:
    started, tls = time.perf_counter(), ssl.create_default_context()
    for exchange in exchanges:
        request, received = exchange.request, 0
        headers = {"content-type": "application/json"} | request.headers
        with (
            httpx.Client(verify=tls, trust_env=False, timeout=600) as client,
            client.stream("POST", url + request.api.path, headers=headers, content=request.body) as response,
        ):
            for chunk in response.iter_raw():
                received += len(chunk)
                if exchange.ending is Ending.HUNG_UP and received >= len(exchange.body):
                    break
    return time.perf_counter() - started
