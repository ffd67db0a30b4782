"""The request forms are those of the SDKs' types, and each is sent in a valid request."""

import importlib
import json
from typing import Literal, Required

import jsonschema
import pytest
from packaging.version import Version
from typing_extensions import TypedDict

from conformance.apis import APIS
from conformance.catalog.conversation import Conversation
from conformance.catalog.forms import answer_to, forms_of, forms_sent_by, next_pack, turn_for, with_forms
from conformance.catalog.load import build_cases, load_catalog
from conformance.core.errors import InputError
from conformance.core.jsonvalues import places
from conformance.tools.fuzz.draw import Draw
from conformance.tools.fuzz.requests import Deck
from scripts.request_forms.derive import derive, forms_file
from scripts.request_forms.notes import Notes
from tests.support.oracles import SPEC, needs_oracles


@pytest.fixture(scope="module")
def cases():
    return [case for case in load_catalog() if case.spec.forms]


def requests_of(case):
    waiting = forms_sent_by(case)
    while pack := next_pack(waiting):
        waiting = [form for form in waiting if form not in pack]
        turn = with_forms(case, turn_for(case, answer_to(pack)), pack)
        yield pack, json.loads(Conversation(turn, "model").request(0).body)


@pytest.mark.parametrize("api", APIS)
def test_the_list_has_every_form_of_the_installed_sdk(api):
    package, version = forms_of(api).source.split()
    if Version(importlib.import_module(package).__version__) < Version(version):
        return  # An older SDK lacks some of the list's forms.
    listed = APIS[api].request_forms.read_text(encoding="utf-8")
    assert listed.splitlines()[1:] == forms_file(APIS[api]).splitlines()[1:], (
        "run python -m scripts.request_forms, and read the diff"
    )


@pytest.mark.parametrize("api", APIS)
def test_the_catalogue_sends_every_form_and_only_beside_those_of_its_level(cases, api):
    packs = [pack for case in cases if case.api == api for pack, _ in requests_of(case)]
    assert {form.name for pack in packs for form in pack} == {form.name for form in forms_of(api).forms}
    assert all(len({form.level for form in pack}) == 1 for pack in packs)
    assert len(packs) < len(forms_of(api).forms) / 4


def test_no_form_overwrites_another(cases):
    for case in cases:
        for pack, body in requests_of(case):
            sent = dict(places(body))
            for at, value in (place for form in pack for place in places(form.fields)):
                assert at in sent
                assert sent[at] == value or isinstance(value, dict) or "$" in str(value)


def test_a_request_keeps_to_anthropics_limits_on_cache_breakpoints(cases):
    for case in (case for case in cases if case.api == "messages"):
        for _, body in requests_of(case):
            marks = [value for at, value in places(body) if at[-1:] == ("cache_control",) and value]
            assert len(marks) <= (1 if any(mark.get("ttl") == "1h" for mark in marks) else 4)


@needs_oracles
@pytest.mark.parametrize(
    ("api", "root"), [("chat", "CreateChatCompletionRequest"), ("responses", "CreateResponse")]
)
def test_what_must_be_served_is_valid_by_openais_schema(cases, api, root):
    def as_json_schema(node):
        """The schema's unions overlap, and it marks some nulls in OpenAPI's older way."""
        plain = {"anyOf" if key == "oneOf" else key: value for key, value in node.items()}
        return {"anyOf": [plain, {"type": "null"}]} if node.get("nullable") is True else plain

    spec = json.loads(SPEC.read_bytes(), object_hook=as_json_schema)
    validator = jsonschema.Draft202012Validator(spec | {"$ref": f"#/components/schemas/{root}"})
    invalid = set()
    for case in (case for case in cases if case.api == api and case.spec.forms == "served"):
        for pack, body in requests_of(case):
            for form in () if validator.is_valid(body) else pack:
                alone = with_forms(case, turn_for(case, answer_to([form])), [form])
                if not validator.is_valid(json.loads(Conversation(alone, "model").request(0).body)):
                    invalid.add(form.name)
    assert (
        invalid
        <= {
            "top_logprobs: null",  # The schema defines the field twice, once with null. The SDK allows it.
            "tools[type=function].strict: absent",  # OpenAI's own examples leave it out.
            "input[type=message,role=assistant].content[type=output_text].logprobs: absent",  # Optional in the SDK.
        }
    )


class Voice(TypedDict, total=False):
    kind: Required[Literal["low", "high"]]
    label: str | None


class Request(TypedDict, total=False):
    voices: list[Voice]


def derived(**sections):
    empty = {"values": {}, "needs": {}, "left_out": {}, "refusable": {}, "ignorable": {}, "served": []}
    return derive(APIS["chat"], Notes(root="", **empty | sections), Request)


def test_each_key_is_absent_null_and_empty_and_has_each_of_its_values():
    forms = derived(served=["voices[]", "voices[].label"], refusable={"Why.": ["voices[].kind"]})
    assert {form.name: (form.level, form.fields["voices"]) for form in forms} == {
        "voices[]": ("served", [{"kind": "low"}]),
        'voices[].kind: "high"': ("refusable", [{"kind": "high"}]),
        'voices[].label: "sample"': ("served", [{"kind": "low", "label": "sample"}]),
        'voices[].label: ""': ("refusable", [{"kind": "low", "label": ""}]),
        "voices[].label: null": ("served", [{"kind": "low", "label": None}]),
        "voices: []": ("refusable", []),
        "voices: null": ("refusable", None),
    }


def test_a_new_key_or_enum_value_gets_no_level_unread_and_a_lost_one_is_named():
    with pytest.raises(InputError) as raised:
        derived(served=["voices[]", "voices[].kind", "gone"])
    assert [line.partition(": ")[2] for line in str(raised.value).splitlines()] == [
        'say whether a server may refuse voices[].kind: "high"',
        'say whether a server may refuse voices[].label: "sample"',
        "no form matches voices[].kind",
        "no form matches gone",
    ]


def test_fuzzing_deals_every_form_before_any_comes_twice():
    deck, draw = Deck(forms_of("chat"), "1"), Draw(1, 1, [])
    wanted = [f.name for f in forms_of("chat").forms if f.history and f.level == "served"]
    dealt = [form.name for _ in range(60) for form in deck.deal(draw, True) if form.level == "served"]
    assert sorted(dealt[: len(wanted)]) == sorted(wanted)
    assert dealt[: len(wanted)] != wanted


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({}, "needs a turn whose `model` is a text, one with a call"),
        ({"system": "Be brief."}, "does not go with"),
        ({"turns": [{"user": "Name a metal.", "mirror": True}]}, "its turns can have only"),
    ],
)
def test_a_case_that_cannot_hold_the_forms_is_refused(more, message):
    turns = [{"user": "Name a metal.", "model": [{"text": "Tin."}]}]
    with pytest.raises(InputError, match=message):
        build_cases("mine", {"purpose": "Forms.", "forms": "served", "turns": turns} | more)
