"""Replays a request, and for each failure finds its cause, takes that out, and looks for the next."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from conformance.apis.common.request import ResultPart, texts_in
from conformance.core.jsonvalues import Json, Location, compact
from conformance.reports.masking import Masker, masked_error
from conformance.tools.doctor.causes import Part, changed_tools, needed_parts, without_cause
from conformance.tools.doctor.edits import Edited
from conformance.tools.doctor.flaws import broken_links, check_for_a_conversation, invalid_schemas
from conformance.tools.doctor.replay import Answer, CannotGoOn, Replayer, ReplayFailure
from conformance.tools.doctor.shrink import Shrinker

MAX_CAUSES = 5
TRIES = 3
# A refusal comes before any output, so the requests that look for its cause need next to none.
REFUSAL_CAP = 16


@dataclass(frozen=True)
class MaskedRequest:
    body: Json
    fails: bool | None = None
    """It is true if it fails as the user's request does, and None if it was not sent."""
    error: str = ""
    """The server's error for it, which is masked too."""


@dataclass
class DiagnosedFault:
    failure: ReplayFailure
    smallest: Json
    masked: MaskedRequest
    """This is `smallest` as a bug report shows it."""
    failed: int
    tried: int
    """The request was sent this many times, and `failed` of them showed the failure."""
    parts: list[Part] = field(default_factory=list)
    is_shrunk: bool = False
    """If it is shrunk and has no `parts`, the plainest request fails too."""
    flaws: list[str] = field(default_factory=list)
    """The mistakes in the request itself."""
    masked_flaws: list[str] = field(default_factory=list)

    @property
    def repeats(self) -> bool:
        return self.failed == self.tried


@dataclass
class Diagnosis:
    faults: list[DiagnosedFault] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    stopped: str = ""
    """The reason why it could not finish."""
    successes: int = 0
    """The number of times that the request succeeded before any fault showed."""
    succeeds_after_fix: bool = False
    succeeds_without_tools: list[str] = field(default_factory=list)


class Doctor:
    def __init__(self, replayer: Replayer, progress: Callable[[str], None]) -> None:
        self._replayer, self._api, self._progress = replayer, replayer.api, progress
        self.diagnosis = Diagnosis()
        self._unavoidable: set[str] = set()
        """Faults that no change of the request avoids."""

    def examine(self, body: Json, first: Answer) -> None:
        """`first` is the server's answer to `body`."""
        if first.failures and not first.response.ok:
            check_for_a_conversation(self._api, body)
        try:
            self._examine(Edited(self._api, body), first)
        except CannotGoOn as stop:
            self.diagnosis.stopped = str(stop)
        except KeyboardInterrupt:
            self.diagnosis.stopped = "it was interrupted"

    def _examine(self, request: Edited, answer: Answer) -> None:
        self._note_lost_input(answer)
        while not answer.failures:
            if not answer.response.served:
                raise CannotGoOn(answer.result.reason)
            self.diagnosis.successes += 1
            if self.diagnosis.successes == TRIES:
                return
            answer = self._replayer.send(request.body())
        passes = self.diagnosis.successes
        while failure := next(iter(self._new(answer.failures)), None):
            if len(self.diagnosis.faults) == MAX_CAUSES:
                raise CannotGoOn(f"it has found {MAX_CAUSES} faults, and there is another")
            after = self._find_cause(request, failure, passes)
            passes = 0
            if after and not broken_links(self._api, after.body()) <= broken_links(self._api, request.body()):
                return  # The next failure would be of the doctor's own making.
            if after:
                request, answer = after, self._replayer.send(after.body())
            elif answer.response.served:
                self._unavoidable.add(failure.key)
            else:
                return
        if request.removed or request.replaced:
            self.diagnosis.succeeds_after_fix = answer.response.served
            self._try_without_tools(request)

    def _new(self, failures: list[ReplayFailure]) -> list[ReplayFailure]:
        return [failure for failure in failures if failure.key not in self._unavoidable]

    def _find_cause(self, request: Edited, failure: ReplayFailure, passes: int) -> Edited | None:
        """Gives the request without the cause, if a part of it is the cause."""
        body = request.body()
        is_refusal = (failure.status or 0) >= 400
        limited = self._api.capped(body, REFUSAL_CAP) if is_refusal else body
        shrinker = Shrinker(request, lambda each: failure in self._replayer.failures(each))
        fault = DiagnosedFault(failure, body, MaskedRequest(Masker().request(body)), 1, 1 + passes)
        self.diagnosis.faults.append(fault)
        if not self._repeats(fault, body):
            return None
        self._progress(f"{failure.finding.rule}: looking for the cause")
        if failure in self._replayer.failures(limited):
            limits: dict[Location, Any] = {
                (name,): limited[name] for name in self._api.limit_fields if name in limited
            }
            shrinker.smallest = request.replacing(limits)
        try:
            shrinker.run()
        finally:
            fault.smallest, masker = shrinker.smallest.body(), Masker()
            fault.masked = MaskedRequest(masker.request(fault.smallest))
        # A failure that comes and goes leads the search astray, and is caught here.
        if not self._repeats(fault, fault.smallest):
            return None
        fault.parts, fault.is_shrunk = needed_parts(shrinker, masker), True
        fault.masked = self._try_masked(fault.masked.body, request.original, failure)
        if is_refusal:
            fault.parts[1:] = [
                part for part in fault.parts[1:] if not self._is_demanded(shrinker.smallest, part)
            ]
            fault.flaws = self._flaws_of(fault.smallest)
            fault.masked_flaws = self._flaws_of(fault.masked.body) if fault.flaws else []
        return without_cause(request, shrinker, fault.parts[0]) if fault.parts else None

    def _repeats(self, fault: DiagnosedFault, body: Json) -> bool:
        for _ in range(TRIES - 1):
            fault.failed += fault.failure in self._replayer.send(body).failures
            fault.tried += 1
        return fault.repeats

    def _try_masked(self, masked: Json, original: Json, failure: ReplayFailure) -> MaskedRequest:
        """Sends the request of the bug report once, to see what it does."""
        try:
            failures = self._replayer.failures(masked | {"model": original.get("model")})
        except CannotGoOn:
            return MaskedRequest(masked)
        if failure not in failures:
            return MaskedRequest(masked, fails=False)
        # This error cannot repeat the user's text, unless the server remembers it from an earlier request.
        users_words = set(re.findall(r"[a-z0-9]+", re.sub(r"\\[nrt]", " ", compact(original)).lower()))
        said = failures[failures.index(failure)].server_says
        return MaskedRequest(masked, True, masked_error(said, lambda word: word.lower() not in users_words))

    def _flaws_of(self, body: Json) -> list[str]:
        return [*sorted(broken_links(self._api, body)), *invalid_schemas(self._api, body)]

    def _is_demanded(self, smallest: Edited, part: Part) -> bool:
        """A valid request without it is refused for another reason, so it is no part of this cause."""
        body = smallest.without([part.location]).body()
        is_valid = not broken_links(self._api, body)
        return is_valid and any((each.status or 0) >= 400 for each in self._replayer.failures(body))

    def _try_without_tools(self, request: Edited) -> None:
        tools = changed_tools(request)
        if not tools or not all(fault.parts[0].tool for fault in self.diagnosis.faults if fault.parts):
            return
        body = Edited(self._api, request.original).without(tools).body()
        if not body.get("tools"):
            del body["tools"]
        answer = self._replayer.send(body)
        if answer.response.served and not self._new(answer.failures):
            self.diagnosis.succeeds_without_tools = list(tools.values())

    def _note_lost_input(self, answer: Answer) -> None:
        usage, parts = answer.response.turn.usage, answer.response.request.parts
        in_results = [inner for part in parts if isinstance(part, ResultPart) for inner in part.parts]
        words = sum(len(text.split()) for text in texts_in([*parts, *in_results]))
        if usage and usage.input and usage.input * 2 < words:
            self.diagnosis.notes.append(
                f"The server counted {usage.input:,} input tokens for {words:,} words. Unless it leaves out "
                "cached ones, it dropped part of the prompt: give it a larger context."
            )
