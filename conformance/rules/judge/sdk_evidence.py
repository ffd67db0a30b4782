"""Checks what the rules predict of an SDK against what it did with the same bytes."""

from dataclasses import replace

from conformance.apis.common.api import SdkResult
from conformance.apis.common.excuses import SDK_RULES, Excuse
from conformance.apis.common.subjects import (
    ApiResponse,
    ScriptedResponse,
    SdkReplay,
    Step,
    Stream,
    SuccessfulResponse,
)
from conformance.core.jsonvalues import as_text, compact, parse_object
from conformance.core.records.expectation import Expectation
from conformance.core.records.terms import Mode
from conformance.rules.judge.candidate import Candidate

_SUBJECTS_OF_A_REPLY = (ScriptedResponse, SuccessfulResponse, Stream, ApiResponse)


def reconcile_with_sdk(candidates: list[Candidate], replay: SdkReplay, step: Step | None) -> list[Candidate]:
    """Takes the SDK out of the findings that predict its failure, where it has just read these bytes well.

    Where it failed, the predictions stay: the replay does not say which of several faults it failed on.
    """
    sdk, result = replay.sdk.client, replay.result
    script = step.expected if step and step.mode is Mode.SCRIPTED else None
    got_the_script = script is not None and _delivers(result, script)
    predicting = [each for each in candidates if not each.rule.explains.isdisjoint(SDK_RULES)]
    if any(each.rule.runs_client for each in candidates) and not got_the_script:
        # If a surer rule explains the failure, the SDK may have coped with the rest.
        explained = any(
            sdk in each.clients and Excuse.CLIENT_COPES not in each.rule.excuses for each in predicting
        )
        return [replace(each, client_coped=explained and each.clients == {sdk}) for each in candidates]

    # The SDK may agree with our own reading only because a fault hides the reply from both.
    lost_the_script = script and ((script.text and not result.text) or len(result.calls) < len(script.calls))

    def is_refuted(candidate: Candidate) -> bool:
        rule = candidate.rule
        if lost_the_script and not rule.explains.isdisjoint({"reply.text", "reply.calls"}):
            return False
        is_about_the_reply = rule.runs_client or issubclass(rule.subject, _SUBJECTS_OF_A_REPLY)
        return candidate in predicting or (got_the_script and is_about_the_reply)

    return [
        replace(each.coped_with_by(sdk), client_coped=each.clients == {sdk}) if is_refuted(each) else each
        for each in candidates
    ]


def _delivers(result: SdkResult, expected: Expectation) -> bool:
    calls = [
        (isinstance(call_id, str), name, parse_object(as_text(text))) for call_id, name, text in result.calls
    ]
    written = [(True, call.name, call.arguments) for call in expected.calls]
    is_exact = expected.answer == "served" and not (expected.violates_request or expected.any_reply)
    return (
        is_exact and not result.raised and result.text == expected.text and compact(calls) == compact(written)
    )
