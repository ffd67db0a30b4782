"""Requests that hold many forms of JSON Schema. Each finding names the form at fault."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

from conformance.apis.common.excuses import ROOT_CAUSE_RULES
from conformance.apis.common.response import DecodedResponse
from conformance.apis.common.rule import CASE, Problem, rule
from conformance.apis.common.subjects import Step
from conformance.apis.common.turn import Finish
from conformance.core.jsonvalues import Json, as_dict, parse_object, same_json, show
from conformance.core.records.expectation import Expectation
from conformance.core.records.schema_forms import ARGUMENT, FIRST, LAST, SentForm
from conformance.core.records.terms import Level, Mode
from conformance.core.userschema import keyword_group, violations
from conformance.rules.errors import ERROR_WIDTH, failure_key
from conformance.rules.reply import is_only_quoted
from conformance.rules.schema_keys import forbidden_key, unenforced_key

# These see the same faults, and cannot tell which form is the cause.
_GENERAL_RULES = {
    "output.json",
    "tools.strict",
    "tools.choice",
    "tools.arguments-json",
    "reply.calls",
    "reply.arguments",
    "reply.text",
    "reply.cut",
    "usage.script",
}
_Faults = Callable[[DecodedResponse, Expectation, Mode], dict[str, str]]
"""Gives a message for the name of each form that has one kind of fault."""


def is_strict(response: DecodedResponse) -> bool:
    request = response.request
    return request.json_schema is not None or any(tool.strict for tool in request.tools)


def _values(response: DecodedResponse) -> Json | None:
    """The object that holds the forms' values, if a whole one came."""
    turn = response.turn
    if not response.served or turn.finish is not Finish.STOP:
        return None
    if response.request.json_schema is not None:
        return parse_object(turn.text)
    arguments = turn.calls[0].values if turn.calls else None
    inner = as_dict(arguments).get(ARGUMENT) if is_strict(response) else arguments
    return inner if isinstance(inner, dict) else None


def _valid_values(response: DecodedResponse, expected: Expectation) -> Json:
    arguments = expected.calls[0].arguments if expected.calls else as_dict(parse_object(expected.text))
    return as_dict(arguments[ARGUMENT]) if expected.calls and is_strict(response) else arguments


def _broken(response: DecodedResponse) -> dict[Any, str]:
    """Says, by property, how the values break a strict schema."""
    if not is_strict(response) or (values := _values(response)) is None:
        return {}
    request = response.request
    if request.json_schema is not None:
        return {each.at[0]: each.why for each in violations(values, request.json_schema, True) if each.at}
    found = violations({ARGUMENT: values}, next(tool.schema for tool in request.tools if tool.strict), True)
    return {each.at[1]: each.why for each in found if len(each.at) > 1}


def _has_no_grammar(response: DecodedResponse) -> bool:
    turn = response.turn
    is_free = response.request.forces_a_call and not turn.calls and turn.finish is Finish.STOP
    return response.served and (is_free or FIRST in _broken(response))


def _unenforced(response: DecodedResponse, expected: Expectation, mode: Mode) -> dict[str, str]:
    forms = expected.schema_forms
    if _has_no_grammar(response):
        # The scripted model was held to the same request without this form. Another model may have obeyed by chance.
        what = "nothing of the schema is" if is_strict(response) else "`tool_choice` is not"
        is_proven = len(forms) == 1 and mode is Mode.SCRIPTED
        return {forms[0].name: f"with {forms[0].name} in the request, {what} enforced"} if is_proven else {}
    broken = _broken(response)
    return {
        form.name: f"a strict schema with {form.name} was accepted, and is not enforced in {name}: {broken[name]}"
        for form in forms
        for name in reversed(form.properties)
        if name in broken
    }


def _lost(response: DecodedResponse, expected: Expectation, mode: Mode) -> dict[str, str]:
    if mode is not Mode.SCRIPTED or not response.served or _has_no_grammar(response):
        return {}
    values, valid, broken = _values(response), _valid_values(response, expected), _broken(response)
    turn, lost = response.turn, {}
    for form in (form for form in expected.schema_forms if form.properties):
        if values is None:
            written = turn.calls[0].arguments if turn.calls else turn.text
            # What follows the property is only the model's way out of a script that it has left.
            found = re.search(rf'"{form.properties[0]}"(.*?)(?=,\s*"(item\d+|{LAST})"|$)', written, re.S)
            got = found[0] if found else written
            lost[form.name] = (
                f"with {form.name}, the valid values {show({name: valid[name] for name in form.properties})} "
                f"did not come through in a whole answer; the client got {show(got, 120)}"
            )
            continue
        for name in reversed(form.properties):
            if name not in broken and not (name in values and same_json(values[name], valid[name])):
                got = show(values[name], 120) if name in values else "nothing"
                lost[form.name] = (
                    f"with {form.name}, the valid value {show(valid[name])} did not come through; "
                    f"the client got {got} for {name}"
                )
    return lost


def first_lost_property(response: DecodedResponse, expected: Expectation) -> str:
    """Where the answer seems to have left its script. It is empty if nothing shows that."""
    names = [name for form in expected.schema_forms for name in form.properties]
    if not names or _has_no_grammar(response):
        return ""
    if (values := _values(response)) is None:
        written = response.turn.calls[0].arguments if response.turn.calls else response.turn.text
        return next((name for name in reversed(names) if name in written), "")
    valid, broken = _valid_values(response, expected), _broken(response)
    lost = (name for name in names if name not in broken and not same_json(values.get(name), valid[name]))
    return next(lost, "")


def needs_fewer_forms(response: DecodedResponse, expected: Expectation, mode: Mode) -> bool:
    """Whether the response has a fault that one form can have caused for all, or none of them."""
    if not response.served:
        return True
    if mode is not Mode.SCRIPTED:
        return False
    if _has_no_grammar(response):
        return True
    if expected.schema_forms:
        return bool(_lost(response, expected, mode))
    values = _values(response)
    return values is None or not (is_strict(response) or same_json(values, _valid_values(response, expected)))


def simplest(form: SentForm, failing: Mapping[str, SentForm]) -> SentForm:
    """A form's fault is counted under that of a form which it builds on."""
    return next((failing[name] for name in form.builds_on if name in failing), form)


def _keyword_of(form: SentForm) -> str:
    return keyword_group(form.keyword) or form.keyword or form.name


def _with_causes(step: Step, faults: _Faults) -> Iterator[tuple[str, SentForm]]:
    """Yields each message of this response, with the form under which its fault is counted."""
    if not (step.expected.schema_forms and (found := faults(step.response, step.expected, step.mode))):
        return
    failing: dict[str, SentForm] = {}
    for response, expected in (*step.history, (step.response, step.expected)):
        names: Collection[str] = faults(response, expected, step.mode)
        failing |= {form.name: form for form in expected.schema_forms if form.name in names}
    for name, message in found.items():
        yield message, simplest(failing[name], failing)


@rule("schema.enforced", Level.MUST, explained_by=ROOT_CAUSE_RULES, explains=_GENERAL_RULES)
def accepted_form_is_enforced(step: Step) -> Iterator[Problem]:
    """A form of JSON Schema that is accepted as strict is enforced, and no form makes a server drop its grammar."""
    turn = step.response.turn
    at = turn.calls[0].span if turn.calls else turn.text_span
    for message, form in _with_causes(step, _unenforced):
        if _has_no_grammar(step.response):
            yield Problem(message, at=at, cause=f"no grammar with {form.name}")
        else:
            yield Problem(message, at=at, cause=form.name, fault=unenforced_key(_keyword_of(form)))


@rule("schema.valid-value", Level.MUST, source=CASE, explained_by=ROOT_CAUSE_RULES, explains=_GENERAL_RULES)
def valid_value_comes_through(step: Step) -> Iterator[Problem]:
    """A value that fits its form of JSON Schema is neither forbidden nor changed."""
    turn = step.response.turn
    if len(step.expected.schema_forms) == 1:
        for message, form in _with_causes(step, _lost):
            at = turn.calls[0].span if turn.calls else turn.text_span
            key = "reply.arguments: retyped" if _is_only_retyped(step) else forbidden_key(_keyword_of(form))
            yield Problem(message, at=at, cause=form.name, fault=key)


def _is_only_retyped(step: Step) -> bool:
    """A parser that does not find an argument's type gives a string, whichever form hides the type."""
    values = _values(step.response)
    return values is not None and is_only_quoted(values, _valid_values(step.response, step.expected))


@rule("schema.refused", Level.SHOULD)
def usual_form_is_not_refused(step: Step) -> Iterator[Problem]:
    """A form that OpenAI supports as strict is served as strict, and every legal form is served in an ordinary tool.

    Where OpenAI too serves the form in an ordinary tool, a refusal is `error.refused`.
    """
    response, forms = step.response, step.expected.schema_forms
    if len(forms) != 1 or not 400 <= response.status < 500 or not (cause := step.expected.provoked_by):
        return
    where, due = ("a strict schema", "strict") if is_strict(response) else ("an ordinary tool", "disputed")
    if forms[0].support == due:
        message = f"{forms[0].name} in {where} was refused: {show(response.error_text, ERROR_WIDTH)}"
        yield Problem(message, at=response.whole, cause=cause, fault=failure_key(cause))
