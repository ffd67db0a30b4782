"""Replays a request, and for each failure finds its cause, mends that, and looks for the next."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from conformance.core.jsonvalues import Json, Location, compact
from conformance.reports.masking import Masker, masked_error
from conformance.rules.errors import FAILED_REQUEST_RULES, failure_key
from conformance.tools.doctor.causes import (
    Part,
    feature_of,
    lost_part,
    needed_parts,
    remedy_for,
    without_cause,
)
from conformance.tools.doctor.checks import Checks, pair_for
from conformance.tools.doctor.edits import Edited
from conformance.tools.doctor.faults import DiagnosedFault, Diagnosis, MaskedRequest, Mend
from conformance.tools.doctor.flaws import (
    broken_links,
    check_for_a_conversation,
    invalid_schemas,
    weak_points,
)
from conformance.tools.doctor.lost_input import OVERFLOW
from conformance.tools.doctor.replay import (
    SHORT_LIMIT,
    Answer,
    CannotGoOn,
    OverBudget,
    Replayer,
    ReplayFailure,
)
from conformance.tools.doctor.rewrites import REWRITES, SAYING_THE_SAME, Rewrite
from conformance.tools.doctor.shrink import Shrinker
from conformance.tools.doctor.steps import StepFinder

MAX_CAUSES = 5
TRIES = 3
_HIDDEN = "whether another fault hides behind these: the request was never answered; mend it, and run the doctor again"


class Doctor:
    def __init__(
        self, replayer: Replayer, progress: Callable[[str], None], agent: str | None, template: str
    ) -> None:
        """`agent` wrote the request, and `template` is the model's chat template, where those are known."""
        self._replayer, self._api, self._progress = replayer, replayer.api, progress
        self._checks, self._agent = Checks(replayer), agent
        self.diagnosis = Diagnosis()
        self._unmended: set[str] = set()
        """The keys of the faults that stay in the request while the search goes on."""
        self._steps = StepFinder(replayer, self._checks, self.diagnosis, agent, template)

    def examine(self, body: Json, first: Answer) -> None:
        """`first` is the server's answer to `body`."""
        if first.failures and not first.response.ok:
            check_for_a_conversation(self._api, body)
        try:
            self._repeat_a_success(body, first)
            mended = self._mend_all(request := Edited(self._api, body))
            self._sum_up(mended)
            self.diagnosis.faults.sort(key=lambda fault: fault.spares(self._agent))
            if self.diagnosis.faults:
                self._progress("Trying what may work")
                reported = {each.key for fault in self.diagnosis.faults for each in fault.failures}
                self._steps.find_all(request, self._unmended & reported)
        except CannotGoOn as stop:
            self.diagnosis.stopped, self.diagnosis.is_over_budget = str(stop), isinstance(stop, OverBudget)
        except KeyboardInterrupt:
            self.diagnosis.stopped = "it was interrupted"
        if self.diagnosis.stopped and self.diagnosis.successes and not self.diagnosis.faults:
            self.diagnosis.unseen.append(
                "a dropped grammar, or input that the model does not get: the probes did not finish"
            )

    def _repeat_a_success(self, body: Json, answer: Answer) -> None:
        while not answer.failures:
            if not answer.response.served:
                raise CannotGoOn(answer.result.reason)
            self.diagnosis.successes += 1
            if self.diagnosis.successes == TRIES:
                return
            answer = self._replayer.send(body)

    def _mend_all(self, request: Edited) -> Edited:
        passes = self.diagnosis.successes
        while failure := self._next_failure(request.body()):
            if known := self._fault_of_every_answer(failure):
                known.alike.append(failure)
                self._unmended.add(failure.key)
                continue
            if sum(not fault.is_in_every_answer for fault in self.diagnosis.faults) == MAX_CAUSES:
                raise CannotGoOn(f"it has found {MAX_CAUSES} faults, and there is another")
            mend, passes = self._diagnose(request, failure, 0 if failure.probe else passes), 0
            if mend and (after := request.merged(mend.edits)).body() != request.body():
                request = after
            elif self._replayer.seen(request.body()).served:
                self._unmended.add(failure.key)
            else:
                break
        return request

    def _fault_of_every_answer(self, failure: ReplayFailure) -> DiagnosedFault | None:
        """Finds a fault of the same rule whose plainest request shows this failure too."""
        alike = (each for each in self.diagnosis.faults if each.failure.finding.rule == failure.finding.rule)
        general = (each for each in alike if each.is_in_every_answer and not failure.probe)
        return next((each for each in general if self._checks.shows(failure, each.smallest)), None)

    def _next_failure(self, body: Json) -> ReplayFailure | None:
        if self._replayer.seen(body).served:
            self._progress("Probing for faults that an answer does not show")
        return next(self._checks.failures(body, self._api, self._unmended), None)

    def _diagnose(self, request: Edited, failure: ReplayFailure, passes: int) -> Mend | None:
        self._progress(f"Looking for the cause of {failure.finding.rule}")
        if failure.probe == "count":
            return self._diagnose_a_loss(request, failure)
        faults, body = self.diagnosis.faults, self._checks.evidence(failure, request.body())
        fault = DiagnosedFault(failure, body, MaskedRequest(Masker().request(body)), 1, 1 + passes)
        is_mended = any(each.mend for each in faults)
        faults.append(fault)
        try:
            shrinker = self._shrink(request, fault)
            is_theirs = not is_mended or not shrinker or self._is_theirs(fault, request, shrinker)
        except (CannotGoOn, KeyboardInterrupt):
            if is_mended:  # It is not yet known to be the user's.
                faults.pop()
            raise
        if not is_theirs:
            faults.pop()
            return None
        if not shrinker:
            # A dropped grammar makes a request fail now and then, so the probes still have to run.
            self._replayer.prefer_a_success(request.body())
            return None
        # A fault of every answer hides no other, and a change against it could.
        if fault.parts or not self._replayer.seen(request.body()).served:
            fault.mend = self._mend(request, shrinker, fault)
        _key_by_its_cause(fault, request)
        self._merge_the_last()
        return fault.mend

    def _diagnose_a_loss(self, request: Edited, failure: ReplayFailure) -> Mend | None:
        body = request.body()
        pair, own = (pair_for(failure, self._api, each) for each in (body, request.original))
        if not (pair and own):  # Only a mend put this kind of input into the request.
            return None
        masked, parts = (
            MaskedRequest(Masker().request(pair.more)),
            [lost_part(request, own.kind, own.location)],
        )
        fault = DiagnosedFault(failure, pair.more, masked, 1, 1, parts, is_shrunk=True, pair=pair)
        self.diagnosis.faults.append(fault)
        rewrites = () if own.kind == OVERFLOW else SAYING_THE_SAME
        if rewrite := next((each for each in rewrites if self._works(each, failure, body)), None):
            fault.mend = Mend(rewrite.words, request.unedited().rewritten(rewrite))
        return fault.mend

    def _shrink(self, request: Edited, fault: DiagnosedFault) -> Shrinker | None:
        """Gives None for a failure that comes and goes, which leads the search astray."""
        failure, body = fault.failure, request.body()
        shrinker = Shrinker(request, lambda each: self._checks.shows(failure, each))
        if not self._repeats(fault, body):
            return None
        if failure.is_refusal and self._checks.shows(failure, limited := self._api.capped(body, SHORT_LIMIT)):
            limits: dict[Location, Any] = {
                (name,): limited[name] for name in self._api.limit_fields if name in limited
            }
            shrinker.smallest = request.replacing(limits)
        try:
            shrinker.run()
        finally:
            fault.smallest, masker = self._checks.evidence(failure, shrinker.smallest.body()), Masker()
            fault.masked = MaskedRequest(masker.request(fault.smallest))
        if not self._repeats(fault, shrinker.smallest.body()):
            return None
        fault.parts, fault.is_shrunk = self._causes(shrinker, masker, failure), True
        fault.masked = self._try_masked(fault.masked.body, request.original, failure)
        if failure.is_refusal:
            fault.flaws = [
                each for each in self._flaws_of(fault.smallest) if each in self._flaws_of(request.original)
            ]
            fault.masked_flaws = self._flaws_of(fault.masked.body) if fault.flaws else []
        return shrinker

    def _causes(self, shrinker: Shrinker, masker: Masker, failure: ReplayFailure) -> list[Part]:
        """Leaves out the parts that only keep the request valid."""
        parts, smallest = needed_parts(shrinker, masker), shrinker.smallest
        weak = weak_points(self._api, smallest.body())

        def is_scaffold(part: Part) -> bool:
            if part.location[0] == self._api.history_field:
                return False
            is_the_demand = failure.probe == "grammar" and part.location[-1] == "strict" and not part.tool
            return (
                is_the_demand or not weak_points(self._api, smallest.without([part.location]).body()) <= weak
            )

        parts = [part for part in parts if not is_scaffold(part)] or parts
        if failure.is_refusal:
            parts[1:] = [part for part in parts[1:] if not self._is_demanded(smallest, part)]
        return parts

    def _is_demanded(self, smallest: Edited, part: Part) -> bool:
        """A valid request without it is refused for another reason, so it is no part of this cause."""
        body = smallest.without([part.location]).body()
        is_valid = not weak_points(self._api, body)
        return is_valid and any(each.is_refusal for each in self._replayer.seen(body).failures)

    def _is_theirs(self, fault: DiagnosedFault, mended: Edited, shrinker: Shrinker) -> bool:
        """A mend can make a fault too. The user's request cannot be sent to tell, since the earlier fault hides it."""
        failure, history = fault.failure, self._api.history_field
        if mended.rewrites and self._checks.is_rid_of(
            failure, replace(shrinker.smallest, rewrites=()).body(), self._api
        ):
            return False
        if not failure.is_refusal or any(each.failure == failure for each in self.diagnosis.faults[:-1]):
            return True
        # What the server now misses is something that a mend took out: from this part, or from around it.
        places = [part.location for part in fault.parts] or [()]
        return not any(
            gone[: len(at)] == at or (len(at) == len(gone) == 2 and at[0] == gone[0] == history)
            for at in places
            for gone in mended.removed
        )

    def _mend(self, request: Edited, shrinker: Shrinker, fault: DiagnosedFault) -> Mend | None:
        """Another form is better than a removal."""
        failure = fault.failure
        # Shrinking can take away the very thing that a rewrite needs, and a refusal costs little.
        bodies = [
            shrinker.smallest.body(),
            *([self._api.capped(request.body(), SHORT_LIMIT)] * failure.is_refusal),
        ]
        untried = [each for each in REWRITES if each not in request.rewrites]
        for rewrite, body in ((rewrite, body) for body in bodies for rewrite in untried):
            if self._works(rewrite, failure, body):
                return Mend(rewrite.words, request.unedited().rewritten(rewrite))
        if not fault.parts:
            return None
        edits = without_cause(request, shrinker, fault.parts[0])
        is_sound = weak_points(self._api, request.merged(edits).body()) <= weak_points(
            self._api, request.body()
        )
        return Mend(remedy_for(fault.parts[0], edits), edits) if is_sound else None

    def _works(self, rewrite: Rewrite, failure: ReplayFailure, body: Json) -> bool:
        after = rewrite.apply(self._api, body)
        if after == body or not self._checks.is_rid_of(failure, after, self._api):
            return False
        return not self._checks.loses_more(body, after)

    def _merge_the_last(self) -> None:
        """The same failure by the same kind of part is one fault, wherever that part stands."""
        *earlier, last = self.diagnosis.faults
        for fault in earlier:
            if fault.failure == last.failure and [part.kind for part in fault.parts[:1]] == [
                part.kind for part in last.parts[:1]
            ]:
                fault.also += last.parts[:1]
                if fault.mend and last.mend:
                    words = dict.fromkeys([*fault.mend.words.split(", and also "), last.mend.words])
                    fault.mend = Mend(", and also ".join(words), fault.mend.edits.merged(last.mend.edits))
                self.diagnosis.faults.pop()
                return

    def _repeats(self, fault: DiagnosedFault, body: Json) -> bool:
        for _ in range(TRIES - 1):
            fault.failed += self._checks.shows(fault.failure, body, again=True)
            fault.tried += 1
        return fault.repeats

    def _try_masked(self, masked: Json, original: Json, failure: ReplayFailure) -> MaskedRequest:
        """Sends the request of the bug report once, to see what it does."""
        try:
            failures = self._replayer.seen(masked | {"model": original.get("model")}).failures
        except CannotGoOn:
            return MaskedRequest(masked)
        alike = (
            each
            for each in failures
            if each == failure or (failure.probe and each.finding.rule == failure.key)
        )
        if not (same := next(alike, None)):
            return MaskedRequest(masked, fails=False)
        # This error cannot repeat the user's text, unless the server remembers it from an earlier request.
        users_words = set(re.findall(r"[a-z0-9]+", re.sub(r"\\[nrt]", " ", compact(original)).lower()))
        error = masked_error(same.server_says, lambda word: word.lower() not in users_words)
        return MaskedRequest(masked, True, error)

    def _flaws_of(self, body: Json) -> list[str]:
        return [*sorted(broken_links(self._api, body)), *invalid_schemas(self._api, body)]

    def _sum_up(self, mended: Edited) -> None:
        """Every probe has been sent by now, so this sends nothing."""
        diagnosis, body = self.diagnosis, mended.body()
        if not self._replayer.seen(body).served:
            diagnosis.unseen.append(_HIDDEN)
            return
        diagnosis.succeeds_after_fix = any(fault.mend for fault in diagnosis.faults)
        kinds = defaultdict(list)
        for probed in self._checks.probes(body, self._api):
            if probed.failure:
                continue
            if probed.is_a_count:
                kinds[probed.unknown].append(probed.claim)
            elif probed.unknown:
                diagnosis.unseen.append(f"whether {probed.claim}: {probed.unknown}")
            else:
                diagnosis.checked.append(probed.claim)
        for unknown, names in kinds.items():
            if unknown:
                diagnosis.unseen.append(f"whether the model gets {', '.join(names)}: {unknown}")
            else:
                diagnosis.checked.append(f"the server's token counts include {', '.join(names)}")


def _key_by_its_cause(fault: DiagnosedFault, request: Edited) -> None:
    """From one answer, the rule could only guess what provoked an error."""
    finding = fault.failure.finding
    if finding.rule in FAILED_REQUEST_RULES:
        key = failure_key(feature_of(request, fault.parts, fault.mend.edits if fault.mend else request))
        fault.failure = replace(fault.failure, finding=finding.model_copy(update={"fault": key}))
