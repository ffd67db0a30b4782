"""All that happened when a case was played; the file that `--report` saves for each case."""

from typing import Literal

from conformance.rules.expectation import Expectation
from conformance.terms import Api, Client, Mode
from conformance.wire.exchange import Exchange, Record


class Played(Record):
    exchange: Exchange
    expected: Expectation


class Trial(Record):
    steps: list[Played] = []
    finished: bool = True
    """False if later turns could not be played."""
    death: str | None = None
    """How the server died, with the end of its log."""
    snapshot_diff: str | None = None
    task_fault: str | None = None
    """Why a real client did not get its task done."""


class Recording(Record):
    format: Literal[1] = 1
    id: str
    api: Api
    mode: Mode
    purpose: str = ""
    sources: list[str] = []
    needed_by: list[Client] = []
    unsupported: str | None = None
    """Why nothing was sent."""
    trials: list[Trial]
    """One for each repeat."""
