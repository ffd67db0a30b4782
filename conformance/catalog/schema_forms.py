"""Packs the forms of cases/schema-forms into a case's request and script.

Each value of a form gets a property of its own. To try only some forms, the properties of the others get the plainest
schema that fits their value. So one script serves for any part of a group.
"""

import functools
import itertools
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from conformance.catalog.case import Case
from conformance.core.jsonvalues import Json, as_dict, compact
from conformance.core.paths import CASES
from conformance.core.records.schema_forms import (
    ARGUMENT,
    FIRST,
    LAST,
    SchemaForm,
    SchemaFormGroup,
    SchemaFormsUse,
    SentForm,
    Support,
)
from conformance.core.records.script import Call, Part, Text
from conformance.core.records.tools import Tool
from conformance.core.yamlfile import load_yaml

FOLDER = CASES / "schema-forms"
TOOL = "fill_in"
TOKENS_A_STRICT_PROPERTY, TOKENS_AN_ARGUMENT, TOKENS_OF_MARKUP = 3, 10, 64
_TYPES = {str: "string", bool: "boolean", int: "integer", float: "number", type(None): "null"}


@dataclass(frozen=True, eq=False)
class Form:
    name: str
    keyword: str
    group: str
    support: Support
    spec: SchemaForm

    @property
    def builds_on(self) -> list["Form"]:
        """The simplest comes first."""
        name = self.spec.builds_on or (self.spec.name and _plain_name(self.keyword))
        parent = all_forms().get(name or "")
        return [*parent.builds_on, parent] if parent else []


class _Property(NamedTuple):
    form: Form
    schema: Any
    valid: Any
    tried: Any
    """The value that the model tries first. It is the valid one if the form has none left that breaks it."""


@functools.cache
def all_forms() -> dict[str, Form]:
    forms = {}
    for path in sorted(FOLDER.glob("*.yaml")):
        document = load_yaml(path)
        group = document.parse(SchemaFormGroup)
        for keyword, specs in group.keywords.items():
            for index, spec in enumerate(specs):
                name = spec.name or _plain_name(keyword)
                if name in forms:
                    raise document.error(("keywords", keyword, index), f"another form is called {name}")
                forms[name] = Form(name, keyword, path.stem, group.support, spec)
    return forms


def _plain_name(keyword: str) -> str:
    """Other cases know a failure by this name too."""
    return f"the schema keyword `{keyword}`"


def forms_in(use: SchemaFormsUse) -> list[Form]:
    """The group's forms, each after those that it builds on. Raises LookupError for an unknown group."""
    known = [form for form in all_forms().values() if use.use == "offered" or form.spec.fits]
    if use.group == "all" and use.use == "offered":
        own = [form for form in known if form.support in ("strict", "ordinary")]
    elif not (own := [form for form in known if form.group == use.group]):
        groups = ", ".join(sorted({form.group for form in known}))
        raise LookupError(f"`use: {use.use}` needs one of these groups: {groups}")
    return list(dict.fromkeys(each for form in own for each in (*form.builds_on, form)))


def packed(case: Case) -> Case:
    """Completes a case that has `schema_forms`."""
    if (use := case.spec.schema_forms) is None:
        return case
    if use.use != "offered":
        turn, properties = case.spec.turns[0], _properties(use)
        valid = {name: each.valid for name, each in properties.items()}
        tried = {name: each.tried for name, each in properties.items()}
        if use.is_strict:
            valid, tried = {FIRST: "start", **valid, LAST: "end"}, {FIRST: "begin", **tried, LAST: "end"}
        asked = {ARGUMENT: tried} if use.use == "strict-call" else tried
        script = {
            "cue": turn.cue_phrase,
            "user": f"{turn.user}\n{json.dumps(asked, ensure_ascii=False)}",
            "model": [_said(use, valid)],
            "contrary": [_said(use, tried)] if use.is_strict else None,
        }
        case = _with_turn(case, script)
    return with_only(case, forms_in(use))


def with_only(case: Case, forms: Sequence[Form], is_scripted: bool = False) -> Case:
    """The same script, with a request that has only these of the case's forms."""
    use, turn = case.spec.schema_forms, case.spec.turns[0]
    assert use
    tools, request = [tool for tool in case.tools[0] if not tool.name.startswith(TOOL)], turn.request
    if use.use == "offered":
        tools += _offered(forms)
    else:
        schemas = {
            name: each.schema if each.form in forms else plainest_schema(each.valid)
            for name, each in _properties(use).items()
        }
        if use.is_strict:
            schemas = {FIRST: {"type": "string", "enum": ["start"]}, **schemas, LAST: {"type": "string"}}
        if is_scripted:  # Once off its script, the model may write on to the limit.
            each = TOKENS_A_STRICT_PROPERTY if use.is_strict else TOKENS_AN_ARGUMENT
            request = request.model_copy(update={"max_tokens": each * len(schemas) + TOKENS_OF_MARKUP})
        schema = _object({ARGUMENT: _object(schemas)} if use.use == "strict-call" else schemas)
        schema = with_top(schema, (form.spec.top for form in forms))
        if use.use == "answer":
            request = request.model_copy(update={"json_output": schema})
        else:
            strict = use.is_strict or None
            tools.append(Tool(name=TOOL, description="Fill in a form.", parameters=schema, strict=strict))
    is_due = all(not use.is_strict and form.support in ("strict", "ordinary") for form in forms)
    expect = turn.expect.model_copy(update={"answer": "served" if is_due else "served-or-refused"})
    return replace(_with_turn(case, {"request": request, "expect": expect}), tools=(tuple(tools),))


def as_sent(use: SchemaFormsUse, forms: Sequence[Form]) -> list[SentForm]:
    properties = {} if use.use == "offered" else _properties(use)
    return [
        SentForm(
            name=form.name,
            keyword=form.keyword,
            builds_on=[each.name for each in form.builds_on],
            support=form.support,
            properties=[name for name, each in properties.items() if each.form is form],
        )
        for form in forms
    ]


def forms_at(use: SchemaFormsUse, properties: Sequence[str]) -> list[Form]:
    if use.use == "offered":
        return [form for form, name in _offered_names().items() if name in properties]
    return [each.form for name, each in _properties(use).items() if name in properties]


def with_top(schema: Json, tops: Iterable[Json]) -> Json:
    for keyword, value in (pair for top in tops for pair in top.items()):
        schema = schema | {keyword: schema.get(keyword, {}) | value if isinstance(value, dict) else value}
    return schema


def plainest_schema(value: Any) -> Json:
    """It is one that OpenAI takes as strict."""
    if isinstance(value, dict):
        return _object({key: plainest_schema(inner) for key, inner in value.items()})
    if not isinstance(value, list):
        return {"type": _TYPES[type(value)]}
    kinds = list({compact(each): each for each in map(plainest_schema, value or [""])}.values())
    return {"type": "array", "items": kinds[0] if len(kinds) == 1 else {"anyOf": kinds}}


@functools.cache
def _properties(use: SchemaFormsUse) -> dict[str, _Property]:
    found = []
    for form in forms_in(use):
        schema, fits, breaks = form.spec.subschema, form.spec.fits, form.spec.breaks if use.is_strict else []
        for index in range(max(len(fits), len(breaks))):
            valid = fits[index % len(fits)]
            if use.use == "call" and (form.spec.nested or _is_delicate(valid)):
                found.append(_Property(form, _object({"value": schema}), {"value": valid}, {"value": valid}))
            else:
                found.append(_Property(form, schema, valid, breaks[index] if index < len(breaks) else valid))
    return {f"item{number:02}": each for number, each in enumerate(found, 1)}


def _is_delicate(value: Any) -> bool:
    """As raw text between tags, a parser may lose these whatever the schema, which other cases show."""
    return value is None or (isinstance(value, str) and not (value and value.isprintable()))


def _offered(forms: Sequence[Form]) -> list[Tool]:
    """Each group gets a tool, since what two groups need at the top of a schema can clash."""
    tools = []
    for group, members in itertools.groupby(
        sorted(forms, key=lambda form: form.group), lambda form: form.group
    ):
        own = list(members)
        properties = {_offered_names()[form]: form.spec.subschema for form in own}
        # Where arguments are raw text between tags, a server compiles a string's keywords only below the top.
        if strings := {name: each for name, each in properties.items() if _is_for_a_string(each)}:
            properties["rows"] = {"type": "array", "items": {"type": "object", "properties": strings}}
        schema = with_top({"type": "object", "properties": properties}, (form.spec.top for form in own))
        tools.append(Tool(name=f"{TOOL}_{group}", description="Fill in a form.", parameters=schema))
    return tools


@functools.cache
def _offered_names() -> dict[Form, str]:
    return {form: f"item{number:02}" for number, form in enumerate(all_forms().values(), 1)}


def _is_for_a_string(schema: Any) -> bool:
    return as_dict(schema).get("type") == "string"


def _object(properties: Json) -> Json:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _said(use: SchemaFormsUse, values: Json) -> Part:
    if use.use == "answer":
        return Text(text=json.dumps(values, ensure_ascii=False))
    return Call(call=TOOL, arguments={ARGUMENT: values} if use.is_strict else values)


def _with_turn(case: Case, changes: Json) -> Case:
    turn = case.spec.turns[0].model_copy(update=changes)
    return replace(case, spec=case.spec.model_copy(update={"turns": [turn]}))
