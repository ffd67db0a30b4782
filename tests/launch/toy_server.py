"""A real server process that is easy to kill, break and question. usage: toy_server.py PORT [ARG...]"""

import json
import os
import signal
import subprocess
import sys
import urllib.request
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

LISTEN = "import socket, sys; held = socket.create_server(('0.0.0.0', 0)); sys.stdin.read()"
helpers = []


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path == "/crash":
            print("\x1b]0;title\x07last words", flush=True)
            os._exit(7)
        if self.path == "/listen":
            command = [sys.executable, "-S", "-c", LISTEN]
            helpers.append(subprocess.Popen(command, start_new_session=True, stdin=subprocess.PIPE))
        if self.path == "/upstream":
            urllib.request.build_opener(urllib.request.ProxyHandler({})).open(sys.argv[2]).close()
        about = {"pids": [os.getpid(), child.pid], "arguments": sys.argv[2:]}
        body = os.environ.get("TOY_BACKEND", "") if self.path == "/backend" else json.dumps(about)
        self.send_response(int(os.environ.get("TOY_STATUS", "200")))
        self.end_headers()
        self.wfile.write(body.encode())


if os.environ.get("TOY_ECHOES"):
    print("error: started with", *sys.argv[2:], os.environ["TOY_TOKEN"], flush=True)
if Path(os.environ.get("TOY_REFUSES_IF", "/absent")).exists():
    sys.exit("cannot load the model")
# The child inherits this, so only SIGKILL ends it.
signal.signal(signal.SIGTERM, signal.SIG_IGN)
child = subprocess.Popen(["sleep", "120"])
signal.signal(signal.SIGTERM, signal.SIG_DFL)
HTTPServer((os.environ.get("TOY_HOST", "127.0.0.1"), int(sys.argv[1])), Handler).serve_forever()
