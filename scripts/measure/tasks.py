"""Finds a client's tasks in a catalogue."""

from collections.abc import Sequence
from typing import Literal

from conformance.catalog.case import Case
from conformance.core.clients.profiles import PROFILES
from conformance.core.errors import InputError
from conformance.core.records.script import Reasoning

Kind = Literal["shell", "mcp", "overflow", "reasoning"]


def kind_of(case: Case) -> Kind:
    turns = case.spec.turns
    if any(turn.expect.answer == "overflow" for turn in turns):
        return "overflow"
    if case.tools[0]:
        return "mcp"
    return "reasoning" if any(isinstance(part, Reasoning) for part in turns[0].model) else "shell"


def tasks_of(name: str, catalog: Sequence[Case]) -> list[tuple[Kind, Case]]:
    """Gives the tasks of the client's newest pinned release. Any other release gets the same ones."""
    driven = [each for each, client in PROFILES.items() if client.drive]
    if name not in driven:
        raise InputError(f"no client named {name} has a `drive` in its file; these have: {', '.join(driven)}")
    driver = f"{name}@{PROFILES[name].versions[0]}"
    if not (tasks := [(kind_of(case), case) for case in catalog if case.spec.driver == driver]):
        raise InputError(f"no case has `driver: {driver}`; the measurements use its tasks")
    return tasks
