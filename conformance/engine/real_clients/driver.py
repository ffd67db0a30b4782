"""Has a real client do a case's task, and says whether it got done."""

import tempfile
from pathlib import Path

from conformance.apis import api_named, decode_exchange
from conformance.catalog.case import Case
from conformance.core.clients.profiles import PROFILES
from conformance.core.errors import InputError, LaunchError
from conformance.core.jsonvalues import parse_object, show
from conformance.core.records.recording import Attempt
from conformance.core.records.terms import Mode
from conformance.core.text import one_line
from conformance.engine.real_clients import sandbox
from conformance.engine.real_clients.agents import AGENTS, Agent, Setup
from conformance.engine.real_clients.gate import stray_call
from conformance.engine.real_clients.install import install
from conformance.engine.real_clients.relay import CallFilter, Relay, serve_relay_socket
from conformance.engine.real_clients.task import Task
from conformance.servers.process import Process
from conformance.wire.client import Endpoint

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
    client, _, version = (case.spec.driver or "").partition("@")
    if client not in AGENTS:
        raise InputError(f"{case.path}: {client} is not a program that can be given a task")
    agent = AGENTS[client]
    name = f"{PROFILES[client].label} {version}"
    if not PROFILES[client].can_send(case.api, case.stream):
        raise InputError(f"{case.path}: give only the API that {name} speaks, and `stream: [true]`")
    confine = sandbox.will_confine(unconfined)  # A refusal comes before the download.
    with tempfile.TemporaryDirectory(prefix="conformance-client-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        task = Task(case, folder)
        command = [str(install(agent, version)), *agent.arguments, task.prompt]
        task.write_files()
        listener, base_url = sandbox.relay_listener(folder, confine)
        agent.configure(Setup(folder / "home", base_url, task.mcp_command))
        relay = Relay(task, api_named(case.api), endpoint, model, gate, agent.fallbacks)
        with (
            serve_relay_socket(relay, listener),
            sandbox.start(command, agent.variables, folder, task.workspace, confine=confine) as process,
        ):
            status = _wait(process, relay)
        if setup_error := _setup_error(task, relay):
            raise LaunchError(f"{name} {setup_error}; it last wrote {show(process.tail(5), 1000)}")
        if relay.unjudged:
            return Attempt(steps=relay.steps, finished=False)
        faults = _faults(agent, task, relay, status, folder / sandbox.OUTPUT)
    fault = f"{name} did not get its task done: {'; '.join(faults)}" if faults else None
    return Attempt(steps=relay.steps, task_fault=fault)


def _wait(process: Process, relay: Relay) -> int | None:
    """Gives the exit status, or None if the client has to be stopped."""
    while (status := process.wait(0.1)) is None:
        if relay.is_over or relay.idle_seconds > IDLE_SECONDS:
            return None
    return status


def _setup_error(task: Task, relay: Relay) -> str | None:
    """Describes a failure of the client itself, which came before the server's first answer."""
    if not relay.steps:
        return "sent no request"
    tools = decode_exchange(relay.steps[0].exchange).request.tools
    offered = {(tool.name, tool.namespace) for tool in tools}
    missing = [call.name for call in task.calls if (call.name, call.namespace) not in offered]
    return f"did not offer the tool {missing[0]}" if missing else None


def _faults(agent: Agent, task: Task, relay: Relay, status: int | None, output: Path) -> list[str]:
    lines = output.read_text(encoding="utf-8", errors="replace").split("\n")
    events = [event for line in lines if (event := parse_object(line))]
    answers, errors = agent.answers(events), agent.errors(events)
    requests = [step.exchange.request.body for step in relay.steps]
    faults = [task.first_missed_step(requests, answers[-1] if answers else None), relay.objection]
    if relay.objection is None and status != 0:
        faults.append(f"it exited with status {status}" if status else f"it hung for {IDLE_SECONDS} s")
    if any(faults) and errors:
        faults.append(f"it said: {one_line(errors[-1][:MAX_QUOTE])}")
    return [fault for fault in faults if fault]
