"""Requests inside what terminals, logs and bug reports put around them."""

import json
import logging
import re
import shlex
import subprocess

import anthropic
import openai
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conformance import InputError
from conformance.apis import APIS
from conformance.core.records.exchange import Request
from conformance.reports.text import curl_line
from conformance.tools.doctor.inputs import read_input
from conformance.wire.pasted.bash import read_bash
from conformance.wire.pasted.requests import find_requests
from conformance.wire.pasted.tidy import tidy
from tests.support import mock
from tests.support.command import need

# Only the path tells that this is for the Messages API.
URL = "http://127.0.0.1:1/v1/messages"
SAID = 'it\'s "é" C:\\new $HOME 5% ^ `x` {a} | & curl -d x\n'
BODY = {"model": "m", "messages": [{"role": "user", "content": SAID}], "stream": False}
TEXT = json.dumps(BODY, ensure_ascii=False)
PRETTY = json.dumps(BODY, ensure_ascii=False, indent=2)
QUOTED = shlex.quote(TEXT)
CURL = f"curl {URL} \\\n  -H 'Content-Type: application/json' \\\n  -d {shlex.quote(PRETTY)}"


def escaped(text, marks, escape):
    return "".join(escape + each if each in marks else each for each in text)


def prefixed(text, prefix):
    return text.replace("\n", f"\n{prefix}")


FOR_CMD = escaped(escaped(TEXT, '\\"', "\\"), '{}[]"\\$%^|&', "^")
FOR_POWERSHELL = escaped(TEXT, '`"$', "`")
IN_SINGLE_QUOTES = TEXT.replace("'", "''")
FORMS = {
    "prompt": f"(venv) me@box:~/work$ {CURL}\n",
    "time": f"time KEY=1 /usr/bin/{CURL} | jq .",
    "substitution": f'answer="$({CURL})"\necho "$answer"',
    "inline code": f"I ran `curl {URL} -d {QUOTED}` and it's broken.",
    "report": f"# Bug\nI use curl here, and it isn't fine.\n\n```sh\n{CURL}\n```\nIt doesn't answer.",
    "list item": "1. Run:\n   ```\n   " + prefixed(f"curl {URL} -d @- <<'EOF'\n{PRETTY}\nEOF\n```", "   "),
    "markdown quote": "> " + prefixed(CURL, "> "),
    "zsh": "% " + prefixed(CURL, "quote> "),
    "web page": prefixed(CURL, "\xa0 \xa0").replace("\\\n", "\\ \n"),
    "placeholders": f"curl http://<host>:<port>/v1/messages -d {QUOTED}",
    "timestamps": prefixed(f"\nPOST /v1/messages {PRETTY}", "2026-01-02T03:04:05.6Z "),
    "lost backslashes": f"curl {URL}\n  -H 'a: b'\n  -d '{TEXT}'",
    "echoed in an error": f"{CURL}\n" + json.dumps({"error": {"request": BODY}}),
    "link": f"curl [{URL}]({URL}) -d '{IN_SINGLE_QUOTES}'",
    "comment": f"{CURL} # doesn't work",
    "with its output": f'{CURL}\n{{"error": {{"message": "it\'s bad"}}}}\n',
    "beside other commands": f"curl localhost:1/v1/models\n{CURL}\ncurl localhost:1/api/show -d '{{}}'",
    "postman": f"curl --location --request POST '{URL}' \\\n--header 'A: b' \\\n--data {shlex.quote(PRETTY)}",
    "options": f"curl -sSo /dev/null -A a/1 -x http://proxy:1/ -e http://a/b -sd{QUOTED} --url {URL}",
    "no scheme": f"curl -m 5 --retry 2 -w a/b -d {QUOTED} localhost:1/v1/messages 2>&1 > out/a.json",
    "variables elsewhere": f'curl "$BASE/v1/messages" -H "x-api-key: $KEY" -d {QUOTED}',
    "assigned": f'#!/bin/sh\nURL={URL}\nexport BODY={QUOTED}\ncurl "$URL" -d "${{BODY}}"',
    "assigned from cat": f"BODY=$(cat <<'E'\n{PRETTY}\nE\n)\ncurl {URL} -d \"$BODY\"",
    "bytes": f"curl {URL} -d $'" + escaped(TEXT, "\\'", "\\").replace("é", "\\xc3\\xa9") + "'",
    "plain heredoc": f"curl {URL} -d @- <<EOF \\\n | jq .\n"
    + escaped(TEXT, "\\$`", "\\")
    + "\nEOF\nIt's bad.",
    "heredoc in cat": f"curl {URL} -d \"$(cat <<'EOF'\n{PRETTY}\nEOF\n)\"",
    "heredoc piped": f"cat <<'EOF' | curl {URL} -d @-\n{PRETTY}\nEOF",
    "echo": f"echo {shlex.quote(TEXT.replace('|', chr(92) + 'u007c'))} | curl {URL} --json @-",
    "here-string": f"curl {URL} -d @- <<< {QUOTED}",
    "file": f"curl {URL} -d @body.json",
    "file by cat": f'curl {URL} -d "$(cat body.json)"',
    "file piped": f"cat body.json | curl {URL} -d @- | jq",
    "file redirected": f"curl {URL} -d @- < body.json",
    "ours": curl_line(Request(api="messages", url=URL, body=TEXT, secret_headers=["x-api-key"])),
    "ours with a file": "curl:  " + curl_line(Request(api="messages", url=URL, body=TEXT), "out/body.json"),
    "chrome for cmd": f'curl ^"{URL}^" ^\n  --data-raw ^"{FOR_CMD}^"',
    "older chrome for cmd": f'curl "{URL}" ^\n  --data-raw "{FOR_CMD}" ^\n  --compressed',
    "firefox for cmd": f'curl "{URL}" --data-raw "' + escaped(TEXT, "\\", "\\").replace('"', '""') + '"',
    "typed in cmd": f"C:\\work>curl {URL} ^\nMore? -d {subprocess.list2cmdline([TEXT])}",
    "powershell": f"PS C:\\work> curl.exe {URL} `\n>> -d '{IN_SINGLE_QUOTES}'",
    "powershell 5": f"curl.exe {URL} `\n -d '{subprocess.list2cmdline([IN_SINGLE_QUOTES])[1:-1]}'",
    "cmdlet": f"irm {URL} -Method Post -Headers @{{Authorization = \"Bearer $k\"}} -Body '{IN_SINGLE_QUOTES}'",
    "chrome for powershell": f'$session = New-Object X\nInvoke-WebRequest -UseBasicParsing -Uri "{URL}" `\n'
    '-Headers @{\n"a"="b"\n} `\n-Body ([System.Text.Encoding]::UTF8.GetBytes("'
    + FOR_POWERSHELL.replace("é", "$([char]233)")
    + '"))',
    "postman for powershell": f'$body = @"\n{FOR_POWERSHELL}\n"@\n\n'
    f"$response = Invoke-RestMethod '{URL}' -Method 'POST' -Headers $headers -Body $body",
    "fetch": f'fetch("{URL}", {json.dumps({"headers": {}, "body": TEXT}, indent=2)});',
    "raw http": f"### Ask\nPOST {URL} HTTP/1.1\nHost: a\nContent-Length: 9\n\n{PRETTY}\n",
    "llama-server": f"srv  log: request: POST /v1/messages 127.0.0.1 500\nsrv  log: request:  {TEXT}\nsrv  log: {{",
    "lm studio": f"[2026-01-02 03:04:05][DEBUG] Received request: POST to /v1/messages with body {PRETTY}\n[INFO] x",
    "docker compose": prefixed(f"\n\x1b[32mPOST /v1/messages\x1b[0m {PRETTY}", "gateway-1  | "),
    "litellm": f"\x1b[92m\nSent from LiteLLM:\ncurl -X POST \\\n{URL} \\\n-H 'a: b' \\\n"
    f"-d '{BODY | {'extra_body': {}}}'\n",
    "go": f'level=DEBUG msg="POST /v1/messages" body={json.dumps(TEXT)} took=1',
    "python's bytes": f"DEBUG POST /v1/messages {TEXT.encode()!r}",
    "structured log": json.dumps({"at": 1}) + "\n" + json.dumps({"path": "/v1/messages", "request": BODY}),
    "postman collection": json.dumps({"item": [{"request": {"body": {"raw": TEXT}, "url": {"raw": URL}}}]}),
}


def read(tmp_path, text, **options):
    (tmp_path / "file").write_bytes(text.encode(errors="surrogateescape"))
    return read_input(tmp_path / "file", **options)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_request_is_found(tmp_path, form, line_end):
    (tmp_path / "body.json").write_text(TEXT)
    found = read(tmp_path, FORMS[form].replace("\n", line_end))
    assert (found.api.name, found.body) == ("messages", BODY)
    assert ("Took" in " ".join(found.notes)) == (form == "beside other commands")


@pytest.mark.parametrize(
    "text",
    [
        f"```json\n{PRETTY}\n```",
        f"The body that's sent:\n{PRETTY}\nThanks!",
        f"payload = {BODY}",
        f'INFO 127.0.0.1:5 - "POST /v1/messages HTTP/1.1" 200 OK\nbody: {TEXT}',
        f"token: \udcc3\nbody: {TEXT}",
        f"{TEXT[:40]}\n{TEXT}\n",
    ],
)
def test_a_body_alone_is_found(tmp_path, text):
    found = read(tmp_path, text)
    assert (found.api.name, found.body) == ("chat", BODY)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"curl localhost:1/api/chat -d {QUOTED}", "/api/chat"),
        (f"POST /v1/embeddings HTTP/1.1\n\n{TEXT}", "/v1/embeddings"),
        (f"curl {URL}/count_tokens -d {QUOTED}", "count_tokens"),
        (f"""curl {URL} -d '{{"model": "'"$HOME"'"}}'""", r"variable \$HOME"),
        (f'curl {URL} -d "{{\\"model\\": \\"$M\\"}}"', r"variable \$M"),
        (f'curl {URL} -d "{{\\"model\\": \\"%MODEL%\\"}}"', "variable %MODEL%"),
        (f'curl {URL} -d @- <<EOF\n{{"model": "${{M}}"}}\nEOF', r"variable \$M"),
        (f'M=a\nM=b\ncurl {URL} -d "{{\\"model\\": \\"$M\\"}}"', r"variable \$M"),
        (f'M=a\nfor M in b c; do curl {URL} -d "{{\\"model\\": \\"$M\\"}}"; done', r"variable \$M"),
        (f"jq -n . | curl {URL} -d @-", "standard input"),
        (f"irm {URL} -Body (@{{model = 'm'}} | ConvertTo-Json)", "PowerShell"),
        (f"$b = @{{model = 'm'}} | ConvertTo-Json\nirm {URL} -Body $b", r"variable \$b"),
        (f"curl {URL} -d @file", "not a request"),
        (f"curl {URL} –d {QUOTED}", "en dash"),
        (f"curl {URL}\xa0-d {QUOTED}", "no-break space"),
        (f"curl {URL} -F a=b", "a form"),
        (f"curl {URL} -d \"{{'model': 'm'}}\"", "single quotes"),
        (f"""curl {URL} -d '{{"model": "m",}}'""", "comma before"),
        (f"curl {URL} -d '{{“model”: 1}}'", "curly quote"),
        (f"""curl {URL} -d '{{"model":\xa0"m"}}'""", "no-break"),
        ('log: {"model": "m", "messages": [...]}', "in place of a part"),
        (f"one: {TEXT}\ntwo: {TEXT[:60]}\n", "line 2: .* cut short.* request 2 of 2"),
        ("{'model': 'm', 'messages': [Message(role='user')]}", "more than plain values"),
        (f"body={json.dumps(BODY | {'messages': [chr(10)]})!r}", "escaped once more"),
        ("Received request: prompt: 'Hi', params: SamplingParams(n=1)", "vLLM"),
        ("body: { model: 'm', messages: [ [Object] ] }", "JavaScript"),
        (TEXT.replace("é", "\udce9"), "not UTF-8"),
    ],
)
def test_what_would_take_a_guess_is_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, text)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (f"curl {URL} -d {QUOTED}", "^$"),
        (f"curl {URL} -X PUT -d {QUOTED}", "method is PUT"),
        (f"curl '{URL}?a=b' -H 'X-Title: a' -d {QUOTED}", "not sent: x-title.*query"),
        (f'curl "$URL" -d {QUOTED}', "names no API"),
        (TEXT.replace('"m"', '"$MODEL"'), r"never filled in.*\$MODEL"),
        (TEXT.replace("é", "... <Truncated in logs> ..."), "shortened"),
        (TEXT.replace('"stream"', '"model"'), "twice.*model"),
        (f"curl {URL} -d {QUOTED}\n# curl {URL} -d {QUOTED}", "request 1 of 2"),
        (f"""curl {URL} -d '{{"messages": ["it's"]}}'""", "^A shell would not"),
        (f"srv operator(): converted request: {TEXT}", "what llama-server made"),
        (f'request: {TEXT}\nresponse: {{"__verbose": {{"model": "m", "prompt": "", "content": ""}}}}', "^$"),
        (str(BODY), "Python dict"),
    ],
)
def test_each_difference_is_said(tmp_path, text, note):
    assert re.search(note, " ".join(read(tmp_path, text).notes))


def test_the_last_that_failed_is_taken_unless_another_is_asked_for(tmp_path):
    lines = [
        f"request: POST /v1/messages ::1 {status}\nrequest: {json.dumps(BODY | {'seed': status})}"
        for status in (201, 500, 200)
    ]
    seeds = [read(tmp_path, "\n".join(lines), number=number).body["seed"] for number in (None, 1, 3)]
    assert seeds == [500, 201, 200]


def test_the_body_for_another_path_is_sent_where_the_user_asks(tmp_path):
    found = read(tmp_path, f"curl localhost:1/api/chat -d {QUOTED}", api=APIS["chat"])
    assert (found.body, "/api/chat" in " ".join(found.notes)) == (BODY, True)


@pytest.mark.parametrize("sdk", [openai, anthropic])
def test_an_sdk_s_debug_log_gives_what_it_sent_or_says_that_it_lacks_it(tmp_path, caplog, sdk):
    seen = []
    caplog.set_level(logging.DEBUG, sdk.__name__)
    with mock.serve(lambda each: seen.append(each) or mock.error(400, "no")) as origin:
        client = sdk.Client(base_url=origin, api_key="none")
        create = client.chat.completions.create if sdk is openai else client.messages.create
        with pytest.raises(sdk.BadRequestError):
            create(**BODY, max_tokens=5, extra_body={"top_k": 3}, timeout=9)
    if "json_data" in caplog.text:
        assert read(tmp_path, caplog.text).body == seen[0].body
    else:
        with pytest.raises(InputError, match="holds no body"):
            read(tmp_path, caplog.text)


def test_the_options_that_older_sdks_log(tmp_path):
    line = (
        "DEBUG:anthropic._base_client:Request options: {'method': 'post', 'url': '/v1/messages', "
        "'headers': {'anthropic-beta': 'a', 'X': <Omit object at 0x1>}, 'timeout': Timeout(connect=5.0), "
        f"'json_data': {BODY}, 'extra_json': {{'top_k': 3}}}}"
    )
    found = read(tmp_path, line)
    assert (found.api.name, found.body, found.headers) == (
        "messages",
        BODY | {"top_k": 3},
        {"anthropic-beta": "a"},
    )


LETTERS = st.text("a é{}[]:,\"'\\$`!#&|;<>()*\n", max_size=8)
PIECES = st.one_of(
    LETTERS.map(lambda text: "'" + text.replace("'", "'\\''") + "'"),
    LETTERS.map(lambda text: '"' + escaped(text, '\\"$`', "\\") + '"'),
    LETTERS.map(lambda text: "$'" + escaped(text, "\\'", "\\") + "'"),
    st.sampled_from(["a", "-d", "x/y?z=1", '\\"', '"a\\nb"', '"5 $ each"', "$'\\303\\251\\t'", "'a'\\\n'b'"]),
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.lists(PIECES, min_size=1, max_size=3).map("".join), min_size=1, max_size=3))
def test_words_are_read_as_bash_reads_them(words):
    need("bash")
    line = " \\\n  ".join(words)
    printed = subprocess.run(
        ["bash", "-fc", f"printf '%s\\0' {line}"], capture_output=True, check=True
    ).stdout
    assert read_bash(f"curl {line}\nIt isn't fine.\n", 0).words == printed.decode().split("\0")[:-1]


MARKS = [
    "curl -d ",
    "irm -Body ",
    "cat ",
    "<<E",
    "\nE\n",
    "$(",
    "@'\n",
    "A=",
    "$A",
    "b'{",
    '{"',
    "{'",
    *"'\"`^\\{}()|\n ",
]


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(st.sampled_from(MARKS), max_size=25).map("".join))
def test_no_text_breaks_the_search(text):
    assert all(each.body is None or "\0" not in each.body for each in find_requests(tidy(text)).requests)
