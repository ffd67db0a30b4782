"""The pytest plugin. It only adds options until `--endpoint` or `--runner` is given."""

import pytest

from conformance.options import add_options


def pytest_addoption(parser: pytest.Parser) -> None:
    add_options(parser.getgroup("conformance", "conformance of an OpenAI-compatible server").addoption)


def pytest_configure(config: pytest.Config) -> None:
    if config.option.conformance_endpoint is not None or config.option.conformance_runner is not None:
        # Imported late: every pytest run on the machine loads this module.
        from conformance.run.session import start

        start(config)
