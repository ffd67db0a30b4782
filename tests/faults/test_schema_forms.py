"""A fault in one form of JSON Schema is reported under that form's name, and under no other."""

import pytest

from conformance.core.records.terms import Mode, Outcome
from tests.faults.bench import told
from tests.faults.planted import FAULTS
from tests.faults.planted.refusals import refuse
from tests.faults.planted.schemas import pattern_has
from tests.support.marks import slow_except

KEYS = {
    "escaped_slash_refused": r"error: a pattern with `\/`",
    "escaped_slash_refused_in_an_array": r"error: a pattern with `\/`",
    "property_named_items_breaks_the_template": "error: properties named like keywords",
    "digit_class_refused_in_an_answer": r"error: a pattern with `\d`",
    "length_ignored_beside_a_pattern": "schema.enforced: length bounds",
    "pattern_ignored_without_a_type": "schema.enforced: pattern",
    "all_of_with_several_branches_ignored": "schema.enforced: allOf",
    "every_pattern_ignored": "schema.enforced: pattern",
    "grammar_dropped_on_a_needless_escape": "schema.enforced: no grammar with a pattern with needless escapes",
    "required_call_dropped_on_a_named_group": "schema.enforced: no grammar with a pattern with a named group",
    "maximum_read_as_exclusive": "schema.valid-value: number bounds",
    "reference_with_an_escape_read_as_a_string": "reply.arguments: retyped",
}


@pytest.mark.parametrize("name", slow_except("every_pattern_ignored", KEYS))
def test_the_key_names_the_form_or_its_keyword(bench, name):
    result = bench.run(FAULTS[name].cases[0], FAULTS[name].behaviour)
    keys = {finding.key for finding in result.findings}
    # This fault also hits the same escape inside a class.
    assert keys - {r"error: a pattern with `\D` in a class"} == {KEYS[name]}, told(result)


@pytest.mark.slow
def test_a_finding_names_its_form_though_its_key_does_not(bench):
    fault = FAULTS["length_ignored_beside_a_pattern"]
    assert [each.cause for each in bench.run(fault.cases[0], fault.behaviour).findings] == [
        "a length beside a pattern"
    ]


@pytest.mark.slow
def test_a_refused_form_hides_no_fault_of_the_others(bench):
    def both_faults(visit):
        refusal = refuse(visit, lambda schema: schema.get("items") is False, "Unsupported")
        return refusal or FAULTS["length_ignored_beside_a_pattern"].behaviour(visit)

    result = bench.run("structured/every-form[chat-plain-sizes]", both_faults)
    assert [finding.key for finding in result.findings] == [KEYS["length_ignored_beside_a_pattern"]]


def test_a_server_that_enforces_nothing_has_one_fault_and_no_form_is_blamed(bench):
    result = bench.run("structured/every-form[chat-plain-bounds]", FAULTS["output_format_ignored"].behaviour)
    assert [finding.key for finding in result.findings] == ["output.json: schema"], told(result)


@pytest.mark.slow
def test_a_refusal_is_traced_to_its_form_on_any_model(bench):
    case = "schemas/every-form-offered[responses-stream-all]"
    result = bench.run(
        case, lambda visit: refuse(visit, pattern_has("(?<!"), "No") or visit.forward(), Mode.ANY_MODEL
    )
    assert result.outcome is Outcome.FAIL
    assert [finding.key for finding in result.findings] == ["error: a pattern with a negative lookbehind"]
