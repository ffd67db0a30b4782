"""Checks payloads against the shipped shapes, and says which rule owns each fault."""

import functools
import itertools
import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import jsonschema

from conformance.apis.answer import Answer
from conformance.apis.responses import event_type
from conformance.apis.turn import Payload, read_failure
from conformance.apis.values import show
from conformance.paths import SCHEMAS
from conformance.terms import Api
from conformance.yamlfile import load_yaml

# The only fields whose value, and not just its type, the schemas look at.
_ENUMERATED = {"type", "object", "role", "status", "finish_reason", "reason"}
# Echoes of the request, which can be large, and whose insides are not checked.
_OPAQUE = {"tools", "instructions", "metadata", "logprobs"}
_CONTAINERS = ("response", "usage", "item", "part")
MAX_FAULTS_PER_PAYLOAD = 50


@dataclass(frozen=True)
class Fault:
    owner: str | None
    """The `must` rule that owns the field; None for the API's `should` rule."""
    what: str
    """The same for every payload with this fault."""


@functools.cache
def definitions(api: Api) -> dict[str, Any]:
    """With every `$ref` written out, which keeps a field's owner beside its type."""
    named: dict[str, Any] = load_yaml(SCHEMAS / f"{api}.yaml").data["$defs"]

    def inline(node: Any) -> Any:
        if not isinstance(node, dict):
            return [inline(each) for each in node] if isinstance(node, list) else node
        target = inline(named[node["$ref"].rpartition("/")[2]]) if "$ref" in node else {}
        return target | {key: inline(value) for key, value in node.items() if key != "$ref"}

    return {name: inline(schema) for name, schema in named.items()}


@functools.lru_cache(maxsize=1)
def faults(answer: Answer) -> list[tuple[Fault, Payload]]:
    found: list[tuple[Fault, Payload]] = []
    for payload in answer.payloads if answer.ok else ():
        if answer.api is Api.CHAT:
            name = "chunk" if answer.streamed else "completion"
        else:
            name = event_type(payload) if answer.streamed else "response"
        known = name in definitions(answer.api) and (
            answer.api is Api.CHAT or answer.streamed == ("." in name)
        )
        if known and not read_failure(payload):
            shaped = _Shaped(_outline(payload.data), payload.data)
            found += [(fault, payload) for fault in _validate(answer.api, name, answer.streamed, shaped)]
    return found


class _Shaped:
    """Equal to any payload of the same outline, so that a run of deltas is validated once."""

    def __init__(self, outline: object, data: Any) -> None:
        self.outline, self.data = outline, data

    def __hash__(self) -> int:
        return hash(self.outline)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Shaped) and self.outline == other.outline


def _outline(value: Any, key: str = "") -> object:
    if key in _OPAQUE:
        return type(value)
    if isinstance(value, dict):
        return tuple((name, _outline(inner, name)) for name, inner in value.items())
    if isinstance(value, list):
        return frozenset(map(_outline, value))
    if isinstance(value, float):
        return (float, value.is_integer())
    return (type(value), value) if key in _ENUMERATED else type(value)


@functools.lru_cache(maxsize=256)
def _validate(api: Api, name: str, streamed: bool, shaped: _Shaped) -> tuple[Fault, ...]:
    data, shaped.data = shaped.data, None  # The cache keeps the outline alone.
    found: dict[Fault, None] = {}
    for error in jsonschema.Draft202012Validator(definitions(api)[name]).iter_errors(data):
        found |= dict.fromkeys(_describe(error, name, streamed))
        if len(found) >= MAX_FAULTS_PER_PAYLOAD:
            break
    return tuple(found)


def _describe(error: jsonschema.ValidationError, name: str, streamed: bool) -> Iterator[Fault]:
    schema: Any = error.schema
    value: Any = error.instance
    place = _place([name, *error.absolute_path], value)
    if error.validator == "required":
        missing: dict[str | None, list[str]] = defaultdict(list)
        for field in schema["required"]:
            if field not in value:
                missing[_owner(schema.get("properties", {}).get(field, {}), streamed)].append(field)
        yield from (Fault(owner, f"{place} lacks {', '.join(fields)}") for owner, fields in missing.items())
    elif error.validator == "enum":
        given = show(value, 40) if isinstance(value, str) else _json_type(value)
        yield Fault(None, f"{place} is {given}, not one of {json.dumps(schema['enum'])}")
    else:
        wanted = schema["type"] if isinstance(schema["type"], str) else " or ".join(schema["type"])
        yield Fault(_owner(schema, streamed), f"{place} is {_json_type(value)}, not {wanted}")


def _place(path: list[str | int], value: Any) -> str:
    """An item or a response is named the same in whichever event it stands."""
    steps = [
        "item" if step == "output" and isinstance(following, int) else step
        for step, following in itertools.pairwise([*path, None])
        if isinstance(step, str)
    ]
    start = max((index for index, step in enumerate(steps) if step in _CONTAINERS), default=0)
    kind = value.get("type") if isinstance(value, dict) and steps[-1] in ("item", "part") else None
    return ".".join(steps[start:]) + (f" of type {show(kind, 40)}" if isinstance(kind, str) else "")


def _owner(schema: dict[str, Any], streamed: bool) -> str | None:
    owner: str | None = schema.get("x-always") or (schema.get("x-stream") if streamed else None)
    return owner


def _json_type(value: Any) -> str:
    names = {dict: "an object", list: "an array", str: "a string", bool: "a boolean", type(None): "null"}
    return names.get(type(value), "a number")
