"""Read JSON that clients and models wrote."""

import json
import math
from contextlib import suppress
from typing import Any

from pydantic_core import from_json

from .conversation import Json

MAX_DEPTH = 128


def loads(text: str | bytes) -> Any:
    """Parse into a value that is safe to render and to write back, or raise ValueError."""
    try:
        return _cleaned(json.loads(text), MAX_DEPTH)
    except RecursionError:
        raise ValueError(f"it is nested more than {MAX_DEPTH} levels deep") from None


def _cleaned(value: Any, room: int) -> Any:
    if room < 0:
        raise RecursionError
    if isinstance(value, str) and not value.isascii():
        # JavaScript clients that shorten a string can leave half of a surrogate pair.
        return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError("a number is not finite")
    if isinstance(value, list):
        return [_cleaned(item, room - 1) for item in value]
    if isinstance(value, dict):
        return {_cleaned(key, room): _cleaned(item, room - 1) for key, item in value.items()}
    return value


def salvage_arguments(text: str) -> Json:
    """A call's arguments as an object, even if they were truncated or never were JSON."""
    if text.strip() in ("", "null"):
        return {}
    try:
        value = loads(text)
    except ValueError:
        value = _truncated_value(text)
    return value if isinstance(value, dict) else {"arguments": text}


def _truncated_value(text: str) -> Any:
    try:
        from_json(text)
    except ValueError as error:
        if str(error).startswith("EOF"):
            with suppress(ValueError):
                return from_json(text, allow_partial="trailing-strings")
    return None
