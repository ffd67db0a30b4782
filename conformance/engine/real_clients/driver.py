"""Has a real client do a case's task, and says whether it got done."""

import functools
import tempfile
from pathlib import Path

from conformance.apis import api_named, decode_exchange
from conformance.catalog.case import Case
from conformance.core.clients.profiles import PROFILES
from conformance.core.errors import InputError, LaunchError
from conformance.core.jsonvalues import show
from conformance.core.records.recording import Attempt
from conformance.core.records.terms import Mode
from conformance.core.text import one_line
from conformance.engine.real_clients import sandbox
from conformance.engine.real_clients.gate import stray_call
from conformance.engine.real_clients.install import Release, install
from conformance.engine.real_clients.launch import Launch, Shown
from conformance.engine.real_clients.relay import CallFilter, Relay, serve_relay_socket
from conformance.engine.real_clients.task import Task
from conformance.servers.process import Process
from conformance.wire.client import Endpoint, send_once

IDLE_SECONDS = 180
MAX_QUOTE = 600


def drive(
    case: Case,
    endpoint: Endpoint,
    model: str,
    mode: Mode,
    gate: CallFilter = stray_call,
    unconfined: bool = False,
) -> Attempt:
    if mode is not Mode.SCRIPTED:
        raise InputError(
            "a real client needs the scripted model: any other could choose its own shell commands"
        )
    release = release_of(case)
    confine = sandbox.will_confine(unconfined)  # A refusal comes before the download.
    with tempfile.TemporaryDirectory(prefix="conformance-client-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        task = Task(case, folder)
        installed = install(release)
        task.write_files()
        listener, base_url = sandbox.relay_listener(folder, confine)
        launch = Launch(installed, folder, case.api, case.stream, base_url, task.mcp_command, confine)
        launch.write_settings()
        send = functools.partial(send_once, endpoint)
        relay = Relay(task, api_named(case.api), endpoint.url, send, model, gate, release.drive.fallbacks)
        with serve_relay_socket(lambda: relay, listener), launch.start(task.prompt) as process:
            status = wait(process, relay)
        shown = launch.shown()
        if setup_error := find_setup_error(task, relay):
            raise LaunchError(
                f"{release.title} {setup_error}; it last wrote {show(shown.error or process.tail(5), 1000)}"
            )
        if relay.unjudged:
            return Attempt(steps=relay.steps, finished=False)
        fault = find_fault(task, relay, status, shown)
    return Attempt(
        steps=relay.steps, task_fault=fault and f"{release.title} did not get its task done: {fault}"
    )


def release_of(case: Case) -> Release:
    name, _, version = (case.spec.driver or "").partition("@")
    client = PROFILES[name]
    if not client.can_send(case.api, case.stream):
        streams = ", and `stream: [true]`" if client.always_streams else ""
        raise InputError(f"{case.path}: give only the APIs that {client.label} speaks{streams}")
    return Release.of(client, version)


def wait(process: Process, relay: Relay) -> int | None:
    """Gives the exit status, or None if the client has to be stopped."""
    while (status := process.wait(0.1)) is None:
        if relay.is_over or relay.idle_seconds > IDLE_SECONDS:
            return None
    return status


def find_setup_error(task: Task, relay: Relay) -> str | None:
    """Describes a failure of the client itself, which no answer of the server can have caused."""
    if not relay.steps:
        return "sent no request"
    if absent := [each for each in task.watched_phrases if each not in relay.steps[0].exchange.request.body]:
        return f"did not send {show(absent[0])}, which the task's tripwire looks for"
    # A client may add an MCP server's tools only from its second request on.
    for turn, call in enumerate(task.calls):
        if step := next((each for each in relay.steps if each.expected.turn == turn), None):
            tools = decode_exchange(step.exchange).request.tools
            if (call.name, call.namespace) not in {(tool.name, tool.namespace) for tool in tools}:
                return f"did not offer the tool {call.name}"
    return None


def find_fault(task: Task, relay: Relay, status: int | None, shown: Shown) -> str | None:
    requests = [step.exchange.request.body for step in relay.steps]
    faults = [task.first_missed_step(requests, shown.answer), relay.objection]
    # `opencode run` exits with 1 after any error, also after an overflow from which it has recovered.
    has_recovered = status and not faults[0] and any(each.answer == "overflow" for each in task.expectations)
    if relay.objection is None and status != 0 and not has_recovered:
        faults.append(f"it exited with status {status}" if status else f"it hung for {IDLE_SECONDS} s")
    if any(faults) and shown.error:
        faults.append(f"it said: {one_line(shown.error[:MAX_QUOTE])}")
    return "; ".join(filter(None, faults)) or None
