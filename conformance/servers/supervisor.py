"""Keeps one server running for a whole run."""

import contextlib
import shlex
import tempfile
import threading
import time
from pathlib import Path

import httpx

from conformance.core.cache import Progress
from conformance.core.errors import ConformanceError, LaunchError
from conformance.servers import state
from conformance.servers.build import prepare
from conformance.servers.confinement import confined_server, obstacle
from conformance.servers.identity import check_version, describe_engine, proven_backend, version_of
from conformance.servers.listeners import exposed_address
from conformance.servers.machine import find_binary, find_engine, release_date
from conformance.servers.process import Process
from conformance.servers.start import Launch, check, prepare_start
from conformance.servers.state import Server
from conformance.wire.credentials import masked_command

_HANG_POLL_SECONDS = 0.2
_SOCKET_POLL_SECONDS = 2


class _Exposed(Exception):
    """The server listens beyond loopback. The argument is the address."""


class Supervisor(contextlib.AbstractContextManager["Supervisor"]):
    """Builds and starts a server, and starts another whenever it dies or hangs. Leaving `with` stops it."""

    def __init__(self, launch: Launch, folder: Path, progress: Progress) -> None:
        """`folder` has to be new, since it receives the server's log and state."""
        self._launch = launch
        self._runner = launch.runner
        self._folder = folder
        self._log = folder / state.LOG_FILE
        self._progress = progress
        self._lock = threading.Lock()
        self._stopped = False
        self._confined = False
        self._running = contextlib.ExitStack()
        self._watcher: threading.Thread | None = None
        self._cleanup = contextlib.ExitStack()

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self) -> Server:
        check(self._launch)
        if self._runner.all_interfaces and not self._launch.unconfined:
            self._confine("listens on every interface")
        binary, engine = self._runner.binary, self._runner.engine
        self._binary = find_binary(binary, self._launch.server_binary) if binary else None
        self._engine = find_engine(engine, self._binary) if engine else None
        self._python = prepare(self._runner, self._progress)
        try:
            state.publish(self._folder)
            self._cleanup.callback(self._publish_end, "the server was stopped")
            scratch = tempfile.TemporaryDirectory(prefix="conformance-server-", ignore_cleanup_errors=True)
            self._scratch = Path(self._cleanup.enter_context(scratch))
            unproven = "; this runner was written from the server's docs, and has never run"
            self._progress(f"starting {self._runner.name}{unproven if self._runner.never_run else ''}")
            process, server = self._bring_up(generation=1)
            if backend := server.backend:
                software = ", a software device" if backend.get("software") else ""
                self._progress(
                    f"{self._runner.name} runs on {backend['backend']}: {backend.get('device')}{software}"
                )
        except BaseException:
            self.stop()
            raise
        self._watcher = threading.Thread(target=self._keep_alive, args=(process, server), daemon=True)
        self._watcher.start()
        return server

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
        self._end_processes()
        if self._watcher:
            self._watcher.join()
        self._cleanup.close()

    def _keep_alive(self, process: Process, server: Server) -> None:
        try:
            while True:
                hang = state.hang_file(self._folder, server.generation)
                self._await_end(process, hang)
                if self._stopped:
                    return
                ending = (
                    "stopped answering, even the plainest question" if hang.exists() else process.ending()
                )
                hang.unlink(missing_ok=True)
                account = f"the server {ending}; its log ends:\n{process.tail()}"
                state.record_crash(self._folder, server.generation, account)
                self._end_processes()
                self._progress(f"{self._runner.name} {ending}; starting it again")
                process, server = self._bring_up(server.generation + 1)
        except _Exposed as address:
            reason = (
                f"{self._runner.name} was stopped, because it began to listen on {address}. Set all_interfaces = true "
                "in its runner file to confine it to loopback, or give --unconfined to let other machines reach it"
            )
            with contextlib.suppress(ConformanceError):
                state.record_refusal(self._folder, reason)
            self._end_processes()
        except Exception as error:  # Whatever it is, the workers must not wait for ever.
            self._end_processes()
            self._publish_end(f"the server died and did not come back: {error}")

    def _await_end(self, process: Process, hang: Path) -> None:
        next_look = 0.0
        while process.wait(_HANG_POLL_SECONDS) is None and not hang.exists():
            # Some servers start a second one only when a request comes.
            if time.monotonic() > next_look:
                self._check_sockets(process)
                next_look = time.monotonic() + _SOCKET_POLL_SECONDS

    def _check_sockets(self, process: Process) -> None:
        if self._confined or self._launch.unconfined:
            return
        if address := exposed_address(process.group, self._commands.port):
            raise _Exposed(address)

    def _confine(self, because: str) -> None:
        name = self._runner.name
        if problem := obstacle():
            raise LaunchError(
                f"{name} {because}, and cannot be confined to loopback here: {problem}. "
                "Give --unconfined to let other machines reach it"
            )
        self._progress(f"{name} {because}, so it gets a network namespace with only loopback")
        self._confined = True

    def _publish_end(self, reason: str) -> None:
        with contextlib.suppress(ConformanceError):
            state.publish(self._folder, error=reason)

    def _bring_up(self, generation: int) -> tuple[Process, Server]:
        try:
            return self._start_once(generation)
        except _Exposed as address:
            self._end_processes()
            self._confine(f"listened on {address}")
        return self._start_once(generation)

    def _start_once(self, generation: int) -> tuple[Process, Server]:
        runner = self._runner
        self._commands = commands = prepare_start(
            self._launch, self._python, self._binary, self._engine, self._scratch
        )
        process = self._spawn(commands.command, self._confined)
        with httpx.Client(trust_env=False, timeout=5) as client:
            self._await_ready(process, client, commands.origin + runner.ready)
            backend = proven_backend(runner, client, commands.origin)
        for command in commands.setup:
            self._set_up(command)
        self._check_sockets(process)
        version = (backend and backend.get("version")) or version_of(
            self._binary, commands.version, commands.env
        )
        check_version(runner, version)
        server = Server(
            commands.origin + runner.base.rstrip("/"),
            runner.model,
            generation,
            version or None,
            backend,
            release_date(self._binary) if self._binary else None,
            describe_engine(self._engine, commands.env) if self._engine else None,
        )
        state.publish(self._folder, server)
        return process, server

    def _await_ready(self, process: Process, client: httpx.Client, url: str) -> None:
        limit = self._runner.start_timeout
        deadline = time.monotonic() + limit
        while process.wait(0.05) is None:
            self._check_sockets(process)
            try:
                answer = client.get(url)
            except httpx.HTTPError:
                last = "no answer"
            else:
                if answer.status_code == httpx.codes.OK:
                    return
                last = f"HTTP {answer.status_code}"
            if time.monotonic() > deadline:
                (shown,) = masked_command([url], self._commands.secrets)
                raise self._failure(f"was not ready within {limit} s ({last} from {shown})", process)
        raise self._failure(f"{process.ending()} before it was ready", process)

    def _set_up(self, command: list[str]) -> None:
        step = self._spawn(command)
        status = step.wait(self._runner.start_timeout)
        if status != 0:
            ending = f"took over {self._runner.start_timeout} s" if status is None else step.ending()
            shown = shlex.join(masked_command(command, self._commands.secrets))
            raise self._failure(f"could not be set up: {shown} {ending}", step)

    def _failure(self, what: str, process: Process) -> LaunchError:
        tail = process.tail()
        where = " (it was confined and had no network, which --unconfined changes)" if self._confined else ""
        return LaunchError(
            f"{self._runner.name} {what}{where}" + (f"; its log ends:\n{tail}" if tail else "")
        )

    def _spawn(self, command: list[str], confine: bool = False) -> Process:
        commands = self._commands
        with self._lock:
            if self._stopped:
                raise LaunchError("the server was stopped")
            if confine:
                upstream_port = httpx.URL(self._launch.upstream).port if self._runner.uses("upstream") else 0
                bridged = confined_server(command, self._scratch, commands.port, upstream_port or 0)
                command = self._running.enter_context(bridged)
            return self._running.enter_context(
                Process(command, self._log, commands.env, secrets=commands.secrets)
            )

    def _end_processes(self) -> None:
        with self._lock:
            running = self._running.pop_all()
        running.close()
