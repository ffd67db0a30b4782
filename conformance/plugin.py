"""The pytest plugin. It only adds options until `--endpoint` or `--runner` is given."""

import pytest

from conformance.options import OPTIONS, argparse_settings, flag_of


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("conformance", "conformance of an OpenAI-compatible server")
    for name in OPTIONS:
        if name != "snapshot_update":  # syrupy defines it.
            group.addoption(flag_of(name), **argparse_settings(name))


def pytest_configure(config: pytest.Config) -> None:
    if config.option.conformance_endpoint is not None or config.option.conformance_runner is not None:
        # Imported late: every pytest run on the machine loads this module.
        from conformance.pytest_adapter.session import start

        start(config)
