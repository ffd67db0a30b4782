"""The bases of the stored models."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field


class StoredModel(BaseModel):
    """What the suite saves. Fields from a later release are ignored."""

    model_config = ConfigDict(frozen=True, validate_by_name=True, serialize_by_alias=True)


class Spec(BaseModel):
    """What users write. An unknown field is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid")


def stored_as(key: str) -> Any:
    """For `Annotated`: the field's key in files, where that is not its name."""
    return Field(validation_alias=key, serialization_alias=key)
