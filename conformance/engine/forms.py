"""Sends an API's request forms, many to a request, and splits a request that fails until each form at fault is named.

The attempt holds every request that went well, and the smallest failing request for each form. A larger request that
failed for the same reason is not kept.
"""

import contextlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from conformance.apis import decode_exchange
from conformance.apis.common.compare import is_as_written
from conformance.apis.common.error_classes import is_context_overflow
from conformance.apis.common.response import DecodedResponse
from conformance.catalog.forms import answer_to, forms_of, forms_sent_by, next_pack, turn_for, with_forms
from conformance.core.records.exchange import Ending
from conformance.core.records.recording import Attempt, RecordedStep
from conformance.core.records.request_forms import Answer, Form
from conformance.core.records.terms import Mode
from conformance.engine.attempt import CaseRunner
from conformance.rules.judge.reasons import error_reason


def send_forms(runner: CaseRunner) -> Attempt:
    sender = _Sender(runner)
    with contextlib.suppress(_CannotGoOn):
        sender.send_all()
        return Attempt(steps=sender.steps)
    return Attempt(steps=sender.steps, finished=False)


class _CannotGoOn(Exception):
    """The server fails in a way that no smaller request would explain."""


@dataclass(frozen=True)
class _Outcome:
    step: RecordedStep
    response: DecodedResponse

    @property
    def went_well(self) -> bool:
        expected = self.step.expected
        return self.response.served and (expected.any_reply or is_as_written(self.response.turn, expected))

    @property
    def is_refusal(self) -> bool:
        return 400 <= self.response.status < 500


class _Sender:
    def __init__(self, runner: CaseRunner) -> None:
        self._runner, self._case = runner, runner.case
        self._by_name = {form.name: form for form in forms_of(runner.case.api).forms}
        self._alone: dict[str, _Outcome] = {}
        self._works_without_forms: dict[Answer, bool] = {}
        self._blamed: set[str] = set()
        self._refused: set[str] = set()
        self._just_broken: list[RecordedStep] = []
        self.steps: list[RecordedStep] = []

    def send_all(self) -> None:
        waiting = forms_sent_by(self._case)
        while waiting := [*filter(self._is_worth_sending, waiting)]:
            pack = next_pack(waiting)
            packed = {form.name for form in pack}
            waiting = [form for form in waiting if form.name not in packed]
            self._check(pack)

    def _is_worth_sending(self, form: Form) -> bool:
        """A server that lacks a feature is not asked for each of its settings."""
        is_possible = self._works_without_forms.get(answer_to([form]), True)
        return is_possible and self._refused.isdisjoint(each.name for each in self._ancestors(form))

    def _ancestors(self, form: Form) -> Iterator[Form]:
        """The outermost comes first."""
        if form.parent:
            yield from self._ancestors(self._by_name[form.parent])
            yield self._by_name[form.parent]

    def _check(self, forms: Sequence[Form]) -> bool:
        """Says whether a request with all of them went well."""
        if not (forms := [*filter(self._is_worth_sending, forms)]):
            return True
        if (outcome := self._send(forms)).went_well:
            return True
        is_allowed = outcome.is_refusal and self._case.spec.forms == "refusable"
        if not self._plain_request_works(answer_to(forms)):
            self._check(forms)
        elif len(forms) == 1 and is_allowed:
            self._refused.add(forms[0].name)
            self._blame(forms, outcome)
        elif len(forms) == 1:
            self._blame_the_outermost(forms[0], outcome)
        else:
            parts_went_well = [self._check(part) for part in _split(forms, outcome.response.error_text)]
            if all(parts_went_well) and not (is_allowed or is_context_overflow(outcome.response)):
                self._blame_a_combination(forms, outcome)
        return False

    def _plain_request_works(self, answer: Answer) -> bool:
        """If not, no form is to blame, and the request is judged like any other case's."""
        if answer not in self._works_without_forms:
            outcome = self._send([], answer)
            self._works_without_forms[answer] = outcome.went_well
            if not outcome.went_well:
                self.steps.append(outcome.step)
                if answer == "text":
                    raise _CannotGoOn
        return self._works_without_forms[answer]

    def _blame_the_outermost(self, form: Form, outcome: _Outcome) -> None:
        """A server that fails on every reasoning item has one fault, and not one for each key of such an item."""
        for ancestor in self._ancestors(form):
            alone = self._send([ancestor])
            if not alone.went_well and alone.response.status == outcome.response.status:
                form, outcome = ancestor, alone
                break
        self._blame([form], outcome)

    def _blame_a_combination(self, forms: Sequence[Form], outcome: _Outcome) -> None:
        if self._send(forms).went_well:
            self.steps.append(outcome.step)  # It failed by chance.
            return
        for form in forms:
            others = [each for each in forms if each is not form]
            if others and not (smaller := self._send(others)).went_well:
                forms, outcome = others, smaller
        self._blame(forms, outcome)

    def _blame(self, forms: Sequence[Form], outcome: _Outcome) -> None:
        name = " with ".join(map(_shown, forms))
        if name not in self._blamed:
            self._blamed.add(name)
            feature = forms[0].known_as if len(forms) == 1 else None
            expected = outcome.step.expected.model_copy(update={"form": name, "provoked_by": feature or name})
            self.steps.append(outcome.step.model_copy(update={"expected": expected}))

    def _send(self, forms: Sequence[Form], answer: Answer | None = None) -> _Outcome:
        if len(forms) == 1 and forms[0].name in self._alone:
            return self._alone[forms[0].name]
        index = turn_for(self._case, answer or answer_to(forms))
        assert index is not None
        (step,) = replace(self._runner, case=with_forms(self._case, index, forms)).run().steps
        level = forms[0].level if forms else "served"
        expected = {
            "turn": index,
            "answer": "served" if level == "served" else "served-or-refused",
            "form_level": level,
            # A real model need only be asked: what it says shows nothing about a form.
            "any_reply": self._runner.mode is Mode.ANY_MODEL or any(form.any_reply for form in forms),
        }
        step = step.model_copy(update={"expected": step.expected.model_copy(update=expected)})
        outcome = _Outcome(step, decode_exchange(step.exchange))
        if step.exchange.ending is Ending.STALLED or error_reason(outcome.response):
            self.steps += [*self._just_broken, step]
            raise _CannotGoOn
        # If the next request finds no server, this is the one that killed it.
        self._just_broken = [step] if step.exchange.ending is Ending.BROKEN and not outcome.went_well else []
        if outcome.went_well:
            self.steps.append(step)
        if len(forms) == 1:
            self._alone[forms[0].name] = outcome
        return outcome


def _split(forms: Sequence[Form], error: str) -> tuple[Sequence[Form], Sequence[Form]]:
    """An error often names what it is about, which saves requests. The verdict does not depend on it."""
    places = [_place_in(error, form) for form in forms]
    named = [form for form, place in zip(forms, places, strict=True) if place == min(places)]
    if len(named) < len(forms):
        return named, [form for form in forms if form not in named]
    return forms[: len(forms) // 2], forms[len(forms) // 2 :]


def _place_in(error: str, form: Form) -> int:
    """Where the error first has the form's last key or type, unless that is only a step of a longer path."""
    word = re.findall(r"\w+", form.name.partition(": ")[0])[-1]
    found = re.search(rf"\b{word}(?![\w\[]|\.\w)", error)
    return found.start() if found else len(error)


def _shown(form: Form) -> str:
    is_a_path = any(mark in form.name for mark in ":[")
    return f"`{form.name}`" if is_a_path else form.name
