"""What the proxy adds to each event, and whether its memory grows."""

import contextlib
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx

from scripts.benchmark import Row

STREAMS, EVENTS, SECONDS_AN_EVENT = 20, 100, 0.02
EXCHANGES = 10_000


def measure() -> Iterator[Row]:
    with _started("-m", __name__) as (_, server), tempfile.TemporaryDirectory() as folder:
        direct = _median_delay(server)
        with _started("-m", "conformance", "proxy", server, f"--report={folder}") as (pid, proxy):
            proxied = _median_delay(proxy)
            early, late = (
                _megabytes_after(count, proxy, pid) for count in (EXCHANGES // 10, EXCHANGES * 9 // 10)
            )
    delays = f"{proxied:.2f} ms, against {direct:.2f} ms"
    yield Row(
        f"what the proxy adds to the median event of {STREAMS} streams",
        delays,
        proxied - direct,
        5,
        True,
        " ms",
    )
    sizes = f"{late:.0f} MB, against {early:.0f} MB"
    yield Row("the proxy's memory after 10,000 exchanges, against 1,000", sizes, late / early, 1.1, True)


@contextlib.contextmanager
def _started(*arguments: str) -> Iterator[tuple[int, str]]:
    """Gives the process's id, and the URL in its first line."""
    with subprocess.Popen(
        [sys.executable, *arguments], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        try:
            assert process.stdout
            yield process.pid, re.findall(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.terminate()


def _delays(client: httpx.Client, events: int) -> list[float]:
    body = {
        "model": "m",
        "stream": True,
        "max_tokens": events,
        "messages": [{"role": "user", "content": "Go."}],
    }
    with client.stream("POST", "/chat/completions", json=body) as response:
        stamps = (re.search(r'"content": "([\d.]+) "', line) for line in response.iter_lines())
        return [time.monotonic() - float(stamp[1]) for stamp in stamps if stamp]


def _median_delay(url: str) -> float:
    """In milliseconds. Streams end and are judged while others still run."""
    with httpx.Client(base_url=url, trust_env=False) as client, ThreadPoolExecutor(STREAMS) as pool:
        lengths = [EVENTS + number for number in range(5 * STREAMS)]
        streams = list(pool.map(lambda events: _delays(client, events), lengths))
    return 1000 * statistics.median(delay for stream in streams for delay in stream)


def _megabytes_after(exchanges: int, url: str, pid: int) -> float:
    """Of the proxy, and of the process in which it judges."""
    with httpx.Client(base_url=url, trust_env=False) as client, ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda _: _delays(client, 1), range(exchanges)))
    rows = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="], text=True).splitlines()
    return sum(int(kib) for *ids, kib in map(str.split, rows) if str(pid) in ids) * 1024 / 1e6


class _Server(ThreadingHTTPServer):
    request_queue_size = 2 * STREAMS


class _Handler(BaseHTTPRequestHandler):
    """Streams the time at which each event was sent."""

    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        events = json.loads(self.rfile.read(int(self.headers["content-length"])))["max_tokens"]
        self.send_response_only(200)
        self.send_header("content-type", "text/event-stream")
        self.end_headers()
        for _ in range(events):
            time.sleep(SECONDS_AN_EVENT)
            self._send({"role": "assistant", "content": f"{time.monotonic()} "}, None)
        self._send({}, "stop")
        self.wfile.write(b"data: [DONE]\n\n")

    def _send(self, delta: dict[str, str], finish: str | None) -> None:
        choices = [{"index": 0, "delta": delta, "finish_reason": finish}]
        chunk = {"id": "c", "object": "chat.completion.chunk", "created": 1, "model": "m", "choices": choices}
        self.wfile.write(f"data: {json.dumps(chunk)}\n\n".encode())


if __name__ == "__main__":
    with _Server(("127.0.0.1", 0), _Handler) as listening:
        print(f"http://127.0.0.1:{listening.server_port}/v1", flush=True)
        listening.serve_forever()
