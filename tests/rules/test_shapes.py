"""The vendors' schemas: where they come from, and that a wrong value is noticed at every place of them."""

import copy
import functools
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conformance.apis import APIS, api_named
from conformance.apis.common.shapes import Shapes, load_shapes
from conformance.core.jsonvalues import places
from conformance.core.records.terms import Level, Mode, Outcome
from conformance.rules.judge.verdict import judge
from scripts import write_shapes
from tests.faults.reply import MESSAGES
from tests.rules.build import CHAT, HELLO, RESPONSES, WANTS_READ, calls, case, fired, says
from tests.support.oracles import SPEC, needs_oracles

EACH_API = pytest.mark.parametrize("api", write_shapes.SOURCES)
SAMPLES = {
    "string": "x",
    "integer": 1,
    "number": 1.5,
    "boolean": True,
    "array": [],
    "object": {},
    "null": None,
}


def shapes_of(api):
    return load_shapes(api_named(api).shapes)


def least(shape):
    """The smallest value that fits."""
    kind = shape.types[0]
    if kind == "object" and shape.objects:
        return least_object(shape.objects[0])
    return shape.enum[0] if kind == "string" and shape.enum else SAMPLES[kind]


def least_object(kind):
    names = [*kind.required, *(["type"] if kind.types else [])]
    return {name: least(kind.fields[name]) for name in names}


def wrong_values(shape):
    allowed = {*shape.types, *(["integer"] if "number" in shape.types else [])}
    yield from (value for kind, value in SAMPLES.items() if kind not in allowed)
    yield from ["no such value"] if shape.enum else []


def every_place(shapes):
    """Each place of the schema: its payload's kind, its shape, and a function that puts a value there."""
    seen = set()

    def visit(kind, shape, put, name):
        yield kind, shape, put, name
        if shape.items:
            yield from visit(kind, shape.items, lambda value: put([value]), name)
        if shape.values:
            yield from visit(kind, shape.values, lambda value: put({"key": value}), name)
        for each in shape.objects:
            if each not in seen:
                seen.add(each)
                base = least_object(each)
                for key, inner in each.fields.items():
                    # Another `type` makes another object, and a union with no `type` has several right readings.
                    if len(shape.objects) == 1 or (key != "type" and shape.candidates(base) == [each]):
                        at = functools.partial(lambda base, key, value: put(base | {key: value}), base, key)
                        yield from visit(kind, inner, at, f"{each.name}.{key}")

    for kind, shape in shapes.payloads.items():
        yield from visit(kind, shape, lambda value: value, kind)


@EACH_API
def test_a_wrong_type_or_value_is_noticed_at_every_place(api):
    shapes, missed, accused, count = shapes_of(api), [], [], 0
    for kind, shape, put, name in every_place(shapes):
        count += 1
        accused += [(name, fault.complaint) for fault in shapes.faults(kind, put(least(shape)))]
        wrong = [*wrong_values(shape)]
        if len(shape.objects) > 1 and all(each.types for each in shape.objects):
            wrong += [{"type": 1}, *([] if shape.is_open else [{"type": "no such type"}])]
        missed += [(name, value) for value in wrong if not shapes.faults(kind, put(value))]
    assert (missed, accused) == ([], [])
    assert count > 2 * len(shapes.objects)


@functools.cache
def whole_reply(api, stream):
    return calls(api, stream=stream, text=HELLO, reasoning="Hm.", size=99)


@settings(max_examples=50, deadline=None, derandomize=True)
@given(st.sampled_from(list(write_shapes.SOURCES)), st.booleans(), st.data())
def test_the_judge_reports_a_value_of_the_wrong_type_anywhere_in_a_reply(api, stream, data):
    reply = whole_reply(api, stream)
    payloads = copy.deepcopy(reply.payloads())
    # The vendor has no `reasoning_content`, and the input of a call is the model's own.
    leaves = [
        at
        for at, value in places(payloads)
        if isinstance(value, str | int) and not {"reasoning_content", "input"}.intersection(at)
    ]
    *way, last = data.draw(st.sampled_from(leaves))
    holder = functools.reduce(lambda value, step: value[step], way, payloads)
    holder[last] = data.draw(st.sampled_from([1.5 if isinstance(holder[last], str) else "x", [[]]]))
    result = judge(case(reply.holding(payloads), WANTS_READ | {"text": HELLO, "reasoning": "Hm."}))
    assert any(each.level is not Level.NOTE for each in result.findings)


def causes(recording):
    return [each.cause for each in judge(recording).findings]


def with_fields(reply, **fields):
    return reply.changing("model", lambda found: found.update(fields))


def test_fields_that_no_agent_reads_are_checked_too():
    reply = with_fields(says(CHAT, stream=False), system_fingerprint=7).changing(
        "total_tokens", lambda usage: usage.update(prompt_tokens_details={"cached_tokens": "3"})
    )
    assert sorted(causes(case(reply))) == [
        "completion.system_fingerprint is a number, not string or null",
        "usage.prompt_tokens_details.cached_tokens is a string, not integer or null",
    ]


def test_the_keys_of_findings_stay_as_baselines_hold_them():
    reply = says(RESPONSES, stream=False)
    for name in ("created_at", "model", "tools", "tool_choice", "parallel_tool_calls", "annotations"):
        reply = reply.dropping(name)
    assert "response lacks created_at, model, tools, tool_choice, parallel_tool_calls" in causes(case(reply))


@pytest.mark.parametrize("stream", [True, False])
def test_what_a_response_repeats_of_its_request_is_not_the_servers_fault(stream):
    asked = {"reasoning": {"effort": "utmost"}, "tools": [{"type": "namespace", "name": "n", "tools": []}]}
    reply = with_fields(says(RESPONSES, stream=stream), **asked)
    assert (len(causes(case(reply))), causes(case(reply, **asked))) == (2, [])


def test_a_users_key_in_a_map_is_not_quoted():
    reply = with_fields(says(RESPONSES, stream=False), metadata={"private": 1})
    assert causes(case(reply)) == ["response.metadata.* is a number, not string"]


@pytest.mark.parametrize("stream", [True, False])
@pytest.mark.parametrize("reason", ["schema_enforcement_failed", "server_timeout"])
def test_a_message_that_the_server_gave_up_is_not_held_to_its_schema(reason, stream):
    tools = [{"name": "read", "strict": True, "input_schema": {"type": "object", "required": ["other"]}}]
    reply = calls(MESSAGES, stream=stream)
    given_up = reply.swapping("stop_reason", "tool_use", reason)
    wants = WANTS_READ | {"contrary": True}
    assert "tools.strict" in fired(case(reply, wants, tools=tools))
    result = judge(case(given_up, wants, Mode.SCRIPTED, tools=tools))
    assert (result.outcome, result.findings) == (Outcome.INCONCLUSIVE, [])
    assert "the server ended the answer" in result.reason


def test_a_call_that_the_client_is_told_to_discard_does_not_pass_for_the_script():
    reply = calls(MESSAGES).swapping("stop_reason", "tool_use", "schema_enforcement_failed")
    assert fired(case(reply, WANTS_READ)) == {"reply.calls"}


def test_an_unknown_stop_reason_is_one_fault():
    assert fired(case(says(MESSAGES).swapping("stop_reason", "end_turn", "eos"))) == {"messages.stop-reason"}


def test_a_word_that_users_take_for_a_key_is_still_blanked():
    assert "secret" not in " ".join(word for api in APIS.values() for word in api.public_words())


@needs_oracles
@EACH_API
def test_the_exceptions_are_those_that_the_vendors_streams_need(api):
    document, recordings = json.loads(api_named(api).shapes.read_bytes()), write_shapes.recordings_of(api)
    assert len(recordings) > 10
    assert write_shapes.exceptions(document, recordings) == document["exceptions"]


@pytest.mark.slow
@needs_oracles
@EACH_API
def test_the_file_has_what_the_installed_sdk_has(api):
    written, fresh = json.loads(api_named(api).shapes.read_bytes()), json.loads(write_shapes.file_text(api))
    assert written | {"from": ""} == fresh | {"from": ""}, "run python -m scripts.write_shapes"


ROOTS = {
    "chunk": "CreateChatCompletionStreamResponse",
    "completion": "CreateChatCompletionResponse",
    "response": "Response",
}


@functools.cache
def spec():
    return json.loads(SPEC.read_bytes())["components"]["schemas"]


def forms(node):
    """The alternatives that a schema of the specification allows, each as one flat schema."""
    if "$ref" in node:
        found = forms(spec()[node["$ref"].rpartition("/")[2]])
    elif "allOf" in node:
        parts = [form for part in node["allOf"] for form in forms(part)]
        required = [field for part in parts for field in part.get("required", ())]
        properties = {name: field for part in parts for name, field in part.get("properties", {}).items()}
        flat = {"type": "object", "required": required, "properties": properties}
        found = [flat] if properties else parts
    elif "anyOf" in node or "oneOf" in node:
        found = [form for each in node.get("anyOf") or node["oneOf"] for form in forms(each)]
    else:
        found = [node]
    return found + [{"type": "null"}] * bool(node.get("nullable"))


def excesses(ours, theirs, place, seen):
    """Where our shape refuses what the specification allows."""
    for form in forms(theirs):
        kind = form.get("type")
        if kind and not (kind in ours.types or (kind == "integer" and "number" in ours.types)):
            yield f"{place} may be {kind}"
        if ours.enum and kind == "string":
            yield from (
                f"{place} may be {each}" for each in set(form.get("enum", ["any"])) - {*ours.enum, None}
            )
        if ours.items and "items" in form:
            yield from excesses(ours.items, form["items"], place, seen)
        fields = form.get("properties", {})
        named = {"type": next(iter(fields.get("type", {}).get("enum", ())), None)}
        candidates = ours.candidates(named) if fields else ()
        if len(candidates) == 1 and (each := candidates[0]) not in seen:
            seen.add(each)
            optional = set(each.required) - {*form.get("required", ()), "type"}
            yield from (f"{each.name}.{name} is optional" for name in optional)
            for name in each.fields.keys() & fields.keys():
                yield from excesses(each.fields[name], fields[name], f"{each.name}.{name}", seen)


@needs_oracles
def test_we_refuse_nothing_that_openais_specification_allows():
    """The SDK's models are made from it. This holds what we add to them, and finds where they are narrower."""
    payloads, seen = shapes_of(CHAT).payloads | shapes_of(RESPONSES).payloads, set()
    theirs = {kind: spec()[name] for kind, name in ROOTS.items()}
    theirs |= {form["properties"]["type"]["enum"][0]: form for form in forms(spec()["ResponseStreamEvent"])}
    found = {each for kind in theirs for each in excesses(payloads[kind], theirs[kind], kind, seen)}
    assert sorted(found) == []
    assert {*write_shapes.NEVER_NULL} <= {each.name for each in seen}


@needs_oracles
def test_the_comparison_sees_each_kind_of_excess():
    fields = {"id": {"type": ["integer"]}, "object": {"type": ["string"], "enum": ["x"]}}
    ours = Shapes(
        {
            "objects": {"Ours": {"required": ["usage"], "fields": fields}},
            "payloads": {"completion": {"objects": ["Ours"]}},
            "exceptions": [],
        }
    )
    assert len(set(excesses(ours.payloads["completion"], spec()[ROOTS["completion"]], "", set()))) == 3
