"""The files that people have, as they really save them."""

import json
import shlex
import sys

import pytest

from conformance import InputError
from conformance.catalog.load import load_catalog
from conformance.tools.doctor.inputs import read_input
from tests.support import all_apis, mock
from tests.support.command import run

KEY = "sk-live-0123456789abcdef"
BODY = {"model": "m", "messages": [{"role": "user", "content": 'it\'s "é" \\ $HOME!\n'}]}
TEXT = json.dumps(BODY, ensure_ascii=False)
URL = "https://elsewhere.invalid/v1/chat/completions"
SCHEMA = {"type": "object", "properties": {"api_key": {"type": "string"}}}


def escaped(text, marks, escape):
    return "".join(escape + each if each in marks else each for each in text)


def har(*bodies_and_statuses):
    entries = [
        {
            "request": {
                "method": "POST",
                "url": f"{URL}?key={KEY}",
                "headers": [{"name": "Authorization", "value": f"Bearer {KEY}"}],
                "postData": {"text": json.dumps(body)},
            },
            "response": {
                "status": status,
                "content": {
                    "mimeType": "application/json",
                    "text": '{"error":{"message":"no"}}' * (status > 200),
                },
            },
        }
        for body, status in bodies_and_statuses
    ]
    return json.dumps({"log": {"entries": entries}})


FORMS = {
    "body": TEXT,
    "body with a key": json.dumps(BODY | {"api_key": KEY}),
    "curl": f"$ curl {URL} \\\n  -H 'Authorization: Bearer {KEY}' \\\n  -d {shlex.quote(TEXT)} | jq .\n",
    "curl from Chrome": f"curl '{URL}' -H 'x-api-key: {KEY}' --data-raw $'"
    + escaped(TEXT, "\\'", "\\").replace("!", "\\u0021")
    + "'",
    "curl in double quotes": f'curl -XPOST {URL} --json="' + escaped(TEXT, '\\"$', "\\") + '"',
    "curl for cmd": f'curl ^"{URL}^" ^\n  --data-raw ^"'
    + escaped(escaped(TEXT, '\\"', "\\"), '{}"\\$!', "^")
    + '^"',
    "curl with a here-document": f"# It fails.\ncurl {URL} -d @- <<'EOF'\n{TEXT}\nEOF\n",
    "har": har(({"model": "m", "messages": []}, 500), (BODY, 400), ({"model": "m", "messages": []}, 200)),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("save", [str, lambda text: "\ufeff\n" + text.replace("\n", "\r\n") + "\r\n"])
def test_each_form_gives_the_same_request(tmp_path, form, save):
    (tmp_path / "file").write_bytes(save(FORMS[form]).encode())
    given = read_input(tmp_path / "file")
    assert (given.api.name, given.body, given.headers) == ("chat", BODY, {})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ('{"model": ', "not valid JSON"),
        ("[" * 100_000, "nested deeper"),
        ("hello", "not JSON, TOML or a curl command"),
        ("data: {}\n\n", "a response"),
        ('{"choices": []}', "a response"),
        ('{"a": 1}', "no request"),
        (f"curl {URL} -d @body.json", "from a file"),
        (f"curl {URL} -d '{{", "never closed"),
        (f"curl {URL}", "no body"),
        (f'curl {URL} -d "$(touch ran)"', "from a file or a variable"),
        ('{"log": {"entries": []}}', "no request to"),
        ('{"mcpServers": {"a": {}}}', "neither a command nor a url"),
    ],
)
def test_a_file_that_cannot_be_read_gets_one_line(tmp_path, text, cause):
    (tmp_path / "file").write_text(text)
    with pytest.raises(InputError, match=cause) as raised:
        read_input(tmp_path / "file")
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize(
    "data",
    [
        {"tools": [{"name": "a", "inputSchema": SCHEMA, "annotations": {}}]},
        {"jsonrpc": "2.0", "id": 1, "result": {"tools": [{"name": "a", "inputSchema": SCHEMA}]}},
        [{"type": "function", "function": {"name": "a", "parameters": SCHEMA}}],
        [{"type": "function", "name": "a", "parameters": SCHEMA}],
        [{"name": "a", "input_schema": SCHEMA}],
    ],
)
@pytest.mark.parametrize("suffix", [".json", ".yaml"])
def test_a_list_of_tools_is_read_by_the_doctor_and_as_a_toolset(tmp_path, data, suffix):
    (tmp_path / "toolsets").mkdir()
    (path := tmp_path / "toolsets" / f"mine{suffix}").write_text(json.dumps(data))
    (tmp_path / "case.yaml").write_text(
        "purpose: It is served.\napis: [chat]\ntools: [mine/*]\nturns: [{user: Hello.}]\n"
    )
    for tools in (read_input(path), load_catalog([tmp_path])[0].tools[0]):
        assert [(tool.name, tool.parameters) for tool in tools] == [("a", SCHEMA)]


def test_a_captured_key_is_neither_sent_nor_shown(tmp_path):
    seen = []
    body = {"model": "m", "messages": [{"role": "user", "content": f"My key is {KEY}"}]}
    (tmp_path / "file.har").write_text(har((body, 400)))
    with mock.serve(lambda each: seen.append(each) or mock.says(each)) as origin:
        done = run("doctor", origin, "file.har", cwd=tmp_path)
    assert (done.returncode, "did not repeat" in done.stdout, len(seen)) == (0, True, 3)
    assert KEY not in repr(seen) + done.stdout


SERVER = """
import json, sys
log = open("mcp.log", "a", buffering=1)
for line in sys.stdin:
    asked = json.loads(line)
    print(asked["method"], file=log)
    if asked["method"] == "initialize":
        result = {"capabilities": {"tools": {}}, "serverInfo": {"name": "s", "version": "1"}}
        result["protocolVersion"] = asked["params"]["protocolVersion"]
    elif (asked.get("params") or {}).get("cursor"):
        schema = {"type": "object", "properties": {"odd": {"type": "string"}}}
        result = {"tools": [{"name": "edit", "inputSchema": schema}]}
    else:
        result = {"tools": [{"name": "view", "inputSchema": {"type": "object"}}], "nextCursor": "2"}
    if "id" in asked:
        print(json.dumps({"jsonrpc": "2.0", "id": asked["id"], "result": result}), flush=True)
"""
PYTHON, ARGUMENTS = json.dumps(sys.executable), f'"server.py", "--token", "{KEY}"'
CONFIGS = {
    "config.toml": (
        f'[mcp_servers.tasks]\ncommand = {PYTHON}\nargs = [{ARGUMENTS}]\n[mcp_servers.far]\nurl = "{URL}"\n',
        "responses",
        "edit",
    ),
    "opencode.jsonc": (
        f'// Mine.\n{{"mcp": {{"tasks": {{"type": "local", "command": [{PYTHON}, {ARGUMENTS}],}},'
        f'"far": {{"url": "{URL}"}}}}}}',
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


@pytest.mark.parametrize("name", CONFIGS)
def test_mcp_servers_start_only_with_consent_and_no_tool_is_called(tmp_path, name):
    text, api, tool = CONFIGS[name]
    (tmp_path / name).write_text(text)
    (tmp_path / "server.py").write_text(SERVER)
    greet = all_apis.server()
    with mock.serve(
        lambda seen: mock.error(400, "no") if '"odd"' in json.dumps(seen.body) else greet(seen)
    ) as origin:
        refused = run("doctor", origin, name, cwd=tmp_path)
        assert (refused.returncode, (tmp_path / "mcp.log").exists()) == (4, False)
        done = run("doctor", origin, name, "--start-servers", "--json", cwd=tmp_path)
    found = json.loads(done.stdout.splitlines()[-1])
    assert (found["api"], found["faults"][0]["parts"][0]["tool"], "far" in found["notes"][0]) == (
        api,
        tool,
        True,
    )
    assert "tools/call" not in (tmp_path / "mcp.log").read_text()
    assert KEY not in refused.stdout + done.stdout
