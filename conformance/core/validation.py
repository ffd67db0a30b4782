"""pydantic's errors, reduced to the one that a user should read."""

from collections.abc import Mapping

import pydantic

Location = tuple[str | int, ...]


def first_error(
    invalid: pydantic.ValidationError, patterns: Mapping[str, str] | None = None
) -> tuple[Location, str]:
    """Gives the error's location and its message. `patterns` says in words what each regular expression asks for."""
    # A misspelt field also makes the real one missing; the misspelling is the cause.
    errors = [each for each in invalid.errors() if each["type"] != "default_factory_not_called"]
    error = max(errors, key=lambda each: (each["type"] == "extra_forbidden", len(each["loc"])))
    if error["type"] == "extra_forbidden":
        return error["loc"], "unknown field"
    if error["type"] == "string_pattern_mismatch" and patterns:
        return error["loc"], patterns[error["ctx"]["pattern"]]
    return error["loc"], error["msg"].removeprefix("Value error, ")
