"""The smallest agent that can do the task on the chat API: `stand_in.py HABIT INSTRUCTIONS PROMPT`."""

import json
import subprocess
import sys
import time
import urllib.error
import urllib.request
from pathlib import Path


def ask(messages, tools):
    body = {"model": "local-model", "stream": True, "messages": messages, "tools": tools}
    headers = {"authorization": "Bearer the-clients-own", "x-session": "7"}
    request = urllib.request.Request(
        (Path.home() / "base-url").read_text() + "/chat/completions", json.dumps(body).encode(), headers
    )
    with urllib.request.urlopen(request) as response:
        return json.loads(response.read().split(b"\n")[0].removeprefix(b"data: "))["choices"][0]["delta"]


def ask_mcp(method, **params):
    command = json.loads((Path.home() / "mcp.json").read_text())["command"]
    call = {"id": 1, "method": method, "params": params}
    reply = subprocess.run(command, input=json.dumps(call), capture_output=True, text=True, check=True)
    return json.loads(reply.stdout)["result"]


def call_mcp(arguments):
    return ask_mcp("tools/call", name="stamp_parcel", arguments=arguments)["content"][0]["text"]


def run_tool(name, arguments, habit):
    if name != "bash":
        return call_mcp({"address": {"city": "Bern"}} if habit == "mangles" else arguments)
    output = subprocess.getoutput("true" if habit == "pretends" else arguments["command"])
    return "The crate held a grey parcel with no stamp on it" if habit in ("pretends", "forgets") else output


def main(habit, instructions, prompt):
    if habit == "crashes":
        sys.exit("no such option")
    ask_mcp("tools/list")
    names = ["bash"] if habit == "lacks-mcp" else ["bash", "depot_stamp_parcel"]
    tools = [{"type": "function", "function": {"name": name}} for name in names]
    messages = [{"role": "user", "content": prompt if habit == "rewords" else f"{instructions} {prompt}"}]
    while calls := (delta := ask(messages, tools)).get("tool_calls"):
        time.sleep(3600 if habit == "hangs" else 0)
        function = calls[0]["function"]
        if habit != "loops":
            result = run_tool(function["name"], json.loads(function["arguments"]), habit)
            messages.append({"role": "tool", "content": result})
    print(json.dumps({"type": "text", "part": {"text": "" if habit == "mute" else delta["content"]}}))


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except urllib.error.HTTPError as error:
        print(json.dumps({"type": "error", "error": {"data": {"message": error.read().decode()}}}))
        sys.exit(1)
