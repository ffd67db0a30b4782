"""Validation against a schema that came from a case or a request, and so may itself be wrong."""

from typing import Any


def violation(value: Any, schema: Any) -> str | None:
    """Why `value` breaks `schema`. None if it does not, or if the schema cannot be applied."""
    if not isinstance(schema, dict):
        return None
    # Imported here because they are slow to load.
    import jsonschema
    import referencing

    try:
        # An empty registry keeps a `$ref` from reaching the network.
        validator = jsonschema.Draft202012Validator(schema, registry=referencing.Registry())
        error = next(validator.iter_errors(value), None)
    except Exception:  # A malformed schema can raise anything.
        return None
    return None if error is None else f"{error.json_path}: {error.message[:200]}"
