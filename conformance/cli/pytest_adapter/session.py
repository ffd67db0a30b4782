"""Sets a run up, in pytest's controller and in each xdist worker."""

import pickle

import pytest

from conformance import __version__
from conformance.cli.pytest_adapter.collection import CaseCollection, under_the_given_paths
from conformance.cli.pytest_adapter.controller import Controller
from conformance.cli.pytest_adapter.workers import Channel, Worker
from conformance.core.errors import ConformanceError, InputError, NothingSelectedError
from conformance.core.options import OPTIONS, PREFIX, RunOptions
from conformance.core.text import printable
from conformance.engine.plan import make_plans
from conformance.engine.session import batches_of
from conformance.rules import RULES


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart(session: pytest.Session) -> None:
    try:
        if worker_input := getattr(session.config, "workerinput", None):
            _start_worker(session.config, *worker_input["conformance"])
        else:
            _start_controller(session.config)
    except NothingSelectedError as error:
        pytest.exit(str(error), error.exit_code)
    except ConformanceError as error:
        raise pytest.UsageError(printable(str(error))) from None


def _start_controller(config: pytest.Config) -> None:
    given = {name: getattr(config.option, PREFIX + name) for name in OPTIONS}
    # Where syrupy is installed, the short option is its own.
    given["snapshot_update"] |= getattr(config.option, "update_snapshots", False)
    plans = under_the_given_paths(make_plans(RunOptions.parse(**given)), config)
    if config.option.collectonly:
        config.pluginmanager.register(
            CaseCollection(config, [each for plan in plans for each in batches_of(plan)])
        )
        return
    controller = Controller(config, plans)
    controller.start(side_by_side=config.pluginmanager.has_plugin("dsession"))
    config.pluginmanager.register(controller, "conformance-controller")


def _start_worker(
    config: pytest.Config, version: str, rules: list[str], pickled: bytes, channel: Channel, is_remote: bool
) -> None:
    if version != __version__ or not RULES.keys() >= set(rules):
        raise InputError(f"a worker needs llm-conformance {version}, and each rule that the controller has")
    # The bytes come from the controller, which can run any code here anyway.
    batches = pickle.loads(pickled)
    config.pluginmanager.register(
        CaseCollection(config, batches, Worker(channel, batches, is_remote).execute)
    )
