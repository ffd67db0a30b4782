"""A conformance suite for OpenAI-compatible servers. docs/library.md describes these names."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from conformance.apis.common.excuses import Excuse
    from conformance.apis.common.rule import Problem, rule
    from conformance.core.clients.profiles import Client
    from conformance.core.errors import (
        ConformanceError,
        EndpointError,
        InputError,
        LaunchError,
        RuleError,
        ScriptError,
    )
    from conformance.core.records.results import Finding, Result, Run
    from conformance.core.records.terms import Level, Outcome
    from conformance.engine.run import run_suite
    from conformance.engine.saved import judge_saved

__version__ = "0.1.0"
__all__ = [
    "Client", "ConformanceError", "EndpointError", "Excuse", "Finding", "InputError", "LaunchError", "Level", "Outcome",
    "Problem", "Result", "RuleError", "Run", "ScriptError", "judge_saved", "rule", "run_suite",
]  # fmt: skip

# Imported on first use: the reference server loads this package, and needs none of them.
_MODULES = {
    "core.errors": (
        "ConformanceError",
        "EndpointError",
        "InputError",
        "LaunchError",
        "RuleError",
        "ScriptError",
    ),
    "engine.run": ("run_suite",),
    "engine.saved": ("judge_saved",),
    "core.clients.profiles": ("Client",),
    "core.records.results": ("Finding", "Result", "Run"),
    "core.records.terms": ("Level", "Outcome"),
    "apis.common.excuses": ("Excuse",),
    "rules": ("Problem", "rule"),
}


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(importlib.import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
