"""What the costliest groups of cases add to a run on llama-server."""

from collections.abc import Iterator

from conformance.catalog.load import load_catalog
from conformance.engine.selection import cases_named
from scripts.benchmark import Row
from scripts.benchmark.harness import SUITE, cost_of, llama_server

WHOLE_TASK = (
    "forms",
    "images",
    "stored",
    "*/every-form*",
    "*/top-level",
    "structured/strict-argument",
    "slips/*marker-of*",
    "slips/marker-among-calls",
    "slips/reasoning-marker-*",
    "slips/deltas-*",
    "basics/long-parts-stream",
    "reasoning/switched-off",
    "usage/counted-beforehand",
)
# Each group has its title, its cases and its target in percent.
GROUPS = (
    ("the `prompt` family", ("prompt",), 25),
    ("the cases of forms, slips, images and stored responses", WHOLE_TASK, 30),
)


def measure() -> Iterator[Row]:
    catalog, run = load_catalog(), (*SUITE, *llama_server())
    grouped = {case.name for _, names, _ in GROUPS for case in cases_named(catalog, names)}
    others = {case.name for case in catalog} - grouped
    # This compiles the model, which the timed runs then share.
    cost_of(*run, "--case=basics/text-answer")
    rest = cost_of(*run, *(f"--case={name}" for name in sorted(others))).seconds
    for title, names, target in GROUPS:
        seconds = cost_of(*run, *(f"--case={name}" for name in names)).seconds
        times = f"{seconds:.0f} s, against {rest:.0f} s"
        yield Row(
            f"{title}, against the cases in neither group", times, 100 * seconds / rest, target, True, "%"
        )
