"""Runs a program under bubblewrap, in a network namespace that has only loopback."""

import contextlib
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from conformance.core.errors import LaunchError
from conformance.core.text import one_line
from conformance.servers import bridge

PYTHON = (str(Path(getattr(sys, "_base_executable", sys.executable)).resolve()), "-I", "-S")
"""Runs a script on the standard library alone, so that a sandbox need not show the virtual environment."""

_ALL_FILES = ("--dev-bind", "/", "/")


def obstacle(options: Sequence[str] = _ALL_FILES) -> str | None:
    """Says why bubblewrap cannot run a program with these options, and what to do about it, or else gives None."""
    if sys.platform != "linux":
        return "confinement needs Linux"
    if not shutil.which("bwrap"):
        return (
            "bubblewrap is not installed "
            "(apt install bubblewrap, dnf install bubblewrap, or conda install -c conda-forge bubblewrap)"
        )
    trial = subprocess.run([*_bwrap(options), *PYTHON, "-c", ""], capture_output=True, check=False)
    if trial.returncode == 0:
        return None
    return (
        f"bubblewrap failed with `{one_line(trial.stderr.decode(errors='replace').strip())}` "
        "(it needs user namespaces, which Docker and Ubuntu 24.04 forbid by default)"
    )


def _bwrap(options: Sequence[str]) -> list[str]:
    return [shutil.which("bwrap") or "bwrap", "--unshare-net", *options, "--"]


def confined(
    command: Sequence[str], options: Sequence[str], folder: Path, serves: int = 0, reaches: int = 0
) -> list[str]:
    """Wraps a command. The port that it serves and the one that it reaches lead to Unix sockets in `folder`."""
    return [*_bwrap(options), *PYTHON, bridge.__file__, str(folder), str(serves), str(reaches), *command]


@contextlib.contextmanager
def confined_server(
    command: Sequence[str], folder: Path, port: int, upstream_port: int = 0
) -> Iterator[list[str]]:
    """Gives the command to run. Within the block, the server's port answers on our loopback and nowhere else."""
    with contextlib.ExitStack() as stack:
        try:
            listener = socket.create_server(("127.0.0.1", port))
        except OSError as error:
            raise LaunchError(f"cannot listen on port {port}: {error.strerror}") from None
        stack.enter_context(bridge.forwarding(listener, folder / bridge.INBOUND))
        if upstream_port:
            stack.enter_context(bridge.forwarding(bridge.listen_at(folder / bridge.OUTBOUND), upstream_port))
        # If bubblewrap ended at SIGTERM, the server would be killed before it had stopped its own children.
        ignoring_term = ["/bin/sh", "-c", 'trap "" TERM; exec "$@"', "sh"]
        yield [*ignoring_term, *confined(command, _ALL_FILES, folder, port, upstream_port)]
