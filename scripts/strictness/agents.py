"""Gives an agent each changed exchange in turn. It runs in the network namespace: `agents CLIENT PROGRAM PLAN`."""

import contextlib
import json
import re
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx

from conformance.core.jsonvalues import parse_object
from conformance.core.records.strictness import Effect
from conformance.engine.real_clients.agents import AGENTS, Setup
from conformance.engine.real_clients.task import SHELL_COMMAND, SHELL_SCRIPT
from scripts.strictness.chat import CHAT
from scripts.strictness.exchange import ANSWER, REASONING, RECEIPT, Change
from scripts.strictness.messages import MESSAGES
from scripts.strictness.responses import RESPONSES

PROMPT = "Unpack the parcel."
SECONDS_A_TASK = 60
SHELL_CALLS = {
    "codex": (RESPONSES, "exec_command", {"cmd": SHELL_COMMAND}),
    "opencode": (CHAT, "bash", {"command": SHELL_COMMAND}),
    "claude-code": (MESSAGES, "Bash", {"command": SHELL_COMMAND}),
}


class _Server(ThreadingHTTPServer):
    bodies: list[bytes]
    requests: list[str]


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def do_POST(self) -> None:
        requests = self.server.requests
        requests.append(self.rfile.read(int(self.headers["content-length"])).decode())
        # Any other request is a retry or a loop. A 400 ends both.
        expected = len(requests) == 1 or (len(requests) == 2 and RECEIPT in requests[1])
        body = self.server.bodies[len(requests) - 1] if expected else b'{"error": {"message": "no more"}}'
        self.send_response_only(200 if expected else 400)
        self.send_header("content-type", "text/event-stream" if expected else "application/json")
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        with contextlib.suppress(ConnectionError):
            self.wfile.write(body)


Task = Callable[[], str | None]
"""Has the agent do the task, and gives the answer that it showed; None if it reported a failure."""


@contextlib.contextmanager
def _one_process_a_task(client: str, program: str) -> Iterator[Task]:
    agent = AGENTS[client]

    def task() -> str | None:
        command = [program, *agent.arguments, PROMPT]
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=SECONDS_A_TASK
        )
        answers = agent.answers([event for line in done.stdout.split("\n") if (event := parse_object(line))])
        return answers[-1] if answers and done.returncode == 0 else None

    yield task


@contextlib.contextmanager
def _opencode_server(_: str, program: str) -> Iterator[Task]:
    """opencode takes seconds to start, so each task is a new session of one process."""

    def task() -> str | None:
        session = http.post("/session", json={"title": "task"}).raise_for_status().json()["id"]
        question = {"parts": [{"type": "text", "text": PROMPT}]}
        reply = http.post(f"/session/{session}/message", json=question).raise_for_status().json()
        texts = [part["text"] for part in reply["parts"] if part["type"] == "text"]
        return "".join(texts) if texts and not reply["info"].get("error") else None

    with subprocess.Popen(
        [program, "serve", "--pure", "--port=0"], stdout=subprocess.PIPE, text=True
    ) as server:
        assert server.stdout
        url = next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
        try:
            with httpx.Client(base_url=url, timeout=SECONDS_A_TASK, trust_env=False) as http:
                yield task
        finally:
            server.kill()


def main(client: str, program: str, plan: str) -> None:
    """Prints a line for each change of the plan."""
    good, tool, arguments = SHELL_CALLS[client]
    Path(SHELL_SCRIPT).write_text(f"echo {RECEIPT}\n")
    server = _Server(("127.0.0.1", 0), _Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    AGENTS[client].configure(
        Setup(Path.home(), f"http://127.0.0.1:{server.server_port}/v1", None, stream_retries=0)
    )

    def effect(change: Change | None) -> Effect | None:
        server.bodies, server.requests = good.bodies(tool, arguments, True, change), []
        if task() != ANSWER or len(server.requests) != 2 or RECEIPT not in server.requests[1]:
            return Effect.BREAKS
        return None if REASONING in server.requests[1] else Effect.LOSES_REASONING

    with (_opencode_server if client == "opencode" else _one_process_a_task)(client, program) as task:
        for number, change in enumerate(json.loads(Path(plan).read_bytes())):
            # A client that has stopped working here must not look strict.
            if number % 100 == 0 and effect(None):
                sys.exit(f"{client} fails on the unchanged exchange")
            print(json.dumps(effect(Change(*change))), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
