"""Has a real client do a case's task, and says whether it got done."""

import tempfile
from pathlib import Path

from conformance.apis.demands import read_demands
from conformance.apis.values import parse_object, show
from conformance.catalog import Case
from conformance.clients import sandbox
from conformance.clients.agents import AGENTS, Agent
from conformance.clients.doorway import open_doorway
from conformance.clients.gate import stray_call
from conformance.clients.inside import OUTPUT
from conformance.clients.install import install
from conformance.clients.relay import Gate, Relay
from conformance.clients.task import Task
from conformance.errors import InputError, LaunchError
from conformance.judge.trial import Trial
from conformance.launch.process import Process
from conformance.results.text import one_line
from conformance.terms import Client, Mode
from conformance.wire.client import Endpoint

IDLE_SECONDS = 180
MAX_QUOTE = 600


def drive(case: Case, endpoint: Endpoint, model: str, mode: Mode, gate: Gate = stray_call) -> Trial:
    if mode is not Mode.SCRIPTED:
        raise InputError(
            "a real client needs the scripted model: any other could choose its own shell commands"
        )
    client, _, version = (case.spec.driver or "").partition("@")
    agent = AGENTS[Client(client)]
    name = f"{agent.client.label} {version}"
    if not (agent.client.speaks(case.api) and case.stream):
        raise InputError(f"{case.path}: give only the API that {name} speaks, and `stream: [true]`")
    sandbox.isolation()  # Refuse before the download, not after.
    with tempfile.TemporaryDirectory(prefix="conformance-client-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch)
        task = Task(case, folder)
        command = [str(install(agent, version)), *agent.arguments, task.prompt]
        task.lay_out()
        agent.configure(task, folder / "home")
        relay = Relay(task, case.api, endpoint, model, gate)
        with (
            open_doorway(relay, folder),
            sandbox.start(command, agent.variables, folder, task.workspace) as process,
        ):
            status = _wait(process, relay)
        if mishap := _mishap(task, relay):
            raise LaunchError(f"{name} {mishap}; it last wrote {show(process.tail(5), 1000)}")
        if relay.obstructed:
            return Trial(steps=relay.steps, finished=False)
        faults = _faults(agent, task, relay, status, folder / OUTPUT)
    fault = f"{name} did not get its task done: {'; '.join(faults)}" if faults else None
    return Trial(steps=relay.steps, task_fault=fault)


def _wait(process: Process, relay: Relay) -> int | None:
    """The exit status, or None if the client has to be stopped."""
    while (status := process.wait(0.1)) is None:
        if relay.is_over or relay.idle_seconds > IDLE_SECONDS:
            return None
    return status


def _mishap(task: Task, relay: Relay) -> str | None:
    """What went wrong before the server had any say."""
    if not relay.steps:
        return "sent no request"
    offered = {(t.name, t.namespace) for t in read_demands(relay.steps[0].exchange.request).tools or ()}
    missing = [call.name for call in task.calls if (call.name, call.namespace) not in offered]
    return f"did not offer the tool {missing[0]}" if missing else None


def _faults(agent: Agent, task: Task, relay: Relay, status: int | None, output: Path) -> list[str]:
    lines = output.read_text(encoding="utf-8", errors="replace").split("\n")
    events = [event for line in lines if (event := parse_object(line))]
    answers, errors = agent.answers(events), agent.errors(events)
    requests = [step.exchange.request.body for step in relay.steps]
    faults = [task.shortfall(requests, answers[-1] if answers else None), relay.objection]
    if relay.objection is None and status != 0:
        faults.append(f"it exited with status {status}" if status else f"it hung for {IDLE_SECONDS} s")
    if any(faults) and errors:
        faults.append(f"it said: {one_line(errors[-1][:MAX_QUOTE])}")
    return [fault for fault in faults if fault]
