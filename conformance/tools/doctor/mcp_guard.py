"""Runs an MCP server, and ends it and its children when the doctor ends, even by SIGKILL.

It is run as a program that leads a process group of its own, and imports nothing of the suite.
"""

import contextlib
import os
import signal
import subprocess
import sys


def _guard(doctor: int, command: list[str]) -> None:
    server = subprocess.Popen(command)
    # The SDK signals the whole group, and this process has to outlast the server.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    while os.getppid() == doctor and server.poll() is None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            server.wait(0.1)
    os.killpg(os.getpid(), signal.SIGTERM)
    with contextlib.suppress(subprocess.TimeoutExpired):
        server.wait(1)
    os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    _guard(int(sys.argv[1]), sys.argv[2:])
