"""The features of a request that can make a server fail, each with the edit that takes it out.

A fault is known by the feature that provokes it, and not by the server's error. So a feature has one name on all APIs.
"""

import base64
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from conformance.apis.common.api import Api
from conformance.core.jsonvalues import (
    REMOVED,
    Json,
    Location,
    as_dict,
    as_list,
    as_text,
    members,
    parse_object,
    places,
)

Edits = dict[Location, Any]
_Found = Iterator[tuple[str, Location, Any]]

LATER_SYSTEM_MESSAGE = "a later system message"
BOOLEAN_SCHEMA = "a schema that is `true` or `false`"
DEVELOPER_ROLE = "the developer role"
CUSTOM_CALL = "an earlier call to a custom tool"
INVALID_SCHEMA = "a schema that is not valid"
REASONING, BARE_REASONING = "earlier reasoning", "a reasoning item with no `content`"
MESSAGES, TOOLS = "the messages", "tools"
QUESTION = "Say hello."

_PLAIN_PART = re.compile(r"|.*(text|message|call|call_output|result|tool_use)")
_OF_A_CALL = re.compile(r"tool|.*(calls?|call_output)|tool_(use|result)")
_TYPES = ("object", "array", "string", "number", "integer", "boolean", "null")
_PNG = re.compile(r"(?:data:image/png;base64,)?(iVBORw0KGgo[A-Za-z0-9+/]*)=*")
_SCHEMA_FIELDS = ("parameters", "input_schema", "schema")
_PLAIN_KEYWORDS = ("type", "properties", "required", "description", "items")
# The keys of these are the user's own names, and not keywords.
MAPS_OF_SCHEMAS = ("properties", "patternProperties", "$defs", "definitions")
_SUBSCHEMAS = ("items", "prefixItems", "anyOf", "oneOf", "allOf", "additionalProperties")


def features_of(api: Api, body: Json) -> dict[str, Edits]:
    """The most specific come first. With all the edits made, the plainest request is left."""
    features: dict[str, Edits] = defaultdict(dict)
    in_schemas = sorted(_in_schemas(api, body), key=lambda found: found[0])
    for name, at, value in (
        *_in_structure(api, body),
        *in_schemas,
        *_in_fields(api, body),
        *_in_any(api, body),
    ):
        features[name][at] = value
    return features


def unusual_features(api: Api, body: Json) -> list[str]:
    """Names the likeliest suspects first, for a failure whose request cannot be sent again with changes."""
    names = [name for name, _, _ in _in_structure(api, body)]
    names += [name for name, _, _ in _in_schemas(api, body) if name == BOOLEAN_SCHEMA]
    return sorted(dict.fromkeys(names), key=lambda name: name != LATER_SYSTEM_MESSAGE)


def _entries(api: Api, body: Json) -> dict[Location, Json]:
    history = as_list(body.get(api.history_field))
    return {(api.history_field, index): as_dict(each) for index, each in enumerate(history)}


def _in_structure(api: Api, body: Json) -> _Found:
    entries = _entries(api, body)
    for at, entry in entries.items():
        if entry.get("role") == "developer":
            yield DEVELOPER_ROLE, (*at, "role"), "system"
    has_instructions = bool(api.read_request(body | {api.history_field: []}).messages)
    for at, entry in entries.items():
        if entry.get("role") in ("system", "developer") and (has_instructions or at[1]):
            yield LATER_SYSTEM_MESSAGE, at, REMOVED
    for at, entry in entries.items():
        yield from _in_entry(entry, at)
    for at, entry in entries.items():
        if api.message_type and entry.get("role") == "assistant" and "type" not in entry:
            typed = {"type": api.message_type, "role": "assistant", "content": "text"}
            yield "an assistant message with no `type`", at, typed
    for at, entry in entries.items():
        if entry.get("type") in ("custom_tool_call", "custom_tool_call_output"):
            yield CUSTOM_CALL, at, REMOVED
    for index, tool in enumerate(as_list(body.get("tools"))):
        if (kind := as_text(as_dict(tool).get("type"))) not in ("", "function"):
            yield f"a tool of type `{kind}`", ("tools", index), REMOVED


def _in_entry(entry: Json, at: Location) -> _Found:
    if name := _unusual_part(entry):
        yield name, at, REMOVED
        return
    if isinstance(arguments := entry.get("arguments"), str) and parse_object(arguments) is None:
        yield "earlier arguments that are not JSON", (*at, "arguments"), "{}"
    if entry.get("content", True) in ("", [], None) and entry.keys() <= {"role", "type", "content"}:
        yield "an empty message", (*at, "content"), "text"
    for field, value in entry.items():
        if field == "function" and isinstance(value, dict):
            yield from _in_entry(value, (*at, field))
        parts = [as_dict(part) for part in as_list(value)]
        if parts and all(map(_unusual_part, parts)):
            yield _unusual_part(parts[0]), (*at, field), "text"
            continue
        for index, part in enumerate(parts):
            yield from _in_entry(part, (*at, field, index))


def _unusual_part(part: Json) -> str:
    if (kind := as_text(part.get("type"))) == "function" or _PLAIN_PART.fullmatch(kind):
        return ""
    if "image" in kind:
        return "a damaged image" if any(_is_cut_png(value) for _, value in places(part)) else "an image"
    if kind == "reasoning" and not part.get("content"):
        return BARE_REASONING
    return REASONING if re.search("reasoning|thinking", kind) else f"content of type `{kind}`"


def _is_cut_png(value: Any) -> bool:
    if not (png := isinstance(value, str) and _PNG.fullmatch(value)):
        return False
    # The name of the last chunk comes before its checksum, so the last characters are not needed.
    return b"IEND" not in base64.b64decode(png[1][: len(png[1]) // 4 * 4])


def _in_schemas(api: Api, value: Any, at: Location = ()) -> _Found:
    for step, inner in members(value):
        if step in _SCHEMA_FIELDS:
            yield from _in_schema(inner, (*at, step), as_dict(inner))
        elif step != api.history_field:
            yield from _in_schemas(api, inner, (*at, step))


def _in_schema(schema: Any, at: Location, root: Json) -> _Found:
    if isinstance(schema, bool) and at[-1] != "additionalProperties":
        yield BOOLEAN_SCHEMA, at, {"type": "string"}
    for keyword, value in as_dict(schema).items():
        if keyword == "type" and isinstance(value, list):
            yield "a schema with several types", (*at, keyword), "string"
        elif (keyword == "type" and value not in _TYPES) or (keyword == "$ref" and _is_dangling(value, root)):
            yield INVALID_SCHEMA, (*at, keyword), "string" if keyword == "type" else REMOVED
        elif keyword not in _PLAIN_KEYWORDS:
            name = "$ref" if keyword in ("$defs", "definitions") else keyword
            yield f"the schema keyword `{name}`", (*at, keyword), REMOVED
        if keyword in MAPS_OF_SCHEMAS or (keyword in _SUBSCHEMAS and isinstance(value, list)):
            for step, inner in members(value):
                yield from _in_schema(inner, (*at, keyword, step), root)
        elif keyword in _SUBSCHEMAS:
            yield from _in_schema(value, (*at, keyword), root)


def _is_dangling(reference: Any, root: Json) -> bool:
    found = re.fullmatch(r"#/(\$defs|definitions)/(\w+)", as_text(reference))
    return found is not None and found[2] not in as_dict(root.get(found[1]))


def _in_fields(api: Api, body: Json) -> _Found:
    for name, value in sorted(body.items()):
        if name not in ("model", "stream", "tools", api.history_field, *api.limit_fields):
            yield f"`{name}: null`" if value is None else f"`{name}`", (name,), REMOVED


def _in_any(api: Api, body: Json) -> _Found:
    """These are in ordinary requests too, so they come last."""
    entries = _entries(api, body)
    for at, entry in entries.items():
        kinds = [
            entry.get("role"),
            *(as_dict(each).get("type") for each in (entry, *as_list(entry.get("content")))),
        ]
        kinds += [name for name, value in entry.items() if value]
        if any(_OF_A_CALL.fullmatch(as_text(kind)) for kind in kinds):
            yield "an earlier call and its result", at, REMOVED
    for at, entry in entries.items():
        if entry.get("role") == "assistant":
            yield "an earlier answer", at, REMOVED
    yield MESSAGES, (api.history_field,), api.write_probe("", QUESTION, False)[api.history_field]
    if "tools" in body:
        yield TOOLS, ("tools",), REMOVED
    if body.get("stream"):
        yield "streaming", ("stream",), False
