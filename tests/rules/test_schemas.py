"""Our shapes never require, or forbid, what OpenAI's specification does not."""

import functools
import json

import pytest

from conformance.apis import api_named
from conformance.apis.common.shapes import load_shapes
from tests.support.apis import Api
from tests.support.oracles import SPEC, needs_oracles


def definitions(api):
    return load_shapes(api_named(api).shapes)


ROOTS = [
    (Api.CHAT, "chunk", "CreateChatCompletionStreamResponse"),
    (Api.CHAT, "completion", "CreateChatCompletionResponse"),
    (Api.RESPONSES, "response", "Response"),
    *((Api.RESPONSES, name, "ResponseStreamEvent") for name in definitions(Api.RESPONSES) if "." in name),
]
UNDERSTOOD = {"type", "enum", "required", "properties", "items", "allOf", "if", "then"}
# No case offers a custom tool on the chat API.
NEVER_ASKED_FOR = {"ChatCompletionMessageCustomToolCall"}


@functools.cache
def spec():
    return json.loads(SPEC.read_bytes())["components"]["schemas"]


def forms(node):
    """The alternatives that a schema of the specification allows, each as one flat schema."""
    if "$ref" in node:
        name = node["$ref"].rpartition("/")[2]
        found = [] if name in NEVER_ASKED_FOR else forms(spec()[name])
    elif "allOf" in node:
        parts = [form for part in node["allOf"] for form in forms(part)]
        required = [field for part in parts for field in part.get("required", ())]
        properties = {name: field for part in parts for name, field in part.get("properties", {}).items()}
        found = [{"type": "object", "required": required, "properties": properties}]
    elif "anyOf" in node or "oneOf" in node:
        found = [form for each in node.get("anyOf") or node["oneOf"] for form in forms(each)]
    else:
        found = [node]
    return found + [{"type": "null", "enum": [None]}] * bool(node.get("nullable"))


def of_type(node, kind):
    return [
        form for form in forms(node) if kind in form.get("properties", {}).get("type", {}).get("enum", ())
    ]


def excesses(ours, theirs, place):
    """Where `ours` is stricter than one of the forms `theirs`."""
    assert set(ours) <= UNDERSTOOD, place
    for branch in [*ours.get("allOf", ()), *([ours] if "if" in ours else [])]:
        kind = branch["if"]["properties"]["type"]["const"]
        yield from excesses(branch["then"], of_type({"anyOf": theirs}, kind), f"{place}({kind})")
    allowed = [ours["type"]] if isinstance(ours.get("type"), str) else ours.get("type")
    for form in theirs:
        kind = form.get("type", "object")
        if allowed and kind not in allowed and not (kind == "integer" and "number" in allowed):
            yield f"{place} may be {kind}"
        if "enum" in ours and not set(form.get("enum", ["any"])) <= set(ours["enum"]):
            yield f"{place} may be {form.get('enum', 'anything')}"
        if kind == "object":
            optional = set(ours.get("required", ())) - set(form.get("required", ()))
            yield from (f"{place}.{field} is optional" for field in optional)
            for name, field in ours.get("properties", {}).items():
                known = form.get("properties", {}).get(name)
                yield from excesses(field, forms(known), f"{place}.{name}") if known else ()
        if kind == "array" and "items" in ours:
            yield from excesses(ours["items"], forms(form["items"]), f"{place}[]")


@needs_oracles
@pytest.mark.parametrize(("api", "name", "theirs"), ROOTS, ids=[name for _, name, _ in ROOTS])
def test_our_shape_is_no_stricter_than_the_specification(api, name, theirs):
    counterparts = of_type(spec()[theirs], name) if "." in name else forms(spec()[theirs])
    assert counterparts
    assert sorted(set(excesses(definitions(api)[name], counterparts, name))) == []


@needs_oracles
def test_the_comparison_sees_each_kind_of_excess():
    ours = {"required": ["usage"], "properties": {"id": {"type": "integer"}, "object": {"enum": ["x"]}}}
    assert len(set(excesses(ours, forms(spec()["CreateChatCompletionResponse"]), ""))) == 3
