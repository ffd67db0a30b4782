"""Brings results from earlier releases up to date as they are loaded. No other code knows what those lacked."""

import functools
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TypeVar

from conformance.apis import APIS, api_named
from conformance.apis.common.error_classes import own_words
from conformance.apis.common.features import unusual_features
from conformance.catalog.case import Case
from conformance.catalog.load import load_catalog
from conformance.core.jsonvalues import Json, parse_object
from conformance.core.records.exchange import Request
from conformance.core.records.results import Finding, Result, Run
from conformance.core.records.script import Tripwire
from conformance.core.records.terms import CONCLUSIVE
from conformance.reports.consequences import deduplicate
from conformance.reports.scores import BASICS, broken_basics
from conformance.rules.errors import FAILED_REQUEST_RULES, INVALID_REQUEST, REQUEST_OF, failure_key
from conformance.rules.prompt import loss_key, uncounted_key

_Run = TypeVar("_Run", bound=Run)
RequestOf = Callable[[Result, int], Request | None]
"""Gives the request of a result's step, if that was kept."""


def upgrade(run: _Run, request_of: RequestOf) -> _Run:
    results = run.results
    if not all("fault" in each.model_fields_set for result in results for each in result.findings):
        results = deduplicate(_with_keys(results, request_of))
    if any(result.agreed is None for result in results):
        results = _with_controls(results)
    key_variable = re.search(r"--api-key-env[= ](\w+)", run.rerun)
    update = {"api_key_env": key_variable[1]} if key_variable and not run.api_key_env else {}
    target = run.target
    if target.flags and target.flags.startswith("-c ") and '"$' in target.flags:
        # Pieces of a runner's shell script were stored before its notes.
        target = target.model_copy(update={"flags": target.flags.partition("; ")[2]})
    context = re.search(r"\b[A-Z_]*CONTEXT[A-Z_]*=\d+", run.server_script)
    if context and "setting" not in target.model_fields_set:
        target = target.model_copy(update={"setting": context[0]})
    return run.model_copy(update={"results": results, "target": target, **update})


@functools.cache
def _shipped() -> dict[str, Case]:
    return {case.id: case for case in load_catalog()}


def _with_keys(results: list[Result], request_of: RequestOf) -> list[Result]:
    """Nothing was sent again to find what provoked a failure, so that is inferred.

    Failures with the same error are taken to be one fault, provoked by what all their requests have in common.
    """
    keys: dict[tuple[str, str], str] = {}
    by_error: dict[str, list[tuple[Result, Finding]]] = defaultdict(list)
    for result in results:
        case = _shipped().get(result.id)
        for finding in (each for each in result.findings if not each.fault):
            turns = case.spec.turns[finding.step : finding.step + 1] if case else []
            if finding.rule in FAILED_REQUEST_RULES:
                if turns and turns[0].expect.answer == "refused":
                    keys[result.id, finding.symptom] = failure_key(INVALID_REQUEST + result.case)
                else:
                    error = " ".join(own_words(finding.message.partition(': "')[2][:-1]))
                    by_error[error].append((result, finding))
            elif (
                finding.rule.startswith("prompt.") and turns and (request := request_of(result, finding.step))
            ):
                keys[result.id, finding.symptom] = _key_of_a_loss(finding, turns[0].tripwire, request)
    for failures in by_error.values():
        suspects = [_suspects(request_of(result, finding.step)) for result, finding in failures]
        common = (name for name in suspects[0] if all(name in each for each in suspects))
        key = failure_key(next(common, REQUEST_OF + min(result.case for result, _ in failures)))
        keys |= {(result.id, finding.symptom): key for result, finding in failures}

    def keyed(result: Result) -> Iterable[Finding]:
        for each in result.findings:
            yield each.model_copy(update={"fault": each.fault or keys.get((result.id, each.symptom), "")})

    return [
        result.model_copy(update={"findings": [*keyed(result)]}) if result.findings else result
        for result in results
    ]


def _key_of_a_loss(finding: Finding, tripwire: Tripwire | None, request: Request) -> str:
    api = api_named(request.api)
    sent = api.read_request(_parsed(request.body))
    if finding.rule == "prompt.input-tokens":
        return uncounted_key(api, sent)
    if tripwire and tripwire.missing and tripwire.means == finding.cause:
        return loss_key(sent, tripwire.phrases)
    return ""


def _suspects(request: Request | None) -> list[str]:
    if not (request and request.api in APIS):
        return []
    return unusual_features(APIS[request.api], _parsed(request.body))


@functools.lru_cache(maxsize=256)
def _parsed(body: str) -> Json:
    """An agent's request is large, and many runs have the same one."""
    return parse_object(body) or {}


def _with_controls(results: list[Result]) -> list[Result]:
    """The first release sent no positive controls, so the basic cases stand in for them."""
    old = {result.id for result in results if result.agreed is None}

    def unproven(result: Result, why: str) -> Result:
        is_judged = result.id in old and result.outcome in CONCLUSIVE and not result.reason
        return result.model_copy(update={"reason": why}) if is_judged else result

    results = [
        unproven(each, "the server counted no output") if each.musts and not each.output_tokens else each
        for each in results
    ]
    broken, upgraded = broken_basics(results), []
    for result in results:
        if (case := _shipped().get(result.id)) and (result.api, _control_of(case)) in broken:
            result = unproven(result, "this shows nothing, since an ordinary request fails too")
        agreed = case is None or case.agreed if result.id in old else result.agreed
        upgraded.append(result.model_copy(update={"agreed": agreed}))
    return upgraded


def _control_of(case: Case) -> str | None:
    rests_on_absence = any(
        turn.contrary is not None or turn.expect.answer != "served" for turn in case.spec.turns
    )
    return BASICS[1 if any(case.tools) else 0] if rests_on_absence else None
