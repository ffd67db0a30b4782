"""What it means for a case that the server lacks a feature which the case needs."""

from dataclasses import dataclass, field

from conformance.apis import decode_exchange
from conformance.apis.common.error_classes import is_context_overflow
from conformance.apis.common.response import DecodedResponse
from conformance.core.jsonvalues import show
from conformance.core.records.exchange import Ending
from conformance.core.records.recording import CaseRecording
from conformance.core.records.results import SetAside
from conformance.core.records.terms import Outcome
from conformance.rules.judge.policy import FilterResult
from conformance.rules.judge.reasons import error_reason

_REFUSAL_RULES = ("error.refused", "error.strict")


def probe_error(response: DecodedResponse) -> str | None:
    """A gateway may forbid a route that it does not know, although the key is good."""
    is_forbidden_route = response.exchange.request.side and response.status in (401, 403)
    return None if is_forbidden_route else error_reason(response)


def is_clean_refusal(response: DecodedResponse) -> bool:
    is_whole = 400 <= response.status < 500 and response.exchange.ending is Ending.COMPLETE
    return is_whole and not (probe_error(response) or is_context_overflow(response))


@dataclass
class Lack:
    """What the probes of a case's features showed."""

    features: list[str] = field(default_factory=list)
    """The server refuses these."""
    unjudged: dict[Outcome, str] = field(default_factory=dict)
    """Why the case cannot pass."""
    may_refuse: bool = False

    def excuse(self, filtered: FilterResult, response: DecodedResponse) -> None:
        """Sets aside only that a request was refused. A 5xx, or input that is dropped, stays a fault."""
        if not (self.may_refuse and is_clean_refusal(response)):
            return
        reason = next(iter(self.unjudged.values()))
        for each in filtered.reported.copy():
            if each.rule.id in _REFUSAL_RULES or response.exchange.request.side:
                filtered.reported.remove(each)
                filtered.set_aside.append(SetAside(**dict(each.finding), reason=reason, is_optional=True))


def lack_of(recording: CaseRecording) -> Lack:
    lack = Lack()
    # A server that refuses an ordinary request too has said nothing about any feature.
    if recording.control and not decode_exchange(recording.control.exchange).served:
        return lack
    for need in recording.needs:
        if need.refusal is None:
            continue
        response = decode_exchange(need.refusal.exchange)
        if why := probe_error(response):
            outcome, reason = Outcome.ERROR, f"the probe for {need.feature} could not be judged: {why}"
        else:
            lack.features.append(need.feature)
            said = f"HTTP {response.status} {show(response.error_text)}"
            outcome, reason = Outcome.UNSUPPORTED, f"the server refuses the probe for {need.feature}: {said}"
            if response.served:
                reason = f"the server serves the probe for {need.feature}, and none reaches the model"
        lack.unjudged.setdefault(outcome, reason)
        lack.may_refuse |= need.may_be_refused
    return lack
