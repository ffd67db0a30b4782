"""Runs the same cases on one build after another."""

from dataclasses import dataclass, replace

from conformance.core.errors import EndpointError, LaunchError
from conformance.core.options import program_path
from conformance.core.records.results import Result, Run
from conformance.core.records.terms import CONCLUSIVE, Outcome
from conformance.engine.plan import Plan
from conformance.engine.run import run_quietly


@dataclass(frozen=True)
class BuildResult:
    name: str
    run: Run | None
    problem: str = ""
    """Why it has no run."""

    @property
    def failures(self) -> dict[str, bool]:
        """Says for the id of each conclusive case whether it failed."""
        results = self.run.results if self.run else []
        return {
            result.id: result.outcome is Outcome.FAIL for result in results if result.outcome in CONCLUSIVE
        }

    def changes_from(self, earlier: "BuildResult") -> list[Result]:
        before, now = earlier.failures, self.failures
        results = self.run.results if self.run else []
        return [
            result
            for result in results
            if result.id in before and now.get(result.id) not in (None, before[result.id])
        ]


def try_build(plan: Plan, binary: str) -> BuildResult:
    try:
        run = run_quietly([replace(plan, server_binary=program_path(binary))], lambda _: None)
    except (LaunchError, EndpointError) as error:
        return BuildResult(binary, None, str(error).partition("\n")[0])
    return BuildResult(binary, run, next((result.reason for result in run.results if result.reason), ""))
