"""Cases as pytest items."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest
from syrupy.assertion import SnapshotAssertion

from conformance.catalog import Case
from conformance.errors import ConformanceError
from conformance.judge.trial import Recording
from conformance.judge.verdict import judge
from conformance.results.baseline import Baseline, failed_rules
from conformance.results.model import Result
from conformance.results.store import save_recording
from conformance.results.text import one_line
from conformance.run.ahead import Ahead
from conformance.run.config import RunConfig
from conformance.run.failure import describe_failure
from conformance.run.snapshots import REFERENCE_SNAPSHOTS, hold_to_snapshot, transcript
from conformance.run.stage import Stage
from conformance.run.target import Plan
from conformance.terms import Mode, Outcome

STOP_FILE = "stop"


@dataclass(frozen=True)
class Venue:
    """What every item of a process shares."""

    config: RunConfig
    plan: Plan
    stage: Stage
    baseline: Baseline
    ahead: Ahead | None = None

    @property
    def snapshots(self) -> Path | None:
        ours = self.plan.is_reference and self.plan.target.mode is Mode.SCRIPTED and not self.config.cases
        return self.config.snapshots or (REFERENCE_SNAPSHOTS if ours else None)


VENUE = pytest.StashKey[Venue]()


def marks_of(case: Case) -> list[str]:
    family = "".join(char if char.isalnum() else "_" for char in case.family).lstrip("_") or "cases"
    marks = [case.api, "stream" if case.stream else "plain", *case.spec.tags, *["alone"] * case.alone]
    # A folder of that name must not switch on one of pytest's own marks.
    return [
        *map(str, marks),
        *[family] * (family not in ("skip", "skipif", "xfail", "parametrize", "timeout")),
    ]


class Family(pytest.Collector):
    cases: Sequence[Case] = ()

    def collect(self) -> Iterator[pytest.Item]:
        for case in self.cases:
            item = CaseItem.from_parent(self, name=case.id, originalname=case.id, callobj=_case)
            item.case = case
            item.extra_keyword_matches.update(case.spec.sources)
            for mark in marks_of(case):
                item.add_marker(mark)
            yield item


def _case(snapshot: SnapshotAssertion) -> None:
    """Only its signature is used: it asks pytest for syrupy's fixture."""


class CaseItem(pytest.Function):
    """Played during set-up, so that pytest and JUnit show `error` as an error and `fail` as a failure."""

    case: Case
    following: Case | None = None
    result: Result | None = None
    explanation = ""

    @property
    def id(self) -> Any:
        """pytest 9.2 keeps the `[...]` apart in ids that it reads back, so `--lf` needs the same form here."""
        return type(whole := super().id).parse(str(whole))

    def setup(self) -> None:
        super().setup()
        venue = self.config.stash[VENUE]
        if (stop := venue.plan.folder / STOP_FILE).exists():
            pytest.skip(stop.read_text(encoding="utf-8"))
        try:
            self.result = self._settle(venue)
        except ConformanceError as error:
            pytest.exit(one_line(str(error)), pytest.ExitCode.INTERNAL_ERROR)
        self.user_properties.append(("outcome", str(self.result.outcome)))
        self.user_properties += [(f"{f.level}:{f.rule}", one_line(f.message)) for f in self.result.findings]
        if self.result.outcome is Outcome.ERROR:
            pytest.fail(self.explanation, pytrace=False)

    def runtest(self) -> None:
        venue, result = self.config.stash[VENUE], self.result
        assert result is not None
        if result.outcome in (Outcome.INCONCLUSIVE, Outcome.UNSUPPORTED):
            pytest.skip(one_line(f"{result.outcome}: {result.reason}"))
        if not venue.config.update_baseline:
            if venue.baseline.new_failures(result):
                pytest.fail(self.explanation, pytrace=False)
            if mended := venue.baseline.mended(result):
                advice = "remove it from the baseline, or run with --update-baseline"
                pytest.fail(one_line(f"{', '.join(mended)} no longer fails here; {advice}"), pytrace=False)
        if result.outcome is Outcome.FAIL:
            reasons = venue.baseline.reasons.get(result.id, {})
            rules = failed_rules(result)
            pytest.xfail(
                one_line("; ".join(f"{r}: {reasons.get(r) or 'in the baseline'}" for r in sorted(rules)))
            )

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.case.path, 0, self.case.id

    def _settle(self, venue: Venue) -> Result:
        played = (
            venue.ahead.record(self.case, self.following) if venue.ahead else venue.stage.record(self.case)
        )
        recording = self._with_snapshot(venue, played)
        result = judge(recording)
        if venue.config.report:
            result = result.model_copy(update={"record": save_recording(venue.config.report, recording)})
        if result.outcome in (Outcome.FAIL, Outcome.ERROR):
            self.explanation = describe_failure(
                result, recording.trials[result.trial], venue.config, venue.plan
            )
        return result

    def _with_snapshot(self, venue: Venue, recording: Recording) -> Recording:
        if venue.snapshots is None or self.case.spec.driver:
            return recording
        snapshot: Any = self.funcargs["snapshot"]
        trials = []
        for trial in recording.trials:
            diff = hold_to_snapshot(snapshot, venue.snapshots, self.case.id, transcript(trial))
            trials.append(trial.model_copy(update={"snapshot_diff": diff}))
        return recording.model_copy(update={"trials": trials})
