"""Runs inside the network namespace, on the standard library alone: `netns_entry.py FOLDER COMMAND...`.

It brings loopback up, passes each connection to PORT on to the relay's socket in FOLDER, and runs the command.
"""

import contextlib
import os
import socket
import struct
import subprocess
import sys
import threading
from pathlib import Path

PORT = 8099
SOCKET = "relay.sock"
OUTPUT = "output.jsonl"
_SIOCSIFFLAGS, _IFF_UP = 0x8914, 1


def _bring_up_loopback() -> None:
    import fcntl  # Windows has none, and the harness imports this file everywhere.

    with socket.socket() as handle:
        fcntl.ioctl(handle, _SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", _IFF_UP))


def _copy(source: socket.socket, sink: socket.socket) -> None:
    with contextlib.suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
    with contextlib.suppress(OSError):
        sink.shutdown(socket.SHUT_WR)


def _bridge(client: socket.socket) -> None:
    with client, socket.socket(socket.AF_UNIX) as relay:
        relay.connect(SOCKET)
        upward = threading.Thread(target=_copy, args=(client, relay), daemon=True)
        upward.start()
        _copy(relay, client)
        upward.join()


def _accept(listener: socket.socket) -> None:
    while True:
        threading.Thread(target=_bridge, args=(listener.accept()[0],), daemon=True).start()


def main(folder: str, *command: str) -> int:
    _bring_up_loopback()
    workspace = Path.cwd()
    os.chdir(folder)  # A socket's path may have only 107 bytes.
    listener = socket.create_server(("127.0.0.1", PORT))
    threading.Thread(target=_accept, args=(listener,), daemon=True).start()
    with Path(OUTPUT).open("wb") as output:
        status = subprocess.call(command, cwd=workspace, stdout=output)
    return status if status >= 0 else 128 - status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
