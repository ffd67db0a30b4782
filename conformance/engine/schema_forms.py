"""Sends a case's forms of JSON Schema together, and in ever smaller parts where that fails."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from conformance.apis import decode_exchange
from conformance.apis.common.error_classes import is_context_overflow
from conformance.apis.common.features import INVALID_SCHEMA
from conformance.apis.common.response import DecodedResponse
from conformance.catalog.schema_forms import Form, as_sent, forms_at, forms_in, with_only
from conformance.core.records.exchange import Ending
from conformance.core.records.recording import Attempt, RecordedStep
from conformance.core.records.schema_forms import SchemaFormsUse, SentForm
from conformance.core.records.terms import Mode
from conformance.engine.attempt import CaseRunner
from conformance.rules.judge.reasons import error_reason
from conformance.rules.schema_forms import first_lost_property, needs_fewer_forms, simplest

PARTS = 4
MAX_REQUESTS = {Mode.SCRIPTED: 200, Mode.ANY_MODEL: 40}


@dataclass
class FormSearch:
    runner: CaseRunner
    use: SchemaFormsUse
    failed_before: set[str]
    """The names of forms that failed alone in a like case of this run. This adds to it."""
    sent: int = 0
    follows_hints: bool = True
    dropped: list[DecodedResponse] = field(default_factory=list)
    """The responses that only led to others, and are not recorded."""
    not_sent: str = ""
    errors: dict[str, SentForm] = field(default_factory=dict)
    """The forms that got an error when sent alone."""

    def run(self) -> Attempt:
        forms = forms_in(self.use)
        whole, fails = self._send(forms)
        if not fails:
            return Attempt(steps=[whole])
        control, fails = self._send([])
        if fails or self.not_sent:
            self.dropped.append(decode_exchange(whole.exchange))
            why = self.not_sent or "no form could be judged, since the request fails with plain types too"
            return Attempt(steps=[control], not_sent=why)
        self.dropped.append(decode_exchange(control.exchange))
        order = [form.name for form in forms]
        steps = sorted(
            self._narrow(forms, whole), key=lambda step: order.index(step.expected.schema_forms[0].name)
        )
        return Attempt(steps=steps, not_sent=self.not_sent)

    def _narrow(self, forms: Sequence[Form], failed: RecordedStep) -> list[RecordedStep]:
        """Gives the steps to record for forms that failed together."""
        steps: list[RecordedStep] = []
        suspects, is_explained = self._suspects(forms, failed), False
        for whole in _parts(forms, suspects):
            part = [form for form in whole if not self._is_known_to_fail(form)]
            is_explained |= len(part) < len(whole)
            if suspects and whole[0] not in suspects and not is_explained:
                self.follows_hints = False
            if self.sent >= (most := MAX_REQUESTS[self.runner.mode]):
                self.not_sent = self.not_sent or f"some forms were left after {most} requests"
            if part and not self.not_sent:
                step, fails = self._send(part)
                steps += self._narrow(part, step) if fails and len(part) > 1 else [step]
                is_explained |= fails
        if not is_explained:
            return [*steps, failed]
        self.dropped.append(decode_exchange(failed.exchange))
        return steps

    def _suspects(self, forms: Sequence[Form], failed: RecordedStep) -> list[Form]:
        """Trying these alone saves requests. The verdict does not depend on them."""
        response = decode_exchange(failed.exchange)
        place = first_lost_property(response, failed.expected) if response.served else response.error_text
        named = forms_at(self.use, re.findall(r"item\d+", place)[:1]) if self.follows_hints else []
        found = [form for form in forms if form in named or form.name in self.failed_before]
        simpler = [each for form in found for each in form.builds_on if not response.served]
        return [form for form in forms if form in found or form in simpler]

    def _is_known_to_fail(self, form: Form) -> bool:
        """A strict form is always tried: a server may refuse a keyword in one place and ignore it in another."""
        if form.support == "invalid":
            return INVALID_SCHEMA in self.errors
        return not self.use.is_strict and any(each.name in self.errors for each in form.builds_on)

    def _send(self, forms: Sequence[Form]) -> tuple[RecordedStep, bool]:
        """Also tells whether fewer forms have to be sent to find the cause of a failure."""
        self.sent += 1
        case = with_only(self.runner.case, forms, is_scripted=self.runner.mode is Mode.SCRIPTED)
        (step,) = replace(self.runner, case=case).run().steps
        response, sent = decode_exchange(step.exchange), as_sent(self.use, forms)
        expected = step.expected.model_copy(update={"schema_forms": sent})
        if (
            step.exchange.ending is not Ending.COMPLETE
            or error_reason(response)
            or is_context_overflow(response)
        ):
            self.not_sent = "the remaining forms were not sent after this response"
        elif len(sent) == 1 and sent[0].support == "invalid" and response.status >= 500:
            # The fault is the status, whichever mistake the schema has.
            self.errors[INVALID_SCHEMA] = sent[0]
            expected = expected.model_copy(update={"provoked_by": INVALID_SCHEMA})
        elif len(sent) == 1 and not response.served:
            self.errors[sent[0].name] = sent[0]
            expected = expected.model_copy(update={"provoked_by": simplest(sent[0], self.errors).name})
        fails = not self.not_sent and needs_fewer_forms(response, expected, self.runner.mode)
        if fails and len(sent) == 1:
            self.failed_before.add(sent[0].name)
        return step.model_copy(update={"expected": expected}), fails


def _parts(forms: Sequence[Form], suspects: Sequence[Form]) -> list[Sequence[Form]]:
    if suspects:
        others = [form for form in forms if form not in suspects]
        return [part for part in (*([form] for form in suspects), others) if part]
    size = math.ceil(len(forms) / PARTS)
    return [forms[start : start + size] for start in range(0, len(forms), size)]
