"""Sets a run up, in pytest's controller and in each xdist worker."""

import contextlib
import dataclasses
import os
import pickle
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import pytest

from conformance import __version__
from conformance.catalog.case import Case
from conformance.cli.pytest_adapter.collection import CaseCollection, under_the_given_paths
from conformance.cli.pytest_adapter.isolated import ISOLATED
from conformance.cli.pytest_adapter.items import Plan, Shared
from conformance.cli.pytest_adapter.reporting import Reporting
from conformance.cli.pytest_adapter.workers import Channel, Controller, Coordinator
from conformance.core.errors import ConformanceError, InputError
from conformance.core.files import check_writable
from conformance.core.options import OPTIONS, PREFIX, RunOptions
from conformance.core.signals import stopping_on_signals
from conformance.core.text import printable, say
from conformance.engine.dialects import by_dialect
from conformance.engine.executor import CaseExecutor
from conformance.engine.selection import Selection
from conformance.engine.target import open_target
from conformance.rules import RULES


def start(config: pytest.Config) -> None:
    if not config.option.help:
        with _as_usage_error():
            if worker_input := getattr(config, "workerinput", None):
                _start_worker(config, worker_input["conformance"])
            else:
                config.pluginmanager.register(Session(config), "conformance-session")


class Session:
    """The controller, which also plays the cases if there are no workers."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        given = {name: getattr(config.option, PREFIX + name) for name in OPTIONS}
        # Where syrupy is installed, the short option is its own.
        given["snapshot_update"] |= getattr(config.option, "update_snapshots", False)
        self._options = RunOptions.parse(**given)
        if junit := getattr(config.option, "xmlpath", None):
            check_writable(Path(os.path.expandvars(junit)).expanduser().absolute().parent)
        self._each = list(by_dialect(self._options).values()) or [self._options]
        self._selections = [Selection(options) for options in self._each]
        self._cases = under_the_given_paths(self._selections[0], config)
        self._collection = CaseCollection(config, self._selections[0].catalog)
        self._collection.groups = [(self._cases, None)]
        config.pluginmanager.register(self._collection, "conformance-collection")
        self._stack = contextlib.ExitStack()
        config.add_cleanup(self._stack.close)

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self) -> None:
        if self._config.option.collectonly:
            return
        self._stack.enter_context(stopping_on_signals())
        with _as_usage_error():
            if self._options.runner and any(map(_is_remote, getattr(self._config.option, "tx", ()))):
                raise InputError(
                    "remote workers need --endpoint, since a runner's server listens only on loopback"
                )
            self._plans = [self._start(*pair) for pair in zip(self._each, self._selections, strict=True)]
            reporting = Reporting(self._options, self._plans, self._selections)
        self._config.pluginmanager.register(reporting, "conformance-reporting")
        self._coordinator = Coordinator(reporting.stop_reason, self._options.snapshot_update)
        self._collection.groups = [
            (
                plan.cases,
                Shared(
                    server,
                    plan,
                    CaseExecutor(plan.options, plan.context),
                    partial(reporting.stop_reason, server),
                ),
            )
            for server, plan in enumerate(self._plans)
        ]

    def _start(self, options: RunOptions, selection: Selection) -> Plan:
        context = self._stack.enter_context(open_target(options, selection.catalog, say))
        selection.baseline.apply_to(context.target, options.update_baseline)
        return Plan(options, context, context.playable(self._cases, options), selection.baseline)

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_setupnodes(self, specs: Sequence[Any]) -> None:
        if all(spec.popen and not spec.chdir for spec in specs):
            return
        # xdist sends the command line, whose paths mean nothing elsewhere. The plans hold all that they name.
        option = self._config.option
        choice = [
            f"-k={option.keyword}",
            f"-m={option.markexpr}",
            *(f"--deselect={each}" for each in option.deselect or ()),
        ]
        words = (
            *ISOLATED,
            "-p",
            "no:cacheprovider",
            "--conformance-endpoint=",
            *(word for word in choice if not word.endswith("=")),
        )
        self._config.invocation_params = dataclasses.replace(self._config.invocation_params, args=words)

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        channel = node.gateway.newchannel()
        self._coordinator.serve(channel)
        is_remote = not node.gateway.spec.popen
        node.workerinput["conformance"] = (
            __version__,
            sorted(RULES),
            pickle.dumps(self._plans),
            channel,
            is_remote,
        )


def _is_remote(spec: str) -> bool:
    return "popen" not in spec.partition("//")[0] and "//popen" not in spec


def _start_worker(config: pytest.Config, given: tuple[str, list[str], bytes, Channel, bool]) -> None:
    version, rules, plans, channel, is_remote = given
    if version != __version__ or not RULES.keys() >= set(rules):
        raise InputError(f"a worker needs llm-conformance {version}, and each rule that the controller has")
    groups: list[tuple[Sequence[Case], Shared | None]] = []
    # From the controller, which can run any code here anyway.
    for server, plan in enumerate(pickle.loads(plans)):
        controller = Controller(channel, server)
        executor = CaseExecutor(plan.options, plan.context, controller.hold)
        shared = Shared(
            server, plan, executor, controller.stop_reason, controller.check_snapshot if is_remote else None
        )
        groups.append((plan.cases, shared))
    collection = CaseCollection(config, [case for cases, _ in groups for case in cases])
    collection.groups = groups
    config.pluginmanager.register(collection, "conformance-collection")


@contextlib.contextmanager
def _as_usage_error() -> Iterator[None]:
    try:
        yield
    except ConformanceError as error:
        raise pytest.UsageError(printable(str(error))) from None
