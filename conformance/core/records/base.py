"""The bases of the stored models, and the one error of their validation that a user should read."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from conformance.core.ids import family_of
from conformance.core.jsonvalues import Location


class StoredModel(BaseModel):
    """What the suite saves. Fields from a later release are ignored."""

    model_config = ConfigDict(frozen=True, validate_by_name=True, serialize_by_alias=True)


class Spec(BaseModel):
    """What users write. An unknown field is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid")


def stored_as(key: str) -> Any:
    """Inside `Annotated`, it gives a field another key in files than its name."""
    return Field(validation_alias=key, serialization_alias=key)


def is_task_field() -> Any:
    """Older files lack the field, and tell a real client's task only by its family."""
    return Field(default_factory=lambda fields: family_of(fields.get("id", "")) == "tasks")


def first_error(invalid: ValidationError, patterns: Mapping[str, str] | None = None) -> tuple[Location, str]:
    """Gives the error's location and its message. `patterns` says in words what each regular expression asks for."""
    # A misspelt field also makes the real one missing; the misspelling is the cause.
    errors = [each for each in invalid.errors() if each["type"] != "default_factory_not_called"]
    error = max(errors, key=lambda each: (each["type"] == "extra_forbidden", len(each["loc"])))
    if error["type"] == "extra_forbidden":
        return error["loc"], "unknown field"
    if error["type"] == "string_pattern_mismatch" and patterns:
        return error["loc"], patterns[error["ctx"]["pattern"]]
    return error["loc"], error["msg"].removeprefix("Value error, ")
