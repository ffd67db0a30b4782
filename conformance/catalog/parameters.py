"""Expands a case file over its own parameters."""

import itertools
import json
import math
import re
from collections.abc import Iterator
from typing import Any

from conformance.core.jsonvalues import Location
from conformance.core.yamlfile import Document

MAX_COMBINATIONS = 1000
_PLACEHOLDER = re.compile(r"\$\{(\w+)(?:\.(\w+))?\}")
_LABEL = re.compile(r"[\w.+-]+", re.ASCII)


def combinations(document: Document) -> Iterator[tuple[tuple[str, ...], Any]]:
    """The labels and the file's data for each combination of parameter values."""
    declared = document.data.get("parameters") if isinstance(document.data, dict) else None
    if not declared or not isinstance(declared, dict):
        yield (), document.data
        return
    axes = [_axis(document, name, values) for name, values in declared.items()]
    if math.prod(map(len, axes)) > MAX_COMBINATIONS:
        raise document.error(("parameters",), f"more than {MAX_COMBINATIONS} combinations")
    for chosen in itertools.product(*axes):
        values = {name: value for name, (_, value) in zip(declared, chosen, strict=True)}
        yield (
            tuple(label for label, _ in chosen),
            _fill(document, document.data | {"parameters": {}}, values, ()),
        )


def _axis(document: Document, name: str, values: Any) -> list[tuple[str, Any]]:
    if not values or not isinstance(values, list | dict):
        raise document.error(("parameters", name), "needs a list of values, or labels with values")
    axis = (
        list(values.items()) if isinstance(values, dict) else [(_as_text(value), value) for value in values]
    )
    for label, _ in axis:
        if not _LABEL.fullmatch(label):
            raise document.error(
                ("parameters", name), f"{label!r} cannot be part of an id; write `label: value`"
            )
    return axis


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _fill(document: Document, data: Any, values: dict[str, Any], at: Location) -> Any:
    if isinstance(data, dict):
        return {key: _fill(document, inner, values, (*at, key)) for key, inner in data.items()}
    if isinstance(data, list):
        return [_fill(document, inner, values, (*at, index)) for index, inner in enumerate(data)]
    if not isinstance(data, str):
        return data

    def look_up(match: re.Match[str]) -> Any:
        name, field = match.groups()
        if name not in values:  # It is no parameter, like ${HOME} in a shell command.
            return match[0]
        if field is None:
            return values[name]
        if not isinstance(values[name], dict) or field not in values[name]:
            raise document.error(at, f"a value of the parameter {name} has no field {field}")
        return values[name][field]

    if whole := _PLACEHOLDER.fullmatch(data):
        return look_up(whole)
    return _PLACEHOLDER.sub(lambda match: _as_text(look_up(match)), data)
