"""The cost of an expansion on the Messages API, beside the same expansions on the other two."""

import statistics
from collections.abc import Iterator

from conformance.catalog.load import load_catalog
from conformance.scripted.dialects.load import DEFAULT_DIALECT, load_dialect
from conformance.scripted.expressible import left_out
from scripts.benchmark import Row
from scripts.benchmark.harness import SUITE, cost_of, served

ROUNDS = 3
OTHERS = ("chat", "responses")


def measure() -> Iterator[Row]:
    dialect = load_dialect(DEFAULT_DIALECT)
    ids = {
        case.id
        for case in load_catalog()
        if not (case.spec.driver or case.needs_upstream or left_out(case, dialect, reasoning=False))
    }
    patterns = [each.replace("[messages-", "[{}-") for each in sorted(ids) if "[messages-" in each]
    shared = [pattern for pattern in patterns if all(pattern.format(api) in ids for api in OTHERS)]
    rounds = [[_seconds(api, shared) for api in ("messages", *OTHERS)] for _ in range(ROUNDS)]
    messages, *others = map(statistics.median, zip(*rounds, strict=True))
    times = f"{len(shared)} in {messages:.1f} s, against {others[0]:.1f} s and {others[1]:.1f} s"
    what = "expansions on Messages, against their mean on chat and Responses"
    yield Row(what, times, messages / statistics.mean(others), 1.1, True)


def _seconds(api: str, patterns: list[str]) -> float:
    with served("reference-cpu") as url:
        return cost_of(*SUITE, url, *(f"--case={pattern.format(api)}" for pattern in patterns)).seconds
