"""The pytest plugin. It only adds options until `--endpoint` or `--runner` is given."""

import functools
import gc

import pytest

from conformance.options import add_options

# The SDK's classes and the cases are a large heap that never dies. At Python's default of 700 it is walked often.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


def pytest_addoption(parser: pytest.Parser) -> None:
    add_options(parser.getgroup("conformance", "conformance of an OpenAI-compatible server").addoption)


def pytest_configure(config: pytest.Config) -> None:
    if config.option.conformance_endpoint is not None or config.option.conformance_runner is not None:
        config.add_cleanup(functools.partial(gc.set_threshold, *gc.get_threshold()))
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        # Imported late: every pytest run on the machine loads this module.
        from conformance.run.session import start

        start(config)
