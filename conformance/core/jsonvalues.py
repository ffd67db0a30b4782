"""Reads JSON that a server sent, which may have any shape at all."""

import functools
import json
import operator
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NoReturn

MAX_JSON_DEPTH = 200

Json = dict[str, Any]
Location = tuple[str | int, ...]
"""The keys and indexes that lead to a value."""
REMOVED = object()
"""An edit with this as its new value takes that member out."""


class NotJson(ValueError):
    pass


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not JSON")


_DECODER = json.JSONDecoder(parse_constant=_refuse_constant)


def parse_json(text: str) -> Any:
    try:
        value = _DECODER.decode(text)
    except RecursionError:
        raise NotJson(f"nested deeper than {MAX_JSON_DEPTH} levels") from None
    except ValueError as error:
        raise NotJson(str(error)) from None
    if text.count("{") + text.count("[") > MAX_JSON_DEPTH and _too_deep(value):
        raise NotJson(f"nested deeper than {MAX_JSON_DEPTH} levels")
    return value


def _too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(MAX_JSON_DEPTH):
        inner = (each for node in level for _, each in members(node))
        if not (level := [each for each in inner if isinstance(each, dict | list)]):
            return False
    return True


def parse_object(text: str) -> dict[str, Any] | None:
    try:
        value = parse_json(text)
    except NotJson:
        return None
    return value if isinstance(value, dict) else None


def as_dict(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def as_dicts(value: Any) -> list[dict[str, Any]]:
    return [each for each in as_list(value) if isinstance(each, dict)]


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else ""


def as_int(value: Any) -> int | None:
    return value if type(value) is int else None


def join_text(pieces: list[str]) -> str:
    """Joins as JavaScript does: the halves of a surrogate pair in two deltas make one character."""
    return "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")


def same_json(left: Any, right: Any) -> bool:
    """Compares as JSON does: 5 is 5.0, but true is not 1."""
    if isinstance(left, dict) and isinstance(right, dict):
        return left.keys() == right.keys() and all(same_json(left[key], right[key]) for key in left)
    if isinstance(left, list) and isinstance(right, list):
        return len(left) == len(right) and all(map(same_json, left, right))
    return bool(left == right) and isinstance(left, bool) == isinstance(right, bool)


def compact(value: Any) -> str:
    """JSON as the agents write it: no spaces, raw UTF-8, and only a lone surrogate escaped."""
    return (
        json.dumps(value, ensure_ascii=False, separators=(",", ":"))
        .encode(errors="backslashreplace")
        .decode()
    )


def show(value: Any, limit: int = 200) -> str:
    """Writes a value for a message, shortened to `limit` characters."""
    text = compact(value)
    return text if len(text) <= limit else f"{text[:limit]}…"


def arguments_text(value: Any) -> str:
    """A call's arguments as text, also where a server sent them as an object."""
    return "" if value is None else value if isinstance(value, str) else compact(value)


def written_path(location: Location) -> str:
    """Writes a location in the form `messages[0].content`."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in location)
    return "".join(steps).removeprefix(".")


def edited(value: Any, edits: Mapping[Location, Any], at: Location = ()) -> Any:
    """Gives a copy with the edits made. Each location is that in the original, whatever is removed before it."""
    if at in edits:
        return edits[at]
    if isinstance(value, list):
        items = (edited(inner, edits, (*at, index)) for index, inner in enumerate(value))
        return [item for item in items if item is not REMOVED]
    if isinstance(value, dict):
        kept = ((key, edited(inner, edits, (*at, key))) for key, inner in value.items())
        return {key: inner for key, inner in kept if inner is not REMOVED}
    return value


def value_at(value: Any, location: Location) -> Any:
    return functools.reduce(operator.getitem, location, value)


def members(value: Any) -> Iterable[tuple[str | int, Any]]:
    """Gives what an object or an array holds, by key or index. Any other value holds nothing."""
    return value.items() if isinstance(value, dict) else enumerate(as_list(value))


def places(value: Any, at: Location = ()) -> Iterator[tuple[Location, Any]]:
    """Yields the value and all that it holds, each with its location."""
    yield at, value
    for step, inner in members(value):
        yield from places(inner, (*at, step))
