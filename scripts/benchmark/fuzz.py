"""What fuzzing costs before it shrinks anything."""

import random
import sys
import tempfile
import time
from collections.abc import Iterator

from conformance.catalog.load import load_catalog
from conformance.scripted.cache import cached_model
from conformance.scripted.dialects.load import DEFAULT_DIALECT, load_dialect
from conformance.scripted.expressible import left_out
from scripts.benchmark import Row
from scripts.benchmark.harness import SUITE, cost_of
from scripts.benchmark.scaling import growth_rows
from scripts.vendored_llama_cpp import build_vendored

COUNT = 500
_SEARCH = """
import sys
from pathlib import Path
from conformance.tools.fuzz.fuzzer import Fuzzer
from conformance.tools.fuzz.cases import generate
from conformance.core.options import RunOptions
from conformance.engine.plan import one_plan
from conformance.engine.selection import Selection

plan = one_plan(RunOptions.parse(runner="llama-server", server_binary=sys.argv[1]), Selection())
Fuzzer(plan, Path(sys.argv[2]), None, print).search(generate(int(sys.argv[3]), int(sys.argv[4])), print)
"""


def measure() -> Iterator[Row]:
    binary, dialect = str(build_vendored()), load_dialect(DEFAULT_DIALECT)
    runnable = [
        case
        for case in load_catalog()
        if not (case.spec.driver or case.needs_upstream or left_out(case, dialect, reasoning=False))
    ]
    sample = [f"--case={case.id}" for case in random.Random(1).sample(runnable, COUNT)]
    cached_model(load_catalog(), dialect)
    ordinary = cost_of(*SUITE, "--runner=llama-server", f"--server-binary={binary}", *sample)
    with tempfile.TemporaryDirectory() as folder:
        # A new seed, so that no model is in the cache.
        seed = str(int(time.time()))
        small, large = (
            cost_of(sys.executable, "-c", _SEARCH, binary, folder, seed + str(n), str(n))
            for n in (COUNT, 10 * COUNT)
        )
    times = f"{small.seconds:.0f} s, against {ordinary.seconds:.0f} s"
    yield Row(
        "fuzzing 500 cases on llama-server, against 500 of the catalogue",
        times,
        small.seconds / ordinary.seconds,
        1.5,
        True,
    )
    yield from growth_rows("fuzzing 5,000 cases, against 500", small, large)
