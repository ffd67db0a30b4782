import pytest


def slow_except(quick, values):
    """Gives a test's parameters. One runs by default, so that no change lands without that test."""
    assert quick in values
    return [value if value == quick else pytest.param(value, marks=pytest.mark.slow) for value in values]
