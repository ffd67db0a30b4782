"""The whole path, with real namespaces, sockets and tools, and a stand-in where the npm client would be."""

import dataclasses
import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from conformance.core.clients.profiles import PROFILES
from conformance.core.errors import InputError, LaunchError
from conformance.core.records.terms import Mode
from conformance.engine.real_clients import driver
from conformance.engine.real_clients.driver import drive
from conformance.engine.real_clients.install import Installed, clients_folder
from conformance.servers.confinement import PYTHON
from conformance.wire.address import parse_address
from conformance.wire.client import Endpoint
from conformance.wire.secrets import gather_secrets

KEY = "sk-only-for-the-endpoint"


def call(name, **arguments):
    function = {"name": name, "arguments": json.dumps(arguments)}
    return {"tool_calls": [{"index": 0, "id": "call_1", "function": function}]}


class Server(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.seen.append((self.headers, request))
        delta = self.server.script[len(request["messages"]) - 1]
        chunk = {"choices": [{"index": 0, "delta": delta, "finish_reason": "stop"}]}
        status, body = self.server.error or (200, f"data: {json.dumps(chunk)}\n\n")
        self.send_response_only(status)
        self.end_headers()
        self.wfile.write(body.encode())


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Server) as server:
        server.seen, server.error = [], None
        server.script = [
            call("bash", command="sh unpack.sh"),
            call("depot_stamp_parcel", address={"city": "Zürich"}),
            {"content": "The parcel for Zürich is stamped."},
        ]
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def run(server, tasks, namespaces, monkeypatch, tmp_path):
    monkeypatch.setenv("CONFORMANCE_CACHE", str(tmp_path / "cache"))
    clients_folder().mkdir(parents=True)
    stand_in = shutil.copy(Path(__file__).with_name("stand_in.py"), clients_folder())

    def run(habit="works", **options):
        instructions = " ".join(tasks["opencode@1.19.5"].spec.turns[0].tripwire.phrases)
        changes = {
            "command": [*PYTHON, stand_in, habit, instructions, "${prompt}"],
            "files": {"base-url": "${base_url}"},
            "mcp_files": {"mcp.json": {"command": "${mcp_command}"}},
        }
        client = PROFILES["opencode"]
        monkeypatch.setitem(
            PROFILES, "opencode", client.model_copy(update={"drive": client.drive.model_copy(update=changes)})
        )
        monkeypatch.setattr(driver, "install", lambda release: Installed(release, clients_folder()))
        url = f"http://127.0.0.1:{server.server_port}/v1"
        secrets = gather_secrets(parse_address(url), None, [f"authorization: Bearer {KEY}"])
        return drive(
            tasks["opencode@1.19.5"],
            Endpoint(url, secrets, use_proxies=False),
            "real-name",
            Mode.SCRIPTED,
            **options,
        )

    return run


def test_a_finished_task_is_recorded_turn_by_turn(run, server):
    trial = run()
    assert (trial.task_fault, trial.finished) == (None, True)
    assert [[c.name for c in step.expected.calls] for step in trial.steps] == [
        ["bash"],
        ["depot_stamp_parcel"],
        [],
    ]
    headers, request = server.seen[0]
    assert headers.get_all("authorization") == [f"Bearer {KEY}"]
    assert (headers["x-session"], request["model"]) == ("7", "real-name")
    assert KEY not in trial.model_dump_json()


@pytest.mark.parametrize(
    ("habit", "fault"),
    [
        ("pretends", "the shell command never ran"),
        ("forgets", "output was never sent to the model"),
        ("mangles", 'the MCP tool got {"address":{"city":"Bern"}}'),
        ("mute", "the user was shown no answer"),
    ],
)
def test_a_clean_exit_is_not_enough(run, habit, fault):
    assert fault in run(habit).task_fault


def test_without_a_sandbox_a_client_starts_only_with_consent(run, server, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(LaunchError, match=r"apt install bubblewrap.*Give --unconfined"):
        run()
    assert not server.seen
    trial = run(unconfined=True)
    assert (trial.task_fault, len(trial.steps)) == (None, 3)


def test_a_loop_is_stopped(run):
    trial = run("loops")
    assert "asked for turn 1 a third time" in trial.task_fault
    assert [step.expected.agreed for step in trial.steps] == [True, False]


def test_a_hung_client_is_stopped(run, monkeypatch):
    monkeypatch.setattr(driver.Relay, "idle_seconds", property(lambda relay: 1e9 * len(relay.steps)))
    assert "it hung" in run("hangs").task_fault


def test_a_command_of_the_servers_own_never_runs(run, server, tmp_path):
    server.script[0] = call("bash", command=f"touch {tmp_path}/ran")
    trial = run()
    assert "kept from the client" in trial.task_fault
    assert len(trial.steps) == 1
    assert not (tmp_path / "ran").exists()


def test_an_error_reaches_the_client_without_the_key(run, server):
    server.error = (400, f"the template refuses {KEY}")
    fault = run().task_fault
    assert "exited with status 1; it said: the template refuses ***" in fault


@pytest.mark.parametrize("error", [(401, "who are you"), (400, "the context length is too small")])
def test_what_is_no_fault_of_the_server_fails_nothing(run, server, error):
    server.error = error
    trial = run()
    assert (trial.task_fault, trial.finished) == (None, False)


@pytest.mark.parametrize(
    ("habit", "message"),
    [
        ("crashes", "sent no request.*no such option"),
        ("rewords", "did not send .*, which the task's tripwire looks for"),
        ("lacks-mcp", "did not offer the tool depot_stamp_parcel"),
    ],
)
def test_a_client_that_is_broken_here_is_not_held_against_the_server(run, habit, message):
    with pytest.raises(LaunchError, match=message):
        run(habit)


def test_no_client_runs_on_a_free_model(tasks):
    with pytest.raises(InputError, match="needs the scripted model"):
        drive(tasks["opencode@1.19.5"], Endpoint(""), "any", Mode.ANY_MODEL)


def test_a_task_of_another_shape_is_refused(tasks, namespaces):
    case = tasks["codex@0.177.3"]
    short = dataclasses.replace(case, spec=case.spec.model_copy(update={"turns": case.spec.turns[:2]}))
    with pytest.raises(InputError, match="a task's turns are"):
        drive(short, Endpoint(""), "scripted", Mode.SCRIPTED)
