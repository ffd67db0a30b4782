"""Plays the same cases on one build after another."""

import contextlib
from dataclasses import dataclass, replace

from conformance.core.errors import EndpointError, ExitCode, LaunchError
from conformance.core.options import RunOptions
from conformance.core.records.results import Result, Run
from conformance.core.records.terms import CONCLUSIVE, Outcome
from conformance.engine.events import RunFinished
from conformance.engine.run import run_events


@dataclass(frozen=True)
class BuildResult:
    name: str
    run: Run | None
    problem: str = ""
    """Why it has no run."""

    @property
    def failures(self) -> dict[str, bool]:
        """By id, whether each conclusive case failed."""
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


def try_build(options: RunOptions, binary: str) -> BuildResult:
    own = replace(
        options, server_binary=RunOptions.parse(runner=options.runner, server_binary=binary).server_binary
    )
    try:
        with contextlib.closing(run_events(own, lambda _: None)) as events:
            run = [event.run for event in events if isinstance(event, RunFinished)][-1]
    except (LaunchError, EndpointError) as error:
        return BuildResult(binary, None, str(error).partition("\n")[0])
    if run.exit_code == ExitCode.INTERRUPTED:
        raise KeyboardInterrupt
    return BuildResult(binary, run, next((result.reason for result in run.results if result.reason), ""))
