"""Runs every case of a session in turn, on one thread."""

import logging
from collections.abc import Sequence
from typing import Any

from conformance.core.cache import Progress
from conformance.core.errors import ExitCode
from conformance.core.options import RunOptions
from conformance.core.records.results import Run
from conformance.engine.events import CaseFinished
from conformance.engine.plan import Plan, make_plans
from conformance.engine.session import Session, Show

_LOG = logging.getLogger("conformance")


def run_suite(**options: Any) -> Run:
    """Judge a server. The keywords are the options of `conformance run`, with `_` for `-`."""
    return run_quietly(make_plans(RunOptions.parse(**options)), _LOG.info)


def run_quietly(plans: Sequence[Plan], progress: Progress) -> Run:
    run = run_plans(plans, progress, show=lambda *_: None)
    if run.exit_code == ExitCode.INTERRUPTED:
        raise KeyboardInterrupt
    return run


def run_plans(plans: Sequence[Plan], progress: Progress, show: Show) -> Run:
    """However it ends, a runner's server is stopped and the results so far are saved."""
    session = Session(plans, progress, show)
    try:
        session.start()
        for batch in session.batches:
            session.open(batch)
            for case in batch.cases:
                if isinstance(finished := session.execute(batch, case), CaseFinished):
                    session.add(batch, finished)
    except BaseException as error:
        run = session.finish(stopped_early=True, interrupted=True)
        if run is None or not isinstance(error, KeyboardInterrupt):
            raise
        return run
    if run := session.finish(stopped_early=False, interrupted=False):
        return run
    raise session.why_nothing_ran()
