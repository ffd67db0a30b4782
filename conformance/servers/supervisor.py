"""Keeps one server running for a whole run."""

import contextlib
import shlex
import tempfile
import threading
import time
from pathlib import Path
from typing import Self

import httpx

from conformance.core.cache import Progress
from conformance.core.errors import ConformanceError, LaunchError
from conformance.servers import state
from conformance.servers.build import prepare
from conformance.servers.identity import check_version, describe, proven_backend, version_of
from conformance.servers.machine import find_binary, release_date
from conformance.servers.process import Process
from conformance.servers.start import Launch, StartCommands, check, prepare_start
from conformance.servers.state import Server

_HANG_POLL_SECONDS = 0.2


class Supervisor:
    """Builds and starts a server, and starts another whenever it dies or hangs. Leaving `with` stops it."""

    def __init__(self, launch: Launch, folder: Path, progress: Progress) -> None:
        self._launch = launch
        self._runner = launch.runner
        self._folder = folder
        self._log = folder / "server.log"
        self._progress = progress
        self._lock = threading.Lock()
        self._stopped = False
        self._processes: list[Process] = []
        self._watcher: threading.Thread | None = None
        self._cleanup = contextlib.ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self) -> Server:
        check(self._launch)
        binary = self._runner.binary
        self._binary = find_binary(binary, self._launch.server_binary) if binary else None
        self._python = prepare(self._runner, self._progress)
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            self._log.write_bytes(b"")
            state.forget_earlier_runs(self._folder)
        except OSError as error:
            raise LaunchError(f"cannot write {error.filename}: {error.strerror}") from None
        try:
            state.publish(self._folder)
            self._cleanup.callback(self._publish_end, "the server was stopped")
            scratch = tempfile.TemporaryDirectory(prefix="conformance-server-", ignore_cleanup_errors=True)
            self._scratch = Path(self._cleanup.enter_context(scratch))
            unproven = "; this runner was written from the server's docs, and has never run"
            self._progress(f"starting {self._runner.name}{unproven if self._runner.never_run else ''}")
            process, server = self._bring_up(generation=1)
            if server.backend:
                self._progress(f"{self._runner.name} runs on {describe(server.backend)}")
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
                while process.wait(_HANG_POLL_SECONDS) is None and not hang.exists():
                    pass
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
        except Exception as error:  # whatever it is, the workers must not wait for ever
            self._end_processes()
            self._publish_end(f"the server died and did not come back: {error}")

    def _publish_end(self, reason: str) -> None:
        with contextlib.suppress(ConformanceError):
            state.publish(self._folder, error=reason)

    def _bring_up(self, generation: int) -> tuple[Process, Server]:
        runner = self._runner
        commands = prepare_start(self._launch, self._python, self._binary, self._scratch)
        process = self._spawn(commands.command, commands)
        with httpx.Client(trust_env=False, timeout=5) as client:
            self._await_ready(process, client, commands.origin + runner.ready)
            backend = proven_backend(runner, client, commands.origin)
        for command in commands.setup:
            self._set_up(command, commands)
        version = (backend and backend.get("version")) or version_of(commands, self._binary)
        check_version(runner, version)
        server = Server(
            commands.origin + runner.base.rstrip("/"),
            runner.model,
            generation,
            version or None,
            backend,
            release_date(self._binary) if self._binary else None,
        )
        state.publish(self._folder, server)
        return process, server

    def _await_ready(self, process: Process, client: httpx.Client, url: str) -> None:
        limit = self._runner.start_timeout
        deadline = time.monotonic() + limit
        while process.wait(0.05) is None:
            try:
                answer = client.get(url)
            except httpx.HTTPError:
                last = "no answer"
            else:
                if answer.status_code == httpx.codes.OK:
                    return
                last = f"HTTP {answer.status_code}"
            if time.monotonic() > deadline:
                raise self._failure(f"was not ready within {limit} s ({last} from {url})", process)
        raise self._failure(f"{process.ending()} before it was ready", process)

    def _set_up(self, command: list[str], commands: StartCommands) -> None:
        step = self._spawn(command, commands)
        status = step.wait(self._runner.start_timeout)
        if status != 0:
            ending = f"took over {self._runner.start_timeout} s" if status is None else step.ending()
            raise self._failure(f"could not be set up: {shlex.join(command)} {ending}", step)

    def _failure(self, what: str, process: Process) -> LaunchError:
        tail = process.tail()
        return LaunchError(f"{self._runner.name} {what}" + (f"; its log ends:\n{tail}" if tail else ""))

    def _spawn(self, command: list[str], commands: StartCommands) -> Process:
        with self._lock:
            if self._stopped:
                raise LaunchError("the server was stopped")
            self._processes.append(process := Process(command, self._log, commands.env))
            return process

    def _end_processes(self) -> None:
        with self._lock:
            processes, self._processes = self._processes, []
        for process in processes:
            process.stop()
