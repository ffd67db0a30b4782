"""A real server process that is easy to kill, break and question. usage: toy_server.py PORT [ARG...]"""

import json
import os
import signal
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path == "/crash":
            print("\x1b]0;title\x07last words", flush=True)
            os._exit(7)
        about = {"pids": [os.getpid(), child.pid], "arguments": sys.argv[2:]}
        body = os.environ.get("TOY_BACKEND", "") if self.path == "/backend" else json.dumps(about)
        self.send_response(int(os.environ.get("TOY_STATUS", "200")))
        self.end_headers()
        self.wfile.write(body.encode())


if Path(os.environ.get("TOY_REFUSES_IF", "/absent")).exists():
    sys.exit("cannot load the model")
# The child inherits this, so only SIGKILL ends it.
signal.signal(signal.SIGTERM, signal.SIG_IGN)
child = subprocess.Popen(["sleep", "120"])
signal.signal(signal.SIGTERM, signal.SIG_DFL)
HTTPServer(("127.0.0.1", int(sys.argv[1])), Handler).serve_forever()
