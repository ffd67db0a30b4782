"""The files that people have, as they really save them."""

import json
import os
import shlex

import pytest

from conformance import InputError, judge_saved
from conformance.catalog.load import load_catalog
from conformance.cli.terminal.given_request import request_in
from conformance.core.records.exchange import Exchange, Request
from conformance.core.records.results import Run, Target
from conformance.core.records.terms import Mode
from conformance.reports.store import save_recording, save_run
from conformance.rules.judge.verdict import as_captured, judge
from conformance.tools.doctor.inputs import read_input
from tests.support import mock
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
        ("hello", "no request, no tools and no MCP servers"),
        ("data: {}\n\n", "a response"),
        ('{"choices": []}', "a response"),
        ('{"a": 1}', "no request"),
        (f"curl {URL} -d @body.json", "from a file"),
        (f"curl {URL} -d '{{", "never closed"),
        (f"curl {URL}", "no body"),
        (f'curl {URL} -d "$(touch ran)"', "a command's output"),
        ('{"log": {"entries": []}}', "no POST to"),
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


@pytest.mark.parametrize("key", ["none", "test", "ollama"])
@pytest.mark.parametrize("form", ["curl", "har"])
def test_a_placeholder_key_changes_nothing(tmp_path, key, form):
    body = {"model": "ollama/m", "messages": [{"role": "user", "content": "A test."}], "tool_choice": "none"}
    curl = f"curl {URL} -H 'Authorization: Bearer {key}' -d '{json.dumps(body)}'"
    (tmp_path / "file").write_text(curl if form == "curl" else har((body, 400)).replace(KEY, key))
    assert read_input(tmp_path / "file").body == body


def test_secret_fields_are_left_out_and_named(tmp_path):
    secrets = {"aws_secret_access_key": KEY, "extra_headers": {"X-Token": KEY}}
    (tmp_path / "file").write_text(json.dumps(BODY | secrets))
    given = read_input(tmp_path / "file")
    assert KEY not in repr(given)
    assert "aws_secret_access_key, extra_headers.X-Token" in " ".join(given.notes)


@pytest.mark.parametrize("results_file", ["whole", "cut short", "absent"])
def test_the_number_counts_the_exchanges_of_a_folder(tmp_path, results_file):
    results = []
    for number, status in enumerate([400, 500, 400], 1):
        request = Request(api="chat", url="", body=json.dumps(BODY | {"seed": number}))
        recording = as_captured(f"proxy/{number:05}", Exchange(request=request, status=status))
        results.append(judge(recording).model_copy(update={"record": save_recording(tmp_path, recording)}))
    save_run(tmp_path, Run(target=Target(mode=Mode.ANY_MODEL), results=results))
    if results_file == "cut short":
        os.truncate(tmp_path / "results.json", 100)
    elif results_file == "absent":
        (tmp_path / "results.json").unlink()
    assert [result.id for result in judge_saved(tmp_path).results] == [result.id for result in results]
    assert [read_input(tmp_path, number=number).body["seed"] for number in (1, 2, None)] == [1, 2, 3]
    with pytest.raises(InputError, match="3 requests"):
        read_input(tmp_path, number=4)


@pytest.mark.parametrize(
    "text",
    [
        '[{"name": "a", "arguments": [{"name": "q", "type": "string"}]}]',
        '[{"name": "a", "parameters": [{"name": "q", "type": "string", "required": true}]}]',
        '{"tools": [{"toolSpec": {"name": "a", "inputSchema": {"json": SCHEMA}}}]}',
        '{"tools": [{"functionDeclarations": [{"name": "a", "parameters": SCHEMA}]}]}',
        '{"name": "a", "inputSchema": SCHEMA}',
        "tools = [{'type': 'function', 'function': {'name': 'a', 'parameters': SCHEMA}}]",
        'HTTP/1.1 200 OK\n\nevent: message\ndata: {"result": {"tools": [{"name": "a", "inputSchema": SCHEMA}]}}\n',
        """$ curl localhost:3/mcp -d '{"jsonrpc": "2.0", "method": "tools/list"}'\n"""
        'data: {"result": {"tools": [{"name": "a", "inputSchema": SCHEMA}]}}\n',
    ],
)
def test_tools_keep_their_parameters(tmp_path, text):
    schema = {"type": "object", "properties": {"q": {"type": "string"}}, "required": ["q"]}
    (tmp_path / "file").write_text(text.replace("SCHEMA", json.dumps(schema)))
    assert [(tool.name, tool.parameters) for tool in read_input(tmp_path / "file")] == [("a", schema)]


def test_what_is_changed_in_a_list_of_tools_is_said(tmp_path):
    (tmp_path / "file").write_text('[{"name": "files.read", "signature": "(path)"}]')
    given = request_in(tmp_path / "file", None, None, False)
    assert given.body["tools"][0]["function"]["name"] == "files_read"
    assert ["no schema" in given.notes[0], "files.read" in given.notes[1]] == [True, True]
