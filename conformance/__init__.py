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

# The names are imported on first use, because the reference server loads this package and needs none of them.
# The modules that load quickly are searched first.
_MODULES = (
    "core.errors",
    "core.records.terms",
    "core.records.results",
    "core.clients.profiles",
    "apis.common.excuses",
    "rules",
    "engine.saved",
    "engine.run",
)


def __getattr__(name: str) -> Any:
    for path in _MODULES if name in __all__ else ():
        if hasattr(module := importlib.import_module(f"{__name__}.{path}"), name):
            return getattr(module, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
