"""Other forms of a request, which a server may take where it refuses the user's.

Those that say the same to the model come first. The words of any other say what is lost.
"""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from conformance.apis.common.api import Api
from conformance.apis.common.request import NeutralRequest, RequestMessage, texts_in
from conformance.apis.common.turn import ToolCall
from conformance.core.jsonvalues import (
    REMOVED,
    Json,
    arguments_text,
    as_dict,
    as_dicts,
    as_list,
    as_text,
    edited,
    places,
)
from conformance.tools.doctor import schema_forms
from conformance.tools.doctor.translate import flat_name

INSTRUCTION_ROLES = ("system", "developer")
_TEXT_TYPES = ("text", "input_text", "output_text")
_IMAGE_TYPES = ("image", "image_url", "input_image")
_THOUGHT_TYPES = ("reasoning", "thinking", "redacted_thinking")
_THOUGHT_FIELDS = ("reasoning", "reasoning_content", "reasoning_details")
_SCHEMA_FIELDS = ("parameters", "input_schema", "schema")
_EARLIER = "An earlier turn."

_Change = Callable[[Api, Json], Json]


@dataclass(frozen=True)
class Rewrite:
    words: str
    apply: _Change
    """It gives an equal body if there is nothing to rewrite, and takes any body."""


def instruction_fields(api: Api, body: Json) -> list[str]:
    """Finds the fields beside the history that hold a system prompt."""
    others = (name for name in body if name != api.history_field)
    return [name for name in others if api.read_request({name: body[name]}).messages]


def is_an_image(part: Any) -> bool:
    return as_dict(part).get("type") in _IMAGE_TYPES


@functools.cache
def _has_items(api: Api) -> bool:
    """Says whether its history is a list of typed items, as on Responses."""
    return "type" in _written(api, "user")


def _written(api: Api, role: str, text: str = _EARLIER) -> Json:
    body = api.write_request(NeutralRequest(messages=[RequestMessage.of_text(role, text)]))
    return as_dict(body[api.history_field][0])


def _each_entry(change: Callable[[Api, Json], Json | None]) -> _Change:
    """Makes a change of a body from one of an entry of its history. An entry that becomes None is left out."""

    @functools.wraps(change)
    def apply(api: Api, body: Json) -> Json:
        if not isinstance(history := body.get(api.history_field), list):
            return body
        changed = (change(api, each) if isinstance(each, dict) else each for each in history)
        return body | {api.history_field: [each for each in changed if each is not None]}

    return apply


def _only_text(content: Any) -> str | None:
    if isinstance(content, str):
        return content
    parts = as_list(content)
    is_text = parts and all(as_dict(part).get("type") in _TEXT_TYPES for part in parts)
    return "\n\n".join(as_text(part.get("text")) for part in parts) if is_text else None


@_each_entry
def _typed(api: Api, entry: Json) -> Json:
    return {"type": "message"} | entry if _has_items(api) and "role" in entry else entry


def _as_strings(api: Api, body: Json) -> Json:
    def flat(entry: Json) -> Json:
        if entry.get("type") in (*_THOUGHT_TYPES, "tool_use"):
            return entry
        changed = dict(entry)
        for field in {"content", "output"} & entry.keys():
            if (text := _only_text(entry[field])) is not None:
                changed[field] = text
            elif isinstance(entry[field], list):
                changed[field] = [flat(each) if isinstance(each, dict) else each for each in entry[field]]
        return changed

    beside = {name: _only_text(body[name]) or body[name] for name in instruction_fields(api, body)}
    return _each_entry(lambda _, entry: flat(entry))(api, body) | beside


@_each_entry
def _as_parts(api: Api, entry: Json) -> Json:
    if not (text := as_text(entry.get("content"))) or "role" not in entry:
        return entry
    if not _has_items(api):
        return entry | {"content": [{"type": "text", "text": text}]}
    kind = "output_text" if entry["role"] == "assistant" else "input_text"
    return {"type": "message"} | entry | {"content": [{"type": kind, "text": text}]}


def _input_as_list(api: Api, body: Json) -> Json:
    text = as_text(body.get(api.history_field))
    return body | {api.history_field: [_written(api, "user", text)]} if text else body


@_each_entry
def _with_content(_: Api, entry: Json) -> Json:
    return entry | {"content": ""} if "role" in entry and entry.get("content") in (None, []) else entry


@_each_entry
def _with_null_content(_: Api, entry: Json) -> Json:
    return entry | {"content": None} if entry.get("tool_calls") and entry.get("content") == "" else entry


def _without_nulls(api: Api, body: Json) -> Json:
    def kept(fields: Json) -> Json:
        needed = api.essential_fields
        return {name: each for name, each in fields.items() if each not in (None, []) or name in needed}

    return _each_function(kept, _each_entry(lambda _, entry: kept(entry))(api, kept(body)))


@_each_entry
def _arguments_as_json(_: Api, entry: Json) -> Json:
    is_a_calls = (("arguments",), ("function", "arguments"))
    found = ((at, value) for at, value in places(entry) if at[-2:] in is_a_calls and at[0] != "content")
    changed: Json = edited(entry, {at: arguments_text(value) or "{}" for at, value in found})
    return changed


@_each_entry
def _reasoning_in_full(_: Api, entry: Json) -> Json:
    if entry.get("type") != "reasoning":
        return entry
    texts = [{"type": "reasoning_text", "text": each.get("text")} for each in as_dicts(entry.get("summary"))]
    return {"summary": []} | entry | ({"content": texts} if texts and not entry.get("content") else {})


@_each_entry
def _developer_as_system(_: Api, entry: Json) -> Json:
    return entry | {"role": "system"} if entry.get("role") == "developer" else entry


def _one_system_message(api: Api, body: Json) -> Json:
    history, fields = as_list(body.get(api.history_field)), instruction_fields(api, body)
    others = [each for each in history if as_dict(each).get("role") not in INSTRUCTION_ROLES]
    if len(others) == len(history) or (not fields and others == history[1:]):
        return body
    messages = (each for each in api.read_request(body).messages if each.role in INSTRUCTION_ROLES)
    text = "\n\n".join(text for each in messages for text in texts_in(each.parts))
    written = api.write_request(NeutralRequest(messages=[RequestMessage.of_text("system", text)]))
    beside = dict.fromkeys(fields or instruction_fields(api, written), text)
    return body | beside | {api.history_field: others if beside else [*written[api.history_field], *others]}


def _joined_neighbours(api: Api, body: Json) -> Json:
    joined: list[Any] = []
    for entry in as_list(body.get(api.history_field)):
        last, this = as_dict(joined[-1] if joined else None), as_dict(entry)
        texts = [_only_text(each.get("content")) for each in (last, this)]
        is_alike = last.get("role") == this.get("role") and this.get("role") in ("user", "assistant")
        if is_alike and None not in texts and not last.get("tool_calls"):
            joined[-1] = this | {"content": "\n\n".join(filter(None, texts))}
        else:
            joined.append(entry)
    return body | {api.history_field: joined} if joined else body


def _other_limit_field(api: Api, body: Json) -> Json:
    used = [name for name in api.limit_fields if name in body]
    if not used or len(api.limit_fields) == 1:
        return body
    other = next((name for name in api.limit_fields if name not in used), used[-1])
    return {name: value for name, value in body.items() if name not in used} | {other: body[used[0]]}


def _flat_namespaces(api: Api, body: Json) -> Json:
    def flat(tool: Any) -> list[Any]:
        if as_dict(tool).get("type") != "namespace":
            return [tool]
        inner, outer = as_dicts(tool.get("tools")), as_text(tool.get("name"))
        return [each | {"name": flat_name(outer, as_text(each.get("name")))} for each in inner]

    def renamed(_: Api, entry: Json) -> Json:
        if not (outer := as_text(entry.get("namespace"))):
            return entry
        name = flat_name(outer, as_text(entry.get("name")))
        return {key: value for key, value in entry.items() if key != "namespace"} | {"name": name}

    tools = [each for tool in as_list(body.get("tools")) for each in flat(tool)]
    return _each_entry(renamed)(api, body | {"tools": tools}) if tools else body


def _each_function(change: Callable[[Json], Json], body: Json) -> Json:
    def changed(tool: Any) -> Any:
        fields = as_dict(tool)
        if isinstance(fields.get("function"), dict):
            return tool | {"function": change(tool["function"])}
        if fields.get("type") == "namespace":
            return _each_function(change, tool)
        return change(tool) if fields.get("type") == "function" or "input_schema" in fields else tool

    return body | {"tools": [*map(changed, body["tools"])]} if as_list(body.get("tools")) else body


def _with_descriptions(_: Api, body: Json) -> Json:
    return _each_function(
        lambda each: each | {"description": each.get("description") or each.get("name")}, body
    )


def _with_parameters(_: Api, body: Json) -> Json:
    def completed(function: Json) -> Json:
        field = "input_schema" if "input_schema" in function else "parameters"
        return function | {field: function.get(field) or {"type": "object", "properties": {}}}

    return _each_function(completed, body)


def _whole_schemas(change: Callable[[Any], Any]) -> _Change:
    def inside(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: (change if key in _SCHEMA_FIELDS else inside)(each) for key, each in value.items()}
        return [*map(inside, value)] if isinstance(value, list) else value

    def apply(api: Api, body: Json) -> Json:
        return {name: value if name == api.history_field else inside(value) for name, value in body.items()}

    return apply


def _schemas(change: Callable[[Any], Any]) -> _Change:
    return _whole_schemas(lambda schema: schema_forms.everywhere(schema, change))


def _required_alone(api: Api, body: Json) -> Json:
    name = api.read_request(body).named_tool
    tools = [
        tool
        for tool in as_list(body.get("tools"))
        if [each.name for each in api.read_request({"tools": [tool]}).tools] == [name]
    ]
    choice = api.write_request(NeutralRequest(tool_choice="required"))["tool_choice"]
    return body | {"tools": tools, "tool_choice": choice} if tools else body


def _with_the_history(api: Api, body: Json) -> Json:
    """The doctor does not have the earlier turns, so a made-up one stands for them."""
    if not body.get("previous_response_id"):
        return body
    asked = api.read_request(body)
    name = next((tool.name for tool in asked.tools), "tool")
    calls = [ToolCall(each, name, "{}") for each in sorted(asked.result_ids - asked.call_ids)]
    answer = RequestMessage("assistant", calls) if calls else RequestMessage.of_text("assistant", _EARLIER)
    earlier = api.write_request(NeutralRequest(messages=[RequestMessage.of_text("user", _EARLIER), answer]))
    history = [*earlier[api.history_field], *as_list(_input_as_list(api, body).get(api.history_field))]
    kept = {name: value for name, value in body.items() if name != "previous_response_id"}
    return kept | {api.history_field: history}


@_each_entry
def _with_the_items(api: Api, entry: Json) -> Json:
    return _written(api, "assistant") if entry.get("type") == "item_reference" else entry


def _with_effort(effort: str, api: Api, body: Json) -> Json:
    path = api.settings.get("reasoning_effort")
    changed: Json = edited(body, {path: effort} if path else {})
    return changed


def _not_streamed(_: Api, body: Json) -> Json:
    kept = {name: value for name, value in body.items() if name != "stream_options"}
    return kept | {"stream": False} if body.get("stream") else body


def _streamed(_: Api, body: Json) -> Json:
    return body | {"stream": True}


@_each_entry
def _without_reasoning(_: Api, entry: Json) -> Json | None:
    if entry.get("type") in _THOUGHT_TYPES:
        return None
    parts = enumerate(as_list(entry.get("content")))
    thoughts = [("content", i) for i, part in parts if as_dict(part).get("type") in _THOUGHT_TYPES]
    changed: Json = edited(entry, dict.fromkeys([*thoughts, *zip(_THOUGHT_FIELDS)], REMOVED))
    return changed


@_each_entry
def _without_images(api: Api, entry: Json) -> Json:
    text = {"type": "input_text" if _has_items(api) else "text", "text": "(image)"}
    found = (at for at, part in places(entry) if is_an_image(part))
    changed: Json = edited(entry, dict.fromkeys(found, text))
    return changed


NOT_STREAMED = Rewrite("switch streaming off", _not_streamed)
OTHER_LIMIT_FIELD = Rewrite(
    "give the output limit in the other of `max_tokens` and `max_completion_tokens`", _other_limit_field
)
SAYING_THE_SAME = (
    Rewrite('add `"type": "message"` to each message in `input`', _typed),
    Rewrite("send each text as a string, and not as a list of parts", _as_strings),
    Rewrite("send each message in full form, with its text as a list of typed parts", _as_parts),
    Rewrite("send `input` as a list of messages", _input_as_list),
    Rewrite('give each message without text `"content": ""`', _with_content),
    Rewrite('give each message that has only calls `"content": null`', _with_null_content),
    Rewrite("leave out the fields that are null or an empty list", _without_nulls),
    Rewrite(
        "send the arguments of each earlier call as a string of JSON, `{}` if it has none", _arguments_as_json
    ),
    Rewrite("give each reasoning item a `summary` list, and its text as `content`", _reasoning_in_full),
    Rewrite("use the role `system` in place of `developer`", _developer_as_system),
    Rewrite("join all system and developer messages into one system prompt", _one_system_message),
    Rewrite("join neighbouring messages that have the same role", _joined_neighbours),
    OTHER_LIMIT_FIELD,
    Rewrite("send the functions of each namespace as plain functions", _flat_namespaces),
    Rewrite("give each tool a `description`", _with_descriptions),
    Rewrite('give each tool without parameters `{"type": "object", "properties": {}}`', _with_parameters),
    Rewrite("put each definition in the place of its `$ref`", _whole_schemas(schema_forms.inlined)),
    Rewrite("write each list of types as an `anyOf`", _schemas(schema_forms.types_as_any_of)),
    Rewrite("write each schema `true` as `{}`", _schemas(schema_forms.true_as_object)),
    Rewrite("write each `const` as an `enum` of one value", _schemas(schema_forms.const_as_enum)),
    Rewrite("write each `oneOf` as an `anyOf`", _schemas(schema_forms.one_of_as_any_of)),
    Rewrite('add `"properties": {}` to each object that has none', _schemas(schema_forms.with_properties)),
    Rewrite('add `"items": {}` to each array that has none', _schemas(schema_forms.with_items)),
    Rewrite("start each `pattern` with `^`, and end it with `$`", _schemas(schema_forms.anchored)),
    Rewrite(
        r"write `\d` and `\w` in each `pattern` as ranges, such as `[0-9]`",
        _schemas(schema_forms.classes_as_ranges),
    ),
)
REWRITES = (
    *SAYING_THE_SAME,
    Rewrite("offer only the tool that has to be called, and demand any call", _required_alone),
    Rewrite(
        "send the whole history in `input`, in place of `previous_response_id` (tried with a made-up earlier turn)",
        _with_the_history,
    ),
    Rewrite(
        "send each earlier item itself, in place of an `item_reference` (tried with made-up ones)",
        _with_the_items,
    ),
    *(
        Rewrite(f"set the reasoning effort to `{effort}`", functools.partial(_with_effort, effort))
        for effort in ("high", "medium", "low")
    ),
    NOT_STREAMED,
    Rewrite("switch streaming on", _streamed),
    Rewrite("leave earlier reasoning out of the history; the model then does not see it", _without_reasoning),
    Rewrite("send no images; the model then does not see them", _without_images),
)
