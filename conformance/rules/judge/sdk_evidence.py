"""Holds what the rules predict of an SDK to what it did with the same bytes."""

from dataclasses import replace

from conformance.apis.common.api import SdkResult
from conformance.apis.common.excuses import Excuse
from conformance.apis.common.groups import SDK_RULES
from conformance.apis.common.rule import Rule
from conformance.apis.common.subjects import ScriptedResponse, SdkReplay, Step
from conformance.core.jsonvalues import as_text, compact, parse_object
from conformance.core.records.expectation import Expectation
from conformance.core.records.terms import Mode
from conformance.rules.judge.candidate import Candidate


def as_the_sdk_fared(candidates: list[Candidate], replay: SdkReplay, step: Step | None) -> list[Candidate]:
    """Where the SDK has just read these bytes well, a rule that predicts its failure may not name it."""
    got_the_script = (
        step is not None and step.mode is Mode.SCRIPTED and _delivers(replay.result, step.expected)
    )
    if any(each.rule.runs_client for each in candidates) and not got_the_script:
        return _without_unproven(candidates, replay.sdk.client)

    def corrected(candidate: Candidate) -> Candidate:
        rule, finding = candidate.rule, candidate.finding
        of_the_reply = rule.runs_client or rule.subject is ScriptedResponse
        if rule.explains.isdisjoint(SDK_RULES) and not (got_the_script and of_the_reply):
            return candidate
        if replay.sdk.client in finding.breaks and _lost_the_script(replay.result, step, rule):
            return candidate
        breaks = [name for name in finding.breaks if name != replay.sdk.client]
        coped = bool(finding.breaks) and not breaks
        return replace(candidate, finding=finding.model_copy(update={"breaks": breaks}), client_coped=coped)

    return [corrected(each) for each in candidates]


def _without_unproven(candidates: list[Candidate], client: str) -> list[Candidate]:
    """Where a surer rule already explains the SDK's failure, it may have coped with the rest."""
    predicting = [
        each for each in candidates if client in each.finding.breaks and each.rule.explains & {*SDK_RULES}
    ]
    if all(Excuse.CLIENT_COPES in each.rule.excuses for each in predicting):
        return candidates
    return [replace(each, client_coped=each.finding.breaks == [client]) for each in candidates]


def _lost_the_script(result: SdkResult, step: Step | None, rule: Rule) -> bool:
    """The SDK agrees with our own reading, but only because the fault hides the reply from both."""
    if (
        step is None
        or step.mode is not Mode.SCRIPTED
        or rule.explains.isdisjoint({"reply.text", "reply.calls"})
    ):
        return False
    return bool(step.expected.text and not result.text) or len(result.calls) < len(step.expected.calls)


def _delivers(result: SdkResult, expected: Expectation) -> bool:
    calls = [
        (isinstance(call_id, str), name, parse_object(as_text(text))) for call_id, name, text in result.calls
    ]
    written = [(True, call.name, call.arguments) for call in expected.calls]
    is_exact = expected.answer == "served" and not (expected.contrary or expected.any_reply)
    return (
        is_exact and not result.raised and result.text == expected.text and compact(calls) == compact(written)
    )
