import pytest

from conformance.catalog.load import load_catalog
from conformance.core.errors import LaunchError
from conformance.core.paths import CASES
from conformance.engine.real_clients.sandbox import will_confine


@pytest.fixture(scope="session")
def tasks():
    """By driver, the task with an MCP tool."""
    return {case.spec.driver: case for case in load_catalog([CASES / "tasks"]) if case.tools[0]}


@pytest.fixture(scope="session")
def namespaces(request):
    try:
        will_confine()
    except LaunchError as refusal:
        if request.config.option.markexpr == "slow":
            raise  # The real clients were asked for, and a skip would look like a pass.
        pytest.skip(str(refusal))
