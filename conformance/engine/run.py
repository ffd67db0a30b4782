"""A whole run, on one thread."""

import contextlib
import logging
from collections.abc import Generator
from typing import Any

from conformance.core.cache import Progress
from conformance.core.errors import ConformanceError, ExitCode, NothingSelectedError
from conformance.engine.collector import Collector
from conformance.engine.events import RunEvent, RunFinished, RunStarted
from conformance.engine.executor import CaseExecutor
from conformance.engine.selection import NOTHING_SELECTED, Selection
from conformance.engine.target import open_target
from conformance.options import RunOptions
from conformance.records.results import Run

_LOG = logging.getLogger("conformance")


def run_suite(**options: Any) -> Run:
    """Judge a server. The keywords are the options of `conformance run`, with `_` for `-`."""
    with contextlib.closing(run_events(RunOptions.parse(**options), _LOG.info)) as events:
        run = next(event.run for event in events if isinstance(event, RunFinished))
    if run.exit_code == ExitCode.INTERRUPTED:
        raise KeyboardInterrupt
    return run


def run_events(options: RunOptions, progress: Progress) -> Generator[RunEvent, None, None]:
    """Closing it early, like an interrupt, saves a partial report and stops a runner's server."""
    selection = Selection(options)
    with open_target(options, selection.catalog, progress) as context:
        if not (cases := context.playable(selection.chosen, options)):
            raise NothingSelectedError(NOTHING_SELECTED)
        selection.baseline.apply_to(context.target, options.update_baseline)
        executor, collector = CaseExecutor(options, context), Collector(options, selection, context)
        yield RunStarted(context.target, cases, selection.baseline)
        collector.start()
        try:
            for case in cases:
                finished = executor.execute(case)
                collector.add(finished)
                yield finished
                if collector.stop_reason:
                    break
        except KeyboardInterrupt:
            yield RunFinished(collector.finish(len(cases), interrupted=True))
            return
        except ConformanceError as error:  # Such as a server that cannot be started again.
            collector.problems.append(str(error))
        except BaseException:
            collector.finish(len(cases), interrupted=True)
            raise
        yield RunFinished(collector.finish(len(cases)))
