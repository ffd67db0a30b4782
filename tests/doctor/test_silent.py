"""Faults that a good answer hides, against a server that answers every request."""

import json

import pytest

from conformance.apis import APIS
from conformance.core.jsonvalues import compact
from conformance.tools.doctor.lost_input import pairs_of
from tests.doctor.running import diagnose, doctor
from tests.doctor.test_diagnosis import LONG, exchange, long_strings, request, tool, values
from tests.support import mock
from tests.support.command import run


def server(drops=lambda _: False, prompt=lambda body: body, eager=lambda _: False, rambles=False):
    """Its model greets, unless it is forced to do otherwise or is `eager` to call."""

    def handle(seen):
        if not seen.path.endswith("/chat/completions"):
            return (
                mock.reply(200, {"data": [{"id": "m"}]}) if "models" in seen.path else mock.error(404, "no")
            )
        body, message, finish = seen.body, {"role": "assistant", "content": "Hello."}, "stop"
        is_forced = body.get("tool_choice") == "required" and not drops(body)
        if is_forced and rambles:
            finish = "length"
        elif is_forced or (body.get("tools") and eager(body)):
            function = {"name": body["tools"][0]["function"]["name"], "arguments": "{}"}
            message["tool_calls"], finish = (
                [{"id": "a", "type": "function", "function": function}],
                "tool_calls",
            )
        elif "response_format" in body and not drops(body):
            message["content"] = "{}"
        shown = prompt({"messages": body["messages"], "tools": body.get("tools")})
        count = len(compact(shown)) // 4
        usage = {"prompt_tokens": count, "completion_tokens": 2, "total_tokens": count + 2}
        choice = {"index": 0, "message": message, "finish_reason": finish}
        answer = {"id": "c", "object": "chat.completion", "created": 1, "model": "m"}
        return mock.reply(200, answer | {"choices": [choice], "usage": usage})

    return handle


def plain(*tools, **fields):
    return request(*tools, **{"count": 3, "stream": False} | fields)


@pytest.mark.parametrize(
    ("choice", "model"),
    [
        ("auto", {}),
        ("required", {}),
        ("auto", {"rambles": True}),
        ("auto", {"eager": lambda body: "hello" in compact(body) and "description" not in compact(body)}),
        ("required", {"eager": lambda body: "Mend" in compact(body)}),
    ],
)
def test_a_dropped_grammar_is_provoked_and_its_tool_and_keyword_are_named(tmp_path, choice, model):
    status, found = diagnose(tmp_path, server(long_strings, **model), plain(LONG, tool_choice=choice))
    (fault,) = found["faults"]
    (part,) = fault["parts"]
    assert (status, fault["rule"], part["tool"], part["accepted"]) == (1, "tools.choice", "task_edit", 2000)
    assert part["path"].endswith("notes.maxLength")
    assert fault["advice"] == ["switch off the tool `task_edit`", "lower each `maxLength` to 2000"]
    assert "It fails in the same way" in fault["bug_report"]


def test_a_request_that_fails_now_and_then_is_probed_too(tmp_path):
    turns = iter([True, False, True])

    def handle(seen):
        fails = "Mend" in compact(seen.body) and next(turns, False)
        return mock.error(500, "Failed to parse input") if fails else server(long_strings)(seen)

    by_chance, grammar = diagnose(tmp_path, handle, plain(LONG))[1]["faults"]
    assert (by_chance["repeats"], grammar["parts"][0]["tool"]) == (False, "task_edit")


def test_only_the_tools_that_drop_the_grammar_are_to_be_switched_off(tmp_path):
    def drops(body):
        return any(long_strings({"tools": each}) for each in values(body, "items"))

    nested = tool("mcp__backlog__edit", notes={"type": "array", "items": {"maxLength": 5000}})
    _, found = diagnose(tmp_path, server(drops), plain(LONG, nested))
    assert (
        found["faults"][0]["advice"][0]
        == "switch off the tool `mcp__backlog__edit`, of the MCP server `backlog`"
    )


def test_a_dropped_grammar_of_a_json_answer_is_provoked(tmp_path):
    schema = {"name": "a", "strict": True, "schema": {"properties": {"text": {"maxLength": 5000}}}}
    body = plain(response_format={"type": "json_schema", "json_schema": schema})
    _, found = diagnose(tmp_path, server(lambda each: 5000 in values(each, "maxLength")), body)
    assert [(each["rule"], [part["value"] for part in each["parts"]]) for each in found["faults"]] == [
        ("output.json", [5000])
    ]


@pytest.mark.parametrize(
    ("model", "line"),
    [
        ({}, "Checked: the server constrains calls to your tools."),
        ({"drops": lambda _: True}, "your tools: the server does not force a call even with one plain tool."),
        (
            {"drops": long_strings, "eager": lambda _: True},
            "your tools: the model obeys even where nothing forces it.",
        ),
        ({"prompt": lambda _: "constant"}, "the server's count of input tokens does not follow its input."),
    ],
)
def test_without_a_fault_it_says_what_it_checked_and_what_it_could_not_see(tmp_path, model, line):
    with mock.serve(server(**model)) as origin:
        status, printed = doctor(tmp_path, origin, plain(LONG))
    assert (status, line in printed, "Not seen: later turns" in printed) == (0, True, True), printed
    assert ("Checked: the server constrains" in printed) == ("drops" not in model)


def test_probes_that_do_not_finish_give_no_all_clear(tmp_path):
    def handle(seen):
        return server()(seen) if "Mend" in compact(seen.body) else mock.error(401, "the key has expired")

    status, found = diagnose(tmp_path, handle, plain(LONG))
    assert (status, found["checked"], "did not finish" in found["not_seen"][0]) == (3, [], True)


def without(role):
    return lambda body: body | {"messages": [each for each in body["messages"] if each["role"] != role]}


DEVELOPER = {"role": "developer", "content": "Be brief."}


@pytest.mark.parametrize(
    ("prompt", "history", "cause", "advice"),
    [
        (
            without("developer"),
            [DEVELOPER],
            "`messages[2]`",
            ["use the role `system` in place of `developer`"],
        ),
        (without("tool"), exchange(1), "the results of tools", []),
        (lambda body: body["messages"], [], "the tools: `tool_0`, `tool_1`, `tool_2`", []),
        (
            lambda body: compact(body)[:4000],
            [{"role": "user", "content": "word " * 2000}],
            "More text in `messages[1]` does not reach the model",
            [],
        ),
    ],
    ids=["a role", "results", "tools", "a small context"],
)
def test_input_that_never_reaches_the_model_is_named(tmp_path, prompt, history, cause, advice):
    status, found = diagnose(tmp_path, server(prompt=prompt), plain(history=history))
    (fault,) = found["faults"]
    assert (status, fault["rule"], cause in fault["cause"], fault["advice"]) == (
        1,
        "prompt.input-tokens",
        True,
        advice,
    )
    assert "Zanzibar" not in fault["bug_report"]


def test_the_pair_for_a_namespace_differs_only_in_its_functions():
    namespace = {"type": "namespace", "name": "mcp__shop", "tools": [{"type": "function", "name": "look_up"}]}
    (pair,) = pairs_of(APIS["responses"], {"model": "m", "input": "Hi", "tools": [namespace]})
    assert [values(each["tools"][1], "name") for each in (pair.less, pair.more)] == [
        ["mcp__shop", "close_door"],
        ["mcp__shop", "close_door", "look_up"],
    ]


@pytest.mark.slow
@pytest.mark.parametrize("fault", [{"drops": long_strings}, {"prompt": without("developer")}])
def test_the_case_of_a_silent_fault_fails_only_where_the_fault_is(tmp_path, fault):
    diagnose(tmp_path, server(**fault), plain(LONG, history=[DEVELOPER]))
    for handle, status in ((server(**fault), 1), (server(), 0)):
        with mock.serve(handle) as origin:
            done = run("run", origin, "--cases=conformance-doctor/cases", cwd=tmp_path)
        assert done.returncode == status, done.stdout
    assert json.loads((tmp_path / "conformance-doctor/request-1.json").read_text())["model"] == "m"
