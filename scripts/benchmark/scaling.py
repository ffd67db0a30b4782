"""How time and memory grow with ten times the work."""

import json
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from conformance.core.paths import CASES
from scripts.benchmark import Row
from scripts.benchmark.harness import SUITE, Cost, cost_of


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        check = (sys.executable, "-m", "conformance", "check")
        streams = [cost_of(*check, _stream(folder, events)) for events in (10_000, 100_000)]
        yield from growth_rows("judging 100,000 events, against 10,000", *streams)
        catalogues = [cost_of(*SUITE, "--collect-only", f"--cases={_copies(folder, n)}") for n in (1, 10)]
        yield from growth_rows("collecting ten catalogues, against one", *catalogues)


def growth_rows(what: str, small: Cost, large: Cost) -> Iterator[Row]:
    times = f"{large.seconds:.1f} s, against {small.seconds:.1f} s"
    sizes = f"{large.megabytes:.0f} MB, against {small.megabytes:.0f} MB"
    yield Row(f"{what}: time", times, large.seconds / small.seconds, 12, True)
    yield Row(f"{what}: memory", sizes, large.megabytes / small.megabytes, 12, True)


def _stream(folder: Path, events: int) -> str:
    def chunk(delta: dict[str, str], finish: str | None = None) -> str:
        choices = [{"index": 0, "delta": delta, "finish_reason": finish}]
        body = {"id": "c", "object": "chat.completion.chunk", "created": 1, "model": "m", "choices": choices}
        return f"data: {json.dumps(body)}\n\n"

    words = (chunk({"content": f" word{number}"}) for number in range(events))
    path = folder / f"{events}.sse"
    path.write_text("".join([chunk({"role": "assistant"}), *words, chunk({}, "stop"), "data: [DONE]\n\n"]))
    return str(path)


def _copies(folder: Path, count: int) -> Path:
    for number in range(count):
        shared = shutil.ignore_patterns(
            "toolsets", "clients", "snapshots", "schema-forms", "each-client", "tasks"
        )
        shutil.copytree(CASES, folder / str(count) / f"copy{number}", ignore=shared)
    return folder / str(count)
