"""A proxy's results, masked. A finding can quote the traffic, so each is made again from the masked exchange."""

import re
from collections.abc import Callable

from conformance.apis import APIS
from conformance.core.jsonvalues import compact, parse_object
from conformance.core.records.exchange import Exchange, Request
from conformance.core.records.recording import CaseRecording
from conformance.core.records.results import Finding, Report, Result, Run, Sent
from conformance.reports.masking import Masker, masked_error
from conformance.rules.judge.verdict import as_captured, judge

MAX_ANSWER = 32 * 1024
PUBLIC_URL = "http://localhost:8080/v1"
_DATED_FEATURES = re.compile(r"(([a-z][a-z0-9-]*-)?20\d\d-?\d\d-?\d\d,? *)+|responses=experimental")


def masked_report(run: Run, recording_of: Callable[[Result], CaseRecording | None]) -> Report:
    """The first exchange with a symptom stands for all that have it.

    Nothing was sent again to find what provoked a failure, so only their symptoms tell these faults apart.
    """
    examples: dict[str, Finding] = {}
    results, requests = [], {}
    for result in run.results:
        if new := [finding for finding in result.findings if finding.symptom not in examples]:
            again: list[Finding] = []
            if (recording := recording_of(result)) and recording.attempts and recording.attempts[0].steps:
                exchange = _masked_exchange(recording.attempts[0].steps[0].exchange)
                again = judge(as_captured(result.id, exchange)).findings
                answer = exchange.body.decode() if len(exchange.body) <= MAX_ANSWER else None
                requests[result.id] = {
                    0: Sent(request=exchange.request, status=exchange.status, answer=answer)
                }
            examples |= {finding.symptom: _masked_finding(finding, again) for finding in new}
        findings = [
            examples[each.symptom].model_copy(update={} if each in new else {"excerpt": None})
            for each in result.findings
        ]
        public = result.model_dump(
            include={"id", "outcome", "api", "agreed", "input_tokens", "output_tokens"}
        )
        results.append(Result(**public, findings=findings, reason=masked_error(result.reason)))
    about = run.model_dump(include={"started", "suite_version", "sdk_versions"})
    target = run.target.model_copy(update={"url": ""})
    return Report(**about, target=target, results=results, requests=requests)


def public_request(request: Request) -> Request:
    """Hides the URL, and keeps only the headers that choose a dated version or feature of an API."""
    headers = {
        name: value
        for name, value in request.headers.items()
        if name.startswith(("anthropic-", "openai-")) and _DATED_FEATURES.fullmatch(value)
    }
    return request.model_copy(update={"url": PUBLIC_URL + APIS[request.api].path, "headers": headers})


def _masked_exchange(exchange: Exchange) -> Exchange:
    masker, request = Masker(), public_request(exchange.request)
    body = parse_object(request.body)
    masked = masker.body(request.body.encode()).decode() if body is None else compact(masker.request(body))
    content_type = re.match(
        r"(application|text)/(json|event-stream|plain|html)", exchange.headers.get("content-type", "")
    )
    return Exchange(
        request=request.model_copy(update={"body": masked}),
        status=exchange.status,
        headers={"content-type": content_type[0]} if content_type else {},
        body=masker.body(exchange.body),
        ending=exchange.ending,
        detail=masked_error(exchange.detail),
    )


def _masked_finding(finding: Finding, again: list[Finding]) -> Finding:
    alike = [each for each in again if each.rule == finding.rule]
    same = next((each for each in alike if each.symptom == finding.symptom), alike[0] if alike else None)
    message = same.message if same else "the details are private; `conformance check` shows them"
    return Finding(
        rule=finding.rule,
        level=finding.level,
        breaks=finding.breaks,
        releases=finding.releases,
        copes=finding.copes,
        measured_as=finding.measured_as,
        message=message,
        cause=same.cause if same else "",
        excerpt=same.excerpt if same else None,
    )
