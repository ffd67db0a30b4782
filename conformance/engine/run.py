"""A whole run, on one thread."""

import contextlib
import logging
from collections.abc import Generator, Iterator
from typing import Any

from conformance.core.cache import Progress
from conformance.core.errors import (
    ConformanceError,
    EndpointError,
    ExitCode,
    LaunchError,
    NothingSelectedError,
)
from conformance.core.options import RunOptions
from conformance.core.records.results import Run
from conformance.engine.collector import Collector
from conformance.engine.dialects import by_dialect, combine
from conformance.engine.events import CaseFinished, RunEvent, RunFinished, RunStarted
from conformance.engine.executor import CaseExecutor
from conformance.engine.selection import NOTHING_SELECTED, Selection
from conformance.engine.target import RunContext, open_target

_LOG = logging.getLogger("conformance")


def run_suite(**options: Any) -> Run:
    """Judge a server. The keywords are the options of `conformance run`, with `_` for `-`."""
    parsed = RunOptions.parse(**options)
    with contextlib.closing(run_events(parsed, _LOG.info)) as events:
        run = [event.run for event in events if isinstance(event, RunFinished)][-1]
    if run.exit_code == ExitCode.INTERRUPTED:
        raise KeyboardInterrupt
    return run


def run_events(options: RunOptions, progress: Progress) -> Generator[RunEvent, None, None]:
    """Closing it early, like an interrupt, saves a partial report and stops a runner's server.

    With several dialects, the events of each come in turn, and a last `RunFinished` has them all.
    """
    if not (several := by_dialect(options)):
        yield from _events_of_one(options, progress)
        return
    runs: dict[str, Run] = {}
    failures: dict[str, ConformanceError] = {}
    for name, own in several.items():
        try:
            runs[name] = yield from _events_of_one(own, progress)
        except (LaunchError, EndpointError, NothingSelectedError) as error:
            failures[name] = error
        if name in runs and runs[name].exit_code == ExitCode.INTERRUPTED:
            break
    if not runs:
        raise next(iter(failures.values()))
    problems = [
        f"{name}: {error}" for name, error in failures.items() if not isinstance(error, NothingSelectedError)
    ]
    yield RunFinished(combine(runs, problems))


def _events_of_one(options: RunOptions, progress: Progress) -> Generator[RunEvent, None, Run]:
    selection = Selection(options)
    models = selection.by_model()
    with contextlib.ExitStack() as server:
        context = server.enter_context(open_target(options, models[0][0], progress))
        if not (cases := context.playable(selection.chosen, options)):
            raise NothingSelectedError(NOTHING_SELECTED)
        selection.baseline.apply_to(context.target, options.update_baseline)
        collector = Collector(options, selection, context)

        def play_all(context: RunContext) -> Iterator[CaseFinished]:
            for number, (held, chosen) in enumerate(models):
                if number:
                    collector.note_unexplained_crash()
                    server.close()
                    context = server.enter_context(open_target(options, held, progress))
                    collector.continue_on(context)
                yield from map(CaseExecutor(options, context).execute, context.playable(chosen, options))

        yield RunStarted(options, context.target, cases, selection.baseline)
        collector.start()
        interrupted, stopped_early = False, True
        try:
            for done, finished in enumerate(play_all(context), 1):
                collector.add(finished)
                yield finished
                if collector.stop_reason and done < len(cases):
                    break
            else:
                stopped_early = False
        except KeyboardInterrupt:
            interrupted = True
        except ConformanceError as error:  # Such as a server that cannot be started again.
            collector.problems.append(str(error))
        except BaseException:
            collector.finish(stopped_early=True, interrupted=True)
            raise
        run = collector.finish(stopped_early, interrupted)
        yield RunFinished(run)
        return run
