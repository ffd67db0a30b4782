"""Shows a run's events."""

import contextlib
import itertools
import json
import time
from collections import Counter
from collections.abc import Mapping, Sequence

from conformance.cli.terminal.listing import is_unrelated
from conformance.cli.terminal.pace import Pace, in_words
from conformance.cli.terminal.progress import Advance, progress_bar
from conformance.cli.terminal.summary import Summary
from conformance.core.clients.profiles import labels
from conformance.core.errors import ConformanceError, ExitCode
from conformance.core.files import read_text, write_atomically
from conformance.core.ids import family_of
from conformance.core.jsonvalues import parse_object
from conformance.core.paths import pytest_cache
from conformance.core.signals import stopping_on_signals
from conformance.core.text import say
from conformance.engine.events import RunEvent, RunStarted
from conformance.engine.failure import gate_status
from conformance.engine.plan import Plan
from conformance.engine.run import run_plans
from conformance.reports.text import describe_target

_UNRELATED = "unrelated"
# Each of pytest's statuses has its words here, in pytest's order.
_TALLY = {
    "failed": "failed",
    _UNRELATED: "failed with no harm to {clients}",
    "passed": "passed",
    "skipped": "not judged",
    "xfailed": "known to fail",
    "error": "ended in an error",
}


def run_in_terminal(plans: Sequence[Plan]) -> int:
    started, tally, has_failed = time.monotonic(), Counter[str](), dict[str, bool]()
    summary, pace, bar = Summary(plans), Pace(), contextlib.ExitStack()
    advance: Advance = say

    def show(plan: Plan, event: RunEvent) -> None:
        nonlocal advance
        if isinstance(event, RunStarted):
            bar.close()
            print(f"conformance: {describe_target(event.target)}", flush=True)
            # Until their servers start, the later dialects are taken to run the same cases.
            for each in itertools.dropwhile(lambda each: each is not plan, plans):
                pace.expect(each.name, event.cases)
            advance = bar.enter_context(progress_bar(len(event.cases)))
            return
        status, case_id = gate_status(event.result, plan), event.result.id
        tally[_UNRELATED if is_unrelated(event.result, plan) else status] += 1
        has_failed[f"{family_node(plan, family_of(case_id))}::{case_id}"] = status in ("failed", "error")
        summary.add(plan, event)
        if news := pace.add(plan.name, case_id):
            say(news)
        left = f"; about {in_words(seconds)} left" if (seconds := pace.seconds_left) else ""
        advance(_in_words(tally, plan) + left)

    with stopping_on_signals(), bar:
        run = run_plans(plans, say, show)
    _remember_failures(has_failed)
    lines = summary.lines(
        run, f"{_in_words(tally, plans[0]) or 'no case ran'} in {_duration(time.monotonic() - started)}"
    )
    with contextlib.suppress(OSError):  # After a hang-up, the terminal is gone.
        print(*lines, sep="\n", flush=True)
    return run.exit_code or ExitCode.OK


def family_node(plan: Plan, family: str) -> str:
    """Gives pytest's node id for a family of cases. `--lf` finds the last failures by it."""
    return f"{plan.name}/{family}" if plan.name else family


def _in_words(tally: Counter[str], plan: Plan) -> str:
    counts = (f"{tally[status]:,} {words}" for status, words in _TALLY.items() if tally[status])
    return ", ".join(counts).format(clients=labels(plan.for_))


def _duration(seconds: float) -> str:
    return f"{seconds:.1f}s" if seconds < 60 else f"{int(seconds) // 60}m {int(seconds) % 60}s"


def _remember_failures(has_failed: Mapping[str, bool]) -> None:
    """Updates pytest's cache, where a later `--lf` looks."""
    path = pytest_cache() / "v" / "cache" / "lastfailed"
    with contextlib.suppress(ConformanceError):  # The cache may be read-only.
        nodes = {**((parse_object(read_text(path)) or {}) if path.exists() else {}), **has_failed}
        write_atomically(path, json.dumps({node: True for node, failed in nodes.items() if failed}))
