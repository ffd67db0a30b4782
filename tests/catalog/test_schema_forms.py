"""The list of forms is complete, by the metaschemas and by a JavaScript engine, and says the truth of its values."""

import json
import re
import string
import warnings

import jsonschema
import pytest
import regress
from jsonschema_specifications import REGISTRY

from conformance.catalog.load import build_cases, load_catalog
from conformance.catalog.schema_forms import all_forms, forms_in, with_only, with_top
from conformance.core.errors import InputError
from conformance.core.records.schema_forms import FIRST
from conformance.core.userschema import violation, violations
from conformance.scripted.expectation import expectation

FORMS = list(all_forms().values())
LEGAL = [form for form in FORMS if form.support != "invalid"]
DRAFTS = {
    jsonschema.Draft7Validator: "http://json-schema.org/draft-07/",
    jsonschema.Draft202012Validator: "https://json-schema.org/draft/2020-12/",
}
DATA = ("const", "default", "enum", "examples")
MAPS = ("properties", "patternProperties", "$defs", "definitions", "dependencies", "dependentSchemas")
CANDIDATES = [True, 1, "string", None, [], [True], ["string"], [{}], {}, {"a": True}, {"a": ["b"]}, {"a": {}}]


def whole(form):
    return with_top({"type": "object", "properties": {"it": form.spec.subschema}}, [form.spec.top])


def kinds_of(value, depth=1):
    """A value's JSON type and, for an array or an object, whether it is empty and what it holds."""
    if not isinstance(value, list | dict):
        return {{bool: "a boolean", str: "a string", type(None): "null"}.get(type(value), "a number")}
    name, members = ("an array", value) if isinstance(value, list) else ("an object", value.values())
    if depth == 0:
        return {name}
    return {f"{name} of {kind}" for each in members for kind in kinds_of(each, 0)} or {f"{name}, empty"}


def keywords_in(schema):
    """Yields each keyword with its value, at every depth."""
    for keyword, value in schema.items() if isinstance(schema, dict) else ():
        yield keyword, value
        if keyword in MAPS:
            value = list(value.values())
        if keyword not in DATA:
            for each in value if isinstance(value, list) else [value]:
                yield from keywords_in(each)


SENT = [pair for form in LEGAL for pair in keywords_in(whole(form))]
PATTERNS = [value for keyword, value in SENT if keyword == "pattern"]


def keywords_of(base):
    metaschemas = [REGISTRY.contents(uri) for uri in REGISTRY if uri.startswith(base)]
    return {keyword for each in metaschemas for keyword in each["properties"]}


@pytest.mark.parametrize(("draft", "base"), DRAFTS.items(), ids=["draft 7", "2020-12"])
def test_every_keyword_is_sent_with_every_kind_of_value_that_its_metaschema_allows(draft, base):
    assert len(keywords_of(base)) > 40
    validator, missing = draft(draft.META_SCHEMA), set()
    for keyword in keywords_of(base):
        sent = [value for name, value in SENT if name == keyword]
        for value in (each for each in CANDIDATES if validator.is_valid({keyword: each})):
            # In data, and in a subschema, members are no forms of this keyword.
            holds_anything = validator.is_valid({keyword: [1] if isinstance(value, list) else {"a": 1}})
            depth = 0 if holds_anything else 1
            found = {kind for each in sent for kind in kinds_of(each, depth)}
            missing |= {f"{keyword}: {kind}" for kind in kinds_of(value, depth) - found}
        assert sent, keyword
    assert sorted(missing) == []


def test_every_type_and_every_format_is_sent():
    types = REGISTRY.contents("http://json-schema.org/draft-07/schema")["definitions"]["simpleTypes"]["enum"]
    assert set(types) <= {value for keyword, value in SENT if keyword == "type" and isinstance(value, str)}
    # The metaschemas do not list the formats. This is section 7.3 of the validation standard of 2020-12.
    formats = """date-time date time duration email idn-email hostname idn-hostname ipv4 ipv6 uri uri-reference iri
        iri-reference uuid uri-template json-pointer relative-json-pointer regex""".split()  # noqa: SIM905
    known = {*formats, *jsonschema.Draft202012Validator.FORMAT_CHECKER.checkers}
    assert known <= {value for keyword, value in SENT if keyword == "format"}


def compiles(pattern, flags="u"):
    try:
        regress.Regex(pattern, flags)
    except regress.RegressError:
        return False
    return True


def test_every_escape_that_javascript_allows_is_sent_inside_a_class_and_outside():
    atoms = [atom for each in PATTERNS for atom in re.findall(r"\\u\{|\\.|\[(?:\\.|[^]\\])*\]", each)]
    classes = "".join(atom for atom in atoms if atom[0] == "[")
    sent = {"(?<n>a){}": set(atoms), "[{}]": set(re.findall(r"\\u\{|\\.", classes))}
    operands = {"c": "J", "k": "<n>", "p": "{L}", "P": "{L}", "u": "0041", "u{": "41}", "x": "41"}
    for place, escapes in sent.items():
        legal = {
            f"\\{start}"
            for start in (*string.ascii_letters, *string.digits, *string.punctuation, "u{")
            if compiles(
                place.format(f"\\{start}{operands.get(start, '')}"),
                "" if start in string.punctuation else "u",
            )
        }
        assert len(legal) > 40
        assert sorted(legal - escapes) == [], place


def test_every_kind_of_group_and_quantifier_is_sent():
    operators = [re.sub(r"\\[pPu]\{[^}]*\}|\\.|\[(?:\\.|[^]\\])*\]", "a", each) for each in PATTERNS]
    text = re.sub(r"\d+", "1", re.sub(r"<\w+>", "<n>", " ".join(operators)))
    marks = ["", "<n>", *string.punctuation, *(f"<{mark}" for mark in string.punctuation)]
    # Modifiers, which start with a letter or `-`, are newer than the edition that JSON Schema names.
    groups = [f"(?{mark}" for mark in marks if compiles(f"(?{mark}a)")]
    counts = ["?", "*", "+", "{1}", "{1,}", "{1,1}"]
    quantifiers = [each + mode for each in counts for mode in ("", "?", "+") if compiles(f"a{each}{mode}")]
    assert (len(groups), len(quantifiers)) == (6, 12)
    assert [each for each in (*groups, *quantifiers, "|", ".") if each not in text] == []


def test_the_values_of_each_form_fit_it_or_break_it():
    for form in LEGAL:
        assert form.spec.fits, form.name
        for value in form.spec.fits:
            assert violation({"it": value}, whole(form), check_formats=True) is None, form.name
        for value in form.spec.breaks:
            assert violation({"it": value}, whole(form), check_formats=True), (form.name, value)
        assert form.spec.builds_on in (None, *all_forms()), form.name


def passes_openai(schema):
    """It checks a tool against the metaschema of 2020-12, compiles patterns with Python, and wants `items`."""
    draft = jsonschema.Draft202012Validator
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", FutureWarning)
        is_valid = draft(draft.META_SCHEMA, format_checker=jsonschema.FormatChecker(["regex"])).is_valid(
            schema
        )
    found = list(keywords_in(schema))
    arrays = sum(keyword == "type" and "array" in value for keyword, value in found)
    return is_valid and arrays <= sum(keyword == "items" for keyword, _ in found)


def test_a_form_is_disputed_exactly_where_openai_refuses_it():
    assert [each.name for each in LEGAL if passes_openai(whole(each)) == (each.support == "disputed")] == []


@pytest.fixture(scope="module")
def packs():
    return [case for case in load_catalog() if case.spec.schema_forms]


def test_the_catalogue_sends_every_group_in_every_way(packs):
    sent = {(case.spec.schema_forms.use, case.spec.schema_forms.group) for case in packs}
    groups = {form.group for form in LEGAL}
    assert sent == {
        *((use, group) for use in ("call", "strict-call", "answer") for group in groups),
        *(("offered", group) for group in ("all", "disputed", "invalid")),
    }


def test_each_form_that_must_be_served_is_in_a_request_that_may_not_be_refused(packs):
    due = {form.name for form in FORMS if form.support in ("strict", "ordinary")}
    for way in ("offered", "call"):
        cases = [each for each in packs if each.spec.schema_forms.use == way]
        demanded = [each.spec.schema_forms for each in cases if expectation(each, 0).answer == "served"]
        assert {form.name for use in demanded for form in forms_in(use)} == due


def test_in_a_packed_schema_each_contrary_value_is_found_and_each_valid_one_fits(packs):
    for case in (case for case in packs if case.spec.schema_forms.use == "answer"):
        turn, plain = case.spec.turns[0], with_only(case, []).settings(0).json_output
        valid, tried = (json.loads(parts[0].text) for parts in (turn.model, turn.contrary))
        assert not violation(valid, turn.request.json_output, True), case.id
        assert not violation(valid, plain, True), case.id
        found = {each.at[0] for each in violations(tried, turn.request.json_output, True)}
        assert (
            found == {name for name in valid if json.dumps(valid[name]) != json.dumps(tried[name])} >= {FIRST}
        )
    assert not [case.id for case in packs if expectation(case, 0).unsorted_keys]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"schema_forms": {"use": "call", "group": "nope"}}, "group: .*one of these groups: annot"),
        ({"schema_forms": {"use": "answer", "group": "invalid"}}, "one of these groups"),
        ({"turns": [{"user": "Fill in the sheet.", "twin": True}]}, "needs one turn, with only: cue, user"),
        ({"turns": [{"user": "Go."}]}, "8 plain ASCII characters"),
    ],
)
def test_a_mistake_in_a_case_is_named(changes, message):
    data = {
        "purpose": "A.",
        "schema_forms": {"use": "call", "group": "types"},
        "turns": [{"user": "Fill it in."}],
    }
    with pytest.raises(InputError, match=message):
        build_cases("mine", data | changes)
