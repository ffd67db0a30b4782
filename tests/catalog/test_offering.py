"""What a client's file says that the client does to tools and to its history."""

import pytest

from conformance.catalog.history_edits import edited
from conformance.catalog.library import Library
from conformance.catalog.offering import as_offered, handling_of
from conformance.catalog.schema_rewrites import as_sent
from conformance.catalog.senders import senders_of
from conformance.core.jsonvalues import compact
from conformance.core.paths import CASES
from conformance.core.records.exchange import Request
from conformance.core.records.tools import HistoryEdit, Tool, ToolHandling

TEXT = {"type": "string"}
POINT = {"type": "object", "properties": {"x": {"type": "integer"}}}
TO_POINT = {"$ref": "#/$defs/Point"}


def handling(shape):
    return handling_of(Library(CASES).shape(shape))


def taking(**properties):
    return {"type": "object", "properties": properties}


@pytest.mark.parametrize(
    ("given", "sent"),
    [
        ({"oneOf": [TEXT, POINT]}, {"oneOf": [TEXT, POINT]}),
        ({"allOf": [POINT]}, {"allOf": [POINT]}),
        ({"const": "a"}, {"type": "string", "enum": ["a"]}),
        ({"type": "array", "minItems": 1, "maxItems": 2}, {"type": "array", "minItems": 1, "items": TEXT}),
        ({"type": "object", "additionalProperties": True}, taking() | {"additionalProperties": True}),
        ({"minimum": 1}, {"type": "number"}),
        ({"description": "Anything."}, {}),
        (True, TEXT),
        (taking(const=TEXT, title=TEXT | {"default": {"const": 1}}), taking(const=TEXT, title=TEXT)),
    ],
)
def test_codex_rewrites_a_property(given, sent):
    assert as_sent(taking(p=given), handling("codex-0.177")) == taking(p=sent)


def test_codex_keeps_the_definitions_that_are_used():
    schema = taking(p=TO_POINT) | {"$defs": {"Point": POINT, "Spare": TEXT}}
    assert as_sent(schema, handling("codex-0.177")) == taking(p=TO_POINT) | {"$defs": {"Point": POINT}}


def test_codex_shrinks_a_schema_only_as_far_as_it_has_to():
    codex, definitions = handling("codex-0.177"), {"$defs": {"Point": POINT}}
    wordy = taking(p=TO_POINT, q=TEXT | {"description": "x" * 4800}) | definitions
    assert len(compact(wordy)) < 5000
    assert as_sent(wordy, codex) == wordy
    wordy["description"] = "x" * 200
    assert as_sent(wordy, codex) == taking(p=TO_POINT, q=TEXT) | definitions
    long = TEXT | {"enum": ["x" * 5000]}
    assert as_sent(taking(p=TO_POINT) | {"$defs": {"Point": long}}, codex) == taking(p={})
    assert as_sent(taking(a=taking(b=taking(c=taking(d=long)))), codex) == taking(a=taking(b=taking(c={})))
    assert as_sent(taking(a={"anyOf": [long]}), codex) == taking(a={})


def test_a_definition_is_inlined_unless_it_refers_to_itself():
    inline, node = ToolHandling(rewrites=["inline-references"]), taking(next={"$ref": "#/$defs/Node"})
    assert as_sent(taking(p=TO_POINT) | {"$defs": {"Point": POINT}}, inline) == taking(p=POINT)
    assert as_sent(node | {"$defs": {"Node": node}}, inline) == taking(next=node) | {"$defs": {"Node": node}}


def test_a_strict_client_closes_every_object():
    strict = ToolHandling(rewrites=["close-objects", "require-all", "one-of-to-any-of"], drops=["title"])
    closed = POINT | {"additionalProperties": False, "required": ["x"]}
    assert as_sent({"oneOf": [POINT | {"title": "Point"}]}, strict) == {"anyOf": [closed]}


@pytest.mark.parametrize(
    ("shape", "names"),
    [
        ("codex-0.177", ["mcp__my_disk", "files_read_all"]),
        ("claude-code", ["mcp__my-disk__files_read-all"]),
        ("opencode", ["my-disk_files_read-all"]),
    ],
)
def test_no_client_sends_a_dot_in_a_name(shape, names):
    (tool,) = as_offered([Tool(name="files.read-all")], "my-disk", handling(shape))
    assert [tool.name, *(inner.name for inner in tool.tools)] == names


def test_history_is_edited_into_a_clients_form():
    history = [
        {"type": "reasoning"},
        {"type": "message", "role": "assistant", "content": [{"text": "$id"}], "status": "completed"},
        {"type": "message", "role": "user", "content": [{"text": "Hi"}]},
    ]
    edits = [
        HistoryEdit(where={"type": "reasoning"}, omit=True),
        HistoryEdit(
            where={"role": "assistant", "id": None},
            drop=["type", "status"],
            set={"content": "$content.0.text", "item_id": "$id"},
        ),
    ]
    assert edited(history, edits) == [{"role": "assistant", "content": "$id"}, history[2]]


@pytest.mark.parametrize(
    ("name", "schema", "agent", "is_codex"),
    [
        ("read", taking(p=TO_POINT) | {"$defs": {"Point": POINT}}, "curl/8", True),
        ("read", taking(p=TEXT | {"maxLength": 9}), "curl/8", False),
        ("read", taking(p=TEXT | {"maxLength": 9}), "codex_exec/0.200.0", True),
        ("files.read", taking(), "curl/8", False),
        ("read", {"type": [{}], "properties": [], "items": None, "$ref": 1, "$defs": []}, "", False),
    ],
)
def test_a_users_request_names_only_clients_that_would_send_it(name, schema, agent, is_codex):
    body = {
        "stream": True,
        "input": "Hi",
        "tools": [{"type": "function", "name": name, "parameters": schema}],
    }
    found = senders_of(Request(api="responses", url="", headers={"User-Agent": agent}, body=compact(body)))
    assert ("codex" in found, "openai-sdk" in found) == (is_codex, True)


def test_a_schema_too_deep_to_walk_is_sent_as_it_is():
    schema = TEXT
    for _ in range(2000):
        schema = {"items": schema}
    assert as_sent(schema, handling("codex-0.177")) is schema
