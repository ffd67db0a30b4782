"""Gateways with one planted fault each, in front of the suite's own upstream."""

import contextlib
import json
import socket

import httpx
import pytest

from conformance import run_suite
from tests.support import mock


class Faithful:
    """Passes everything on. Each planted gateway changes one thing."""

    def __init__(self, port):
        self.origin = f"http://127.0.0.1:{port}"

    def body(self, body):
        return body

    def head(self, answer):
        kept = "".join(
            f"{name}: {answer.headers[name]}\r\n" for name in self.headers if name in answer.headers
        )
        kept += "transfer-encoding: chunked\r\nconnection: close\r\n"
        return f"HTTP/1.1 {self.status(answer)} X\r\n{kept}\r\n".encode()

    headers = ("content-type", "retry-after")

    def status(self, answer):
        return answer.status_code

    def pieces(self, answer, seen):
        return answer.iter_raw()

    def ask(self, seen):
        method = "POST" if seen.body else "GET"
        return httpx.stream(
            method, self.origin + seen.path, json=self.body(seen.body) or None, timeout=60, verify=False
        )

    def __call__(self, seen):
        with contextlib.suppress(httpx.HTTPError), self.ask(seen) as answer:
            yield self.head(answer)
            for piece in self.pieces(answer, seen):
                yield b"%x\r\n%s\r\n" % (len(piece), piece)
            yield b"0\r\n\r\n"


class Careless(Faithful):
    """Loses something of each kind, where a case can tell them apart."""

    headers = ("content-type",)

    def body(self, body):
        body = json.loads(json.dumps(body).replace('"maxLength": 5000, ', ""))
        if "messages" in body:
            body["messages"] = [each for each in body["messages"] if each["role"] != "system"]
        return {name: value for name, value in body.items() if name not in ("top_p", "user")}

    def status(self, answer):
        return 200 if answer.status_code == 503 else answer.status_code

    def pieces(self, answer, seen):
        yield from answer.iter_raw()
        if seen.path.endswith("/responses") and seen.body.get("stream"):
            yield b"data: [DONE]\n\n"


class Buffering(Faithful):
    def pieces(self, answer, seen):
        yield answer.read()


class Reassuring(Faithful):
    def pieces(self, answer, seen):
        try:
            yield from answer.iter_raw()
        except httpx.HTTPError:
            yield mock.chunk({}, "stop") + b"data: [DONE]\n\n"


class Retrying(Faithful):
    def pieces(self, answer, seen):
        try:
            yield from answer.iter_raw()
        except httpx.HTTPError:
            with self.ask(seen) as again:
                yield from again.iter_raw()


class Deaf(Faithful):
    def __call__(self, seen):
        pieces = super().__call__(seen)
        try:
            for piece in pieces:  # noqa: UP028, since `yield from` would pass the hang-up on
                yield piece
        finally:
            list(pieces)


def faults_of(gateway, *cases, **options):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with mock.serve(gateway(port)) as origin:
        done = run_suite(endpoint=origin, upstream_port=port, case=cases, stall_timeout=10, **options)
    assert {each.outcome for each in done.results} <= {"pass", "warn", "fail"}, [
        (each.id, each.reason) for each in done.results
    ]
    return {
        finding.key
        for each in done.results
        for finding in each.findings
        if finding.rule.startswith("gateway.")
    }, done


def test_a_faithful_gateway_has_no_fault_of_its_own():
    faults, done = faults_of(Faithful, "gateway", "basics/tool-loop")
    assert (faults, [(each.id, each.findings) for each in done.results if each.musts]) == (set(), [])


def test_what_is_lost_on_either_side_is_named():
    cases = ("settings", "history", "tools", "error-status", "events-as-they-come")
    assert faults_of(Careless, *(f"gateway/{name}" for name in cases), api=["chat", "responses"])[0] == {
        "gateway.settings: top_p",
        "gateway.labels: user",
        "gateway.messages: system",
        "gateway.tools: schema",
        "gateway.status: success",
        "gateway.error-details: Retry-After",
        "gateway.appended",
    }


@pytest.mark.parametrize(
    ("gateway", "case", "fault"),
    [
        (Buffering, "events-as-they-come", "gateway.buffered"),
        (Reassuring, "*[chat-stream-cut]", "gateway.failure: success"),
        (Retrying, "*cut-once*", "gateway.repeated"),
        (Deaf, "hang-up", "gateway.cancel"),
    ],
)
def test_a_fault_in_the_stream_is_named(gateway, case, fault):
    assert faults_of(gateway, f"gateway/{case}", api=["chat"])[0] == {fault}
