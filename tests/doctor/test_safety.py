"""With no option, the doctor loses nothing, spends little, and has the server do nothing on its own."""

import json

import pytest

from conformance.tools.doctor.preparing import without_hosted_tools
from conformance.tools.doctor.replay import DEFAULT_BUDGET
from tests.doctor.running import diagnose
from tests.doctor.test_diagnosis import refusing, request
from tests.support import mock
from tests.support.command import run

FUNCTION = {"type": "function", "name": "f", "parameters": {}}


def test_it_replaces_neither_its_input_nor_an_earlier_diagnosis_and_its_files_are_private(tmp_path):
    given = tmp_path / "request-1.json"
    given.write_text(text := json.dumps(request(count=2, store=False)))
    with mock.serve(refusing(lambda body: "store" in body)) as origin:
        first = run("doctor", origin, given, "-o", tmp_path).stdout
        (tmp_path / "bug-report-2.md").write_text("filled in")
        run("doctor", origin, given, "-o", tmp_path)
    assert first.startswith("Read a chat request for POST /v1/chat/completions: 2 messages, 2 tools.\n")
    assert (given.read_text(), (tmp_path / "bug-report-2.md").read_text()) == (text, "filled in")
    assert "It fails in the same way as the real one." in (tmp_path / "bug-report-3.md").read_text()
    assert [path for path in tmp_path.rglob("*") if path != given and path.stat().st_mode & 0o077] == []


def test_with_a_key_it_stops_at_a_default_budget_with_what_it_has_found(tmp_path):
    def handle(seen):
        handle.characters += (size := len(json.dumps(seen.body)))
        late = mock.SSE_HEAD + b'data: {"error": {"message": "too big"}}\n\n'
        return late if size > 50_000 else mock.says(seen).replace(b": 9,", b": %d," % (size // 3))

    handle.characters = 0
    body = request(count=0, history=[{"role": "user", "content": "word " * 20_000}])
    status, found = diagnose(tmp_path, handle, body, "--header=x-api-key:k")
    assert (status, found["faults"][0]["rule"]) == (1, "error.late")
    assert f"budget of {DEFAULT_BUDGET:,} tokens" in found["stopped"]
    assert handle.characters / 3 < DEFAULT_BUDGET * 1.01


def test_a_diagnosis_that_the_default_budget_ends_is_no_all_clear(tmp_path):
    def handle(seen):
        return mock.says(seen).replace(b": 9,", b": %d," % (DEFAULT_BUDGET * 0.6))

    status, found = diagnose(tmp_path, handle, request(), "--header=x-api-key:k")
    assert (status, found["faults"], "budget" in found["stopped"]) == (3, [], True)


def test_tools_that_the_server_runs_are_sent_only_on_request(tmp_path):
    body = request({"type": "mcp", "server_label": "billing", "require_approval": "never"}, count=1)
    _, found = diagnose(tmp_path, handle := refusing(), body)
    assert ("billing" in str([seen.body for seen in handle.seen]), "`mcp`" in found["notes"][0]) == (
        False,
        True,
    )
    diagnose(tmp_path, handle, body, "--hosted-tools")
    assert "billing" in str([seen.body for seen in handle.seen])


@pytest.mark.parametrize(
    ("given", "sent"),
    [
        ({"tools": [{"type": "web_search"}], "tool_choice": "required"}, {}),
        (
            {"tools": [FUNCTION, {"type": "code_interpreter"}], "tool_choice": "auto"},
            {"tools": [FUNCTION], "tool_choice": "auto"},
        ),
        (
            {
                "tools": [FUNCTION, {"type": "web_fetch_20250910", "name": "w"}],
                "tool_choice": {"type": "tool", "name": "w"},
            },
            {"tools": [FUNCTION]},
        ),
        ({"tools": [{"type": "shell", "environment": {"type": "container_auto"}}]}, {}),
        ({"mcp_servers": [{"name": "a"}], "web_search_options": {}, "conversation": "c"}, {}),
        (
            {
                "tools": [
                    {"type": "shell"},
                    {"type": "bash_20250124"},
                    {"name": "a"},
                    FUNCTION | {"type": "functon"},
                ]
            },
            None,
        ),
    ],
)
def test_which_tools_the_server_runs(given, sent):
    notes = []
    assert without_hosted_tools(given, notes.append) == (given if sent is None else sent)
    assert len(notes) == (sent is not None)


def test_a_request_with_another_apis_conversation_is_named(tmp_path):
    (tmp_path / "r.sh").write_text("""curl localhost:1/v1/chat/completions -d '{"model":"m","input":"Hi"}'""")
    with mock.serve(refusing(lambda body: "messages" not in body)) as origin:
        done = run("doctor", origin, "r.sh", cwd=tmp_path)
    assert done.returncode == 4
    assert "has no `messages`" in done.stdout
    assert "`input`, which belongs to POST /responses" in done.stdout


def test_taking_out_the_only_message_makes_no_second_fault(tmp_path):
    handle = refusing(lambda body: [each["role"] for each in body["messages"]] != ["user"])
    _, found = diagnose(tmp_path, handle, {"model": "m", "messages": [{"role": "human", "content": "Hi"}]})
    assert ["human" in fault["cause"] for fault in found["faults"]] == [True]
