"""`conformance check` on what people save."""

import base64
import gzip
import json
import subprocess
import zlib

import pytest

from conformance import judge_saved
from conformance.core.errors import InputError
from tests.faults.writer import Said, failed_stream, refusal, write
from tests.support import mock
from tests.support.apis import Api
from tests.support.command import need

STREAM = write(Api.CHAT, Said("Hello there.")).body
ANSWERS = {
    "stream": (mock.reply(200, STREAM, "text/event-stream"), "pass"),
    "plain": (mock.reply(200, write(Api.RESPONSES, Said("Hi."), stream=False).body), "pass"),
    "unfinished": (mock.reply(200, STREAM.partition(b"\n\n")[0] + b"\n\n", "text/event-stream"), "fail"),
    "500": (mock.error(500, "out of memory"), "fail"),
    "400": (mock.error(400, "bad tool"), "inconclusive"),
}


def judged(tmp_path, data):
    (tmp_path / "saved").write_bytes(data)
    return judge_saved(tmp_path / "saved")


@pytest.mark.parametrize("flags", ["-i", "-si", "-v", "-sv", "-iv", "-sNv"])
@pytest.mark.parametrize("answer", ANSWERS)
def test_what_curl_prints(tmp_path, answer, flags):
    need("curl")
    raw, outcome = ANSWERS[answer]
    with mock.serve(lambda seen: raw) as origin:
        command = ["curl", flags, "--noproxy", "*", origin, "-d", "{}"]
        printed = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=True).stdout
    (result,) = judged(tmp_path, printed).results
    assert result.outcome == outcome, printed


def test_a_har_file_gives_one_result_for_each_request_to_an_api(tmp_path):
    def entry(url, status, content):
        headers = [{"name": "Authorization", "value": "Bearer sk-hunter2"}]
        return {
            "request": {"method": "POST", "url": url, "headers": headers},
            "response": {"status": status, "content": content},
        }

    entries = [
        entry(
            "http://a/v1/chat/completions",
            200,
            {"text": base64.b64encode(STREAM).decode(), "encoding": "base64"},
        ),
        entry("http://a/telemetry", 204, {}),
        entry("http://a/v1/responses?x=1", 500, {"text": '{"error": {"message": "sk-hunter2 is bad"}}'}),
    ]
    run = judged(tmp_path, json.dumps({"log": {"entries": entries}}).encode())
    assert [(result.api, result.outcome) for result in run.results] == [
        ("chat", "pass"),
        ("responses", "fail"),
    ]
    assert "hunter2" not in run.model_dump_json()


@pytest.mark.parametrize(
    "reply", [refusal(Api.CHAT, "out of memory"), *(failed_stream(api, "out of memory") for api in Api)]
)
def test_an_error_is_said_and_is_no_pass(tmp_path, reply):
    run = judged(tmp_path, reply.body)
    assert (run.exit_code, 'error: "out of memory"' in run.results[0].reason) == (3, True)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (STREAM.decode().encode("utf-16"), "UTF-16"),
        (gzip.compress(STREAM, mtime=0), "gzip"),
        (b"\n", "empty"),
        (b"<!DOCTYPE html><p>Bad gateway", "HTML"),
        (b'{"model": "m", "messages": []}', "a request, not a response"),
        (b'{"choices": [', "not valid JSON"),
        (b'{"log": {"entries": []}}', "no POST"),
        (b"Hello.", "no line starts with `data:`"),
    ],
)
def test_a_refusal_names_its_cause(tmp_path, data, cause):
    with pytest.raises(InputError, match=cause):
        judged(tmp_path, data)


COMMAND = "curl -i localhost:1/v1/chat/completions \\\n  -H 'x-api-key: sk-hunter2' \\\n  -d '{\n  \"model\": \"m\"\n}'"
HEAD = "HTTP/1.1 200 OK\ncontent-type: text/event-stream\n\n"


@pytest.mark.parametrize(
    "around",
    [
        f"$ {COMMAND}\nOUTPUT",
        f"me@box:~/work$ {COMMAND}\n{HEAD}OUTPUTme@box:~/work$ ",
        f"It doesn't work.\n\n```sh\n{COMMAND}\n```\n\nThis is what I get.\n\n```\nOUTPUT```\n\nAny idea?",
        f"$ curl localhost:1/v1/models\n{{}}\n$ {COMMAND} | tee log\nOUTPUT",
        "PS C:\\work> curl.exe localhost:1/v1/chat/completions `\n>> -d '{}'\nOUTPUTPS C:\\work>",
        "$ python ask.py\nOUTPUT",
        "## Output\n\nOUTPUT",
        "```text\nOUTPUT```",
        f"This came back.\n{HEAD}OUTPUT",
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_only_the_output_is_judged(tmp_path, around, line_end):
    def verdict(stream):
        text = around.replace("OUTPUT", stream.decode()).replace("\n", line_end)
        (result,) = judged(tmp_path, text.encode()).results
        return [finding.rule for finding in result.musts]

    assert verdict(STREAM) == []
    assert verdict(STREAM.replace(b"\n\n", b'\n\n{"slot": 1}\n\n', 1)) == ["sse.stray-line"]


def test_each_command_of_a_session_gets_a_result_and_its_key_is_not_shown(tmp_path):
    failure = (
        'HTTP/1.1 500 Oops\ncontent-type: application/json\n\n{"error": {"message": "sk-hunter2 is bad"}}'
    )
    run = judged(tmp_path, f"$ {COMMAND}\n{STREAM.decode()}$ {COMMAND}\n{failure}".encode())
    assert [result.outcome for result in run.results] == ["pass", "fail"]
    assert "hunter2" not in run.model_dump_json()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'event: message\ndata: {"jsonrpc": "2.0", "id": 1, "result": {}}\n\n', "MCP"),
        (b'event: message\ndata: {"answer": "Hi."}\n\n', "any API"),
        (b'data: {"choices": [{"text": "Hi."}]}\n\n', "/v1/completions"),
        (b'{"model": "m", "choices": [{"text": "Hi."}]}', "/v1/completions"),
        (b'{"model": "m", "message": {}, "done": true}', "Ollama"),
        (b'event: completion\ndata: {"completion": "Hi.", "stop_reason": null}\n\n', "plain completions"),
        (b"loading model\n" + STREAM, "text above the answer"),
        (COMMAND.encode(), "not its output"),
    ],
)
def test_what_is_no_answer_of_ours_is_not_judged(tmp_path, data, cause):
    with pytest.raises(InputError, match=cause):
        judged(tmp_path, data)


def in_base64(data):
    return base64.b64encode(data).decode()


PACKED = gzip.compress(STREAM[:50], mtime=0) + gzip.compress(STREAM[50:], mtime=0)


@pytest.mark.parametrize(
    ("status", "encoding", "text", "outcome"),
    [
        (200, "gzip", in_base64(PACKED), "pass"),
        (200, "gzip", json.dumps([in_base64(PACKED[:10]), in_base64(PACKED[10:])]), "pass"),
        (200, "deflate", in_base64(zlib.compress(STREAM)), "pass"),
        (200, "br", in_base64(STREAM), "pass"),
        (200, "br", in_base64(b"\x1b\x03\x00\xf8"), "error"),
        (400, "", None, "error"),
        (500, "", None, "fail"),
    ],
)
def test_a_har_body_is_unpacked_and_an_absent_one_is_not_judged(tmp_path, status, encoding, text, outcome):
    response = {
        "status": status,
        "headers": [{"name": "Content-Encoding", "value": encoding}],
        "content": {"text": text, "encoding": "base64"},
    }
    entry = {"request": {"method": "POST", "url": "http://a/v1/chat/completions"}, "response": response}
    (result,) = judged(tmp_path, json.dumps({"log": {"entries": [entry]}}).encode()).results
    assert result.outcome == outcome
    assert "error.body" not in [finding.rule for finding in result.findings]
