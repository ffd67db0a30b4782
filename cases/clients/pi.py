"""Gives pi each task as a new session of one process, because it takes over a second to start."""

import json
import subprocess
import sys

SETTINGS = json.loads(sys.argv[1])


def ask(pi, command, is_last):
    """Sends a command, and gives the events up to the last one that it causes."""
    print(json.dumps(command), file=pi.stdin, flush=True)
    events = [json.loads(pi.stdout.readline())]
    while not is_last(events[-1]):
        events.append(json.loads(pi.stdout.readline()))
    return events


command = [SETTINGS["node"], SETTINGS["program"], "--mode", "rpc", "--no-session"]
with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as pi:
    for line in sys.stdin:
        ask(pi, {"type": "new_session"}, lambda event: event.get("command") == "new_session")
        prompt = {"type": "prompt", "message": json.loads(line)}
        events = ask(pi, prompt, lambda event: event["type"] == "agent_settled")
        messages = [event["message"] for event in events if event["type"] == "message_end"]
        last = [message for message in messages if message["role"] == "assistant"][-1]
        answer = "".join(part["text"] for part in last["content"] if part["type"] == "text")
        error = last.get("errorMessage")
        print(json.dumps({"error": error} if error else {"answer": answer}), flush=True)
