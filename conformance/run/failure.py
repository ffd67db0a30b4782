"""The text of a failed case: what is wrong, whom it breaks, the bytes, and how to see it again."""

import hashlib
import shlex
from collections.abc import Iterator

import httpx

from conformance.files import write_atomically
from conformance.judge.trial import Trial
from conformance.paths import cache_dir
from conformance.results.model import Result
from conformance.results.text import curl_line, describe_finding, one_line, printable
from conformance.run.config import RunConfig
from conformance.run.snapshots import REFERENCE_SNAPSHOTS, difference, transcript
from conformance.run.target import Plan
from conformance.terms import Level, Mode
from conformance.wire.exchange import Request

MAX_INLINE_BODY = 2000


def describe_failure(result: Result, trial: Trial, config: RunConfig, plan: Plan) -> str:
    return "\n".join(_lines(result, trial, config, plan))


def _lines(result: Result, trial: Trial, config: RunConfig, plan: Plan) -> Iterator[str]:
    if result.reason:
        yield f"could not judge: {one_line(result.reason)}"
    for finding in result.findings:
        if finding.level is not Level.NOTE:
            yield describe_finding(finding, with_bytes=finding.level is Level.MUST)
    yield f"\ncase: {one_line(result.purpose)}" + (
        f" ({', '.join(result.sources)})" if result.sources else ""
    )
    comparable = plan.target.mode is Mode.SCRIPTED and not config.cases and trial.snapshot_diff is None
    if comparable and (diff := difference(REFERENCE_SNAPSHOTS, result.id, transcript(trial))):
        yield "against the reference (a difference alone is no failure):"
        yield from (f"    {line}" for line in printable(diff).split("\n")[2:])
    if trial.steps:
        request = trial.steps[result.findings[0].step if result.findings else -1].exchange.request
        if serve := config.serve_command(httpx.URL(request.url).port):
            yield f"serve: {one_line(serve)}"
        yield f"curl:  {_curl(request, config)}"
    rerun = config.rerun_command(plan.target.url, plan.target.model)
    yield one_line(f"rerun: {rerun} --case {shlex.quote(result.id)}")


def _curl(request: Request, config: RunConfig) -> str:
    if len(request.body) <= MAX_INLINE_BODY and one_line(request.body) == request.body:
        return curl_line(request, None, config.api_key_env)
    name = f"{hashlib.sha256(request.body.encode()).hexdigest()[:12]}.json"
    path = (config.report or cache_dir()) / "requests" / name
    write_atomically(path, request.body)
    return curl_line(request, path, config.api_key_env)
