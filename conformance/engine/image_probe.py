"""Finds out whether a server gives its model images at all. That is the control for every case that has one."""

from collections.abc import Callable, Sequence

from conformance.apis import decode_exchange
from conformance.apis.common.response import DecodedResponse
from conformance.catalog.case import Case
from conformance.core.records.recording import Attempt, RecordedStep
from conformance.rules.images import is_ignored, is_image_check, tokens_an_image
from conformance.rules.judge.optional import probe_error


class ImageProbe:
    """A model that sees on one API can see on all, so to refuse or drop an image on another is a fault."""

    def __init__(self, cases: Callable[[], Sequence[Case]], run: Callable[[Case], Attempt]) -> None:
        self._cases, self._run = cases, run
        self._attempts: dict[str, Attempt] = {}
        self._tokens: int | None = None

    def refusal(self, api: str) -> RecordedStep | None:
        """Gives the probe's request on `api`, if that shows that the model gets no image or could not be judged."""
        self._ask(api)
        if self._tokens is not None or not (attempt := self._attempts.get(api)):
            return None
        first, *rest = _responses(attempt)
        checks = [each for each in rest[:1] if each.exchange.request.side]
        if probe_error(first):
            del self._attempts[api]  # The cause may pass.
        is_lacking = not first.served or any(is_ignored(first, each) for each in checks)
        return attempt.steps[0] if is_lacking else None

    def with_control(self, attempt: Attempt) -> Attempt:
        """Records the probe's result with each check of an image, for the rules."""
        steps = [
            step.model_copy(
                update={"expected": step.expected.model_copy(update={"tokens_an_image": self._tokens})}
            )
            if is_image_check(step.exchange.request.side)
            else step
            for step in attempt.steps
        ]
        return attempt.model_copy(update={"steps": steps})

    def _ask(self, api: str) -> None:
        for case in sorted(self._cases(), key=lambda case: case.api != api):
            if self._tokens is None and case.api not in self._attempts:
                self._attempts[case.api] = self._run(case)
                self._tokens = tokens_an_image(_responses(self._attempts[case.api]))


def _responses(attempt: Attempt) -> list[DecodedResponse]:
    return [decode_exchange(step.exchange) for step in attempt.steps]
