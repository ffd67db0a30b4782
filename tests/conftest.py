"""In CI a skip is a failure, because a test that is skipped there may never run at all."""

import os

import pytest

MAY_SKIP = (
    # Its skip depends on whether the kernel has IPv6, which no workflow can install.
    "tests/launch/wide_servers.py::test_which_addresses_are_exposed",
    # No script installs these servers.
    "tests/launch/test_real_servers.py::test_through_docker_model_runner",
    "tests/launch/test_real_servers.py::test_sglangs_own_parser",
)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _fail_if_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _fail_if_skipped((yield))


def _fail_if_skipped(report):
    expected = hasattr(report, "wasxfail") or report.nodeid.startswith(MAY_SKIP)
    if report.skipped and os.environ.get("CI") and not expected:
        report.outcome = "failed"
        report.longrepr = (
            f"{report.longrepr[2]}\nCI allows no skip: install what the test needs in its workflow."
        )
    return report
