"""Sends a failed case's requests again with changes, for the evidence that findings, advice and bug reports give."""

from collections.abc import Callable

from conformance.apis import decode_exchange
from conformance.apis.common.features import features_of
from conformance.core.jsonvalues import compact, edited
from conformance.core.records.exchange import Ending, Exchange, Request
from conformance.core.records.recording import CaseRecording, RecordedStep
from conformance.core.records.results import Finding, Result
from conformance.engine.departure import find_departure
from conformance.engine.smallest import SMALL_ENOUGH, smallest_exchange
from conformance.rules.errors import FAILED_REQUEST_RULES
from conformance.rules.reply import AGAINST_THE_SCRIPT

Send = Callable[[Request], Exchange]


class SecondLook:
    """It is only for the scripted model, whose answers cost nothing and repeat."""

    def __init__(self, shrinks: bool) -> None:
        self._shrinks = shrinks
        self._smallest: dict[tuple[str, str], int] = {}
        """The size of the smallest request that has shown each fault."""

    def at(self, recording: CaseRecording, result: Result, send: Send) -> CaseRecording:
        attempt = recording.attempts[result.attempt]
        steps = list(attempt.steps)
        for index, step in enumerate(steps):
            musts = [finding for finding in result.musts if finding.step == index]
            if musts and step.exchange.ending is Ending.COMPLETE and not step.exchange.request.side:
                steps[index] = self._shrunk(recording, _with_causes(step, musts, send), musts, send)
        attempts = [
            each.model_copy(update={"steps": steps}) if each is attempt else each
            for each in recording.attempts
        ]
        return recording.model_copy(update={"attempts": attempts})

    def _shrunk(
        self, recording: CaseRecording, step: RecordedStep, musts: list[Finding], send: Send
    ) -> RecordedStep:
        """A fault's request is shrunk once, unless a later case starts from a smaller one."""
        size, faults = len(step.exchange.request.body), [(each.key, each.symptom) for each in musts]
        if not self._shrinks or all(self._smallest.get(each, size + 1) <= size for each in faults):
            return step
        smallest = smallest_exchange(recording, step, send) if size > SMALL_ENOUGH else None
        size = len(smallest.request.body) if smallest else size
        self._smallest |= {each: min(size, self._smallest.get(each, size)) for each in faults}
        return step.model_copy(update={"smallest": smallest})


def _with_causes(step: RecordedStep, musts: list[Finding], send: Send) -> RecordedStep:
    rules, update = {finding.rule for finding in musts}, dict[str, object]()
    if rules & AGAINST_THE_SCRIPT:
        update["departure"] = find_departure(step.exchange, step.expected.script, send)
    if rules & FAILED_REQUEST_RULES and step.expected.answer == "served":
        failed = decode_exchange(step.exchange)
        api, body = failed.decoded_by, failed.request.body
        if edits := features_of(api, body).get(step.expected.provoked_by or ""):
            # The model's output has no part in this, and may provoke another fault.
            without = compact(api.capped(edited(body, edits), 1))
            answer = send(step.exchange.request.model_copy(update={"body": without}))
            update["served_without"] = decode_exchange(answer).served
    return step.model_copy(update={"expected": step.expected.model_copy(update=update)})
