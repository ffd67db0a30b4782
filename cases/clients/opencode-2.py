"""Gives opencode 2 each task as a new session of one server, because it takes seconds to start."""

import base64
import json
import os
import re
import secrets
import subprocess
import sys
import urllib.request

SETTINGS = json.loads(sys.argv[1])
PASSWORD = secrets.token_hex(8)
# Unlike `run`, the server would wait for someone to allow a call that a fault has changed.
ALLOW = json.dumps({"permission": {"*": "allow", "shell": {"*": "allow"}}})


def ask(url, body=None):
    login = base64.b64encode(f"opencode:{PASSWORD}".encode()).decode()
    headers = {"content-type": "application/json", "authorization": f"Basic {login}"}
    data = None if body is None else json.dumps(body).encode()
    with urllib.request.urlopen(urllib.request.Request(url, data, headers)) as response:
        return json.loads(response.read() or "{}").get("data")


command = [SETTINGS["program"], "serve", "--port=4099"]
variables = os.environ | {"OPENCODE_SERVER_PASSWORD": PASSWORD, "OPENCODE_CONFIG_CONTENT": ALLOW}
with subprocess.Popen(
    command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, env=variables
) as server:
    url = next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
    for line in sys.stdin:
        session = ask(f"{url}/api/session", {"title": "task", "location": {"directory": os.environ["PWD"]}})[
            "id"
        ]
        ask(f"{url}/api/session/{session}/prompt", {"text": json.loads(line)})
        ask(f"{url}/api/experimental/session/{session}/wait", {})
        messages = ask(f"{url}/api/session/{session}/context")
        last = next(
            (each for each in reversed(messages) if each["type"] == "assistant"), {"error": "no answer"}
        )
        answer = "".join(part["text"] for part in last.get("content", []) if part["type"] == "text")
        error = last.get("error")
        print(json.dumps({"error": json.dumps(error)} if error else {"answer": answer}), flush=True)
    server.kill()
