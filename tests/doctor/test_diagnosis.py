"""The doctor against servers with a planted cause."""

import itertools
import json
import shlex
import subprocess
from types import SimpleNamespace

import pytest

from conformance.apis import APIS
from conformance.catalog.library import Library
from conformance.catalog.load import CASES
from conformance.core.jsonvalues import compact
from tests.doctor.running import diagnose
from tests.support import all_apis, mock
from tests.support.command import run

PRIVATE = "Zanzibar-4471"


def tool(name, **properties):
    schema = {
        "type": "object",
        "properties": {"path": {"type": "string", "description": PRIVATE}, **properties},
    }
    return {
        "type": "function",
        "function": {"name": name, "description": PRIVATE, "parameters": schema | {"required": ["path"]}},
    }


def request(*odd_tools, count=20, history=(), **fields):
    tools = [tool(f"tool_{number}") for number in range(count)]
    tools[count // 3 : count // 3] = odd_tools
    messages = [
        {"role": "system", "content": f"You work on {PRIVATE}."},
        {"role": "user", "content": f"Mend {PRIVATE}."},
        *history,
    ]
    return {
        "model": "m",
        "stream": True,
        "messages": messages,
        "tools": tools,
        "user": PRIVATE,
        "temperature": 0.5,
    } | fields


def exchange(number, result="ok"):
    call = {
        "id": f"c{number}",
        "type": "function",
        "function": {"name": "tool_1", "arguments": f'{{"path":"{PRIVATE}"}}'},
    }
    return [
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": f"c{number}", "content": result},
    ]


def values(data, key):
    if isinstance(data, dict):
        return [*([data[key]] if key in data else []), *values(list(data.values()), key)]
    return [value for each in data for value in values(each, key)] if isinstance(data, list) else []


def refusing(*tests):
    def handle(seen):
        if seen.path.endswith("/models"):
            return mock.reply(200, {"data": [{"id": "m"}]})
        if not seen.path.endswith("/chat/completions"):
            return mock.error(404, "no such route")
        handle.seen.append(seen)
        return (
            mock.error(400, "failed to parse grammar")
            if any(test(seen.body) for test in tests)
            else mock.says(seen)
        )

    handle.seen = []
    return handle


def long_strings(body):
    return any(value > 2000 for value in values(body.get("tools"), "maxLength"))


def patterns(body):
    return "^\\d+$" in values(body.get("tools"), "pattern")


LONG = tool("task_edit", notes={"type": "string", "maxLength": 5000, "description": PRIVATE})


def test_it_names_the_tool_the_property_and_a_value_that_works_and_its_curl_and_case_fail_again(tmp_path):
    (tmp_path / "request.json").write_text(json.dumps(request(LONG)))
    with mock.serve(refusing(long_strings)) as origin:
        done = run("doctor", origin, "request.json", cwd=tmp_path)
        curl = next(line for line in done.stdout.splitlines() if line.startswith("    curl"))
        assert "failed to parse grammar" in subprocess.check_output(shlex.split(curl), text=True)
        assert run("run", origin, "--cases=conformance-doctor/cases", cwd=tmp_path).returncode == 1
    with mock.serve(refusing()) as origin:
        assert run("run", origin, "--cases=conformance-doctor/cases", cwd=tmp_path).returncode == 0
    assert done.returncode == 1
    assert (
        "tool `task_edit`, property `notes`, `maxLength: 5000`; 2000 is accepted, and 2001 is not."
        in done.stdout
    )
    assert "Try: switch off the tool `task_edit`\n    Your whole request just succeeded" in done.stdout
    assert not any(PRIVATE in path.read_text() for path in (tmp_path / "conformance-doctor").rglob("*.*"))


def test_ten_times_the_tools_take_at_most_twice_the_requests(tmp_path):
    few, many = (
        diagnose(tmp_path, refusing(long_strings), request(LONG, count=n))[1]["requests"] for n in (46, 460)
    )
    assert few < many <= min(2 * few, 60)


def test_a_second_cause_with_the_same_error_is_found_behind_the_first(tmp_path):
    body = request(
        LONG, tool("lookup", id={"type": "string", "pattern": "^\\d+$"}), tool("other", a={"maxLength": 9000})
    )
    _, found = diagnose(tmp_path, refusing(long_strings, patterns), body)
    assert [fault["parts"][0]["value"] for fault in found["faults"]] == [5000, "^\\d+$"]
    assert found["served_without_tools"] == ["task_edit", "lookup", "other"]


@pytest.mark.parametrize(
    ("is_refused", "cause"),
    [
        (lambda message: message["role"] == "developer", "messages[2]"),
        (lambda message: isinstance(message["content"], list), "messages[2].content[0]"),
    ],
    ids=["its role", "its parts"],
)
def test_a_part_of_a_message_is_the_cause_only_if_plain_text_succeeds(tmp_path, is_refused, cause):
    parts = [{"type": "text", "text": PRIVATE}] * 2
    server = refusing(lambda body: any(is_refused(each) for each in body["messages"] if each["content"]))
    _, found = diagnose(tmp_path, server, request(history=[{"role": "developer", "content": parts}]))
    assert found["faults"][0]["parts"][0]["path"] == cause


@pytest.mark.parametrize(
    ("body", "test", "words"),
    [
        (request(store=False), lambda body: "store" in body, "The cause: `store: false`."),
        (
            request(reasoning_effort="xhigh"),
            lambda body: body.get("reasoning_effort") not in (None, "low"),
            '`reasoning_effort: "xhigh"`',
        ),
        (
            request(top_p=0.9),
            lambda body: {"top_p", "temperature"} <= body.keys(),
            "`top_p: 0.9`; together with `temperature: 0.5`",
        ),
        (
            request(count=60),
            lambda body: len(body.get("tools", [])) > 40,
            "the size of `tools`, 60 entries; 40 are accepted",
        ),
        (
            request(history=[*exchange(1), *exchange(2, f"{PRIVATE} \x00 {PRIVATE}"), *exchange(3)]),
            lambda body: "\\u0000" in json.dumps(body),
            '`messages[5]`, the text "\\u0000" in `content`',
        ),
        (
            request(history=exchange(1, PRIVATE * 1000)),
            lambda body: any(len(text or "") > 6000 for text in values(body, "content")),
            "13,000 characters; 5,000 are accepted",
        ),
        (
            request(history=[*exchange(1), {"role": "system", "content": PRIVATE}]),
            lambda body: "system" in values(body["messages"][1:], "role"),
            f'`messages[4]`, the system message "{PRIVATE}"',
        ),
        (
            request(history=exchange(1, "the Zanzibar file")),
            lambda body: "Zanzibar f" in compact(body),
            'the text "Zanzibar f"',
        ),
        (
            request(tool("odd", a={"type": "strin"})),
            lambda body: "strin" in values(body, "type"),
            "The request itself is at fault",
        ),
        (request(), lambda _: True, "the plainest request fails"),
    ],
)
@pytest.mark.slow
def test_other_kinds_of_cause(tmp_path, body, test, words):
    status, found = diagnose(tmp_path, refusing(test), body)
    (fault,) = found["faults"]
    assert (status, words in fault["cause"]) == (1, True), fault["cause"]
    assert test(fault["request"])
    assert "Zanzibar" not in fault["bug_report"]


def test_shrinking_makes_no_invalid_request(tmp_path):
    """This server gives one error for everything, so an invalid request would seem to be the cause."""
    odd = tool("odd", item={"$ref": "#/$defs/item"})
    odd["function"]["parameters"]["$defs"] = {"item": {"type": "string", "maxLength": 5000}}
    handle = refusing(long_strings)
    diagnose(tmp_path, handle, request(odd, history=[*exchange(1), *exchange(2)], tool_choice="required"))
    for body in (seen.body for seen in handle.seen):
        assert not values(body, "$ref") or "item" in values(body, "$defs")[0]
        assert sorted(values(body, "tool_call_id")) == sorted(values(body["messages"], "id"))
        assert body.get("tools") or "tool_choice" not in body


@pytest.mark.parametrize("api", list(APIS))
@pytest.mark.slow
def test_a_list_of_tools_goes_through_each_api(tmp_path, api):
    def answer(api, seen):
        reply = all_apis.saying("Hello.")(api, seen)
        return (
            SimpleNamespace(status=400, body=b'{"error":{"message":"no"}}', content_type="application/json")
            if long_strings(seen.body)
            else reply
        )

    tools = [
        {"name": each.name, "inputSchema": each.parameters} for each in Library(CASES).tools("backlog-1.28/*")
    ]
    _, found = diagnose(tmp_path, all_apis.server(answer, APIS), {"result": {"tools": tools}}, f"--api={api}")
    assert (found["api"], [fault["parts"][0]["accepted"] for fault in found["faults"]]) == (api, [2000])
    assert found["served_when_mended"]


@pytest.mark.parametrize("pattern", [(True, False, False), (False, True, False), (True, True, True, False)])
@pytest.mark.slow
def test_a_failure_that_comes_and_goes_gets_no_cause(tmp_path, pattern):
    turns = itertools.cycle(pattern)
    status, found = diagnose(tmp_path, refusing(lambda _: next(turns)), request())
    assert (status, found["faults"][0]["parts"]) == (1, [])
    assert "does not repeat" in found["faults"][0]["cause"]


def test_a_request_that_works_is_capped_and_gives_status_0(tmp_path):
    handle = refusing()
    status, found = diagnose(tmp_path, handle, request(max_tokens=32000))
    assert (status, found["faults"], max(seen.body["max_tokens"] for seen in handle.seen)) == (0, [], 1024)
    assert "lowered from 32,000" in found["notes"][0]


def test_the_budget_holds(tmp_path):
    status, found = diagnose(tmp_path, refusing(), request(), "--budget=3000")
    assert (status, found["tokens"] <= 3000) == (0, True)
    with mock.serve(handle := refusing()) as origin:
        done = run("doctor", origin, "request.json", "--budget=100", cwd=tmp_path)
    assert (done.returncode, "--budget" in done.stdout, handle.seen) == (4, True, [])


def test_a_context_that_is_too_small_is_no_fault_of_the_server(tmp_path):
    status, found = diagnose(
        tmp_path, lambda _: mock.error(400, "the maximum context length is 512 tokens"), request()
    )
    assert (status, found["faults"], "context is too small" in found["stopped"]) == (3, [], True)


def test_an_overflow_in_words_that_agents_do_not_know_is_a_fault(tmp_path):
    status, found = diagnose(
        tmp_path, lambda _: mock.error(400, "the request exceeds the context size"), request()
    )
    assert (status, [fault["rule"] for fault in found["faults"]]) == (1, ["error.unknown-overflow"])


def test_the_only_model_takes_the_place_of_an_unknown_one(tmp_path):
    status, found = diagnose(tmp_path, mock.chat_server(), request(model="gpt-5"))
    assert (status, '"m", was used' in found["notes"][0]) == (0, True)


def test_what_the_server_demands_of_any_request_is_no_part_of_the_cause(tmp_path):
    def handle(seen):
        if any("description" not in each["function"] for each in (seen.body or {}).get("tools", ())):
            return mock.error(500, "key 'description' not found")
        return refusing(long_strings)(seen)

    (tmp_path / "r.json").write_text(
        json.dumps(request(tool("edit", text={"type": "string", "maxLength": 5000})))
    )
    with mock.serve(handle) as origin:
        shown = run("doctor", origin, "r.json", cwd=tmp_path).stdout
    assert ("`maxLength: 5000`" in shown, "together with" in shown) == (True, False), shown
