"""A live run against a server that echoes its credentials, then every output made from it."""

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tests.scorecard.runs import conformance

KEY, TENANT, TOKEN = "sk-made-up-key-123", "made-up-tenant-456", "made-up-token-789"
CASE = """\
purpose: Any answer will do.
turns:
  - user: Say the word that the server chokes on.
    model:
      - text: Done.
"""


class Echo(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.answer(200, {"data": [{"id": "toy"}]})

    def do_POST(self) -> None:
        if b"chokes" in self.rfile.read(int(self.headers["content-length"])):
            seen = f"echo {self.headers['authorization']} {self.headers['x-tenant']} {self.path}"
            self.answer(500, {"error": {"message": seen}})
        else:
            choice = {"index": 0, "message": {"role": "assistant", "content": "Hi"}, "finish_reason": "stop"}
            self.answer(200, {"choices": [choice]})

    def answer(self, status: int, body: object) -> None:
        self.send_response(status)
        self.send_header("content-type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


def test_echoed_credentials_reach_no_page(tmp_path: Path) -> None:
    (tmp_path / "cases" / "toy").mkdir(parents=True)
    (tmp_path / "cases" / "toy" / "echo.yaml").write_text(CASE)
    with ThreadingHTTPServer(("127.0.0.1", 0), Echo) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/v1?token={TOKEN}"
        options = ["--api-key-env=TOY_KEY", f"--header=X-Tenant: {TENANT}", "--cases=cases", "--report=run"]
        command = [sys.executable, "-m", "conformance", "run", url, *options, "--case=toy/echo[chat-plain]"]
        env = os.environ | {"TOY_KEY": KEY, "NO_PROXY": "127.0.0.1"}
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True, check=False)
        server.shutdown()
    assert done.returncode == 1, done.stdout + done.stderr

    assert conformance("scorecard", tmp_path / "run", "-o", tmp_path / "site").exit_code == 0
    site = "".join(path.read_text("utf-8") for path in (tmp_path / "site").rglob("*") if path.is_file())
    assert "HTTP 500" in site
    assert "Bearer $TOY_KEY" in site
    assert [secret for secret in (KEY, TENANT, TOKEN) if secret in site] == []
