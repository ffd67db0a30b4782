"""Writes the field names and constants of the APIs, which masking leaves in place, from the vendors' SDKs.

Run it when an API has gained fields: until then they are masked, which is the safe side.
"""

import importlib
import typing
from collections.abc import Iterator
from typing import Any

import jsonschema
import pydantic

from conformance.core.files import write_atomically
from conformance.reports.masking import API_WORDS

_ROOTS = {
    "openai.types.chat.completion_create_params": "CompletionCreateParamsStreaming",
    "openai.types.chat": "ChatCompletion ChatCompletionChunk",
    "openai.types.responses.response_create_params": "ResponseCreateParamsStreaming",
    "openai.types.responses": "ResponseStreamEvent",
    "anthropic.types.beta.message_create_params": "MessageCreateParamsStreaming",
    "anthropic.types.beta": "BetaRawMessageStreamEvent",
    "anthropic.types": "ErrorResponse",
}


def _fields(kind: type) -> dict[str, Any]:
    if issubclass(kind, pydantic.BaseModel):
        kind.model_rebuild()
        return {name: field.annotation for name, field in kind.model_fields.items()}
    return typing.get_type_hints(kind)


def _words(kind: Any, seen: set[type]) -> Iterator[str]:
    if typing.get_origin(kind) is typing.Literal:
        yield from (each for each in typing.get_args(kind) if isinstance(each, str))
    elif isinstance(kind, type) and kind.__module__.startswith(("openai.types", "anthropic.types")):
        if kind not in seen:
            seen.add(kind)
            for name, inner in _fields(kind).items():
                if not name.startswith(("_", "model")):
                    yield name
                    yield from _words(inner, seen)
    else:
        for inner in typing.get_args(kind):
            yield from _words(inner, seen)


def main() -> None:
    words, seen = {"model"}, set[type]()
    for module, names in _ROOTS.items():
        for name in names.split():
            words.update(_words(getattr(importlib.import_module(module), name), seen))
    for draft in (jsonschema.Draft4Validator, jsonschema.Draft7Validator, jsonschema.Draft202012Validator):
        address = draft.META_SCHEMA["$schema"].removesuffix("#")
        words.update([address, f"{address}#", *draft.VALIDATORS, *draft.META_SCHEMA["properties"]])
    write_atomically(API_WORDS, "".join(f"{word}\n" for word in sorted(words) if " " not in word))


if __name__ == "__main__":
    main()
