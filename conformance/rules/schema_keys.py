"""The keys of faults in how a server handles one keyword of JSON Schema.

Tools and answers share a server's converter from schema to grammar, so a keyword has one key for both.
"""

from collections.abc import Sequence
from typing import Any

from conformance.core.jsonvalues import as_dict, places

# Any keyword can make a grammar too narrow, and the rarer ones are the likelier cause.
_SUSPECTS = ("prefixItems", "patternProperties", "allOf", "oneOf", "$ref", "anyOf", "pattern")
_COMPOSED = {"$ref", "allOf", "oneOf", "anyOf", "additionalProperties"}


def unenforced_key(keyword: str) -> str:
    return f"schema.enforced: {keyword}" if keyword else ""


def forbidden_key(keyword: str) -> str:
    return f"schema.valid-value: {keyword}" if keyword else ""


def suspect_in(schemas: Sequence[Any]) -> str:
    """Names the keyword that is likeliest to have made a grammar forbid a valid value. Plain schemas have none."""
    if any(as_dict(each).keys() & _COMPOSED and "properties" not in each for each in schemas):
        return "a top level without `properties`"
    found = {at[-1] for schema in schemas for at, _ in places(schema) if at and at[-2:-1] != ("properties",)}
    return next((keyword for keyword in _SUSPECTS if keyword in found), "")
