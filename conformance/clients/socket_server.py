"""The relay's end of the Unix socket: HTTP from the client, and a recorded answer played back to it."""

import contextlib
import os
import socketserver
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any

from conformance.clients.netns_entry import SOCKET
from conformance.clients.relay import Relay
from conformance.core.files import MIB
from conformance.records.exchange import Ending, Exchange

MAX_REQUEST = 8 * MIB


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    relay: Relay

    def do_POST(self) -> None:
        self.close_connection = True
        length = self.headers.get("content-length", "")
        if self.path != f"/v1{self.relay.api.path}":
            self.send_error(404)
        elif not length.isdecimal() or int(length) > MAX_REQUEST:
            self.send_error(413)
        else:
            body = self.rfile.read(int(length)).decode(errors="replace")
            exchange = self.relay.relay(dict(self.headers.items()), body)
            if exchange and exchange.status:
                with contextlib.suppress(ConnectionError):
                    self._play_back(exchange.status, exchange)

    def _play_back(self, status: int, exchange: Exchange) -> None:
        self.send_response_only(status)
        if kind := exchange.headers.get("content-type"):
            self.send_header("content-type", kind.encode("ascii", errors="replace").decode())
        self.send_header("transfer-encoding", "chunked")
        self.send_header("connection", "close")
        self.end_headers()
        if exchange.body:
            self.wfile.write(b"%x\r\n%b\r\n" % (len(exchange.body), exchange.body))
        if exchange.ending is Ending.COMPLETE:
            self.wfile.write(b"0\r\n\r\n")

    def log_message(self, format: str, *args: Any) -> None:
        pass


@contextlib.contextmanager
def serve_relay_socket(relay: Relay, folder: Path) -> Iterator[None]:
    handler = type("Handler", (_Handler,), {"relay": relay})
    # Bound through a descriptor of the folder, because a socket's path may have only 107 bytes.
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        server = socketserver.ThreadingUnixStreamServer(f"/proc/self/fd/{descriptor}/{SOCKET}", handler)
    finally:
        os.close(descriptor)
    server.daemon_threads = True
    with server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()
