"""Real clients, run against the scripted model."""

from conformance.catalog import Case
from conformance.errors import LaunchError
from conformance.judge.trial import Trial
from conformance.terms import Mode
from conformance.wire.client import Endpoint


def drive(case: Case, endpoint: Endpoint, model: str, mode: Mode) -> Trial:
    raise LaunchError("real clients cannot be run yet")
