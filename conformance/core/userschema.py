"""Validation against a schema that came from a case or a request, and so may itself be wrong."""

import functools
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from conformance.core.jsonvalues import Location, as_dict, show

# OpenAI enforces nine formats. jsonschema checks these with no further package.
_FORMATS = ("date", "email", "ipv4", "ipv6", "uuid")
# For the other four, only a value that is clearly something else counts as wrong.
_OUTLINES = {
    "date-time": r"\d{4}-\d\d-\d\d[Tt ]\d\d:\d\d.*",
    "time": r"\d\d:\d\d.*",
    "duration": r"-?P[\dYMWDTHS.,]+",
    "hostname": r"[\w.-]+",
}
_APPLICATORS = ("then", "else", "allOf", "prefixItems", "propertyNames", "patternProperties")
# A server enforces the keywords of one group together, or none of them.
_KEYWORD_GROUPS = {
    "number bounds": ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"),
    "length bounds": ("minLength", "maxLength"),
    "item bounds": ("minItems", "maxItems"),
    "property bounds": ("minProperties", "maxProperties"),
    "then": ("if", "else"),
    "dependencies": ("dependentRequired", "dependentSchemas"),
    "prefixItems": ("additionalItems", "unevaluatedItems"),
    "$ref": ("$defs", "definitions", "$dynamicRef"),
    "": ("type", "enum", "required", "additionalProperties"),
}


class Violation(NamedTuple):
    message: str
    keyword: str
    """The keyword's group. It is empty for the keywords that give a value its structure."""
    at: Location
    why: str
    """The message without the place."""


def keyword_group(keyword: str) -> str:
    return next((name for name, keywords in _KEYWORD_GROUPS.items() if keyword in keywords), keyword)


def violation(value: Any, schema: Any, check_formats: bool = False) -> Violation | None:
    """Says why `value` breaks `schema`. Gives None if it does not, or if the schema cannot be applied."""
    return next(violations(value, schema, check_formats), None)


def violations(value: Any, schema: Any, check_formats: bool = False) -> Iterator[Violation]:
    """It stops at a part of the schema that cannot be applied."""
    if not isinstance(schema, dict):
        return
    import referencing  # This and jsonschema are slow to load.

    kind = _validator(is_draft_7="draft-07" in str(schema.get("$schema")))
    try:
        validator = kind(
            # With `$schema` left in, a reference to the top would switch to jsonschema's own class.
            {keyword: inner for keyword, inner in schema.items() if keyword != "$schema"},
            registry=referencing.Registry(),  # An empty one keeps a `$ref` from reaching the network.
            format_checker=_format_checker() if check_formats else None,
        )
        for error in validator.iter_errors(value):
            # Under one of these, a server that gives a value its structure may still not look.
            keyword = next(
                (str(step) for step in error.absolute_schema_path if step in _APPLICATORS),
                str(error.validator),
            )
            if keyword == "additionalProperties" and "patternProperties" in as_dict(error.schema):
                keyword = "patternProperties"
            why = error.message[:200]
            yield Violation(f"{error.json_path}: {why}", keyword_group(keyword), (*error.absolute_path,), why)
    except Exception:  # A malformed schema can raise anything.
        return


@functools.cache
def _validator(is_draft_7: bool) -> Any:
    import jsonschema

    old, new = jsonschema.Draft7Validator, jsonschema.Draft202012Validator

    def items(validator: Any, subschema: Any, *more: Any) -> Any:
        """Generators write draft 7's tuples without saying which draft they mean."""
        draft = old if is_draft_7 or isinstance(subschema, list) else new
        return draft.VALIDATORS["items"](validator, subschema, *more)

    own = {"pattern": _pattern, "items": items, "additionalItems": old.VALIDATORS["additionalItems"]}
    return jsonschema.validators.extend(old if is_draft_7 else new, own)  # type: ignore[no-untyped-call]


def _pattern(validator: Any, pattern: str, value: Any, schema: Any) -> Iterator[Any]:
    """JSON Schema has JavaScript's patterns, and jsonschema would read them as Python's."""
    import jsonschema

    if isinstance(value, str) and compile_pattern(pattern).find(value) is None:
        yield jsonschema.ValidationError(f"{show(value, 80)} does not match {pattern}")


@functools.lru_cache(maxsize=512)
def compile_pattern(pattern: str) -> Any:
    """The standard asks for the flag `u`, under which an escape such as `\\-` is an error. Generators write those."""
    import regress

    try:
        return regress.Regex(pattern, "u")
    except regress.RegressError:
        return regress.Regex(pattern)


@functools.cache
def _format_checker() -> Any:
    import jsonschema

    checker = jsonschema.FormatChecker(_FORMATS)
    for name, outline in _OUTLINES.items():
        checker.checks(name)(functools.partial(_has_outline, outline))
    return checker


def _has_outline(outline: str, value: object) -> bool:
    return not isinstance(value, str) or re.fullmatch(outline, value) is not None
