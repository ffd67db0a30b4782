"""Gives one client the same task many times, each time with another server behind the relay."""

import contextlib
import json
import os
import select
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from conformance.apis import api_named, decode_exchange
from conformance.apis.common.turn import ToolCall
from conformance.catalog.case import Case
from conformance.core.errors import LaunchError
from conformance.core.jsonvalues import Json, show
from conformance.core.records.drive import Output
from conformance.core.records.exchange import Exchange
from conformance.core.records.expectation import Expectation
from conformance.core.records.recording import RecordedStep
from conformance.engine.real_clients import driver, sandbox
from conformance.engine.real_clients.install import Release, install
from conformance.engine.real_clients.launch import MODEL, Launch, Shown, read_output
from conformance.engine.real_clients.relay import Relay, Send, serve_relay_socket
from conformance.engine.real_clients.task import Task
from conformance.servers.process import Process
from scripts.measure.mock import scripted


@dataclass(frozen=True)
class Trial:
    steps: list[RecordedStep]
    fault: str | None
    """Why the task was not done."""


class _OpenRelay(Relay):
    """It passes on every answer, or a spoilt call would fail the task without the client ever seeing it."""

    def _inspect(self, exchange: Exchange, expected: Expectation) -> None:
        pass


class Session:
    def __init__(self, task: Task, launch: Launch) -> None:
        self.task, self.launch = task, launch
        self.relay: Relay
        self._loop: _Loop | None = None

    def run(self, send: Send, url: str = "", model: str = MODEL) -> Trial:
        """With a `url`, the answers are a real server's, and the relay checks them as it does in a run."""
        launch, task = self.launch, self.task
        task.clear_logs()
        kind = Relay if url else _OpenRelay
        self.relay = relay = kind(
            task, api_named(launch.api), url, send, model, fallbacks=launch.drive.fallbacks
        )
        if launch.drive.loop:
            self._loop = self._loop or _Loop(launch)
            process = self._loop.process
            status, shown = self._loop.run(task.prompt, relay)
            if status != 0:
                self.close()
        else:
            with launch.start(task.prompt) as process:
                status = driver.wait(process, relay)
            shown = launch.shown()
        if error := driver.find_setup_error(task, relay):
            raise LaunchError(f"{launch.installed.release.title} {error}:\n{shown.error or process.tail()}")
        return Trial(relay.steps, driver.find_fault(task, relay, status, shown) or _spoilt_replay(relay))

    def control(self, send: Send | None = None) -> Trial:
        """Runs the task with no fault, which has to succeed."""
        if (trial := self.run(send or scripted(self.task))).fault:
            raise LaunchError(
                f"{self.launch.installed.release.title} fails with no fault planted: {trial.fault}"
            )
        return trial

    def close(self) -> None:
        if self._loop:
            self._loop.close()
        self._loop = None


def _spoilt_replay(relay: Relay) -> str | None:
    """A mock takes any history. Real servers refuse a call whose arguments they cannot parse."""
    messages = decode_exchange(relay.steps[-1].exchange).request.messages
    calls = (part for message in messages for part in message.parts if isinstance(part, ToolCall))
    if spoilt := next((call for call in calls if call.values is None), None):
        return f"it sent a call back with the arguments {show(spoilt.arguments)}"
    return None


class _Loop:
    """A running loop program, with a named pipe in each direction."""

    def __init__(self, launch: Launch) -> None:
        self._pipes = []
        for name in (sandbox.INPUT, sandbox.OUTPUT):
            (launch.folder / name).unlink(missing_ok=True)
            os.mkfifo(launch.folder / name)
            # Opened both ways, a pipe does not wait for its other end.
            self._pipes.append(os.open(launch.folder / name, os.O_RDWR))
        self.process: Process = launch.start_loop()

    def run(self, prompt: str, relay: Relay) -> tuple[int | None, Shown]:
        """Gives an exit status as if the task had had a process of its own."""
        tasks, outcomes = self._pipes
        os.write(tasks, json.dumps(prompt).encode() + b"\n")
        printed = b""
        while not printed.endswith(b"}\n"):
            if select.select([outcomes], [], [], 0.2)[0]:
                printed += os.read(outcomes, 65536)
            elif (status := self.process.wait(0)) is not None or relay.idle_seconds > driver.IDLE_SECONDS:
                return status or None, Shown(None, self.process.tail(3))
        return 0, read_output(printed.decode(errors="replace"), Output(at="answer"), [Output(at="error")])

    def close(self) -> None:
        self.process.stop()
        for pipe in self._pipes:
            os.close(pipe)


@contextlib.contextmanager
def session(release: Release, case: Case, more_tools: Sequence[Json] = ()) -> Iterator[Session]:
    """`more_tools` are offered by the task's MCP server."""
    sandbox.will_confine()
    with tempfile.TemporaryDirectory(prefix="conformance-measure-", ignore_cleanup_errors=True) as name:
        task = Task(case, folder := Path(name))
        task.write_files(more_tools)
        listener, base_url = sandbox.relay_listener(folder)
        launch = Launch(install(release), folder, case.api, case.stream, base_url, task.mcp_command)
        launch.write_settings()
        with (
            contextlib.closing(Session(task, launch)) as opened,
            serve_relay_socket(lambda: opened.relay, listener),
        ):
            yield opened
