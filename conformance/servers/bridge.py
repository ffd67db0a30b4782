"""Carries TCP connections across the edge of a network namespace, through Unix sockets in a shared folder.

It uses only the standard library, because it also runs inside the namespace, as the parent of the confined program:
`bridge.py FOLDER SERVED_PORT REACHED_PORT COMMAND...`. A port of 0 is not bridged.
"""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

INBOUND, OUTBOUND = "inbound.sock", "outbound.sock"
"""The confined program gets connections through the first, and makes them through the second."""


@contextlib.contextmanager
def _short_path(file: Path) -> Iterator[str]:
    """A socket's path may have only 107 bytes, so this goes through a descriptor of its folder."""
    descriptor = os.open(file.parent, os.O_RDONLY)
    try:
        yield f"/proc/self/fd/{descriptor}/{file.name}"
    finally:
        os.close(descriptor)


def listen_at(file: Path) -> socket.socket:
    file.unlink(missing_ok=True)
    with _short_path(file) as path:
        return socket.create_server(path, family=socket.AF_UNIX)


def _connect(target: int | Path) -> socket.socket:
    if isinstance(target, int):
        return socket.create_connection(("127.0.0.1", target))
    with contextlib.ExitStack() as on_failure, _short_path(target) as path:
        connection = on_failure.enter_context(socket.socket(socket.AF_UNIX))
        connection.connect(path)
        on_failure.pop_all()
    return connection


def _copy(source: socket.socket, sink: socket.socket) -> None:
    with contextlib.suppress(OSError):
        if sink.family == socket.AF_INET:
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while data := source.recv(65536):
            sink.sendall(data)
    with contextlib.suppress(OSError):
        sink.shutdown(socket.SHUT_WR)


def _carry(client: socket.socket, target: int | Path) -> None:
    with contextlib.suppress(OSError), client, _connect(target) as server:
        upward = _in_thread(lambda: _copy(client, server))
        _copy(server, client)
        upward.join()


def _in_thread(work: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread


@contextlib.contextmanager
def forwarding(listener: socket.socket, target: int | Path) -> Iterator[None]:
    """Passes each connection on to a port of loopback or to a Unix socket, and closes the listener at the end."""

    def accept() -> None:
        with contextlib.suppress(OSError):
            while True:
                threading.Thread(target=_carry, args=(listener.accept()[0], target), daemon=True).start()

    with listener:
        accepting = _in_thread(accept)
        try:
            yield
        finally:
            listener.shutdown(socket.SHUT_RDWR)  # Closing it would not wake the thread.
            accepting.join()


def main(folder: str, served_port: str, reached_port: str, *command: str) -> int:
    # The whole process group gets this signal. The program decides when to end, and the bridge follows.
    signal.signal(signal.SIGTERM, lambda *_: None)
    with contextlib.ExitStack() as stack:
        if port := int(served_port):
            stack.enter_context(forwarding(listen_at(Path(folder, INBOUND)), port))
        if port := int(reached_port):
            stack.enter_context(forwarding(socket.create_server(("127.0.0.1", port)), Path(folder, OUTBOUND)))
        try:
            status = subprocess.call(command)
        except OSError as error:
            sys.exit(f"cannot run {command[0]}: {error.strerror}")
    if status < 0:
        sys.stderr.write(f"{command[0]} was killed by signal {-status} ({signal.strsignal(-status)})\n")
    return status if status >= 0 else 128 - status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
