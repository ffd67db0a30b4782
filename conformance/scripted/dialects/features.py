"""The kinds of arguments that some formats cannot write, each with a probe and a test for a case's own."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from conformance.core.jsonvalues import Json, places


@dataclass(frozen=True)
class Feature:
    probe: Json
    is_in: Callable[[Json], bool]


def _values_in(value: Any) -> Iterator[Any]:
    """Yields every value inside an array or an object, at any depth."""
    return (inner for at, inner in places(value) if at)


def _of_a_value(sample: Any, test: Callable[[Any], bool]) -> Feature:
    return Feature({"kka": sample}, lambda arguments: any(map(test, _values_in(arguments))))


def _of_an_argument(sample: Any, test: Callable[[Any], bool]) -> Feature:
    return Feature({"kka": sample}, lambda arguments: any(map(test, arguments.values())))


def _in_a_string(characters: str) -> Feature:
    return _of_a_value(
        f"a{characters}b", lambda value: isinstance(value, str) and not set(characters).isdisjoint(value)
    )


FEATURES = {
    "no arguments": Feature({}, lambda arguments: not arguments),
    "an integer": _of_a_value(-12, lambda value: type(value) is int),
    "a fraction": _of_a_value(1.5, lambda value: type(value) is float),
    "a boolean": _of_a_value(False, lambda value: isinstance(value, bool)),
    "a null argument": _of_an_argument(None, lambda value: value is None),
    "an array": _of_a_value(["a b", 1, True], lambda value: isinstance(value, list)),
    "an object": _of_a_value({"a": [{"b": "c"}], "d": False}, lambda value: isinstance(value, dict)),
    "an empty array or object": _of_a_value({"a": [], "b": {}}, lambda value: value in ([], {})),
    "a nested null": _of_an_argument(
        {"a": None, "b": [None]}, lambda value: any(v is None for v in _values_in(value))
    ),
    "an empty string": _of_a_value("", lambda value: value == ""),
    "white space round a string": _of_a_value(
        " a ", lambda value: isinstance(value, str) and value != value.strip()
    ),
    "a line break": _in_a_string("\n"),
    "quotes": _in_a_string("\"'"),
    "a backslash": _in_a_string("\\"),
    "markup": _in_a_string("<>&"),
    "text outside ASCII": _of_a_value("é😀", lambda value: isinstance(value, str) and not value.isascii()),
}
