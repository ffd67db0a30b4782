"""All that the pages, the summary and the badge say about one run."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from conformance.core.text import counted
from conformance.profiles import PROFILES
from conformance.records.results import Report
from conformance.records.terms import Level, Outcome
from conformance.results.causes import Cause, group_by_cause
from conformance.results.compact import shown_in_full
from conformance.scorecard.scores import NOT_RUN, percent, tally
from conformance.scorecard.verdicts import ClientStatus, verdict_on


@dataclass(frozen=True)
class FixImpact:
    """The best that fixing one cause can do; a fault can hide another behind it."""

    cleared: int
    left: int
    percent: int
    frees: list[str]


class Card:
    def __init__(self, report: Report) -> None:
        self.report, self.target = report, report.target
        self.tally = tally(report)
        self.score = self.tally.score
        self.percent = percent(self.score)
        self.verdicts = [verdict_on(client, report) for client in PROFILES]
        self.title = report.title
        self.partial = report.partial or self.tally.counts[NOT_RUN] > 0
        self.coverage_known = "not_run" in report.model_fields_set
        self._weights = self.tally.weights()

    @cached_property
    def causes(self) -> dict[Level, list[Cause]]:
        """Those that break a client come first."""
        blocking = {cause.key for verdict in self.verdicts for cause in verdict.causes}
        causes = sorted(group_by_cause(self.report.results), key=lambda cause: cause.key not in blocking)
        return {level: [cause for cause in causes if cause.key[0] is level] for level in Level}

    @cached_property
    def shown(self) -> set[str]:
        return shown_in_full(self.report)

    @property
    def score_text(self) -> str:
        if not self.tally.conclusive:
            return "not judged" if self.report.results else "not run"
        return f"{self.percent}%, partial" if self.partial else f"{self.percent}%"

    @property
    def backend(self) -> str:
        backend = self.target.backend or {}
        device = f" on {backend['device']}" if backend.get("device") else ""
        software = " (software device)" if backend.get("software") else ""
        return f"{backend.get('backend', '')}{device}{software}".strip()

    @property
    def setting(self) -> str:
        """What tells it from another target of the same name."""
        backend = self.target.backend or {}
        model = self.target.model if self.target.model != "scripted" else ""
        words = [
            model,
            self.target.dialect,
            backend.get("backend"),
            backend.get("software") and "software device",
        ]
        return " · ".join(str(word) for word in words if word)

    @property
    def facts(self) -> dict[str, str]:
        target, report, backend = self.target, self.report, self.target.backend or {}
        facts = {
            "version": target.version,
            "mode": target.mode,
            "model": target.model,
            "dialect": target.dialect,
            "backend": self.backend,
            "date": report.started.replace("T", " ", 1).replace("+00:00", " UTC"),
            "suite": report.suite_version,
            "catalogue": report.catalog_digest,
        }
        if backend.get("driver"):
            facts["driver"] = str(backend["driver"])
        if backend.get("layers_offloaded"):
            facts["layers offloaded"] = f"{backend['layers_offloaded']} of {backend.get('layers')}"
        return {name: value or "not recorded" for name, value in facts.items()}

    def notices(self) -> Iterator[str]:
        if self.partial:
            absent = self.tally.counts[NOT_RUN]
            lacks = (
                f"It lacks {counted(absent, 'case')} of {self.tally.total:,}"
                if absent
                else "It stopped early"
            )
            yield f"This run is partial. {lacks}, and what did not run earns nothing."
        elif not self.coverage_known:
            yield "These results do not say which cases they lack, so the score is of the listed cases alone."
        if flaky := sum(result.flaky for result in self.report.results):
            yield f"The outcome of {counted(flaky, 'case')} changed between repeats; the worst one counts."

    def impact_of_fixing(self, cause: Cause) -> FixImpact:
        cleared = cause.clears
        return FixImpact(
            cleared=len(cleared),
            left=self.tally.counts[Outcome.FAIL] - len(cleared),
            percent=percent(self.score + sum(self._weights[result.id] for result in cleared)),
            frees=[
                verdict.client
                for verdict in self.verdicts
                if verdict.status is ClientStatus.BREAKS and len(verdict.causes) == 1
                if verdict.causes[0].key == cause.key
            ],
        )
