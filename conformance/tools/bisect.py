"""Runs the same cases on one build after another."""

from dataclasses import dataclass, replace

from conformance.core.errors import EndpointError, LaunchError
from conformance.core.options import program_path
from conformance.core.records.results import Result
from conformance.core.records.terms import CONCLUSIVE
from conformance.engine.plan import Plan
from conformance.engine.run import run_quietly


@dataclass(frozen=True)
class BuildResult:
    name: str
    results: dict[str, Result]
    """The conclusive results, by id."""
    problem: str
    """It says why a case, or the whole build, could not be judged."""

    def changes_from(self, earlier: "BuildResult") -> list[Result]:
        before = earlier.results
        return [
            now for now in self.results.values() if bool(before.get(now.id, now).musts) != bool(now.musts)
        ]


def try_build(plan: Plan, binary: str) -> BuildResult:
    try:
        results = run_quietly([replace(plan, server_binary=program_path(binary))], lambda _: None).results
    except (LaunchError, EndpointError) as error:
        return BuildResult(binary, {}, str(error).partition("\n")[0])
    judged = {result.id: result for result in results if result.outcome in CONCLUSIVE}
    return BuildResult(binary, judged, next((result.reason for result in results if result.reason), ""))
