"""Shows a run's events."""

import contextlib
import json
import time
from collections import Counter
from collections.abc import Mapping, Sequence

from conformance.cli.terminal.progress import Advance, progress_bar
from conformance.cli.terminal.summary import Summary
from conformance.core.errors import ConformanceError, ExitCode
from conformance.core.files import read_text, write_atomically
from conformance.core.ids import family_of
from conformance.core.jsonvalues import parse_object
from conformance.core.paths import pytest_cache
from conformance.core.signals import stopping_on_signals
from conformance.core.text import counted, say
from conformance.engine.events import RunEvent, RunStarted
from conformance.engine.failure import gate_status
from conformance.engine.plan import Plan
from conformance.engine.run import run_plans
from conformance.reports.text import describe_target

# These are pytest's words, in its order, so that the last line is the same with and without its options.
_TALLY_ORDER = ("failed", "passed", "skipped", "xfailed", "error")


def run_in_terminal(plans: Sequence[Plan]) -> int:
    started, tally, has_failed = time.monotonic(), Counter[str](), dict[str, bool]()
    summary, bar = Summary(plans), contextlib.ExitStack()
    advance: Advance = say

    def show(plan: Plan, event: RunEvent) -> None:
        nonlocal advance
        if isinstance(event, RunStarted):
            bar.close()
            print(f"conformance: {describe_target(event.target)}", flush=True)
            advance = bar.enter_context(progress_bar(event.cases))
            return
        status, case_id = gate_status(event.result, plan), event.result.id
        tally[status] += 1
        has_failed[f"{family_node(plan, family_of(case_id))}::{case_id}"] = status in ("failed", "error")
        summary.add(plan, event)
        advance(_in_words(tally))

    with stopping_on_signals(), bar:
        run = run_plans(plans, say, show)
    _remember_failures(has_failed)
    lines = ["", *summary.lines(run)]
    # The comparison with a baseline stays last.
    closing = [lines.pop()] if plans[0].baseline else []
    lines.append(f"{_in_words(tally) or 'no case ran'} in {time.monotonic() - started:.2f}s")
    with contextlib.suppress(OSError):  # After a hang-up, the terminal is gone.
        print(*lines, *closing, sep="\n", flush=True)
    return run.exit_code or ExitCode.OK


def family_node(plan: Plan, family: str) -> str:
    """Gives pytest's node id for a family of cases. `--lf` finds the last failures by it."""
    return f"{plan.name}/{family}" if plan.name else family


def _in_words(tally: Counter[str]) -> str:
    return ", ".join(
        counted(tally[word], word) if word == "error" else f"{tally[word]} {word}"
        for word in _TALLY_ORDER
        if tally[word]
    )


def _remember_failures(has_failed: Mapping[str, bool]) -> None:
    """Updates pytest's cache, where a later `--lf` looks."""
    path = pytest_cache() / "v" / "cache" / "lastfailed"
    with contextlib.suppress(ConformanceError):  # The cache may be read-only.
        nodes = {**((parse_object(read_text(path)) or {}) if path.exists() else {}), **has_failed}
        write_atomically(path, json.dumps({node: True for node, failed in nodes.items() if failed}))
