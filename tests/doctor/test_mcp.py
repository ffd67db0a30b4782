"""MCP configurations, on real servers that the tests start."""

import contextlib
import json
import os
import select
import signal
import socket
import subprocess
import sys
import threading

import pytest
import uvicorn
from mcp.server.mcpserver import MCPServer

from conformance import InputError
from conformance.cli.terminal.given_request import request_in
from conformance.tools.doctor.inputs import read_input
from tests.support import all_apis, mock
from tests.support.command import CONFORMANCE, run

KEY = "sk-live-0123456789abcdef"
# Like a server on an old SDK, it ends on a method that it does not know.
SERVER = """
import json, os, sys
log = open("mcp.log", "a", buffering=1)
for line in sys.stdin:
    asked = json.loads(line)
    print(asked["method"], file=log)
    if asked["method"] == "server/discover":
        sys.exit(1)
    if asked["method"] == "initialize":
        result = {"capabilities": {"tools": {}}, "serverInfo": {"name": "s", "version": "1"}}
        result["protocolVersion"] = asked["params"]["protocolVersion"]
    elif (asked.get("params") or {}).get("cursor"):
        schema = {"type": "object", "properties": {"odd": {"type": "string"}}}
        result = {"tools": [{"name": "edit", "inputSchema": schema}]}
    else:
        tool = {"name": os.environ.get("TOOL", "view"), "inputSchema": {"type": "object"}}
        result = {"tools": [tool], "nextCursor": "2"}
    if "id" in asked:
        print(json.dumps({"jsonrpc": "2.0", "id": asked["id"], "result": result}), flush=True)
"""
PYTHON, ARGUMENTS = json.dumps(sys.executable), f'"server.py", "--token", "{KEY}"'
CONFIGS = {
    "config.toml": (
        f'[mcp_servers.tasks]\ncommand = {PYTHON}\nargs = [{ARGUMENTS}]\n[mcp_servers.far]\ncommand = "./absent"\n',
        "responses",
        "edit",
    ),
    "opencode.jsonc": (
        f'// Mine.\n{{"mcp": {{"tasks": {{"type": "local", "command": [{PYTHON}, {ARGUMENTS}],}},'
        '"far": {"type": "local"}}}',
        "chat",
        "tasks_edit",
    ),
    ".mcp.json": (
        f'{{"mcpServers": {{"tasks": {{"command": {PYTHON}, "args": [{ARGUMENTS}], "env": {{"A": "{KEY}"}}}},'
        f'"far": {{"command": "./absent"}}}}}}',
        "messages",
        "mcp__tasks__edit",
    ),
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "server.py").write_text(SERVER)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def saved(folder, config, name="mcp.json"):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_text(config if isinstance(config, str) else json.dumps(config))
    return folder / name


def listed(folder, servers, agreed=True):
    given = request_in(saved(folder, {"mcpServers": servers}), None, None, agreed)
    return [tool["name"] for tool in given.body["tools"]], " ".join(given.notes)


@pytest.mark.parametrize("name", CONFIGS)
def test_mcp_servers_start_only_with_consent_and_no_tool_is_called(folder, name):
    text, api, tool = CONFIGS[name]
    saved(folder, text, name)
    greet = all_apis.server()
    with mock.serve(
        lambda seen: mock.error(400, "no") if '"odd"' in json.dumps(seen.body) else greet(seen)
    ) as origin:
        refused = run("doctor", origin, name, cwd=folder)
        assert (refused.returncode, (folder / "mcp.log").exists()) == (4, False)
        done = run("doctor", origin, name, "--start-servers", "--json", cwd=folder)
    found = json.loads(done.stdout.splitlines()[-1])
    assert (found["api"], found["faults"][0]["parts"][0]["tool"]) == (api, tool)
    assert "far" in found["notes"][0]
    assert "tools/call" not in (folder / "mcp.log").read_text()
    assert KEY not in refused.stdout + done.stdout


ENTRY = '{"a": {"command": "srv", "args": ["x"]}}'


@pytest.mark.parametrize(
    "text",
    [
        f'{{"servers": {ENTRY}, "inputs": []}}',
        f'// Mine.\n{{"editor.tabSize": 2, "mcp": {{"servers": {ENTRY}}},}}',
        f'{{"customizations": {{"vscode": {{"mcp": {{"servers": {ENTRY}}}}}}}}}',
        f'/* Zed */ {{"context_servers": {ENTRY}}}',
        '{"context_servers": {"a": {"command": {"path": "srv", "args": ["x"], "env": null}}, "b": {"settings": {}}}}',
        '{"mcpServers": {"a": {"command": "srv x"}, "b": {"command": "off", "disabled": true}}}',
        f'Add this:\n```json\n"mcpServers": {ENTRY}\n```',
        f'My config:\n{{"mcpServers": {ENTRY}}}',
        'Add this:\n```toml\n[mcp_servers.a]\ncommand = "srv"\nargs = ["x"]\n```',
    ],
)
def test_each_program_s_configuration(tmp_path, text):
    assert [server.command for server in read_input(saved(tmp_path, text)).servers] == [["srv", "x"]]


def test_an_editor_s_variables(tmp_path):
    servers = {
        "a": {"command": "${workspaceFolder}${/}srv", "args": ["${input:port}", "${env:NOT_SET_HERE}"]},
        "b": {"command": "srv", "env": {"KEY": "${input:key}"}},
    }
    inputs = [{"id": "port", "default": "80"}, {"id": "key"}]
    config = read_input(saved(tmp_path, {"servers": servers, "inputs": inputs}, ".vscode/mcp.json"))
    assert [server.command[:2] for server in config.servers] == [[str(tmp_path / "srv"), "80"]]
    assert ["NOT_SET_HERE" in config.notes[0], "${input:key}" in config.notes[1]] == [True, True]


@pytest.mark.parametrize(
    ("entry", "shown"),
    [
        ({"command": "bash", "args": ["-c", "API_KEY=x touch ran"]}, "bash -c 'API_KEY=... touch ran'"),
        ({"command": "sh", "args": ["-c", "srv --api-key abc"]}, "sh -c 'srv --api-key ...'"),
        (
            {"command": "node", "cwd": "/a", "env": {"NODE_OPTIONS": "-r ./x.js", "DB_PASSWORD": "p$s;d"}},
            "cd /a && NODE_OPTIONS='-r ./x.js' DB_PASSWORD=... node",
        ),
        (
            {
                "url": "http://a/mcp?api_key=abc",
                "headers": {"X-Key": "abc", "Authorization": "Bearer ${env:GH}"},
            },
            "http://a/mcp?api_key=..., with X-Key: ..., with Authorization: Bearer ${GH}",
        ),
    ],
)
def test_the_question_shows_all_but_the_secrets(tmp_path, entry, shown):
    assert read_input(saved(tmp_path, {"mcpServers": {"a": entry}})).servers[0].shown == shown


def test_a_server_gets_the_user_s_environment_and_its_names_are_sent_as_clients_send_them(
    folder, monkeypatch
):
    monkeypatch.setenv("TOOL", "files.read")
    server = {"command": sys.executable, "args": ["server.py"]}
    names, _ = listed(folder, {"a": server, "b": server | {"env": {"TOOL": "x_${env:TOOL}"}}})
    assert names == ["mcp__a__files_read", "mcp__a__edit", "mcp__b__x_files_read", "mcp__b__edit"]


@contextlib.contextmanager
def remote_server(transport, seen):
    server = MCPServer("far")
    server.add_tool(lambda query: query, name="find")
    app = server.sse_app() if transport == "sse" else server.streamable_http_app()

    async def recording(scope, receive, send):
        seen.append(dict(scope.get("headers", ())))
        await app(scope, receive, send)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        running = uvicorn.Server(uvicorn.Config(recording, log_level="critical", timeout_graceful_shutdown=1))
        (thread := threading.Thread(target=running.run, args=([listener],))).start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}/{transport}"
        finally:
            running.should_exit = True
            thread.join()


@pytest.mark.parametrize("transport", ["mcp", "sse"])
def test_a_remote_server_is_contacted_only_with_consent(folder, monkeypatch, transport):
    monkeypatch.setenv("FAR_KEY", KEY)
    seen = []
    with remote_server(transport, seen) as url:
        servers = {"far": {"serverUrl": url, "headers": {"Authorization": "Bearer ${FAR_KEY}"}}}
        with pytest.raises(InputError, match="--start-servers"):
            listed(folder, servers, agreed=False)
        assert not any(seen)
        assert listed(folder, servers) == (["mcp__far__find"], "")
    assert seen[-1][b"authorization"] == f"Bearer {KEY}".encode()
    assert transport == "sse" or seen[-1][b"mcp-protocol-version"] >= b"2026"


def test_a_remote_server_that_wants_a_login_is_named(folder):
    with mock.serve(lambda _: mock.error(401, "no")) as origin, pytest.raises(InputError, match="HTTP 401"):
        listed(folder, {"far": {"url": f"{origin}/mcp"}})


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_a_server_and_its_children_end_with_the_doctor(folder, number):
    os.mkfifo(folder / "alive")
    stubborn = "trap '' TERM; exec 3>alive; echo >&3; sleep 60 & sleep 60"
    saved(folder, {"mcpServers": {"a": {"command": "sh", "args": ["-c", stubborn]}}})
    with mock.serve(mock.says) as origin:
        doctor = subprocess.Popen([*CONFORMANCE, "doctor", origin, "mcp.json", "--start-servers"])
        with (folder / "alive").open("rb", buffering=0) as alive:
            alive.read(1)
            doctor.send_signal(number)
            doctor.wait(30)
            # The pipe ends when the last process that holds it does.
            assert select.select([alive], [], [], 30)[0]
            assert alive.read() == b""
