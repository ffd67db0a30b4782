"""Whatever an endpoint does ends in a verdict, in bounded time and memory."""

import itertools
import json
import re
import socket
import struct
import time
import zlib

import pytest

from tests.support import mock
from tests.support.command import read_report, run, verdicts, write_case

START = mock.chunk({"role": "assistant", "content": "He"})
CHUNKED = b"HTTP/1.1 200 OK\r\ncontent-type: text/event-stream\r\ntransfer-encoding: chunked\r\n\r\n"
KEY = "sk-never-shown"


def pause(seconds, *before):
    yield from before
    time.sleep(seconds)


def drip(head):
    yield head
    for _ in range(100):
        yield from pause(0.1, b"x")


def reset(seen):
    yield CHUNKED + b"%x\r\n%s\r\n9\r\ndata" % (len(START), START)
    time.sleep(0.1)
    seen.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    socket.close(seen.socket.detach())


def bomb(_):
    yield mock.SSE_HEAD.replace(b"\r\n\r\n", b"\r\ncontent-encoding: gzip\r\n\r\n")
    deflater = zlib.compressobj(1, wbits=31)
    yield from (deflater.compress(bytes(1 << 22)) for _ in range(1000))


def endless(piece):
    return lambda _: itertools.chain([mock.SSE_HEAD], itertools.repeat(piece, 100_000))


MISBEHAVIOUR = {
    "endless-line": (endless(b"x" * 65536), "error", "larger than 32 MiB"),
    "endless-stream": (endless(START * 500), "error", "larger than 32 MiB"),
    "tiny-events": (
        lambda _: mock.SSE_HEAD + b"data:{}\n\n" * 2_000_000,
        "error",
        "more than 200,000 events",
    ),
    "drip": (lambda _: drip(mock.SSE_HEAD), "error", "not finished after"),
    "drip-of-headers": (lambda _: drip(b"HTTP/1.1 200 OK\r\nx: "), "error", "not finished after"),
    "stall-before": (lambda _: pause(5), "error", "nothing came"),
    "stall-after": (lambda _: pause(5, mock.SSE_HEAD), "error", "nothing came"),
    "reset": (reset, "fail", "connection broke"),
    "no-answer": (lambda _: b"", "fail", "before any status"),
    "invalid-utf8": (lambda seen: mock.says(seen).replace(b"Hello", b"H\xff"), "fail", "not UTF-8"),
    "deep-json": (lambda _: mock.SSE_HEAD + b"data: " + b"[" * 500_000 + b"\n\n", "fail", "nested deeper"),
    "bomb": (bomb, "error", "larger than 32 MiB"),
    "html": (lambda _: mock.reply(502, b"<html>\x1b[2J\n::error::x</html>", "text/html"), "fail", "HTTP 502"),
    "redirect": (lambda _: mock.reply(307, b"", location="/followed"), "error", "never followed"),
    "rate-limit": (lambda _: mock.error(429, "later", retry_after=3600), "error", "rate-limited"),
    "echo": (lambda seen: mock.error(400, f"{seen.headers} {seen.path}"), "fail", "refused"),
}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder, paths = tmp_path_factory.mktemp("misbehaving"), []
    for name in MISBEHAVIOUR:
        cases = write_case(folder, name, stream="true")
    server = mock.chat_server(
        lambda seen: MISBEHAVIOUR[re.search(r"called ([\w-]+)", str(seen.body))[1]][0](seen)
    )
    with mock.serve(lambda seen: paths.append(seen.path) or server(seen)) as origin:
        done = run(
            *("run", origin.replace("//", "//user:url-password@") + "?token=query-secret", "--cases", cases),
            *(
                "--api-key-env=MY_KEY",
                "--header=X-Team: header-secret",
                "--stall-timeout=1.5",
                "--request-timeout=3",
            ),
            *("--report", folder / "report", "--junitxml", folder / "report/junit.xml"),
            env={"MY_KEY": KEY},
            memory=500 << 20,
        )
    return done, folder / "report", paths


@pytest.mark.parametrize("name", MISBEHAVIOUR)
def test_verdict(played, name):
    result = next(r for r in read_report(played[1])["results"] if r["id"] == f"mine/{name}[chat-stream]")
    _, outcome, words = MISBEHAVIOUR[name]
    assert result["outcome"] == outcome
    assert words in result["reason"] + str([finding["message"] for finding in result["findings"]])


def test_a_redirect_is_not_followed(played):
    assert not any("followed" in path for path in played[2])


def test_server_text_cannot_steer_the_terminal(played):
    assert "\x1b" not in played[0].stdout
    assert not re.search(r"^\s*::error", played[0].stdout, re.M)


def test_secrets_reach_no_output(played):
    done, report, _ = played
    everything = done.stdout + "".join(path.read_text() for path in report.rglob("*") if path.is_file())
    assert "x-team" in everything
    assert [
        secret for secret in (KEY, "url-password", "query-secret", "header-secret") if secret in everything
    ] == []


def test_check_gives_the_verdicts_of_the_live_run(played):
    checked = run("check", played[1], "--json")
    assert checked.returncode == played[0].returncode == 1
    assert verdicts(json.loads(checked.stdout)["results"]) == verdicts(read_report(played[1])["results"])
