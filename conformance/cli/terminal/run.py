"""Shows a run's events."""

import contextlib
import json
import time
from collections import Counter
from collections.abc import Collection

from conformance.cli.terminal.dialects import lines_of_all
from conformance.cli.terminal.progress import progress_bar
from conformance.cli.terminal.summary import Summary
from conformance.core.errors import ConformanceError, ExitCode
from conformance.core.files import read_text, write_atomically
from conformance.core.jsonvalues import parse_object
from conformance.core.options import RunOptions
from conformance.core.paths import pytest_cache
from conformance.core.records.results import Run
from conformance.core.signals import stopping_on_signals
from conformance.core.text import counted, say
from conformance.engine.dialects import Runs
from conformance.engine.events import CaseFinished, RunFinished, RunStarted
from conformance.engine.failure import gate_status
from conformance.engine.run import run_events
from conformance.reports.text import describe_target

# In pytest's words and order, so that the last line is the same with and without its options.
_TALLY_ORDER = ("failed", "passed", "skipped", "xfailed", "error")


def run_in_terminal(options: RunOptions) -> int:
    started, tally, failures = time.monotonic(), Counter[str](), set[str]()
    summaries: list[Summary] = []
    with (
        stopping_on_signals(),
        contextlib.closing(run_events(options, say)) as events,
        contextlib.ExitStack() as bar,
    ):
        for event in events:
            match event:
                case RunStarted(own, target, cases, baseline):
                    print(f"conformance: {describe_target(target)}", flush=True)
                    summaries.append(Summary(own, target, baseline))
                    advance = bar.enter_context(progress_bar(len(cases)))
                case CaseFinished(result=result):
                    status = gate_status(result, baseline, options.update_baseline)
                    tally[status] += 1
                    summaries[-1].add(event)
                    advance(_in_words(tally))
                    if status in ("failed", "error"):
                        failures.add(result.id)
                case RunFinished(run):
                    bar.close()
    _remember_failures(run, failures)
    lines = [
        "",
        *(lines_of_all(summaries, run, options) if isinstance(run, Runs) else summaries[0].lines(run)),
    ]
    # The comparison with a baseline stays last.
    closing = lines.pop() if options.baseline else None
    lines.append(f"{_in_words(tally) or 'no case ran'} in {time.monotonic() - started:.2f}s")
    with contextlib.suppress(OSError):  # After a hang-up, the terminal is gone.
        print(*lines, *([closing] if closing else []), sep="\n", flush=True)
    return run.exit_code or ExitCode.OK


def _in_words(tally: Counter[str]) -> str:
    return ", ".join(
        counted(tally[word], word) if word == "error" else f"{tally[word]} {word}"
        for word in _TALLY_ORDER
        if tally[word]
    )


def _remember_failures(run: Run, failed: Collection[str]) -> None:
    """In pytest's cache, where a later `--lf` looks."""
    path = pytest_cache() / "v" / "cache" / "lastfailed"
    nodes = {result.id: f"{result.family}::{result.id}" for result in run.results}
    with contextlib.suppress(ConformanceError):  # The cache may be read-only.
        earlier = (parse_object(read_text(path)) or {}) if path.exists() else {}
        last_failed = (earlier.keys() - nodes.values()) | {nodes[case_id] for case_id in failed}
        write_atomically(path, json.dumps(dict.fromkeys(sorted(last_failed), True)))
