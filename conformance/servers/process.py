"""Runs programs so that they never outlive this process, and keeps their logs."""

import contextlib
import os
import signal
import subprocess
import threading
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from conformance.core.errors import LaunchError
from conformance.core.files import MIB
from conformance.core.text import log_text
from conformance.wire.secrets import Secrets

_SECONDS_TO_EXIT = 3
_SECONDS_TO_FLUSH = 1
# This shell leads the process group. Its stdin closes however this process ends, SIGKILL included.
_GUARD = "trap '' HUP INT TERM; echo; read -r _; kill -s TERM 0; sleep 1; kill -s KILL 0"


class Process(contextlib.AbstractContextManager["Process"]):
    """A program and its children, in a process group of their own. They append to a log that holds no `secrets`."""

    def __init__(
        self,
        command: Sequence[str],
        log: Path,
        env: Mapping[str, str],
        cwd: Path | None = None,
        secrets: Secrets | None = None,
    ) -> None:
        if os.name != "posix":
            raise LaunchError("runners need Linux, macOS or WSL; start the server yourself and give its URL")
        self._log = log
        self._stopping = threading.Lock()
        self._guard = subprocess.Popen(
            ["/bin/sh", "-c", _GUARD],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            process_group=0,
        )
        assert self._guard.stdout
        self._guard.stdout.readline()  # The line comes once its trap is set.
        self.group = self._guard.pid
        blank = secrets.blank if secrets and secrets.values else None
        try:
            with log.open("ab") as output:
                self._log_start = output.tell()
                self._program = subprocess.Popen(
                    command,
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE if blank else output,
                    stderr=subprocess.STDOUT,
                    env=env,
                    cwd=cwd,
                    process_group=self.group,
                )
        except OSError as error:
            self._end_group()
            raise LaunchError(f"cannot run {error.filename or command[0]}: {error.strerror}") from None
        self._copier = (
            threading.Thread(target=self._copy_to_log, args=(blank,), daemon=True) if blank else None
        )
        if self._copier:
            self._copier.start()

    def _copy_to_log(self, blank: Callable[[bytes], bytes]) -> None:
        assert self._program.stdout
        with self._program.stdout as pipe:
            while line := pipe.readline(MIB):
                # The pipe has to be read even when the disk is full, or the program would hang.
                with contextlib.suppress(OSError), self._log.open("ab") as log:
                    log.write(blank(line))

    def _flush(self) -> None:
        # A child can hold the pipe open after the program has ended, so the wait has a limit.
        if self._copier and self._program.poll() is not None:
            self._copier.join(_SECONDS_TO_FLUSH)

    def __exit__(self, *_: object) -> None:
        self.stop()

    def wait(self, timeout: float | None = None) -> int | None:
        """Gives the exit status, or None if the program still runs."""
        try:
            return self._program.wait(timeout)
        except subprocess.TimeoutExpired:
            return None

    def stop(self) -> None:
        with self._stopping:
            if self._guard.returncode is None:
                try:
                    self._signal(signal.SIGTERM)
                    self.wait(_SECONDS_TO_EXIT)
                finally:
                    self._end_group()
                    self._program.wait()
                    self._flush()

    def ending(self) -> str:
        status = self._program.wait()
        if status >= 0:
            return f"exited with status {status}"
        return f"was killed by signal {-status} ({signal.strsignal(-status)})"

    def tail(self, lines: int = 20) -> str:
        """Gives the last lines that the program wrote, made safe to print."""
        self._flush()
        try:
            with self._log.open("rb") as log:
                log.seek(max(self._log_start, log.seek(0, os.SEEK_END) - 65536))
                text = log_text(log.read(65536).decode(errors="replace"))
        except OSError as error:
            return f"({self._log}: {error.strerror})"
        return "\n".join([line[:300] for line in text.split("\n") if line.strip()][-lines:])

    def _signal(self, number: int) -> None:
        # The guard is not yet reaped, so its group id cannot have passed to a stranger.
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self.group, number)

    def _end_group(self) -> None:
        self._signal(signal.SIGKILL)
        self._guard.communicate()


def output_of(command: Sequence[str], env: Mapping[str, str] | None = None) -> str | None:
    """Gives what a quick command prints, or None if it fails."""
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=env,
            timeout=30,
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return None
    return log_text(done.stdout.decode(errors="replace"))
