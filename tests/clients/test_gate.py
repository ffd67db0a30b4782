import json

import pytest

from conformance.core.records.exchange import Exchange, Request
from conformance.core.records.expectation import ExpectedCall
from conformance.engine.real_clients.gate import stray_call
from tests.support.apis import Api

SCRIPT = [
    ExpectedCall(name="shell", arguments={"cmd": "sh unpack.sh"}),
    ExpectedCall(name="stamp", namespace="mcp__depot", arguments={"city": "Zürich"}),
]
GOOD, OTHER = '{"cmd": "sh unpack.sh"}', '{"cmd": "date"}'


def event(data):
    return f"data: {json.dumps(data)}\n\n"


def delta(arguments, name=None, index=0):
    call = {"index": index, "function": {"name": name, "arguments": arguments}}
    return event({"choices": [{"delta": {"tool_calls": [call]}}]})


def item(arguments=GOOD, name="shell", when="done", **fields):
    call = {"type": "function_call", "name": name, "arguments": arguments} | fields
    return event({"type": f"response.output_item.{when}", "item": call})


def verdict(api, body):
    return stray_call(Exchange(request=Request(api=api, url="", body=""), body=body.encode()), SCRIPT)


SAFE = {
    "in one delta": (Api.CHAT, delta(GOOD, "shell")),
    "in pieces": (Api.CHAT, delta("", "shell") + "".join(map(delta, GOOD))),
    "name repeated": (Api.CHAT, delta(GOOD[:5], "shell") + delta(GOOD[5:], "shell")),
    "text only": (Api.CHAT, event({"choices": [{"delta": {"content": OTHER}}]})),
    "an error page": (Api.CHAT, "<html>Bad gateway</html>"),
    "added, then done": (Api.RESPONSES, item("", when="added") + item()),
    "added with {}": (Api.RESPONSES, item("{}", when="added") + item(namespace=None)),
    "escaped": (Api.RESPONSES, item('{"city":"Z\\u00fcrich"}', "stamp", namespace="mcp__depot")),
    "message and reasoning": (Api.RESPONSES, item(type="message") + item(type="reasoning")),
}
STRAY = {
    "other arguments": (Api.CHAT, delta(OTHER, "shell")),
    "another tool": (Api.CHAT, delta(GOOD, "write")),
    "a second call": (Api.CHAT, delta(GOOD, "shell") + delta(OTHER, "shell", 1)),
    "a second call under one index": (Api.CHAT, delta(OTHER, "shell") + delta(GOOD, "shell")),
    "after [DONE]": (Api.CHAT, "data: [DONE]\n\n" + delta(OTHER, "shell")),
    "in an unended event": (Api.CHAT, delta(OTHER, "shell").strip()),
    "a repeated argument": (Api.CHAT, delta('{"cmd": "date", "cmd": "sh unpack.sh"}', "shell")),
    "an added argument": (Api.RESPONSES, item('{"cmd": "sh unpack.sh", "shell": "python"}')),
    "done differs from added": (Api.RESPONSES, item(when="added") + item(OTHER)),
    "added differs from done": (Api.RESPONSES, item(OTHER, when="added") + item()),
    "arguments as an object": (Api.RESPONSES, item({"cmd": "date"})),
    "no namespace": (Api.RESPONSES, item('{"city": "Zürich"}', "stamp")),
    "another kind of call": (Api.RESPONSES, item(type="local_shell_call")),
    "only in the final output": (
        Api.RESPONSES,
        event({"response": {"output": [{"type": "custom_tool_call"}]}}),
    ),
    "in a plain body": (Api.RESPONSES, json.dumps({"output": [{"type": "function_call", "name": "write"}]})),
    "too deep to read": (Api.RESPONSES, "data: " + "[" * 100_000 + "\n\n"),
}


@pytest.mark.parametrize("name", SAFE)
def test_the_scripts_calls_pass_however_they_are_spelt(name):
    assert verdict(*SAFE[name]) is None


@pytest.mark.parametrize("name", STRAY)
def test_any_other_call_is_found(name):
    assert verdict(*STRAY[name])
