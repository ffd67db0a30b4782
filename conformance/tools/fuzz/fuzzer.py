"""Runs generated cases, and shrinks one example of each distinct fault."""

import contextlib
import itertools
import math
import re
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from conformance.catalog.case import Case
from conformance.core.cache import Progress
from conformance.core.errors import EndpointError, OtherScriptsError
from conformance.core.files import check_writable
from conformance.core.ids import variant_of
from conformance.core.outputs import OutputFolder
from conformance.core.records.results import Finding, Report, Target
from conformance.core.records.terms import PASSING, Mode, Outcome
from conformance.core.text import counted, digest
from conformance.core.yamlfile import case_yaml
from conformance.engine.collector import now, versions
from conformance.engine.commands import commands_of
from conformance.engine.events import CaseFinished
from conformance.engine.executor import CaseExecutor
from conformance.engine.plan import Plan
from conformance.engine.session import CASES_A_MODEL
from conformance.engine.stopping import StopConditions
from conformance.engine.target import RunContext, open_target
from conformance.reports.bug_report import BugReport
from conformance.reports.card import Card
from conformance.reports.compact import requests_behind
from conformance.reports.text import describe_target
from conformance.tools.fuzz.cases import Draft
from conformance.tools.fuzz.shrink import Edit, edits_of, size_of, with_edit, without_script

MAX_ROUNDS = 20
# This share of --time-limit is spent searching. The rest is kept for shrinking.
SEARCH_SHARE = 0.75
MANY_KEYWORDS = 3


@dataclass
class FoundFault:
    key: str
    draft: Draft
    """The smallest case that is known to show it."""
    finished: CaseFinished
    cases: int = 1
    repeats: bool = True
    """It is false if its example passed when it was run again."""

    @property
    def finding(self) -> Finding:
        return next(each for each in self.finished.result.musts if each.key == self.key)

    @property
    def stem(self) -> str:
        words = re.sub(r"[^a-z0-9.]+", "-", self.key.lower()).strip("-.")
        return f"{words[:60]}-{digest(self.key, 4)}"


class Fuzzer:
    """What it has found is in `folder` at every moment, so an interrupt loses nothing."""

    def __init__(self, plan: Plan, folder: Path, seconds: float | None, progress: Progress) -> None:
        # The commands in a bug report run the cases of the folder.
        self._plan = replace(plan, words={**plan.words, "cases": [f"--cases={folder}"]})
        self._folder, self._progress = folder, progress
        self._started, self._seconds = time.monotonic(), seconds or math.inf
        self._endpoint: RunContext | None = None
        self._limits = StopConditions(plan.budget)
        self.baseline = plan.known_failures
        self.target: Target | None = None
        self.faults: dict[str, FoundFault] = {}
        self.known: set[str] = set()
        self._enforced: set[str] = set()
        self.outcomes: Counter[Outcome] = Counter()
        check_writable(folder)
        self._output = OutputFolder(folder, "fuzz")

    def search(self, drafts: Iterator[Draft], advance: Callable[[str], None]) -> None:
        # An endpoint keeps its one model, which may hold the scripts of all the cases.
        size = CASES_A_MODEL if self._plan.runner else None
        while self._has_time(SEARCH_SHARE) and (batch := list(itertools.islice(drafts, size))):
            for draft, finished in self._run(batch, SEARCH_SHARE):
                self.outcomes[finished.result.outcome] += 1
                if (
                    "contrary" in draft.data["turns"][0]
                    and finished.result.output_tokens
                    and finished.result.outcome in PASSING
                ):
                    self._enforced.add("tools.strict" if "tools" in draft.data else "output.json")
                for finding in finished.result.musts:
                    self._note(draft, finished, finding)
                advance(counted(len(self.faults), "distinct fault"))
        self._drop_consequences()

    def shrink(self) -> None:
        """Each round tries the smaller versions of every fault, in one model."""
        combined: dict[str, Draft | None] = {key: fault.draft for key, fault in self.faults.items()}
        for number in range(1, MAX_ROUNDS + 1):
            if not (combined and self._has_time()):
                return
            trials = {key: self._trials(self.faults[key], first) for key, first in combined.items()}
            drafts = {draft.name: draft for each in trials.values() for draft, _ in each}
            self._progress(
                f"shrinking {counted(len(trials), 'fault')}: round {number}, {counted(len(drafts), 'case')}"
            )
            listed, ran = list(drafts.values()), dict[str, CaseFinished]()
            for start in range(0, len(listed), CASES_A_MODEL):
                ran |= {draft.name: each for draft, each in self._run(listed[start : start + CASES_A_MODEL])}
            combined = {}
            for key, tried in trials.items():
                self._take_the_smallest(self.faults[key], tried, ran, combined)

    def _take_the_smallest(
        self,
        fault: FoundFault,
        tried: Sequence[tuple[Draft, Edit]],
        ran: Mapping[str, CaseFinished],
        combined: dict[str, Draft | None],
    ) -> None:
        """If one is smaller, `combined` gets the fault, with all the edits at once that kept it."""
        failing = [
            (draft, edit)
            for draft, edit in tried
            if draft.name in ran and fault.key in (each.key for each in ran[draft.name].result.musts)
        ]
        if not failing:
            fault.repeats = not any(draft is fault.draft and draft.name in ran for draft, _ in tried)
            return
        smallest = min((draft for draft, _ in failing), key=size_of)
        if size_of(smallest) < size_of(fault.draft):
            together = {path: value for _, edit in reversed(failing) for path, value in edit.items()}
            combined[fault.key] = with_edit(fault.draft, together, self._plan.runner is not None)
            fault.draft, fault.finished = smallest, ran[smallest.name]
            self._save(fault)

    def _trials(self, fault: FoundFault, first: Draft | None) -> list[tuple[Draft, Edit]]:
        can_compile = self._plan.runner is not None
        edits = edits_of(fault.draft, keeps_script=not can_compile)
        if self.target and self.target.mode is Mode.ANY_MODEL:
            edits = [*filter(None, [without_script(fault.draft)]), *edits]
        smaller = [(draft, edit) for edit in edits if (draft := with_edit(fault.draft, edit, can_compile))]
        return [*([(first, {})] if first else []), *smaller]

    def _note(self, draft: Draft, finished: CaseFinished, finding: Finding) -> None:
        if self.baseline.knows(finished.result, finding):
            self.known.add(finding.key)
            return
        fault = self.faults.get(finding.key)
        if fault is None or _rank(draft, finished) < _rank(fault.draft, fault.finished):
            self.faults[finding.key] = FoundFault(
                finding.key, draft, finished, fault.cases + 1 if fault else 1
            )
            self._save(self.faults[finding.key])
        else:
            fault.cases += 1

    def _drop_consequences(self) -> None:
        """A server that enforces no schema at all has one fault, not one for each keyword."""
        for rule in {"output.json", "tools.strict"} - self._enforced:
            faults = sorted(
                (fault for fault in self.faults.values() if fault.finding.rule == rule),
                key=lambda fault: -fault.cases,
            )
            for fault in faults[1:] if len(faults) >= MANY_KEYWORDS else ():
                faults[0].cases += self.faults.pop(fault.key).cases
                self._output.remove(*(path.name for path in self.files_of(fault)))

    def files_of(self, fault: FoundFault) -> tuple[Path, Path]:
        """Gives its case and its bug report. Files that somebody has edited keep their name, and these get a number."""
        stems = (f"{fault.stem}-{number}".removesuffix("-1") for number in itertools.count(1))
        stem = next(
            each for each in stems if all(self._output.is_free(each + end) for end in (".yaml", ".md"))
        )
        return self._folder / f"{stem}.yaml", self._folder / f"{stem}.md"

    def _save(self, fault: FoundFault) -> None:
        assert self.target
        result, (case_file, report_file) = fault.finished.result, self.files_of(fault)
        requests = dict(requests_behind(result, fault.finished.recording))
        result = result.model_copy(
            update={"id": f"{case_file.stem}[{variant_of(result.id)}]", "findings": [fault.finding]}
        )
        facts = {"started": now(), **versions(), **commands_of(self._plan, self.target)}
        report = Report(target=self.target, results=[result], requests={result.id: requests}, **facts)
        comments = [f"{fault.key}, on {describe_target(self.target)}"]
        bug_report = BugReport(Card(report), result).text(has_model=False, has_files=False)
        self._output.write_all(
            {case_file.name: case_yaml(fault.draft.data, comments), report_file.name: bug_report}
        )

    def _has_time(self, share: float = 1) -> bool:
        return time.monotonic() - self._started < self._seconds * share

    def _run(self, drafts: Sequence[Draft], share: float = 1) -> Iterator[tuple[Draft, CaseFinished]]:
        by_name = {draft.name: draft for draft in drafts}
        cases = [draft.case() for draft in drafts]
        with self._open(cases) as context:
            if self.target is None:
                self.baseline.apply_to(context.target, updating=True)
            self.target = context.target
            executor = CaseExecutor(context)
            for case in context.runnable(cases):
                if not self._has_time(share):
                    return
                finished = executor.execute(case)
                self._limits.add(finished)
                yield by_name[case.name], finished
                if self._limits.stop_reason:
                    raise EndpointError(self._limits.stop_reason)

    @contextlib.contextmanager
    def _open(self, cases: Sequence[Case]) -> Iterator[RunContext]:
        if self._plan.runner:
            # Only the first start is worth a line.
            with open_target(
                self._plan, cases, self._progress if self.target is None else lambda _: None
            ) as context:
                yield context
            return
        if self._endpoint is None:
            try:
                with open_target(self._plan, cases, self._progress) as self._endpoint:
                    pass
            except OtherScriptsError:
                self._progress(
                    "the endpoint's scripted model holds other cases, so it is judged as any model"
                )
                plan = replace(self._plan, dialect=None)
                with open_target(plan, cases, self._progress, as_any_model=True) as self._endpoint:
                    pass
        yield self._endpoint


def _rank(draft: Draft, finished: CaseFinished) -> tuple[int, int]:
    """The best example has no other fault, and is small."""
    return len(finished.result.musts), size_of(draft)
