"""Writes each API's shapes.json from the models of the vendor's SDK, and from the vendor's recorded streams.

Run it when an API has gained fields or values. `conformance/apis/common/shapes.py` describes the file.
"""

import datetime
import importlib
import json
import sys
import types
import typing
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pydantic

from conformance.apis import APIS
from conformance.apis.common.response import read_frames
from conformance.apis.common.shapes import ShapeFault, Shapes
from conformance.core.files import write_atomically
from conformance.core.jsonvalues import Json
from scripts.fetch_oracles import folder


@dataclass(frozen=True)
class Source:
    module: str
    payloads: dict[str, str]
    """The model of each kind of payload that has no `type` to name it."""
    events: str | None
    """The union of the models of its events."""
    recordings: str


SOURCES = {
    "chat": Source(
        "openai.types.chat",
        {"chunk": "ChatCompletionChunk", "completion": "ChatCompletion"},
        None,
        "recorded-streams/openai-chat-*.sse",
    ),
    "responses": Source(
        "openai.types.responses",
        {"response": "Response"},
        "ResponseStreamEvent",
        "recorded-streams/openai-responses-*.sse",
    ),
    # Claude Code uses the beta, whose models hold all that the others do.
    "messages": Source(
        "anthropic.types.beta",
        {"message": "BetaMessage"},
        "BetaRawMessageStreamEvent",
        "recorded-messages/anthropic-messages-*.sse",
    ),
}
# The vendors add types of item, tool, block and delta, and clients skip those that they do not know.
OPEN_UNIONS = {"ResponseOutputMessage", "FunctionTool", "BetaTextBlock", "BetaTextDelta"}
# An SDK's `Optional` does not tell a null from an absent field. For these fields, the vendor's specification does.
NEVER_ABSENT = {
    "chat_completion_chunk.Choice": ["finish_reason"],
    "ChatCompletionMessage": ["content"],
    "BetaMessage": ["stop_reason", "stop_sequence"],
    "beta_raw_message_delta_event.Delta": ["stop_reason", "stop_sequence"],
}
NEVER_NULL = {
    "chat_completion_chunk.ChoiceDeltaToolCall": ["function"],
    "Response": ["status"],
    "response.IncompleteDetails": ["reason"],
    "ResponseFunctionToolCall": ["id", "status"],
    "ResponseCustomToolCall": ["id"],
}
# `messages.signature`, `usage.present` and `chat.finish-reason` report the lack of these, so it is not counted again.
LEFT_TO_OTHER_RULES = {
    "BetaThinkingBlock": ["signature"],
    "BetaMessage": ["usage"],
    "BetaRawMessageDeltaEvent": ["usage"],
    "chat_completion.Choice": ["finish_reason"],
}
# A finding lists the missing fields, and baselines hold its words. So their order must not follow an SDK's.
FIELD_ORDER = (
    "call_id id type object created created_at role model name item_id output_index content_index summary_index index "
    "content output tools tool_choice parallel_tool_calls delta text prompt_tokens completion_tokens input_tokens "
    "output_tokens total_tokens"
)
_SCALARS = {
    str: "string",
    datetime.datetime: "string",
    bool: "boolean",
    int: "integer",
    float: "number",
    type(None): "null",
}


def _members(kind: Any) -> Iterator[Any]:
    origin = typing.get_origin(kind)
    if origin is typing.Annotated:
        yield from _members(typing.get_args(kind)[0])
    elif origin in (typing.Union, types.UnionType):
        for each in typing.get_args(kind):
            yield from _members(each)
    else:
        yield kind


def _name_of(model: type) -> str:
    """A model that is not what its file is named after has a name that other files use too."""
    file = model.__module__.rpartition(".")[2]
    return model.__name__ if file.replace("_", "") == model.__name__.lower() else f"{file}.{model.__name__}"


def _rank(name: str) -> tuple[int, str]:
    order = FIELD_ORDER.split()
    return order.index(name) if name in order else len(order), name


class _Converter:
    def __init__(self) -> None:
        self.objects: dict[str, Json] = {}

    def shape(self, *kinds: Any) -> Json:
        members = [member for kind in kinds for member in _members(kind)]
        if object in members or Any in members:
            return {}
        by_origin: dict[Any, list[Any]] = {}
        for each in members:
            by_origin.setdefault(typing.get_origin(each), []).append(each)
        plain = by_origin.get(None, [])
        models = [each for each in plain if issubclass(each, pydantic.BaseModel)]
        constants = [value for each in by_origin.get(typing.Literal, ()) for value in typing.get_args(each)]
        names = [_SCALARS[each] for each in [*map(type, constants), *plain] if each not in models]
        shape: Json = {}
        if constants and str not in plain:
            shape["enum"] = list(dict.fromkeys(constants))
        if arrays := by_origin.get(list):
            names.append("array")
            shape["items"] = self.shape(*(typing.get_args(each)[0] for each in arrays))
        if maps := by_origin.get(dict):
            names.append("object")
            if not models and (values := self.shape(*(typing.get_args(each)[1] for each in maps))):
                shape["values"] = values
        elif models:
            names.append("object")
            shape["objects"] = list(dict.fromkeys(map(self._object, models)))
            if len(models) > 1 and OPEN_UNIONS.intersection(shape["objects"]):
                shape["open"] = True
        return {"type": sorted(dict.fromkeys(names), key=lambda name: name == "null")} | shape

    def _object(self, model: type[pydantic.BaseModel]) -> str:
        if (name := _name_of(model)) in self.objects:
            return name
        self.objects[name] = {}  # A model may hold itself.
        model.model_rebuild()
        given = {field.alias or key: field for key, field in model.model_fields.items()}
        fields = {key: self.shape(field.annotation) for key, field in given.items()}
        for key in NEVER_NULL.get(name, ()):
            fields[key]["type"].remove("null")
        required = [key for key in given if given[key].is_required() or key in NEVER_ABSENT.get(name, ())]
        for key in LEFT_TO_OTHER_RULES.get(name, ()):
            required.remove(key)
        required.sort(key=_rank)
        self.objects[name] = {"required": required, "fields": fields}
        return name


def from_the_sdk(source: Source) -> Json:
    module, converter = importlib.import_module(source.module), _Converter()
    payloads = {kind: converter.shape(getattr(module, name)) for kind, name in source.payloads.items()}
    for event in _members(getattr(module, source.events)) if source.events else ():
        (kind,) = typing.get_args(event.model_fields["type"].annotation)
        payloads[kind] = converter.shape(event)
    package = source.module.partition(".")[0]
    return {
        "from": f"{package} {version(package)}",
        "exceptions": [],
        "payloads": payloads,
        "objects": dict(sorted(converter.objects.items())),
    }


def exceptions(document: Json, recordings: list[Path]) -> list[Json]:
    """Each way in which the vendor's own streams break the schema, with the first stream that shows it."""
    shapes, found = Shapes(document | {"exceptions": []}), dict[str, Json]()
    for path in recordings:
        for payload in read_frames(path.read_bytes(), True, None).payloads:
            for fault in shapes.faults(payload.type or "chunk", payload.data):
                for each in _allowing(fault, shapes):
                    found.setdefault(json.dumps(each), each | {"as in": path.stem})
    return [found[key] for key in sorted(found)]


def _allowing(fault: ShapeFault, shapes: Shapes) -> Iterator[Json]:
    if fault.missing:
        # Few types of event were recorded. What one of them may lack, so may the others.
        events = [shape.objects[0] for shape in shapes.payloads.values()]
        for owner in [shapes.objects[fault.owner]] if fault.path else events:
            yield from (
                {"object": owner.name, "field": name} for name in fault.missing if name in owner.required
            )
        return
    shape = shapes.objects[fault.owner].fields.get(str(fault.path[-1]))
    if not (shape and (fault.value is None or (shape.enum and isinstance(fault.value, str)))):
        raise ValueError(f"a new kind of exception is needed: {fault.path} {fault.complaint}")
    yield {"object": fault.owner, "field": fault.path[-1], "may hold": fault.value}


def recordings_of(api: str) -> list[Path]:
    return sorted(folder().glob(SOURCES[api].recordings))


def file_text(api: str) -> str:
    """One line for each entry keeps the file short, and its diffs readable."""
    document = from_the_sdk(SOURCES[api])
    document["exceptions"] = exceptions(document, recordings_of(api))
    parts = [f'"from": {json.dumps(document["from"])}']
    parts.append(
        '"exceptions": [' + ",".join(f"\n {json.dumps(each)}" for each in document["exceptions"]) + "\n]"
    )
    for key in ("payloads", "objects"):
        lines = (f"\n {json.dumps(name)}: {json.dumps(each)}" for name, each in document[key].items())
        parts.append(f'"{key}": {{{",".join(lines)}\n}}')
    return "{\n" + ",\n".join(parts) + "\n}\n"


def main() -> None:
    if not all(map(recordings_of, SOURCES)):
        sys.exit("the recorded streams are missing; run python -m scripts.fetch_oracles")
    for name in SOURCES:
        path = APIS[name].shapes
        assert path
        write_atomically(path, file_text(name))


if __name__ == "__main__":
    main()
