"""Each API reads any body into the neutral request, and loses nothing that reaches a prompt."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conformance.apis import APIS
from conformance.apis.common.request import (
    ImagePart,
    NeutralRequest,
    OfferedTool,
    RawPart,
    ReasoningPart,
    RequestMessage,
    ResultPart,
    TextPart,
)
from conformance.apis.common.turn import ToolCall
from conformance.core.records.tools import Tool
from tests.faults.reply import objects

IMAGE = "data:image/png;base64,AAAA"
FILE = {"type": "file", "id": "f"}
SCHEMA = {"type": "object", "properties": {"b": {"maxLength": 3}, "a": {"$ref": "#"}}}
ARGUMENTS = '{"b":"x","a":1.5}'


def texts(kind, *words):
    return [{"type": kind, "text": word} for word in words]


BODIES = {
    "chat": {
        "messages": [
            {"role": "system", "content": "S"},
            {
                "role": "user",
                "content": [{"type": "image_url", "image_url": {"url": IMAGE}}, *texts("text", "U"), FILE],
            },
            {
                "role": "assistant",
                "content": "A",
                "reasoning_content": "R",
                "tool_calls": [{"id": "c", "function": {"name": "f", "arguments": ARGUMENTS}}],
            },
            {"role": "tool", "tool_call_id": "c", "content": texts("text", "one", " two")},
        ],
        "tools": [{"type": "function", "function": {"parameters": SCHEMA, "name": "f", "own": 1}}],
        "tool_choice": {"function": {"name": "f"}},
        "response_format": {"type": "json_schema", "json_schema": {"strict": True, "schema": SCHEMA}},
        "chat_template_kwargs": {"enable_thinking": True},
    },
    "responses": {
        "instructions": "S",
        "input": [
            {
                "role": "user",
                "content": [{"type": "input_image", "image_url": IMAGE}, *texts("input_text", "U"), FILE],
            },
            {"type": "reasoning", "content": texts("reasoning_text", "R")},
            {"role": "assistant", "content": "A"},
            {"type": "function_call", "call_id": "c", "name": "f", "arguments": ARGUMENTS},
            {"type": "function_call_output", "call_id": "c", "output": texts("input_text", "one", " two")},
        ],
        "tools": [{"type": "function", "parameters": SCHEMA, "name": "f", "own": 1}],
        "tool_choice": {"name": "f"},
        "text": {"format": {"type": "json_schema", "strict": True, "schema": SCHEMA}},
        "reasoning": {"effort": "low"},
    },
    "messages": {
        "system": "S",
        "messages": [
            {
                "role": "user",
                "content": [
                    {
                        "type": "image",
                        "source": {"type": "base64", "media_type": "image/png", "data": "AAAA"},
                    },
                    *texts("text", "U"),
                    FILE,
                ],
            },
            {
                "role": "assistant",
                "content": [
                    {"type": "thinking", "thinking": "R"},
                    *texts("text", "A"),
                    {"type": "tool_use", "id": "c", "name": "f", "input": json.loads(ARGUMENTS)},
                ],
            },
            {
                "role": "user",
                "content": [
                    {"type": "tool_result", "tool_use_id": "c", "content": texts("text", "one", " two")}
                ],
            },
        ],
        "tools": [{"input_schema": SCHEMA, "name": "f", "own": 1}],
        "tool_choice": {"type": "tool", "name": "f"},
        "output_config": {"format": {"schema": SCHEMA}},
        "thinking": {"type": "enabled", "budget_tokens": 2000},
    },
}


@pytest.mark.parametrize("api", BODIES)
def test_one_conversation_reads_the_same_from_every_api(api):
    request = APIS[api].read_request(BODIES[api])
    assert request.parts == [
        *(TextPart("S"), ImagePart(IMAGE), TextPart("U"), RawPart(FILE)),
        *(ReasoningPart("R"), TextPart("A"), ToolCall("c", "f", ARGUMENTS)),
        ResultPart("c", [TextPart("one"), TextPart(" two")]),
    ]
    assert request.parts[6].values == {"b": "x", "a": 1.5}
    assert json.dumps(request.tools[0].fields) == json.dumps({"parameters": SCHEMA, "name": "f", "own": 1})
    assert (request.named_tool, request.json_schema, request.thinking) == ("f", SCHEMA, True)


@pytest.mark.parametrize("api", ["chat", "responses"])
def test_system_and_developer_stay_apart(api):
    history = [{"role": role, "content": "x"} for role in ("developer", "system")]
    request = APIS[api].read_request({APIS[api].history_field: history})
    assert [message.role for message in request.messages] == ["developer", "system"]


def test_namespaces_custom_calls_and_unknown_items_are_kept():
    inner, reference = {"type": "custom", "name": "patch", "format": {}}, {"type": "item_reference"}
    tools = [
        {"type": "namespace", "name": "fs", "description": "Files.", "tools": [inner]},
        {"type": "web_search"},
    ]
    call = {"type": "custom_tool_call", "call_id": "c", "name": "patch", "namespace": "fs", "input": "+a"}
    request = APIS["responses"].read_request({"tools": tools, "input": [call, reference]})
    assert [(tool.type, tool.description) for tool in request.tool_list] == [
        ("namespace", "Files."),
        ("hosted", ""),
    ]
    assert request.tools == (OfferedTool("custom", {"name": "patch", "format": {}}, [], "fs"),)
    assert request.parts == [ToolCall("c", "patch", "+a", namespace="fs", custom=True), RawPart(reference)]


@pytest.mark.parametrize(
    ("api", "body", "thinking"),
    [
        ("chat", {}, None),
        ("chat", {"reasoning_effort": "none"}, False),
        ("chat", {"reasoning_effort": "high", "chat_template_kwargs": {"enable_thinking": False}}, False),
        ("chat", {"think": False}, False),
        ("responses", {"reasoning": {"effort": "none"}}, False),
        ("messages", {"thinking": {"type": "disabled"}}, False),
        ("messages", {"output_config": {"effort": "high"}}, None),
    ],
)
def test_the_switches_of_thinking(api, body, thinking):
    assert APIS[api].read_request(body).thinking is thinking


@pytest.mark.parametrize("api", BODIES)
def test_what_is_written_is_read_back(api):
    said = [ReasoningPart("R"), TextPart("A"), ToolCall("c", "f", ARGUMENTS)]
    messages = [
        RequestMessage.of_text("system", "S"),
        RequestMessage.of_text("user", "U"),
        RequestMessage("assistant", said),
        RequestMessage("tool", [ResultPart("c", [TextPart("done")])]),
    ]
    tools = [OfferedTool.of(Tool(name="f", parameters=SCHEMA, strict=True))]
    asked = {"tool_choice": "required", "parallel_calls": False, "max_tokens": 9, "json_output": SCHEMA}
    sent = NeutralRequest("m", messages, True, tools, settings={"reasoning_effort": "low"}, **asked)
    read = APIS[api].read_request(APIS[api].write_request(sent))
    assert (read.parts, read.tools[0].fields) == (sent.parts, tools[0].fields)
    assert {name: getattr(read, name) for name in asked} == asked
    assert read.settings["reasoning_effort"] == "low"


def test_a_hosted_tool_may_have_a_name_besides_its_type():
    tool = OfferedTool.of(Tool(type="hosted", name="search_2025", extra={"name": "search"}))
    body = APIS["messages"].write_request(NeutralRequest(tool_list=[tool]))
    assert body["tools"] == [{"type": "search_2025", "name": "search"}]


@settings(max_examples=150, derandomize=True, database=None, deadline=None)
@given(st.data(), st.sampled_from(sorted(BODIES)))
def test_any_body_can_be_read(data, written_for):
    body = json.loads(json.dumps(BODIES[written_for]))
    fields = [(found, key) for found in objects(body) for key in found]
    for found, key in data.draw(st.lists(st.sampled_from(fields), min_size=1, max_size=6)):
        found[key] = data.draw(
            st.sampled_from([None, True, 1.5, "", "\ud83d", [], [None, [1], "x"], {}, {"type": []}])
        )
    for api in APIS.values():
        request = api.read_request(body)
        assert request.body is body
        assert all(isinstance(each, str) for each in (*request.call_ids, *request.result_ids))
        assert all(tool.name and isinstance(tool.schema, dict) for tool in request.tools)
