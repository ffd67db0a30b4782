"""Finds mistakes in a request itself. A server may refuse such a request, so shrinking must not make one."""

import re
from collections.abc import Iterator
from typing import Any

import jsonschema

from conformance.apis import APIS
from conformance.apis.common.api import Api
from conformance.core.errors import InputError
from conformance.core.jsonvalues import Json, as_dict, compact, places, show

_DRAFTS = (jsonschema.Draft202012Validator, jsonschema.Draft7Validator, jsonschema.Draft4Validator)
_MAY_BE_EMPTY = {"required", "summary", "annotations", "default"}
_LOCAL_REFERENCE = re.compile(r'"\$ref":"#/(\$defs|definitions)/([^"/~%\\]+)"')


def check_for_a_conversation(api: Api, body: Json) -> None:
    """A request with no conversation has nothing to shrink, and a server is right to refuse it."""
    if api.history_field in body or "previous_response_id" in body:
        return
    paths = {each.history_field: each.path for each in reversed(APIS.values())} | {"prompt": "/completions"}
    hint = "".join(
        f" It has `{name}`, which belongs to POST {paths[name]}." for name in paths if name in body
    )
    raise InputError(
        f"the request was refused, and has no `{api.history_field}`, which POST {api.path} needs.{hint}"
    )


def weak_points(api: Api, body: Json) -> set[str]:
    """Describes what a server may refuse for good reason: broken links, and lists that are empty."""
    empty = {at[-1] for at, value in places(body) if value == []} - _MAY_BE_EMPTY
    return broken_links(api, body) | {f"its {name} is empty" for name in empty}


def broken_links(api: Api, body: Json) -> set[str]:
    """Describes each part that names another part which is not there."""
    asked = api.read_request(body)
    calls, results = asked.call_ids, asked.result_ids
    flaws = {f"the call {show(each)} has no result" for each in calls - results}
    if not body.get("previous_response_id") and '"item_reference"' not in compact(
        body.get(api.history_field)
    ):
        flaws |= {f"the result {show(each)} belongs to no call" for each in results - calls}
    for tool in asked.tools:
        flaws |= {
            f"tool {tool.name} refers to {show(name)}, which it does not define"
            for place, name in _LOCAL_REFERENCE.findall(compact(tool.schema))
            if name not in as_dict(tool.schema.get(place))
        }
    if asked.named_tool and asked.named_tool not in {tool.name for tool in asked.tools}:
        flaws.add(f"it demands the tool {show(asked.named_tool)}, which it does not offer")
    if asked.forces_a_call and not asked.tools:
        flaws.add("it demands a call, and offers no tool")
    return flaws


def invalid_schemas(api: Api, body: Json) -> Iterator[str]:
    for tool in api.read_request(body).tools:
        errors = [_schema_error(draft, tool.schema) for draft in _DRAFTS]
        if all(errors):
            yield f"the schema of tool {tool.name} is not valid JSON Schema at {errors[0]}"


def _schema_error(draft: Any, schema: Json) -> str | None:
    # `check_schema` will not do, since it judges each pattern by Python's own regular expressions.
    return next((str(error.json_path) for error in draft(draft.META_SCHEMA).iter_errors(schema)), None)
