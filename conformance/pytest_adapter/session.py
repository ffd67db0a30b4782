"""Sets a run up, in pytest's controller and in each xdist worker."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from conformance.core.errors import ConformanceError
from conformance.core.files import check_writable
from conformance.core.signals import stopping_on_signals
from conformance.core.text import printable, say
from conformance.engine.executor import CaseExecutor
from conformance.engine.selection import Selection
from conformance.engine.target import RunContext, open_target
from conformance.options import OPTIONS, PREFIX, RunOptions
from conformance.pytest_adapter.collection import CaseCollection
from conformance.pytest_adapter.items import SHARED, Shared
from conformance.pytest_adapter.reporting import Reporting


def start(config: pytest.Config) -> None:
    if not config.option.help:
        with _as_usage_error():
            config.pluginmanager.register(Session(config), "conformance-session")


class Session:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        given = {name: getattr(config.option, PREFIX + name) for name in OPTIONS}
        # Where syrupy is installed, the short option is its own.
        given["snapshot_update"] |= getattr(config.option, "update_snapshots", False)
        self._options = RunOptions.parse(**given)
        if junit := getattr(config.option, "xmlpath", None):
            check_writable(Path(os.path.expandvars(junit)).expanduser().absolute().parent)
        self._selection = Selection(self._options)
        self._stack = contextlib.ExitStack()
        config.add_cleanup(self._stack.close)
        config.pluginmanager.register(CaseCollection(config, self._selection), "conformance-collection")

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self) -> None:
        config = self._config
        if config.option.collectonly:
            return
        if worker_input := getattr(config, "workerinput", None):
            self._share(RunContext.model_validate_json(worker_input["conformance"]), in_worker=True)
            return
        self._stack.enter_context(stopping_on_signals())
        with _as_usage_error():
            context = self._stack.enter_context(open_target(self._options, self._selection.catalog, say))
            self._share(context, in_worker=False)
            config.pluginmanager.register(
                Reporting(self._options, self._selection, context), "conformance-reporting"
            )

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput["conformance"] = self._config.stash[SHARED].context.model_dump_json()

    def _share(self, context: RunContext, in_worker: bool) -> None:
        self._selection.baseline.apply_to(context.target, self._options.update_baseline)
        executor = CaseExecutor(self._options, context, shared=in_worker)
        self._config.stash[SHARED] = Shared(self._options, context, executor, self._selection.baseline)


@contextlib.contextmanager
def _as_usage_error() -> Iterator[None]:
    try:
        yield
    except ConformanceError as error:
        raise pytest.UsageError(printable(str(error))) from None
