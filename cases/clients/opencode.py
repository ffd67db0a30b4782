"""Gives opencode each task as a new session of one server, because it takes seconds to start."""

import json
import os
import re
import subprocess
import sys
import urllib.request

SETTINGS = json.loads(sys.argv[1])
# Unlike `run`, the server would wait for someone to allow a call that a fault has changed.
ALLOW = json.dumps({"permission": {"*": "allow", "bash": {"*": "allow"}}})


def post(url, body):
    request = urllib.request.Request(url, json.dumps(body).encode(), {"content-type": "application/json"})
    with urllib.request.urlopen(request) as response:
        return json.load(response)


command = [SETTINGS["program"], "serve", "--pure", "--port=0"]
variables = os.environ | {"OPENCODE_CONFIG_CONTENT": ALLOW}
with subprocess.Popen(
    command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, env=variables
) as server:
    url = next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
    for line in sys.stdin:
        session = post(f"{url}/session", {"title": "task"})["id"]
        reply = post(
            f"{url}/session/{session}/message", {"parts": [{"type": "text", "text": json.loads(line)}]}
        )
        error = reply["info"].get("error")
        answer = "".join(part["text"] for part in reply["parts"] if part["type"] == "text")
        print(json.dumps({"error": json.dumps(error)} if error else {"answer": answer}), flush=True)
    server.kill()
