"""A server on a real socket that answers with whatever bytes a test gives it."""

import contextlib
import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from conformance.core.jsonvalues import parse_object

USAGE = {"prompt_tokens": 9, "completion_tokens": 2, "total_tokens": 11}
SSE_HEAD = b"HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\nconnection: close\r\n\r\n"


@dataclass
class Seen:
    path: str
    headers: dict
    body: dict
    socket: object


def reply(status, body, content_type="application/json", **headers):
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    fields = {"content-type": content_type, "content-length": len(data), "connection": "close"} | headers
    head = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in fields.items())
    return f"HTTP/1.1 {status} X\r\n{head}\r\n".encode() + data


def error(status, message, **headers):
    return reply(status, {"error": {"message": message}}, **headers)


def chunk(delta, finish=None):
    choice = {"index": 0, "delta": delta, "finish_reason": finish}
    body = {"id": "c", "object": "chat.completion.chunk", "created": 1, "model": "m", "choices": [choice]}
    return b"data: %s\n\n" % json.dumps(body | ({"usage": USAGE} if finish else {})).encode()


def says(seen, text="Hello.", finish="stop"):
    message = {"role": "assistant", "content": text}
    if seen.body.get("stream"):
        return SSE_HEAD + chunk(message) + chunk({}, finish) + b"data: [DONE]\n\n"
    choice = {"index": 0, "message": message, "finish_reason": finish}
    body = {"id": "c", "object": "chat.completion", "created": 1, "model": "m", "choices": [choice]}
    return reply(200, body | {"usage": USAGE})


def chat_server(on_case=says, base="/v1", models=("m",)):
    """A chat-only server that greets well, and leaves the requests of `write_case` to `on_case`."""

    def handle(seen):
        path = seen.path.partition("?")[0]
        if path == f"{base}/models":
            return reply(200, {"data": [{"id": name} for name in models]})
        if path != f"{base}/chat/completions":
            return error(404, "no such route")
        if seen.body["model"] not in models:
            return error(404, "model not found")
        return on_case(seen) if "Greet the user" in json.dumps(seen.body) else says(seen)

    return handle


@contextlib.contextmanager
def serve(handle, tls=None, port=0):
    """Yields the origin. `handle` returns the raw response, or an iterator over its pieces."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            raw = self.rfile.read(int(self.headers.get("content-length", 0)))
            headers = {name.lower(): value for name, value in self.headers.items()}
            answer = handle(
                Seen(self.path, headers, parse_object(raw.decode(errors="replace")) or {}, self.connection)
            )
            with contextlib.suppress(OSError):
                for piece in [answer] if isinstance(answer, bytes) else answer:
                    self.wfile.write(piece)

        do_GET = do_POST

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
