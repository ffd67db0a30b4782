"""Gathers all that the pages, the summary and the badge say about one run."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

from conformance.core.records.results import Finding, Report, Result
from conformance.core.records.terms import PASSING, Level, Mode, Outcome
from conformance.core.text import counted
from conformance.reports.compact import shown_in_full
from conformance.reports.faults import Fault, worst_first
from conformance.reports.model_names import model_name
from conformance.reports.scores import NOT_RUN, scored_variants, scores_of, tally
from conformance.reports.staleness import is_stale
from conformance.reports.support import Entry, support_of
from conformance.reports.text import describe_backend, inference_notice
from conformance.reports.verdicts import ClientStatus, Verdict, deciding_faults, verdict_on, verdicts_of

# llama-server names its build in each chat answer, and servers that are built on it pass that on.
_LLAMA_CPP_BUILD = re.compile(r'"system_fingerprint":"(b\d+-[0-9a-f]{7,12})"')


@dataclass(frozen=True)
class FixImpact:
    """The most that fixing one fault can achieve. It may be less, since a fault can hide another behind it."""

    cleared: int
    left: int
    improves: list[Verdict]
    """The verdicts that would change, as they would then be."""


class Card:
    def __init__(self, report: Report) -> None:
        self.report, self.target = report, report.target
        variants = scored_variants(report)
        self.tally = tally(variants)
        self.scores = scores_of(variants)
        self.verdicts = verdicts_of(report)
        self.model = model_name(report.target)
        self.title = report.title
        self.partial = report.partial or self.tally.counts[NOT_RUN] > 0
        self.coverage_known = "not_run" in report.model_fields_set

    @cached_property
    def support(self) -> list[Entry]:
        return support_of(self.report)

    @property
    def is_short(self) -> bool:
        """It has all that `--for` selected. Its verdicts stand, and a score would read as failure."""
        return self.report.for_verdicts and self.partial

    @property
    def is_passed_subset(self) -> bool:
        """Only some cases were selected, and each passed. A score, which is of all cases, would read as failure."""
        report = self.report
        finished = bool(report.results and report.not_run) and not (report.partial or report.problems)
        passed = all(result.outcome in PASSING for result in report.results)
        return finished and passed and self.target.mode is Mode.SCRIPTED

    def verdicts_on(self, clients: Collection[str]) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if verdict.client in clients]

    @property
    def has_a_verdict(self) -> bool:
        return any(verdict.is_established for verdict in self.verdicts)

    @property
    def is_reference(self) -> bool:
        return (self.target.runner or "").startswith("reference-")

    @property
    def role(self) -> str:
        """Says what is special about the server. It is empty for an ordinary one."""
        if self.target.is_gateway:
            return "a gateway, in front of the suite's own server"
        return "the suite's own server" if self.is_reference else ""

    @property
    def with_model(self) -> str:
        """Says which model the run's verdicts hold for. It is empty if the run does not say."""
        if self.target.mode is Mode.ANY_MODEL or not self.model:
            return self.model
        if self.target.template:
            return f"{self.model}'s own template"
        return f"{self.model}'s template" if self.model != self.target.dialect else f"the format {self.model}"

    @property
    def source(self) -> str:
        """Says where the run's template came from."""
        target = self.target
        if target.mode is Mode.ANY_MODEL:
            return "the server's own model"
        if target.template:
            inferred = ", with an inferred format" if target.dialect_origin == "derived" else ""
            return f"the template {target.template}{inferred}"
        if target.dialect_origin == "file":
            return f"the format {target.dialect}"
        return " ".join(filter(None, ["the suite's", target.dialect, "template"]))

    @property
    def extent(self) -> str:
        """Says how much a partial run has. It is empty for a whole one."""
        absent, total = self.tally.counts[NOT_RUN], self.tally.total
        if self.is_short:
            return f"short run: the {counted(total - absent, 'case')} that verdicts need"
        if absent:
            return f"partial run: {total - absent:,} of {counted(total, 'case')}"
        return "partial run: it stopped early" if self.partial else ""

    @cached_property
    def llama_cpp_build(self) -> str | None:
        answers = (sent.answer for steps in self.report.requests.values() for sent in steps.values())
        return next((found[1] for each in answers if each and (found := _LLAMA_CPP_BUILD.search(each))), None)

    @property
    def device(self) -> str:
        """Names the device. It is empty for the CPU, since few servers say what they compute on."""
        backend = self.target.backend or {}
        name = str(backend.get("backend") or "").removesuffix("cpu")
        return f"{name} (software device)" if backend.get("software") else name

    @cached_property
    def by_id(self) -> dict[str, Result]:
        return {result.id: result for result in self.report.results}

    @cached_property
    def faults(self) -> dict[Level, list[Fault]]:
        faults = worst_first(self.report.results, deciding_faults(self.verdicts))
        return {level: [fault for fault in faults if fault.level is level] for level in Level}

    @property
    def fault_count(self) -> str:
        return counted(len(self.faults[Level.MUST]), "distinct fault")

    @property
    def rank(self) -> tuple[int, int]:
        """Orders runs by their verdicts and then by their scores, with the best first."""
        order = [ClientStatus.WORKS, ClientStatus.PARTIAL, ClientStatus.UNKNOWN, ClientStatus.BROKEN]
        worst = sum(order.index(v.status) if v.status in order else len(order) - 1 for v in self.verdicts)
        return worst, -sum(score.percent or 0 for score in self.scores)

    @cached_property
    def shown(self) -> set[str]:
        return shown_in_full(self.report)

    @property
    def score_text(self) -> str:
        if not self.tally.conclusive:
            return "not judged" if self.report.results else "not run"
        if self.is_short:
            return "no score"
        if self.is_passed_subset:
            return f"passed all {self.tally.passing:,} selected, of {self.tally.total:,}"
        return ", ".join([*(score.label for score in self.scores), *(["partial"] if self.partial else [])])

    @property
    def setting(self) -> str:
        """Names what tells it from another target of the same name."""
        backend = self.target.backend or {}
        model = self.target.model if self.target.model != "scripted" else ""
        words = [
            model,
            self.target.dialect,
            self.target.template,
            backend.get("backend"),
            backend.get("software") and "software device",
        ]
        return " · ".join(str(word) for word in words if word)

    @cached_property
    def facts(self) -> dict[str, str]:
        target, report, backend = self.target, self.report, self.target.backend or {}
        facts = {
            "version": target.version,
            "released": target.released,
            "mode": target.mode,
            "model": target.model,
            "dialect": target.dialect,
            "backend": describe_backend(backend),
            "date": report.started.replace("T", " ", 1).replace("+00:00", " UTC"),
            "suite": report.suite_version,
            "SDK": ", ".join(f"{name} {version}" for name, version in report.sdk_versions.items()),
            "catalogue": report.catalog_digest,
        }
        if self.role:
            facts["role"] = self.role
        if target.engine:
            facts["engine"] = target.engine
        if target.setting:
            facts["setting"] = target.setting
        if target.flags:
            facts["flags"] = target.flags
        if backend.get("driver"):
            facts["driver"] = str(backend["driver"])
        if backend.get("layers_offloaded"):
            facts["layers offloaded"] = f"{backend['layers_offloaded']} of {backend.get('layers')}"
        return {name: value or "not recorded" for name, value in facts.items()}

    def notices(self) -> Iterator[str]:
        yield from inference_notice(self.target)
        if self.is_short:
            yield f"This is a {self.extent}, of {self.tally.total:,}. A full run can find more faults."
        elif self.partial:
            absent = self.tally.counts[NOT_RUN]
            lacks = (
                f"It lacks {counted(absent, 'case')} of {self.tally.total:,}"
                if absent
                else "It stopped early"
            )
            yield f"This run is partial. {lacks}, and a case that did not run does not count as a pass."
        elif not self.coverage_known:
            yield "These results do not say which cases they lack, so the score is of the listed cases alone."
        if is_stale(self.report):
            yield "This run was made on another version of the cases than today's."
        if flaky := sum(result.flaky for result in self.report.results):
            yield f"The outcome of {counted(flaky, 'case')} changed between repeats; the worst one counts."

    def decided_by(self, fault: Fault) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if any(each.key == fault.key for each in verdict.faults)]

    def not_decided_by(self, finding: Finding) -> list[str]:
        """Gives the titles of the clients that it breaks, and whose verdict does not rest on its fault."""
        return [
            each.title
            for each in self.verdicts
            if any(f.key == finding.key and each.client in finding.breaks for f in each.other_faults)
        ]

    def impact_of_fixing(self, fault: Fault) -> FixImpact:
        fixed = {case_id: _without(result, fault.key) for case_id, (result, _) in fault.seen.items()}
        cleared = sum(
            self.by_id[case_id].outcome is Outcome.FAIL and not each.musts for case_id, each in fixed.items()
        )
        improves = []
        for old in self.decided_by(fault):
            results = [fixed.get(each.id, each) for each in self.report.results]
            new = verdict_on(old.client, self.report.model_copy(update={"results": results}))
            improves += [new] if new.label != old.label else []
        return FixImpact(cleared, self.tally.counts[Outcome.FAIL] - cleared, improves)


def _without(result: Result, key: str) -> Result:
    result = result.model_copy(update={"findings": [each for each in result.findings if each.key != key]})
    return result if result.musts else result.model_copy(update={"outcome": Outcome.PASS})
