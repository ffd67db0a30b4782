"""Runs and judges one case at a time, and blames a crash on the right one."""

import contextlib
import functools
import math
from collections.abc import Callable
from pathlib import Path

from conformance.apis import api_named, decode_exchange
from conformance.apis.common.response import DecodedResponse
from conformance.catalog.case import Case
from conformance.catalog.controls import control_case
from conformance.catalog.optional import IMAGES, may_be_refused, needs_of, probed_by
from conformance.catalog.senders import senders
from conformance.core.jsonvalues import Json, compact
from conformance.core.records.exchange import Ending, Exchange, Request
from conformance.core.records.recording import Attempt, CaseRecording, NeededFeature, RecordedStep
from conformance.core.records.terms import Mode
from conformance.engine.attempt import CaseRunner
from conformance.engine.events import CaseFinished
from conformance.engine.forms import send_forms
from conformance.engine.probes import Probes
from conformance.engine.provocation import find_provocation, may_have_failed
from conformance.engine.schema_forms import FormSearch
from conformance.engine.second_look import SecondLook
from conformance.engine.snapshots import compare_or_update, transcript
from conformance.engine.target import RunContext
from conformance.rules.judge.optional import is_clean_refusal
from conformance.rules.judge.policy import LONG_REQUEST
from conformance.rules.judge.reasons import control_for, decoded_steps
from conformance.rules.judge.verdict import judge
from conformance.scripted.counts import TokenCounts
from conformance.scripted.irregular import slip_made
from conformance.servers.state import Server, Watch
from conformance.wire.client import Endpoint, send_once

CRASH_GRACE_SECONDS = 1.0
RESTART_SECONDS = 10.0
# A token usually has more characters, so an estimate from this does not overspend a budget.
CHARACTERS_A_TOKEN = 3

SnapshotCheck = Callable[[Path, str, str], str | None]
"""Takes a folder, a case's id and its transcript, and gives the difference from its snapshot."""
ServerLock = Callable[[bool], contextlib.AbstractContextManager[object]]
"""Holds the server, alone or beside others."""


class CaseExecutor:
    def __init__(self, context: RunContext, lock: ServerLock = contextlib.nullcontext) -> None:
        """Give a `lock` if other processes run cases on the same server."""
        self.context, self._plan, self._lock = context, context.plan, lock
        self._is_shared = lock is not contextlib.nullcontext
        self._watch = Watch(context.folder) if context.plan.runner else None
        self._spent_on_probes = 0
        self._failed_schema_forms: dict[bool, set[str]] = {}
        self._controls: dict[str, RecordedStep] = {}
        self._probes = Probes(self._run_probe, context.probe.apis)
        self._second_look = SecondLook(shrinks=context.plan.report is not None)
        self._script_facts: dict[object, dict[str, object]] = {}

    def execute(self, case: Case, check_snapshot: SnapshotCheck | None = None) -> CaseFinished:
        supported, mode = case.api in self.context.probe.apis, self.context.target.mode
        features = needs_of(case) if supported else []
        # A probe's own case is the probe, unless it is refused: another of its variants may still be served.
        asked = [name for name in features if name == IMAGES or name not in probed_by(case)]
        refusals = {name: self._probes.refusal(name, case.api) for name in asked}
        sent_by = senders(case)
        optional = {name for name in features if may_be_refused(case, name, sent_by)}
        may_refuse = any(step and name in optional for name, step in refusals.items())
        attempts = [self._attempt(case, may_refuse) for _ in range(self._plan.repeat)] if supported else []
        attempts = [*map(self._probes.images.with_control, attempts)]
        decoded = [decoded_steps(each) for each in attempts]
        if any(is_clean_refusal(response) for steps in decoded for response, _ in steps):
            refusals |= {name: self._probes.refusal(name, case.api) for name in probed_by(case)}
        spent = sum(tokens_spent(response) for steps in decoded for response, _ in steps)
        if (snapshots := self.context.snapshots) and not (case.spec.driver or case.copy_of):
            check = check_snapshot or functools.partial(compare_or_update, update=self._plan.snapshot_update)
            attempts = [
                each.model_copy(update={"snapshot_diff": check(snapshots, case.id, transcript(steps))})
                for each, steps in zip(attempts, decoded, strict=True)
            ]
        recording = CaseRecording(
            id=case.id,
            api=case.api,
            mode=mode,
            purpose=case.spec.purpose,
            sources=case.spec.sources,
            needed_by=case.needed_by,
            sent_by=sent_by,
            is_task=bool(case.spec.driver),
            needs=[
                NeededFeature(feature=name, may_be_refused=name in optional, refusal=refusals.get(name))
                for name in features
            ],
            unsupported=None if supported else f"the server has no {api_named(case.api).path}",
            attempts=attempts,
        )
        if needed := next(filter(None, (control_for(steps, mode) for steps in decoded if steps)), None):
            control = control_case(case.api, case.stream, with_call=needed == "call")
            step = self._controls.get(control.id) or self._attempt(control).steps[0]
            recording = recording.model_copy(update={"control": step})
            if control.id not in self._controls:
                spent += tokens_spent(response := decode_exchange(step.exchange))
                if response.served:  # A control that failed is tried again, since the cause may pass.
                    self._controls[control.id] = step
        result = judge(recording)
        if result.musts and mode is Mode.SCRIPTED and _can_be_sent_again(case, recording):
            with self._lock(case.alone):
                recording = self._second_look.at(recording, result, functools.partial(self._send_again, case))
            result = judge(recording)
        result = result.model_copy(update={"agreed": case.agreed})
        spent, self._spent_on_probes = spent + self._spent_on_probes, 0
        return CaseFinished(result=result, recording=recording, tokens_spent=spent)

    def _send_again(self, case: Case, request: Request) -> Exchange:
        exchange = send_once(self._plan.access.endpoint(self._url(), case.api, case), request)
        self._spent_on_probes += tokens_spent(decode_exchange(exchange))
        return exchange

    def _url(self) -> str:
        return self._watch.current().url if self._watch else self.context.target.url

    def _run_probe(self, case: Case) -> Attempt:
        with self._lock(case.alone):
            attempt = self._run_watched(case, may_refuse=True)
        self._spent_on_probes += sum(tokens_spent(response) for response, _ in decoded_steps(attempt))
        return attempt

    def _attempt(self, case: Case, may_refuse: bool = False) -> Attempt:
        """With `may_refuse`, nothing is sent to find the cause of a refusal."""
        with self._lock(case.alone):
            attempt = self._run_watched(case, may_refuse)
        queued = self._is_shared and any(step.exchange.ending is Ending.STALLED for step in attempt.steps)
        if (attempt.crash is not None or queued) and not case.alone:
            # Another case may have killed the server or kept it busy, so only what happens alone counts.
            with self._lock(True):
                attempt = self._run_watched(case, may_refuse)
        return attempt.model_copy(
            update={"steps": [self._with_script_facts(case, step) for step in attempt.steps]}
        )

    def _run_watched(self, case: Case, may_refuse: bool) -> Attempt:
        if self._watch is None:
            return self._run_at(case, self.context.target.url, self.context.target.model, may_refuse)
        server, log_size = self._watch.current(), self._watch.log_size()
        attempt = self._run_at(case, server.url, server.model, may_refuse)
        lost = any(
            step.exchange.ending in (Ending.BROKEN, Ending.UNREACHABLE) or step.exchange.status == 502
            for step in attempt.steps
        )
        crash = self._watch.crash(server.generation, CRASH_GRACE_SECONDS if lost else 0)
        # Beside other cases, a line of the log could be about any of them.
        logged = [] if self._is_shared else self._watch.logged_errors(log_size)
        hung = crash is None and self._hangs(case, attempt, server, bool(logged))
        if hung:
            self._watch.report_hang(server.generation)
            crash = self._watch.crash(server.generation, RESTART_SECONDS)
        blank = self._plan.access.secrets.blank_text
        return attempt.model_copy(
            update={"crash": crash and blank(crash), "hung": hung, "server_log": [*map(blank, logged)]}
        )

    def _hangs(self, case: Case, attempt: Attempt, server: Server, logged_errors: bool) -> bool:
        """A server that fails may keep its slot for good, and each later case would get the blame."""
        exchanges = [step.exchange for step in attempt.steps]
        stalled = [each for each in exchanges if each.ending is Ending.STALLED]
        # A real model may just be slow.
        is_stuck = stalled and self.context.target.mode is Mode.SCRIPTED
        went_wrong = logged_errors or is_stuck or any((each.status or 0) >= 500 for each in exchanges)
        # The server may still be reading a long prompt that was given up.
        is_busy = any(len(each.request.body) >= LONG_REQUEST for each in stalled)
        if case.needs_upstream or is_busy or not went_wrong:
            return False
        plainest = self._run_at(control_case(case.api, False, with_call=False), server.url, server.model)
        return plainest.steps[0].exchange.ending is Ending.STALLED

    def _run_at(self, case: Case, url: str, model: str, may_refuse: bool = False) -> Attempt:
        context = self.context
        endpoint, mode = self._plan.access.endpoint(url, case.api, case), context.target.mode
        if case.spec.driver:
            from conformance.engine.real_clients.driver import drive  # The import is slow and seldom needed.

            return drive(case, endpoint, model, mode, unconfined=self._plan.unconfined)
        runner = CaseRunner(
            case,
            endpoint,
            model,
            mode,
            context.probe.limit_fields[case.api],
            context.upstream,
            context.dialect,
            takes_temperature=case.api not in context.probe.refuses_temperature,
        )
        if case.spec.schema_forms:
            use = case.spec.schema_forms
            search = FormSearch(runner, use, self._failed_schema_forms.setdefault(use.is_strict, set()))
            attempt = search.run()
            self._spent_on_probes += sum(map(tokens_spent, search.dropped))
        else:
            attempt = send_forms(runner) if case.spec.forms else runner.run()
        steps = [
            step
            if may_refuse and 400 <= (step.exchange.status or 0) < 500
            else self._with_provocation(case, step, endpoint)
            for step in attempt.steps
        ]
        return attempt.model_copy(update={"steps": steps})

    def _with_provocation(self, case: Case, step: RecordedStep, endpoint: Endpoint) -> RecordedStep:
        """If the request failed, records what in it made it fail."""
        request = step.exchange.request
        if (
            case.needs_upstream
            or request.side
            or step.expected.provoked_by
            or step.expected.fails_only_mirrored
            or case.spec.turns[step.expected.turn or 0].has_slip
            or not may_have_failed(step.exchange)
        ):
            return step

        def send(body: Json) -> DecodedResponse:
            response = decode_exchange(
                send_once(endpoint, request.model_copy(update={"body": compact(body)}))
            )
            self._spent_on_probes += tokens_spent(response)
            return response

        found = find_provocation(case.name, step, self.context.target.mode is Mode.SCRIPTED, send)
        return step.model_copy(update={"expected": step.expected.model_copy(update={"provoked_by": found})})

    def _with_script_facts(self, case: Case, step: RecordedStep) -> RecordedStep:
        """Records what the model was to write, and in how many tokens, for the rules to compare with."""
        dialect, probe, turn = self.context.dialect, self.context.probe, step.expected.turn or 0
        if not (dialect and probe.scripted) or step.expected.prompt or step.expected.history_as:
            return step
        # A long script takes half a second to split into tokens, and is the same on every API.
        counted = probe.output_tokens.get(case.api)
        if (key := (case.name, case.labels, turn, counted)) not in self._script_facts:
            counts = TokenCounts(dialect, probe.scripted, counted)
            self._script_facts[key] = {
                "script": counts.text_of(case, turn),
                "script_tokens": counts.of_turn(case, turn),
                "written_tokens": counts.written(case, turn),
                "default_temperature": self._plan.default_temperature,
                "slip": slip_made(case.spec.turns[turn].model, dialect),
                "spells_a_marker": counts.spells_a_marker(case, turn),
            }
        return step.model_copy(update={"expected": step.expected.model_copy(update=self._script_facts[key])})


def _can_be_sent_again(case: Case, recording: CaseRecording) -> bool:
    """A request that is sent by itself shows nothing of a fault that needs more, and must not kill the server."""
    needs_more = case.needs_upstream or case.spec.driver or case.spec.delivery == "overlap"
    return not needs_more and all(attempt.crash is None for attempt in recording.attempts)


def tokens_spent(response: DecodedResponse) -> int:
    """Takes the server's count, or estimates one from the size where it gives none."""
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
