"""Validation against a schema that came from a case or a request, and so may itself be wrong."""

from typing import Any, NamedTuple

from conformance.core.jsonvalues import as_dict

# The formats that OpenAI enforces and that jsonschema checks with no further package.
_FORMATS = ("date", "email", "ipv4", "ipv6", "uuid")
_APPLICATORS = ("then", "else", "allOf", "prefixItems", "propertyNames", "patternProperties")
# A server enforces the keywords of one group together, or none of them.
_KEYWORD_GROUPS = {
    "number bounds": ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"),
    "length bounds": ("minLength", "maxLength"),
    "item bounds": ("minItems", "maxItems"),
    "property bounds": ("minProperties", "maxProperties"),
    "": ("type", "enum", "required", "additionalProperties"),
}


class Violation(NamedTuple):
    message: str
    keyword: str
    """The keyword's group. It is empty for the keywords that give a value its structure."""


def violation(value: Any, schema: Any, check_formats: bool = False) -> Violation | None:
    """Says why `value` breaks `schema`. Gives None if it does not, or if the schema cannot be applied."""
    if not isinstance(schema, dict):
        return None
    # They are imported here because they are slow to load.
    import jsonschema
    import referencing

    formats = jsonschema.FormatChecker(_FORMATS) if check_formats else None
    try:
        # An empty registry keeps a `$ref` from reaching the network.
        validator = jsonschema.Draft202012Validator(
            schema, registry=referencing.Registry(), format_checker=formats
        )
        error = next(validator.iter_errors(value), None)
    except Exception:  # A malformed schema can raise anything.
        return None
    if error is None:
        return None
    # Under one of these, a server that gives a value its structure may still not look.
    keyword = next(
        (str(step) for step in error.absolute_schema_path if step in _APPLICATORS), str(error.validator)
    )
    if keyword == "additionalProperties" and "patternProperties" in as_dict(error.schema):
        keyword = "patternProperties"
    group = next((name for name, keywords in _KEYWORD_GROUPS.items() if keyword in keywords), keyword)
    return Violation(f"{error.json_path}: {error.message[:200]}", group)
