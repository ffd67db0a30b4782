"""Asks a server whether it has an optional feature, whichever cases a run has selected."""

import functools
from collections.abc import Callable, Collection

from conformance.apis import decode_exchange
from conformance.catalog.case import Case
from conformance.catalog.load import load_catalog
from conformance.catalog.optional import IMAGES, features
from conformance.core.records.recording import Attempt, RecordedStep
from conformance.engine.image_probe import ImageProbe
from conformance.rules.judge.optional import is_clean_refusal, probe_error


class Probes:
    """Only the status of a probe's answer counts here, so the served model need not hold its script."""

    def __init__(self, run: Callable[[Case], Attempt], apis: Collection[str]) -> None:
        self._run = run
        self.images = ImageProbe(lambda: [case for api in apis for case in _variants(IMAGES, api)], run)
        self._known: dict[tuple[str, str], RecordedStep | None] = {}

    def refusal(self, feature: str, api: str) -> RecordedStep | None:
        """Gives the probe's last request if it was refused or could not be judged, and otherwise None."""
        if feature == IMAGES:
            return self.images.refusal(api)
        if (feature, api) in self._known:
            return self._known[feature, api]
        last = None
        # A server that takes one variant has the feature, and to refuse another is then a fault.
        for case in _variants(feature, api):
            own = [step for step in self._run(case).steps if not step.expected.history_as]
            last = own[-1] if own else None
            response = last and decode_exchange(last.exchange)
            if response and probe_error(response):
                return last  # It is not kept, since the cause may pass.
            if not (response and is_clean_refusal(response)):
                last = None
                break
        self._known[feature, api] = last
        return last


def _variants(feature: str, api: str) -> list[Case]:
    return [each for each in _probe_cases() if each.name in features()[feature].probes and each.api == api]


@functools.cache
def _probe_cases() -> list[Case]:
    names = {name for feature in features().values() if not feature.required for name in feature.probes}
    return [case for case in load_catalog() if case.name in names]
