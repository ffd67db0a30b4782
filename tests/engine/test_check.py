"""`conformance check` on what people save."""

import base64
import gzip
import json
import subprocess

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
        (gzip.compress(STREAM), "gzip"),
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
