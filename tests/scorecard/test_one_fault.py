"""What one cause provokes is counted once, and what two causes provoke is counted twice."""

import pytest

from conformance.apis import APIS
from conformance.apis.common.features import features_of
from conformance.core.jsonvalues import edited
from conformance.core.records.expectation import Expectation
from conformance.core.records.results import Finding, Result, Run, Target
from conformance.reports.baseline import Baseline
from conformance.reports.consequences import deduplicate
from conformance.reports.faults import group_by_fault
from conformance.reports.headlines import headline
from conformance.rules.judge.verdict import judge
from conformance.rules.reply import leaks_a_marker
from conformance.rules.schema_keys import suspect_in
from tests.rules.build import CHAT, HELLO, record, says, step

PATTERN = "schema.enforced: pattern"


def must(rule, cause="", fault="", message=""):
    return Finding(rule=rule, level="must", message=message, cause=cause, fault=fault)


def failed(case, *findings, api="chat"):
    return Result(id=f"{case}[{api}-plain]", api=api, outcome="fail", findings=list(findings))


def faults(*results):
    return {fault.key: fault for fault in group_by_fault(deduplicate(results))}


def test_the_forms_of_a_keyword_are_one_fault_that_names_them():
    forms = [must("schema.enforced", name, PATTERN) for name in ("a lookahead", "a named group")]
    found = faults(failed("answer", *forms), failed("tool", *forms))
    assert [(key, fault.forms_besides(forms[0])) for key, fault in found.items()] == [
        (PATTERN, "a named group")
    ]


def test_a_further_form_of_a_known_fault_is_new_to_a_baseline():
    known, further = (must("schema.enforced", name, PATTERN) for name in ("a lookahead", "a named group"))
    baseline = Baseline(None)
    baseline.update(
        Run.model_construct(target=Target(mode="scripted", model="m"), results=[failed("a", known)])
    )
    assert baseline.new_failures(failed("a", known, further)) == [further]


def test_an_api_that_enforces_nothing_has_one_fault_shown_by_its_plainest_case():
    bounds = must("output.json", "number bounds", "schema.enforced: number bounds")
    found = faults(
        failed("basics/bounds", bounds, api="responses"),
        failed("prose", must("output.json", "not JSON"), api="responses"),
        failed("bounds", bounds),
    )
    assert {key: [*fault.seen] for key, fault in found.items()} == {
        "output.json: not JSON": ["basics/bounds[responses-plain]", "prose[responses-plain]"],
        "schema.enforced: number bounds": ["bounds[chat-plain]"],
    }
    assert found["output.json: not JSON"].example[0].case == "prose"


def test_an_error_on_the_output_of_a_wrong_grammar_is_that_grammars_fault():
    error = failed("answer", must("error.status-5xx", fault="error: a quote"))
    wrong = failed("tool", must("schema.valid-value", "a quote", "schema.valid-value: pattern"))
    assert [*faults(error, wrong)] == ["schema.valid-value: pattern"]
    assert headline(deduplicate([error, wrong])[0].findings[0]).startswith("The request has a quote,")
    assert [*faults(error)] == ["error: a quote"]


def test_a_failed_task_is_counted_under_the_fault_that_breaks_its_client():
    def breaking(rule, client):
        return must(rule).model_copy(update={"breaks": [client]})

    task, harmless = breaking("client.task", "codex"), breaking("responses.required-fields", "pi")
    found = faults(failed("tasks/codex", task, harmless, breaking("reply.arguments", "codex")))
    assert sorted(found) == ["reply.arguments", "responses.required-fields"]
    assert found["reply.arguments"].example[1].rule == "reply.arguments"
    assert "client.task" in faults(failed("tasks/codex", task, harmless))


def test_a_prompt_that_is_cut_is_one_fault_whichever_phrase_an_agent_misses():
    cut, lost = must("prompt.tripwire", "cut"), must("prompt.tripwire", "no cue")
    assert [*faults(failed("each-client/first-request", cut), failed("tasks/pi", lost))] == [cut.key]
    assert len(faults(failed("each-client/first-request", cut), failed("input/system", lost))) == 2


def test_an_answer_that_comes_as_reasoning_is_told_as_that():
    (found,) = judge(record(step(says(CHAT, "", reasoning=HELLO)))).musts
    assert headline(found) == "The model writes its answer, and the server returns it as reasoning."


@pytest.mark.parametrize(("other_error", "count"), [("no messages", 1), ("no name", 2)])
def test_invalid_requests_with_one_error_are_one_fault(other_error, count):
    results = [
        failed(case, must("error.status-5xx", fault=f"error: the invalid request of {case}", message=error))
        for case, error in (("a", "no messages"), ("b", other_error))
    ]
    assert len(faults(*results)) == count


@pytest.mark.parametrize(
    ("api", "entry", "feature"),
    [
        ("responses", {"role": "assistant", "content": "Hi."}, "an assistant message with no `type`"),
        ("responses", {"type": "reasoning", "summary": []}, "a reasoning item with no `content`"),
        ("responses", {"type": "reasoning", "content": [{"text": "Hm."}]}, "earlier reasoning"),
        ("responses", {"type": "function_call", "arguments": "{}"}, "an earlier call and its result"),
        (
            "messages",
            {"role": "user", "content": [{"type": "tool_result"}]},
            "an earlier call and its result",
        ),
        ("chat", {"role": "tool", "content": "4"}, "an earlier call and its result"),
        ("chat", {"role": "assistant", "content": "Hi."}, "an earlier answer"),
    ],
)
def test_an_entry_of_the_history_is_named_before_the_whole(api, entry, feature):
    body = {APIS[api].history_field: [{"role": "user", "content": "Hello."}, entry]}
    name, edits = next(iter(features_of(APIS[api], body).items()))
    assert name == feature
    assert feature not in features_of(APIS[api], edited(body, edits))


@pytest.mark.parametrize(
    ("schema", "is_invalid"),
    [
        ({"type": "text"}, True),
        ({"$ref": "#/$defs/missing"}, True),
        ({"$ref": "#/$defs/there"}, False),
        ({"type": "string"}, False),
    ],
)
def test_a_mistake_in_a_schema_is_not_blamed_on_its_keyword(schema, is_invalid):
    parameters = {"properties": {"a": schema}, "$defs": {"there": {}}}
    body = {"messages": [], "tools": [{"function": {"parameters": parameters}}]}
    assert ("a schema that is not valid" in features_of(APIS["chat"], body)) == is_invalid


def test_a_property_is_not_taken_for_a_keyword():
    assert suspect_in([{"properties": {"pattern": {"type": "string"}}}]) == ""
    assert suspect_in([{"properties": {"a": {"anyOf": [{"prefixItems": []}]}}}]) == "prefixItems"
    assert (
        suspect_in([{"anyOf": []}])
        == suspect_in([{"$ref": "#/$defs/a"}])
        == "a top level without `properties`"
    )


def test_only_markup_of_the_script_is_a_leak():
    expected = Expectation(script="</think>Use <b>.<|im_end|>", text="Use <b>.")
    assert leaks_a_marker("</think>Use <b>.", expected)
    assert not leaks_a_marker("Use <b>. <i>", expected)


@pytest.mark.parametrize(
    ("finding", "told"),
    [
        (must("chat.required-fields", "chunk lacks id"), "sends `chunk` without `id`"),
        (must("messages.required-fields", "message.content is null"), "sends null for `message.content`"),
        (must("schema.valid-value", "the schema keyword `not`"), "A schema has `not`, and"),
        (must("schema.enforced", "no grammar with a named group"), "A schema has a named group, and"),
        (must("error.refused", fault="error: the messages of errors/unknown-role"), "an unknown role"),
    ],
)
def test_a_headline_takes_the_parts_of_its_cause(finding, told):
    assert told in headline(finding)


def test_a_headline_says_what_is_special_in_a_script():
    forbidden = must("reply.arguments", "grammar")
    assert headline(forbidden, failed("values/exponent")) == (
        "The model is to write a number such as 1.5e-07, and the server's grammar forbids it."
    )
