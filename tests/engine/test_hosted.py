"""Hosted vendors, as mocks that give their published errors."""

import json
import re
import time

import pytest

from conformance import run_suite
from tests.faults.writer import Call, Said, refusal, write
from tests.support import all_apis, mock
from tests.support.apis import Api
from tests.support.command import write_case

OLD_FIELD = "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
SIGNATURE = {"google": {"thought_signature": "c2lnbmVk"}}


def judged(handle, **options):
    with mock.serve(handle) as origin:
        return run_suite(endpoint=origin, **options)


def test_the_handshake_finds_the_limit_field():
    server = all_apis.server()
    run = judged(
        lambda seen: mock.error(400, OLD_FIELD) if "max_tokens" in seen.body else server(seen),
        case="basics/text-answer",
    )
    assert {result.outcome for result in run.results if result.api != "messages"} == {"pass"}


def test_an_azure_deployment_has_no_model_list_and_its_own_key_header(monkeypatch):
    monkeypatch.setenv("AZURE_KEY", "a-long-key")

    def azure(seen):
        if seen.path != "/openai/deployments/gpt/chat/completions?api-version=1":
            return mock.error(404, "Resource not found")
        if seen.headers.get("api-key") != "a-long-key":
            return mock.error(401, "Access denied")
        return mock.error(400, OLD_FIELD) if "max_tokens" in seen.body else mock.says(seen)

    with mock.serve(azure) as origin:
        url, key = f"{origin}/openai/deployments/gpt?api-version=1", {"api_key_env": "AZURE_KEY"}
        run = run_suite(
            endpoint=url, model="gpt-5", api_key_header="api-key", case="basics/text-answer", **key
        )
    assert {(result.api, result.outcome) for result in run.results} == {
        ("chat", "pass"),
        ("responses", "unsupported"),
        ("messages", "unsupported"),
    }


@pytest.mark.parametrize(
    "message",
    [
        "Could not finish the message because max_tokens or model output limit was reached.",
        "Unsupported value: 'temperature' does not support 1.5 with this model.",
    ],
)
def test_what_a_reasoning_model_cannot_do_is_no_fault(message):
    run = judged(all_apis.server(lambda api, seen: refusal(api, message)), case="backend/hot-sampling")
    assert {result.outcome for result in run.results} == {"inconclusive"}


def test_a_calls_unknown_fields_are_sent_back():
    def gemini(api, seen):
        stream, made = seen.body.get("stream") is True, seen.body["messages"][-2:][0].get("tool_calls")
        if not made:
            reply = write(api, Said(calls=[Call("read_file", '{"path": "start.txt"}')]), stream)
            return reply.changing("function", lambda call: call.update(extra_content=SIGNATURE))
        if made[0].get("extra_content") != SIGNATURE:
            return refusal(api, "the call came back without its signature")
        return write(api, Said("It is mild."), stream)

    seen_last = []
    server = all_apis.server(lambda api, seen: seen_last.append(seen) or gemini(api, seen), apis=[Api.CHAT])
    run = judged(server, case="basics/tool-loop[chat-*]")
    assert [result.findings for result in run.results] == [[], []]
    assert sum("thought_signature" in json.dumps(seen.body) for seen in seen_last) >= 2


@pytest.mark.parametrize(
    ("status", "message", "most_requests"),
    [
        (429, "You exceeded your current quota: insufficient_quota", 2),
        (402, "Insufficient credits", 2),
        (401, "No.", 10),
    ],
)
def test_a_run_stops_when_it_can_no_longer_pay(status, message, most_requests):
    asked = []
    run = judged(all_apis.server(lambda api, seen: asked.append(api) or refusal(api, message, status)))
    assert (run.exit_code, run.partial, len(asked) <= most_requests) == (3, True, True), len(asked)


@pytest.mark.parametrize(
    ("answered", "judged_cases", "problems"),
    [(None, 5, ["the endpoint stopped answering"]), ("case-4", 9, [])],
)
def test_a_run_stops_after_five_silent_cases_in_a_row(tmp_path, answered, judged_cases, problems):
    for number in range(9):
        cases = write_case(tmp_path, f"case-{number}", stream="true")

    def hangs(seen):
        asked = re.search(r"called (case-\d)", str(seen.body))
        if asked and asked[1] != answered:
            time.sleep(2)
        return mock.says(seen)

    run = judged(mock.chat_server(hangs), cases=cases, stall_timeout=0.5)
    assert (len(run.results), run.problems) == (judged_cases, problems)


def test_the_budget_holds_without_usage():
    def silent_on_usage(api, seen):
        return all_apis.saying("Hello.")(api, seen).dropping("usage")

    run = judged(all_apis.server(silent_on_usage), budget=2000)
    assert (run.partial, run.problems) == (True, ["the budget of 2,000 tokens is used up"])
    assert len(run.results) < 100


def test_a_broken_sdk_here_is_no_fault_of_the_server(monkeypatch):
    monkeypatch.delattr("openai.resources.chat.completions.Completions.stream")
    (result,) = judged(all_apis.server(), case="basics/text-answer[chat-stream]").results
    assert (result.outcome, "the installed openai package" in result.reason) == ("error", True)
