"""The supervisor tells other processes about its server through files in its folder."""

import dataclasses
import json
import os
import re
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from conformance.core.errors import LaunchError
from conformance.core.files import MIB, write_atomically
from conformance.core.text import log_text

LOG_FILE, _STATE_FILE, _REFUSAL_FILE = "server.log", "server.json", "server-refusal.txt"
_POLL_SECONDS = 0.05
_LOGGED_ERROR = re.compile(r"(?<![\w\"-])(error|exception|failed|fatal|panic)\b(?![\"-])|level=WARN", re.I)


@dataclass(frozen=True)
class Server:
    url: str
    model: str
    generation: int
    version: str | None = None
    backend: dict[str, Any] | None = None
    released: str | None = None
    engine: str | None = None


class Watch:
    """A supervisor's server, seen from any process."""

    def __init__(self, folder: Path) -> None:
        self._folder = Path(folder)

    def current(self) -> Server:
        """Gives the running server, and waits while it restarts."""
        while True:
            try:
                state = json.loads((self._folder / _STATE_FILE).read_bytes())
            except FileNotFoundError:
                raise LaunchError(f"no server was started in {self._folder}") from None
            if state["error"]:
                raise LaunchError(state["error"])
            try:
                os.kill(state["supervisor"], 0)
            except OSError:
                raise LaunchError("the process that started the server is gone") from None
            if state["server"]:
                return Server(**state["server"])
            time.sleep(_POLL_SECONDS)

    def crash(self, generation: int, grace: float = 0.0) -> str | None:
        """Says how that generation died, if it has died or does so within `grace` seconds."""
        file = _crash_file(self._folder, generation)
        deadline = time.monotonic() + grace
        while not file.exists():
            # The suite itself cut the connection then, and no case may get the blame.
            if (refusal := self._folder / _REFUSAL_FILE).exists():
                raise LaunchError(refusal.read_text(encoding="utf-8"))
            if time.monotonic() >= deadline:
                return None
            time.sleep(_POLL_SECONDS)
        return file.read_text(encoding="utf-8")

    def report_hang(self, generation: int) -> None:
        """Has the supervisor treat that generation as crashed."""
        hang_file(self._folder, generation).touch()

    def log_size(self) -> int:
        return (self._folder / LOG_FILE).stat().st_size

    def logged_errors(self, since: int) -> list[str]:
        """Gives the first lines that look like errors after byte `since` of the log."""
        with (self._folder / LOG_FILE).open("rb") as log:
            log.seek(since)
            lines = log_text(log.read(MIB).decode(errors="replace")).split("\n")
        errors = (line.strip()[:300] for line in lines if _LOGGED_ERROR.search(line[:120]))
        return list(dict.fromkeys(errors))[:3]


def publish(folder: Path, server: Server | None = None, error: str | None = None) -> None:
    """A state with neither a server nor an error means that a server is starting."""
    state = {"supervisor": os.getpid(), "server": server and dataclasses.asdict(server), "error": error}
    write_atomically(folder / _STATE_FILE, json.dumps(state))


def record_crash(folder: Path, generation: int, account: str) -> None:
    # In this order, whoever sees the crash can no longer be handed the dead server.
    publish(folder)
    write_atomically(_crash_file(folder, generation), account)


def record_refusal(folder: Path, reason: str) -> None:
    """Says why the supervisor is about to stop a healthy server for good."""
    publish(folder, error=reason)
    write_atomically(folder / _REFUSAL_FILE, reason)


def hang_file(folder: Path, generation: int) -> Path:
    return folder / f"server-hang-{generation}"


def _crash_file(folder: Path, generation: int) -> Path:
    return folder / f"server-crash-{generation}.txt"
