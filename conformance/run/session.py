"""Sets a run up, in pytest's controller and in each xdist worker."""

import contextlib
import signal
import sys
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from conformance.catalog import load_catalog
from conformance.errors import ConformanceError, InputError
from conformance.results.baseline import Baseline
from conformance.results.text import printable
from conformance.rules import RULES
from conformance.run.ahead import SWITCH_SECONDS, Ahead
from conformance.run.collection import Collection
from conformance.run.config import RunConfig
from conformance.run.items import VENUE, Venue
from conformance.run.reporting import Reporting
from conformance.run.stage import Stage
from conformance.run.target import Plan, open_target
from conformance.terms import Mode


def start(config: pytest.Config) -> None:
    if not config.option.help:
        with _as_usage_error():
            config.pluginmanager.register(Session(config), "conformance-session")


class Session:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._run = RunConfig.of(config)
        self._cases = load_catalog(self._run.cases)
        self._baseline = self._load_baseline()
        self._stack = contextlib.ExitStack()
        config.add_cleanup(self._stack.close)
        config.pluginmanager.register(Collection(config, self._run, self._cases), "conformance-collection")

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self) -> None:
        config = self._config
        if config.option.collectonly:
            return
        if worker_input := getattr(config, "workerinput", None):
            self._enter(Plan.model_validate_json(worker_input["conformance"]))
            return
        if threading.current_thread() is threading.main_thread():
            # Ends the run as Ctrl-C does, with its results written and its server stopped.
            previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
            self._stack.callback(signal.signal, signal.SIGTERM, previous)
        folder = Path(self._stack.enter_context(tempfile.TemporaryDirectory(prefix="conformance-")))
        with _as_usage_error():
            venue = self._enter(open_target(self._run, self._cases, folder, self._stack, _say))
            config.pluginmanager.register(Reporting(venue, self._cases), "conformance-reporting")

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput["conformance"] = self._config.stash[VENUE].plan.model_dump_json()

    def _enter(self, plan: Plan) -> Venue:
        # xdist's controller plays no case, and its workers overlap anyway.
        distributed = hasattr(self._config, "workerinput") or self._config.pluginmanager.has_plugin(
            "dsession"
        )
        stage, ahead = Stage(self._run, plan, shared=distributed), None
        if plan.target.mode is Mode.SCRIPTED and not distributed and self._can_play_ahead():
            self._stack.callback(sys.setswitchinterval, sys.getswitchinterval())
            sys.setswitchinterval(SWITCH_SECONDS)
            ahead = Ahead(stage.record)
        venue = self._config.stash[VENUE] = Venue(self._run, plan, stage, self._baseline, ahead)
        return venue

    def _can_play_ahead(self) -> bool:
        option = self._config.option
        # No request may go out after the case that stops a run.
        may_stop = self._run.budget or option.maxfail or getattr(option, "stepwise", False)
        # To find a proxy httpx walks the environment, which pytest changes meanwhile.
        return not (may_stop or self._run.uses_proxies)

    def _load_baseline(self) -> Baseline:
        path, updating = self._run.baseline, self._run.update_baseline
        if path is None or (updating and not path.exists()):
            return Baseline()
        baseline, known = Baseline.load(path), {case.id for case in self._cases}
        for case, rules in baseline.reasons.items():
            if case not in known:
                raise InputError(
                    f"{path}: no case is named {case}; `conformance list --expanded` shows the ids"
                )
            if unknown := rules.keys() - RULES.keys():
                raise InputError(
                    f"{path}: no rule is named {min(unknown)}; `conformance list --rules` shows them"
                )
        return baseline


def _say(progress: str) -> None:
    print(printable(progress), file=sys.stderr, flush=True)


@contextlib.contextmanager
def _as_usage_error() -> Iterator[None]:
    try:
        yield
    except ConformanceError as error:
        raise pytest.UsageError(printable(str(error))) from None
