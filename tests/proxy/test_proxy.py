"""The proxy between a real HTTP client and servers with planted faults."""

import gzip
import json
import os
import resource
import signal
import socket
import threading
import zlib
from pathlib import Path

import httpx
import pytest
import zstandard

from conformance import judge_saved
from conformance.reports.store import captured_files, load_recording, load_run
from conformance.tools.doctor.inputs import read_input
from tests.support import mock
from tests.support.command import read_report, run
from tests.support.proxy import proxy

KEY = "sk-live-0123456789abcdef"
BODY = {"model": "m", "stream": True, "messages": [{"role": "user", "content": "Hello."}]}
OPENING = mock.SSE_HEAD + mock.chunk({"role": "assistant", "content": "Hel"})
CLOSING = mock.chunk({}, "stop") + b"data: [DONE]\n\n"


def ask(running, **more):
    return httpx.post(f"{running.url}/chat/completions", json=BODY, **more)


def wait_for(running, words):
    assert any(words in line for line in running.process.stdout)


def outcomes(folder):
    return [each["outcome"] for each in read_report(folder)["results"]]


def test_bytes_pass_unchanged_and_as_they_come_and_no_key_is_saved(tmp_path):
    received, asked, odd = threading.Event(), [], f":  {KEY} \xff\r\n\r\n".encode("latin-1")

    def handle(seen):
        asked.append(seen)
        yield OPENING
        assert received.wait(30)
        yield odd + CLOSING

    with mock.serve(handle) as origin, proxy(f"{origin}/api/v1/", tmp_path) as running:
        headers = {"authorization": f"Bearer {KEY}", "x-other": "kept"}
        with httpx.stream(
            "POST", f"{running.url}/chat/completions?key={KEY}", json=BODY, headers=headers
        ) as answer:
            body = b"".join(received.set() or piece for piece in answer.iter_raw())
    assert mock.SSE_HEAD + body == OPENING + odd + CLOSING
    assert (asked[0].path, asked[0].body) == (f"/api/v1/chat/completions?key={KEY}", BODY)
    assert headers.items() <= asked[0].headers.items()
    assert "every prompt and answer is saved" in running.output
    assert "proxy/00001 POST /api/v1/chat/completions, HTTP 200: " in running.output
    assert KEY not in running.output + "".join(path.read_text() for path in tmp_path.rglob("*.json"))


def test_a_fault_is_told_at_once_and_once_and_the_other_commands_read_the_report(tmp_path):
    late = mock.SSE_HEAD + b'data: {"error": {"message": "bad schema"}}\n\n'
    with mock.serve(lambda _: late) as origin:
        with proxy(origin, tmp_path) as running:
            ask(running)
            wait_for(running, "[must] error.late")
            ask(running)
        assert (running.process.returncode, "[must] error.late" in running.output) == (1, False)
        assert "error.late" in run("doctor", origin, tmp_path, "-o", tmp_path / "doctor").stdout
        assert f"conformance doctor {origin}/v1 {tmp_path}/exchanges/proxy/00001.json" in running.output
    assert outcomes(tmp_path) == ["fail", "fail"]
    assert all("error.late" in run(command, tmp_path).stdout for command in ("check", "summary", "report"))


def test_a_stall_is_told_while_the_request_goes_on(tmp_path):
    told = threading.Event()

    def handle(_):
        yield OPENING
        told.wait(30)
        yield CLOSING

    with (
        mock.serve(handle) as origin,
        proxy(origin, tmp_path, "--stall-timeout=0.3") as running,
        httpx.stream("POST", f"{running.url}/chat/completions", json=BODY) as answer,
    ):
        line = next(line for line in running.process.stdout if "nothing came for 0.3 s" in line)
        # A busy machine excuses a stall.
        assert line.startswith("  seen: the server stalled") or os.getloadavg()[0] > 2 * os.cpu_count()
        told.set()
        assert answer.read().endswith(CLOSING)
    assert outcomes(tmp_path)[1] == "pass"


@pytest.mark.parametrize(("sent", "outcome"), [(OPENING, "inconclusive"), (OPENING + CLOSING, "pass")])
def test_a_hang_up_reaches_the_server_and_is_not_held_against_it(tmp_path, sent, outcome):
    closed = threading.Event()

    def handle(seen):
        yield sent
        if not seen.socket.recv(1):
            closed.set()

    with mock.serve(handle) as origin, proxy(origin, tmp_path) as running:
        with httpx.stream("POST", f"{running.url}/chat/completions", json=BODY) as answer:
            next(answer.iter_raw())
        assert closed.wait(30)
    assert outcomes(tmp_path) == [outcome]


def test_a_cut_answer_stays_cut_and_an_absent_server_gives_502(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with proxy(f"localhost:{port}", tmp_path) as running:
        assert ask(running).status_code == 502
        with (
            mock.serve(lambda _: mock.reply(200, b"0123456789")[:-5], port=port),
            pytest.raises(httpx.RemoteProtocolError),
        ):
            ask(running)
    assert outcomes(tmp_path) == ["error", "fail"]


@pytest.mark.slow
def test_a_compressed_answer_is_judged_and_a_second_start_adds_to_the_report(tmp_path):
    body = gzip.compress((OPENING + CLOSING).removeprefix(mock.SSE_HEAD))
    with mock.serve(lambda _: mock.reply(200, body, "text/event-stream", content_encoding="gzip")) as origin:
        for _ in range(2):
            with proxy(origin, tmp_path) as running:
                assert ask(running).text.endswith("[DONE]\n\n")
    assert (running.process.returncode, outcomes(tmp_path)) == (0, ["pass", "pass"])
    assert len(list(tmp_path.glob("exchanges/**/*.json"))) == 2


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="finds the judge through /proc")
def test_the_death_of_the_judge_does_not_disturb_the_traffic(tmp_path):
    with mock.serve(lambda _: OPENING) as origin, proxy(origin, tmp_path) as running:
        ask(running)
        wait_for(running, "[must]")
        for children in Path(f"/proc/{running.process.pid}/task").glob("*/children"):
            for child in children.read_text().split():
                if "spawn_main" in Path(f"/proc/{child}/cmdline").read_text():
                    os.kill(int(child), signal.SIGKILL)
        assert [ask(running).status_code for _ in range(2)] == [200, 200]
    assert outcomes(tmp_path) == ["fail", "fail", "fail"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["http://a:secret@localhost:9/v1"], "login"), (["localhost:4009", "--port=4009"], "server's own")],
)
def test_what_cannot_work_is_refused(tmp_path, words, cause):
    done = run("proxy", *words, "--report", tmp_path)
    assert (done.returncode, cause in done.stdout, "secret" in done.stdout) == (4, True, False)


def test_what_was_captured_survives_a_run_a_second_proxy_and_the_loss_of_its_results(tmp_path):
    answers = iter([mock.error(500, "broken"), OPENING + CLOSING])
    with mock.serve(lambda _: next(answers)) as origin, proxy(origin, tmp_path) as running:
        assert [ask(running).status_code for _ in range(2)] == [500, 200]
        second = run("proxy", origin, "--report", tmp_path)
    assert (second.returncode, "another proxy" in second.stdout) == (4, True)
    with mock.serve(mock.chat_server()) as origin:
        done = run("run", origin, "--case=basics/text-answer", "--report", tmp_path)
        assert (done.returncode, "a proxy captured" in done.stdout) == (4, True)
        results = tmp_path / "results.json"
        results.write_text(json.dumps(read_report(tmp_path) | {"results": []}))
        assert [each.outcome for each in judge_saved(tmp_path).results] == ["fail", "pass"]
        results.write_text(results.read_text()[:50])
        assert [each.outcome for each in judge_saved(tmp_path).results] == ["fail", "pass"]
        assert "error.status-5xx" in run("doctor", origin, tmp_path).stdout
        with proxy(origin, tmp_path) as running:
            ask(running)
    assert outcomes(tmp_path) == ["fail", "pass", "pass"]


def test_results_stay_valid_when_the_disk_fills(tmp_path):
    with mock.serve(mock.chat_server()) as origin, proxy(origin, tmp_path) as running:
        resource.prlimit(running.process.pid, resource.RLIMIT_FSIZE, (2500, 2500))
        for _ in range(12):
            ask(running)
    assert 0 < len(outcomes(tmp_path)) < 12
    assert "cannot write" in running.output
    assert len(load_run(tmp_path).results) == 12


def test_it_is_transparent_and_names_what_it_does_not_judge(tmp_path):
    asked, sent = [], json.dumps(BODY).encode()
    raw_deflate = zlib.compress((OPENING + CLOSING).removeprefix(mock.SSE_HEAD), wbits=-15)

    def handle(seen):
        asked.append(seen)
        if seen.path == "/api/chat":
            return mock.error(500, "no")
        return mock.reply(200, raw_deflate, "text/event-stream", content_encoding="deflate")

    h2c = {"connection": "Upgrade, HTTP2-Settings", "upgrade": "h2c", "http2-settings": "AAMAAABk"}
    with mock.serve(handle) as origin, proxy(origin, tmp_path) as running:
        url = f"{running.url}/chat/completions"
        assert httpx.get(f"{running.url}/models", headers=h2c).status_code == 200
        assert ask(running, headers=h2c).text.endswith("[DONE]\n\n")
        assert httpx.get(url, headers={"connection": "upgrade", "upgrade": "WebSocket"}).status_code == 426
        for encoding, compress in {"gzip": gzip.compress, "zstd": zstandard.compress, "br": bytes}.items():
            httpx.post(url, content=compress(sent), headers={"content-encoding": encoding})
        httpx.post(running.url.replace("/v1", "/api/chat"), json=BODY)
        hosts = [
            "localhost:1",
            "[::1]:1",
            "127.0.0.2",
            "example.com",
            "localhost.example.com",
            "127.0.0.1.example.com",
        ]
        assert [httpx.get(url, headers={"host": host}).status_code for host in hosts] == [200] * 3 + [403] * 3
    assert h2c.keys().isdisjoint(asked[1].headers)
    assert outcomes(tmp_path) == ["pass"] * 3
    requests = [
        load_recording(path).attempts[0].steps[0].exchange.request for path in captured_files(tmp_path)
    ]
    assert [(each.compression, json.loads(each.body)) for each in requests] == [
        (None, BODY),
        ("gzip", BODY),
        ("zstd", BODY),
    ]
    notes = [read_input(path).notes for path in captured_files(tmp_path)]
    assert ["without compression" in " ".join(each) for each in notes] == [False, True, True]
    assert "not judged: POST /api/chat, HTTP 500" in running.output
    assert "compressed, and cannot be inflated" in running.output


def test_a_hang_up_of_the_terminal_keeps_every_result(tmp_path):
    with mock.serve(lambda _: OPENING) as origin, proxy(origin, tmp_path) as running:
        ask(running)
        wait_for(running, "[must]")
        ask(running)
        os.killpg(running.process.pid, signal.SIGHUP)
        running.process.wait(60)
    assert outcomes(tmp_path) == ["fail", "fail"]


def test_it_says_which_turn_lost_the_cache_and_whether_the_client_changed_its_request(tmp_path):
    cached = iter([0, 890, 12, 0, 0])

    def handle(seen):
        usage = {
            "prompt_tokens": 900,
            "completion_tokens": 2,
            "prompt_tokens_details": {"cached_tokens": next(cached)},
        }
        answer = json.loads(mock.says(seen).partition(b"\r\n\r\n")[2])
        return mock.reply(200, answer | {"usage": usage | {"total_tokens": 902}})

    def turn(system, rounds, question="Go."):
        loop = [{"role": "assistant", "content": "Hello."}, {"role": "user", "content": "More."}] * rounds
        messages = [{"role": "system", "content": system}, {"role": "user", "content": question}, *loop]
        httpx.post(f"{running.url}/chat/completions", json={"model": "m", "messages": messages})

    with mock.serve(handle) as origin, proxy(origin, tmp_path) as running:
        for arguments in [("A", 0), ("A", 1), ("B", 2), ("B", 3), ("B", 4, "Another conversation.")]:
            turn(*arguments)
    client, server = (line for line in running.output.splitlines() if line.startswith("cache: "))
    assert client.startswith(
        "cache: proxy/00003 reused 12 of the 900 tokens of the turn before, proxy/00002."
    )
    assert client.endswith("The client's own request changed there, first in message 1 (system).")
    assert ("proxy/00004" in server, "only added to its request, so the server" in server) == (True, True)
