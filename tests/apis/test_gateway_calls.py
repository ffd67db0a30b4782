"""A gateway may translate a call, and has to keep what it holds."""

import json

import pytest

from conformance.core.records.exchange import Request
from conformance.core.records.upstream import UpstreamLog, UpstreamRequest
from tests.rules.build import RESPONSES, fired, record, says, step

PATCH = "*** Begin Patch\n*** End Patch"
CUSTOM = {"type": "custom_tool_call", "call_id": "c1", "name": "patch", "input": PATCH}
FUNCTION = {"type": "function_call", "call_id": "c1", "name": "patch", "arguments": '{"a": 1}'}


def as_responses(call):
    return {"input": [call], "tools": [{"type": "custom", "name": "patch"}]}


def as_chat(arguments, **tool):
    call = {"id": "c1", "type": "function", "function": {"name": "patch", "arguments": json.dumps(arguments)}}
    tools = [{"type": "function", "function": {"name": "patch", **tool}}]
    return {"messages": [{"role": "assistant", "tool_calls": [call]}], "tools": tools}


def gateway_faults(call, arrived):
    api = "chat" if "messages" in arrived else "responses"
    request = Request(api=api, url="", body=json.dumps({"model": "m"} | arrived))
    log = UpstreamLog(requests=[UpstreamRequest(request=request)])
    sent = step(says(RESPONSES), **as_responses(call)).model_copy(update={"upstream": log})
    return {rule for rule in fired(record(sent)) if rule.startswith("gateway.")}


@pytest.mark.parametrize(
    ("call", "arrived"),
    [
        (CUSTOM, as_responses(CUSTOM)),
        (CUSTOM, as_chat({"input": PATCH})),
        (CUSTOM, as_chat({"content": PATCH})),
        (CUSTOM, as_chat({"input": PATCH}, strict=True)),
        (FUNCTION, as_chat({"a": 1})),
        (FUNCTION | {"arguments": ""}, as_chat({})),
    ],
)
def test_a_call_that_keeps_its_content_has_arrived(call, arrived):
    assert gateway_faults(call, arrived) == set()


@pytest.mark.parametrize(
    ("call", "arrived"),
    [
        (CUSTOM, as_responses(CUSTOM | {"input": ""})),
        (CUSTOM, as_chat({"input": PATCH[:-1]})),
        (CUSTOM, as_chat({})),
        (FUNCTION, as_chat({"a": 2})),
    ],
)
def test_a_call_whose_content_changed_is_reported(call, arrived):
    assert gateway_faults(call, arrived) == {"gateway.messages"}
