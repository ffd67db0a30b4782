"""The text of a failed case: what is wrong, whom it breaks, the bytes, and how to see it again."""

import shlex
from collections.abc import Iterator
from pathlib import Path

from conformance.core.files import write_atomically
from conformance.core.jsonvalues import show
from conformance.core.paths import cache_dir
from conformance.core.records.exchange import Request
from conformance.core.records.results import Finding, Result, Target
from conformance.core.records.terms import CONCLUSIVE, Level, Mode, Outcome
from conformance.core.text import digest, one_line, printable
from conformance.engine.commands import rerun_command, serve_command
from conformance.engine.events import CaseFinished
from conformance.engine.plan import Plan
from conformance.engine.snapshots import REFERENCE_SNAPSHOTS, difference, transcript
from conformance.reports.text import (
    curl_line,
    describe_finding,
    fits_a_command_line,
    log_beside,
    names_a_reply,
    script_behind,
)
from conformance.rules.judge.reasons import decoded_steps


def gate_status(result: Result, plan: Plan) -> str:
    """Says how the case counts in this run, in pytest's words."""
    baseline, updating = plan.known_failures, plan.update_baseline
    if baseline.is_lost(result) and not updating:
        return "failed"
    if result.outcome not in CONCLUSIVE:
        return "error" if result.outcome is Outcome.ERROR else "skipped"
    is_fixed = baseline.fixed(result) and not plan.regressions_only
    if not updating and (baseline.new_failures(result) or is_fixed):
        return "failed"
    return "xfailed" if result.outcome is Outcome.FAIL else "passed"


def explain_status(finished: CaseFinished, plan: Plan, target: Target) -> str:
    """Says why a case is `failed` or `error`."""
    result, baseline = finished.result, plan.known_failures
    if baseline.is_lost(result):
        return one_line(
            f"the baseline has this case as judged, and it is now {result.outcome}: {result.reason}"
        )
    if not baseline.new_failures(result) and (fixed := baseline.fixed(result)):
        advice = "remove it from the baseline, or run with --update-baseline"
        return one_line(f"{', '.join(entry.rule for entry in fixed)} no longer fails here; {advice}")
    lines = [f"could not judge: {one_line(result.reason)}"] if result.outcome is Outcome.ERROR else []
    findings = [finding for finding in result.findings if finding.level is not Level.NOTE]
    lines += [
        describe_finding(finding, with_bytes=finding.level is Level.MUST, result=result)
        for finding in findings
    ]
    step = findings[0].step if findings else -1
    return "\n".join(
        [*lines, *background(result), "", *reproduction(finished, step, plan, target, in_full=True)]
    )


def background(result: Result, finding: Finding | None = None) -> list[str]:
    """Gives what the model was to write, and what the server logged. The default is the result's first finding."""
    if not (finding := finding or next(iter(result.findings), None)):
        return []
    script = script_behind(result, finding)
    lines = [f"  the model was scripted to write: {one_line(show(script, 600))}"] if script else []
    return [*lines, *(f"  server's log: {one_line(line)}" for line in log_beside(result, finding))]


def reproduction(
    finished: CaseFinished, step: int, plan: Plan, target: Target, in_full: bool
) -> Iterator[str]:
    """Gives the commands that show a failure again."""
    result, attempts = finished.result, finished.recording.attempts
    sources = f" ({', '.join(result.sources)})" if result.sources else ""
    yield one_line(f"case:  {result.id}: {result.purpose}{sources}")
    if attempts and (attempt := attempts[result.attempt]).steps:
        comparable = (
            target.mode is Mode.SCRIPTED and plan.selection.is_shipped and attempt.snapshot_diff is None
        )
        if (
            in_full
            and comparable
            and (diff := difference(REFERENCE_SNAPSHOTS, result.id, transcript(decoded_steps(attempt))))
        ):
            yield "against the reference (a difference alone is no failure):"
            yield from (f"    {line}" for line in printable(diff).split("\n")[2:])
        request = attempt.steps[step].exchange.request
        # A stored response's id is of no use on a server that has been started again.
        if not (plan.runner and len(attempt.steps) > 1 and names_a_reply(request)):
            if serve := serve_command(plan, request.url):
                yield f"serve: {one_line(serve)}"
            yield f"curl:  {_curl(request, plan)}"
    yield one_line(f"rerun: {rerun_command(plan, target)} --case {shlex.quote(result.id)}")


def _curl(request: Request, plan: Plan) -> str:
    if fits_a_command_line(request.body):
        return curl_line(request, None, plan.api_key_env)
    return curl_line(request, saved_body(request, plan), plan.api_key_env)


def saved_body(request: Request, plan: Plan) -> Path:
    path = (plan.report or cache_dir()) / "requests" / f"{digest(request.body, 12)}.json"
    write_atomically(path, request.body)
    return path
