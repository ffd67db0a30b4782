"""An HTTP server on loopback that stands before a real one, and behaves as it is told."""

import contextlib
import functools
import json
import threading
import time
from collections.abc import Iterator
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

import httpx

from tests.faults.fault import Behaviour, Visit
from tests.faults.reply import MESSAGES, Json, Reply
from tests.support.apis import Api


class Proxy(ThreadingHTTPServer):
    request_queue_size = 32

    def __init__(self, upstream_url: str) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.client = httpx.Client(base_url=upstream_url, trust_env=False, timeout=120)
        # The scripted model always says the same, so the server is asked each thing once for all the tests.
        self.ask = functools.cache(self._ask)
        self.plant(Visit.forward)

    def plant(self, behaviour: Behaviour) -> None:
        self.behaviour = behaviour
        self.memory: dict[str, Any] = {}
        self.asked: set[str] = set()

    def _ask(self, api: str, path: str, body: str, is_a_repeat: bool) -> Reply:
        """A repeat within a case gets an answer of its own, which counts cached tokens."""
        got = self.client.post(path, content=body, headers={"content-type": "application/json"})
        reply = Reply(api, got.content, got.headers["content-type"].partition(";")[0], got.status_code)
        # A long answer was read whole, and has to arrive gradually all the same.
        return (
            replace(reply, piece=len(reply.body) // 8, pause=0.005)
            if got.content.count(b"data:") > 250
            else reply
        )


@contextlib.contextmanager
def running(upstream_url: str) -> Iterator[Proxy]:
    with Proxy(upstream_url) as proxy, proxy.client:
        threading.Thread(target=proxy.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Proxy

    def do_GET(self) -> None:
        upgrade = {"upgrade": self.headers["upgrade"]} if "upgrade" in self.headers else {}
        got = self.server.client.get(self.path.removeprefix("/v1"), headers=upgrade)
        self.send(Reply(Api.CHAT, got.content, "application/json", got.status_code))

    def do_DELETE(self) -> None:
        self.server.ask.cache_clear()  # A kept answer may have the id that is now gone.
        got = self.server.client.delete(self.path.removeprefix("/v1"))
        self.send(Reply(Api.RESPONSES, got.content, "application/json", got.status_code))

    def do_POST(self) -> None:
        path = self.path.removeprefix("/v1")
        api = next((api for api in Api if path.startswith(api.path)), MESSAGES)
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))

        def upstream(body: Json) -> Reply:
            text = json.dumps(body)
            is_a_repeat = text in self.server.asked
            self.server.asked.add(text)
            return self.server.ask(api, path, text, is_a_repeat)

        self.send(self.server.behaviour(Visit(api, request, upstream, self.server.memory, path)))

    def send(self, reply: Reply) -> None:
        self.send_response(reply.status)
        self.send_header("content-type", reply.content_type)
        self.send_header("transfer-encoding", "chunked")
        self.end_headers()
        size = reply.piece or len(reply.body) or 1
        for start in range(0, len(reply.body), size):
            time.sleep(reply.pause)
            piece = reply.body[start : start + size]
            self.wfile.write(b"%x\r\n%b\r\n" % (len(piece), piece))
        if reply.ending in ("complete", "close"):
            self.wfile.write(b"0\r\n\r\n")
        self.close_connection |= reply.ending != "complete"
        if reply.ending == "stall":
            self.rfile.read()  # Until the client gives up.

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # Some cases hang up.
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        pass
