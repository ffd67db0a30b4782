import json

import jsonschema
import openai
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.reference.formats import NOTE, write
from tests.reference.parrot import say, serving
from tests.support.oracles import SPEC, needs_oracles

CHAT, RESPONSES = "/v1/chat/completions", "/v1/responses"
FUNCTION = {"name": "note", "parameters": NOTE}
TURN = write("hermes", "Hm.", "Now:\n", [("note", {"text": "é\u2028😀"}), ("note", {})])
all_apis = pytest.mark.parametrize("path", [CHAT, RESPONSES])


@pytest.fixture(scope="module")
def client():
    with serving() as client:
        yield client


@pytest.fixture(scope="module")
def sdk(client):
    return openai.OpenAI(base_url="http://testserver/v1", api_key="none", http_client=client)


def request(path, output=TURN, **fields):
    messages = [{"role": "user", "content": say(output)}]
    if path == CHAT:
        return {
            "model": "parrot",
            "messages": messages,
            "tools": [{"type": "function", "function": FUNCTION}],
        } | fields
    return {"model": "parrot", "input": messages, "tools": [{"type": "function", **FUNCTION}]} | fields


def events(client, path, body):
    reply = client.post(path, json=body | {"stream": True})
    assert reply.content.isascii()
    assert reply.text.endswith("\n\n")
    data = [line.removeprefix("data: ") for line in reply.text.split("\n") if line.startswith("data: ")]
    return [line if line == "[DONE]" else json.loads(line) for line in data]


def test_the_sdk_assembles_a_chat_turn(sdk):
    with sdk.chat.completions.stream(**request(CHAT)) as stream:
        streamed = stream.get_final_completion()
    for completion in (streamed, sdk.chat.completions.create(**request(CHAT))):
        [choice] = completion.choices
        assert (choice.message.reasoning_content, choice.message.content) == ("Hm.", "Now:\n")
        assert [call.function.arguments for call in choice.message.tool_calls] == [
            '{"text": "é\u2028😀"}',
            "{}",
        ]
        assert choice.finish_reason == "tool_calls"


def test_the_sdk_assembles_namespaced_and_custom_calls(sdk):
    tools = [
        {"type": "namespace", "name": "mcp", "tools": [{"type": "function", **FUNCTION}]},
        {"type": "custom", "name": "patch"},
        {"type": "web_search"},
    ]
    output = write("hermes", "Hm.", "Now:\n", [("mcp__note", {}), ("patch", {"input": "a\nb"})])
    with sdk.responses.stream(**request(RESPONSES, output, tools=tools)) as stream:
        reasoning, message, call, custom = stream.get_final_response().output
    assert (reasoning.content[0].text, message.content[0].text) == ("Hm.", "Now:\n")
    assert (call.namespace, call.name, call.arguments) == ("mcp", "note", "{}")
    assert (custom.type, custom.input) == ("custom_tool_call", "a\nb")


@needs_oracles
def test_bodies_and_events_fit_the_spec(client):
    def nullable(node):
        return {"anyOf": [node, {"type": "null"}]} if node.pop("nullable", None) is True else node

    spec = json.loads(SPEC.read_bytes(), object_hook=nullable)

    def check(name, value):
        jsonschema.Draft202012Validator(spec | {"$ref": f"#/components/schemas/{name}"}).validate(value)

    chat = request(CHAT, logprobs=True, top_logprobs=1, stream_options={"include_usage": True})
    check("CreateChatCompletionResponse", client.post(CHAT, json=chat).json())
    for chunk in events(client, CHAT, chat)[:-1]:
        check("CreateChatCompletionStreamResponse", chunk)
    bodies = [
        request(RESPONSES, top_logprobs=1),
        request(RESPONSES, max_output_tokens=9),
        request(RESPONSES, "a\0"),
    ]
    for event in {e["type"]: e for body in bodies for e in events(client, RESPONSES, body)}.values():
        check("ResponseStreamEvent", event)


@pytest.mark.parametrize(
    ("marker", "kind"), [("m.", "reasoning"), ("ow", "message"), ("ext", "function_call")]
)
def test_a_cut_is_reported_on_the_response_and_its_item(client, marker, kind):
    limit = TURN.index(marker)
    body = request(RESPONSES, max_output_tokens=limit)
    for response in (
        client.post(RESPONSES, json=body).json(),
        events(client, RESPONSES, body)[-1]["response"],
    ):
        assert (response["status"], response["usage"]["output_tokens"]) == ("incomplete", limit)
        assert (response["output"][-1]["type"], response["output"][-1]["status"]) == (kind, "incomplete")
    chat = request(CHAT, max_completion_tokens=limit)
    assert events(client, CHAT, chat)[-2]["choices"][0]["finish_reason"] == "length"


def test_a_late_failure_ends_in_an_error_frame(client):
    assert "not finite" in events(client, CHAT, request(CHAT, "ab\0"))[-1]["error"]["message"]
    assert events(client, RESPONSES, request(RESPONSES, "ab\0"))[-1]["type"] == "response.failed"
    assert client.post(CHAT, json=request(CHAT, "ab\0")).status_code == 500
    assert client.post(CHAT, json=request(CHAT)).status_code == 200


def test_parameters_take_effect(client):
    def choice(output=TURN, **fields):
        return client.post(CHAT, json=request(CHAT, output, **fields)).json()["choices"][0]

    assert choice("one two three", stop=[" tw"])["message"]["content"] == "one"
    assert len(choice(stop="text")["message"]["tool_calls"]) == 2
    assert len(choice(parallel_tool_calls=False)["message"]["tool_calls"]) == 1
    assert "".join(entry["token"] for entry in choice(logprobs=True)["logprobs"]["content"]) == "Now:\n"
    assert choice("a", logit_bias={"97": -100, "98": 99}, max_tokens=1)["message"]["content"] == "b"
    assert choice("Hello", tool_choice="required", max_tokens=1)["message"]["content"] == ""

    def drawn(seed):
        return choice("", logit_bias={"256": -100}, max_tokens=6, seed=seed, top_p=0.9)["message"]

    assert drawn(1) == drawn(1) != drawn(2)


@pytest.mark.parametrize(
    ("path", "fields", "status", "param", "code"),
    [
        (CHAT, {"model": "other"}, 404, "model", "model_not_found"),
        (CHAT, {"n": 2}, 400, "n", "unsupported_parameter"),
        (CHAT, {"max_tokens": 0}, 400, "max_tokens", "invalid_value"),
        (CHAT, {"tool_choice": "required", "tools": []}, 400, "tool_choice", "invalid_value"),
        (
            RESPONSES,
            {"previous_response_id": "r"},
            400,
            "previous_response_id",
            "previous_response_not_found",
        ),
        (RESPONSES, {"input": "x" * 5000}, 400, None, "context_length_exceeded"),
        (RESPONSES, {"input": "x" * 500_000}, 400, None, "context_length_exceeded"),
        (
            RESPONSES,
            {"input": [{"role": "user", "content": [{"type": "input_file"}]}]},
            400,
            "input[0].content[0].type",
            "invalid_value",
        ),
    ],
)
def test_refusals_come_before_the_stream(client, path, fields, status, param, code):
    reply = client.post(path, json=request(path, stream=True, **fields))
    assert (reply.status_code, reply.json()["error"]["param"], reply.json()["error"]["code"]) == (
        status,
        param,
        code,
    )


@all_apis
def test_bodies_that_are_not_sound_json(client, path):
    for body in (b"", b"\xff", b"[]", b"[" * 100_000, b'{"seed": NaN}', b'{"seed": 1e999}', b"9" * 9999):
        assert client.post(path, content=body).status_code == 400
    assert client.post(path, content=b" " * (2**24 + 1)).status_code == 413
    got = client.get(path)
    refusal = (
        "Responses are served by POST, and not over WebSocket."
        if path.endswith("responses")
        else "Method Not Allowed"
    )
    assert (got.status_code, got.json()["error"]["message"]) == (405, refusal)
    half_a_pair = json.dumps(request(path, "ok")).replace("SAY", "\\ud83d SAY")
    assert client.post(path, content=half_a_pair).status_code == 200


SCHEMA = {
    "type": "object",
    "properties": {
        "text": {"type": "string", "enum": ["a"], "pattern": "a", "maxLength": 3, "format": "date"},
        "count": {"anyOf": [{"$ref": "#/$defs/n"}], "allOf": [{"const": 1}]},
    },
    "required": [],
    "$defs": {"n": {"type": ["integer"]}},
}
XML_CALL = write("qwen-xml", calls=[("note", {"text": "a", "count": 1})])
SHARED = {"temperature": 0, "top_p": 1, "top_k": 1, "seed": 1, "stop": ["x"], "logit_bias": {"1": 1}}
SHARED |= {"top_logprobs": 1, "parallel_tool_calls": True, "stream": True, "chat_template_kwargs": {"a": 1}}
FULL = {
    CHAT: {
        "messages": [
            {"role": "user", "content": [{"type": "text", "text": say(XML_CALL)}]},
            {
                "role": "assistant",
                "tool_calls": [{"id": "a", "function": {"name": "note", "arguments": "{"}}],
            },
            {"role": "tool", "tool_call_id": "a", "content": "x"},
        ],
        "tools": [{"type": "function", "function": {"name": "note", "parameters": SCHEMA, "strict": False}}],
        "response_format": {"type": "text", "json_schema": {"schema": NOTE}},
        "stream_options": {"include_usage": True},
        "tool_choice": "auto",
        "max_tokens": 120,
    },
    RESPONSES: {
        "instructions": "x",
        "input": [
            {"role": "user", "content": "x"},
            {"type": "reasoning", "summary": [{"type": "summary_text", "text": "x"}]},
            {"type": "custom_tool_call", "call_id": "a", "name": "p", "input": "x"},
            {"type": "function_call_output", "call_id": "a", "output": "x"},
        ],
        "tools": [
            {"type": "function", "name": "note", "parameters": SCHEMA, "strict": True},
            {"type": "namespace", "name": "n", "tools": [{"type": "custom", "name": "p", "format": {}}]},
        ],
        "tool_choice": {"type": "allowed_tools", "mode": "auto", "tools": [{"name": "note"}]},
        "text": {"format": {"type": "json_schema", "schema": NOTE}},
        "reasoning": {"effort": "low"},
        "max_output_tokens": 2,
    },
}
junk = st.recursive(
    st.sampled_from([None, True, -1, 0, 1e-320, 1e300, 10**400, "", "\ud800", "#", "string", "function"])
    | st.text(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["type", "a"]), inner),
    max_leaves=3,
)


def places(node):
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in keys:
        yield node, key
        yield from places(node[key])


@pytest.fixture(scope="module")
def xml_client():
    with serving("qwen-xml") as client:
        yield client


@all_apis
def test_the_request_that_is_fuzzed_is_sound(xml_client, path):
    assert xml_client.post(path, json={"model": "parrot"} | SHARED | FULL[path]).status_code == 200


@all_apis
@settings(derandomize=True, deadline=None, max_examples=100, database=None)
@given(st.data(), junk)
def test_a_damaged_request_is_served_or_refused(xml_client, path, data, value):
    body = json.loads(json.dumps({"model": "parrot"} | SHARED | FULL[path]))
    found = list(places(body))
    node, key = found[data.draw(st.sampled_from(range(len(found))))]
    node[key] = value
    reply = xml_client.post(path, content=json.dumps(body))
    assert reply.status_code in (200, 400, 404)
    assert "server_error" not in reply.text
