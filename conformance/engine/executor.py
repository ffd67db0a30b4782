"""Plays and judges one case at a time, and blames a crash on the right one."""

import contextlib
import functools
import math
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from conformance.apis import api_named, decode_exchange
from conformance.apis.common.response import DecodedResponse
from conformance.catalog.case import Case
from conformance.catalog.controls import control_case
from conformance.catalog.senders import senders
from conformance.core.options import RunOptions
from conformance.core.records.exchange import Ending
from conformance.core.records.recording import Attempt, CaseRecording, RecordedStep
from conformance.core.records.results import Result
from conformance.core.records.terms import Level, Mode
from conformance.engine.access import Access
from conformance.engine.events import CaseFinished
from conformance.engine.play import play
from conformance.engine.snapshots import compare_or_update, transcript
from conformance.engine.target import RunContext
from conformance.rules.judge.controls import control_for, decoded_steps
from conformance.rules.judge.policy import LONG_REQUEST
from conformance.rules.judge.verdict import judge
from conformance.servers.state import Server, Watch

if TYPE_CHECKING:
    from conformance.scripted.counts import TokenCounts

CRASH_GRACE_SECONDS = 1.0
RESTART_SECONDS = 10.0
_OF_THE_REPLY = (
    "reply.",
    "tools.",
    "output.",
    "error.mid-answer",
    "error.status-5xx",
    "error.late",
    "server.alive",
)
# Fewer than is usual, so that an estimate errs on the side of the budget.
CHARACTERS_A_TOKEN = 3

SnapshotCheck = Callable[[Path, str, str], str | None]
"""From a folder, a case's id and its transcript to the difference from its snapshot."""
ServerLock = Callable[[bool], contextlib.AbstractContextManager[object]]
"""Holds the server, alone or beside others."""


class CaseExecutor:
    def __init__(self, options: RunOptions, context: RunContext, lock: ServerLock | None = None) -> None:
        """`lock` is for where other processes play cases on the same server."""
        self._options, self._context = options, context
        target = context.target
        self._access = Access(options, target.url if target.runner else "", context.runner_key)
        self._watch = Watch(context.folder) if target.runner else None
        self._lock = lock
        self._snapshots = context.snapshots(options)
        self._controls: dict[str, RecordedStep] = {}
        self._counts: dict[str, TokenCounts] = {}

    def execute(self, case: Case, check_snapshot: SnapshotCheck | None = None) -> CaseFinished:
        supported, mode = case.api in self._context.apis, self._context.target.mode
        attempts = [self._attempt(case) for _ in range(self._options.repeat)] if supported else []
        decoded = [decoded_steps(each) for each in attempts]
        spent = sum(tokens_spent(response) for steps in decoded for response, _ in steps)
        if self._snapshots and not case.spec.driver and case.api not in self._context.apis_without_snapshots:
            check = check_snapshot or functools.partial(
                compare_or_update, update=self._options.snapshot_update
            )
            attempts = [
                each.model_copy(update={"snapshot_diff": check(self._snapshots, case.id, transcript(steps))})
                for each, steps in zip(attempts, decoded, strict=True)
            ]
        recording = CaseRecording(
            id=case.id,
            api=case.api,
            mode=mode,
            purpose=case.spec.purpose,
            sources=case.spec.sources,
            needed_by=case.needed_by,
            sent_by=senders(case),
            unsupported=None if supported else f"the server has no {api_named(case.api).path}",
            attempts=attempts,
        )
        if needed := next(filter(None, (control_for(steps, mode) for steps in decoded)), None):
            control = control_case(case.api, case.stream, with_call=needed == "call")
            if control.id not in self._controls:
                self._controls[control.id] = self._attempt(control).steps[0]
                spent += tokens_spent(decode_exchange(self._controls[control.id].exchange))
            recording = recording.model_copy(update={"control": self._controls[control.id]})
            # One that failed is tried again, since the cause may have passed.
            if not decode_exchange(self._controls[control.id].exchange).served:
                del self._controls[control.id]
        # The rules on twins and on irregular output need the script's tokens before they can say anything.
        result = None if any(turn.twin or turn.expect.keeps for turn in case.spec.turns) else judge(recording)
        if self._context.dialect and (result is None or _depends_on_the_script(result)):
            recording = self._with_script_facts(case, recording)
            result = None
        result = result or judge(recording)
        return CaseFinished(
            result=result.model_copy(update={"agreed": case.agreed}), recording=recording, tokens_spent=spent
        )

    def _with_script_facts(self, case: Case, recording: CaseRecording) -> CaseRecording:
        from conformance.scripted.counts import TokenCounts  # Slow, and only a wrong reply needs it.

        context = self._context
        assert context.dialect
        assert context.handshake
        if case.api not in self._counts:
            counted_tokens = context.handshake_tokens.get(case.api)
            self._counts[case.api] = TokenCounts(context.dialect, context.handshake, counted_tokens)
        return with_script_facts(self._counts[case.api], case, recording)

    def _attempt(self, case: Case) -> Attempt:
        with self._locked(exclusive=case.alone):
            attempt = self._play(case)
        queued = self._lock and any(step.exchange.ending is Ending.STALLED for step in attempt.steps)
        if (attempt.crash is not None or queued) and not case.alone:
            # Another case may have killed it or kept it busy. Only what happens alone is held against this one.
            with self._locked(exclusive=True):
                attempt = self._play(case)
        return attempt

    def _locked(self, exclusive: bool) -> contextlib.AbstractContextManager[object]:
        return self._lock(exclusive) if self._lock else contextlib.nullcontext()

    def _play(self, case: Case) -> Attempt:
        if self._watch is None:
            return self._play_at(case, self._context.target.url, self._context.target.model)
        server, log_size = self._watch.current(), self._watch.log_size()
        attempt = self._play_at(case, server.url, server.model)
        lost = any(
            step.exchange.ending in (Ending.BROKEN, Ending.UNREACHABLE) or step.exchange.status == 502
            for step in attempt.steps
        )
        crash = self._watch.crash(server.generation, CRASH_GRACE_SECONDS if lost else 0)
        # Beside other cases, a line could be about any of them.
        logged = [] if self._lock else self._watch.logged_errors(log_size)
        if crash is None and (logged or self._went_wrong(attempt)) and self._hangs(case, attempt, server):
            self._watch.report_hang(server.generation)
            crash = self._watch.crash(server.generation, RESTART_SECONDS)
        blank = self._access.endpoint(server.url, case.api).secrets.blank_text
        return attempt.model_copy(
            update={"crash": crash and blank(crash), "server_log": [*map(blank, logged)]}
        )

    def _went_wrong(self, attempt: Attempt) -> bool:
        is_scripted = self._context.target.mode is Mode.SCRIPTED  # A real model may just be slow.
        return any(
            (step.exchange.status or 0) >= 500 or (is_scripted and step.exchange.ending is Ending.STALLED)
            for step in attempt.steps
        )

    def _hangs(self, case: Case, attempt: Attempt, server: Server) -> bool:
        """A server that fails may keep its slot for good, and each later case would get the blame."""
        # It may still be reading a long prompt that was given up.
        is_busy = any(
            step.exchange.ending is Ending.STALLED and len(step.exchange.request.body) >= LONG_REQUEST
            for step in attempt.steps
        )
        if case.needs_upstream or is_busy:
            return False
        plainest = self._play_at(control_case(case.api, False, with_call=False), server.url, server.model)
        return plainest.steps[0].exchange.ending is Ending.STALLED

    def _play_at(self, case: Case, url: str, model: str) -> Attempt:
        endpoint, mode = self._access.endpoint(url, case.api, case), self._context.target.mode
        if not case.spec.driver:
            return play(
                case, endpoint, model, mode, self._context.limit_fields[case.api], self._context.upstream
            )
        from conformance.engine.real_clients import drive  # Slow, and few runs have a real client.

        return drive(case, endpoint, model, mode)


def with_script_facts(counts: "TokenCounts", case: Case, recording: CaseRecording) -> CaseRecording:
    def counted(step: RecordedStep) -> RecordedStep:
        turn = step.expected.turn or 0
        facts = {
            "script": counts.text_of(case, turn),
            "script_tokens": counts.of_turn(case, turn),
            "written_tokens": counts.written(case, turn),
            "spells_a_marker": counts.spells_a_marker(case, turn),
        }
        return step.model_copy(update={"expected": step.expected.model_copy(update=facts)})

    attempts = [each.model_copy(update={"steps": [*map(counted, each.steps)]}) for each in recording.attempts]
    return recording.model_copy(update={"attempts": attempts})


def _depends_on_the_script(result: Result) -> bool:
    """A fault in the reply, or an error that the reply may have caused."""
    return any(
        finding.rule.startswith(_OF_THE_REPLY)
        for finding in result.findings
        if finding.level is not Level.NOTE
    )


def tokens_spent(response: DecodedResponse) -> int:
    """By the server's count, and by size where it gives none."""
    turn, usage = response.turn, response.turn.usage
    if not response.ok:
        return 0
    written = len(turn.reasoning) + len(turn.text) + sum(len(call.arguments) for call in turn.calls)
    counts = (usage.input, usage.output) if usage else (None, None)
    sizes = (len(response.exchange.request.body), written)
    return sum(
        max(count or 0, 0) or math.ceil(size / CHARACTERS_A_TOKEN)
        for count, size in zip(counts, sizes, strict=True)
    )
