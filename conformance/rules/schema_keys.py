"""The keys of faults in how a server handles one keyword of JSON Schema.

Tools and answers share a server's converter from schema to grammar, so a keyword has one key for both.
"""

from collections.abc import Iterable
from typing import Any

from conformance.core.jsonvalues import places

# Any keyword can make a grammar too narrow, and the rarer ones are the likelier cause.
_SUSPECTS = ("prefixItems", "patternProperties", "allOf", "oneOf", "$ref", "anyOf", "pattern")


def unenforced_key(keyword: str) -> str:
    return f"schema.enforced: {keyword}" if keyword else ""


def forbidden_key(keyword: str) -> str:
    return f"schema.valid-value: {keyword}" if keyword else ""


def suspect_in(schemas: Iterable[Any]) -> str:
    """Names the keyword that is likeliest to have made a grammar forbid a valid value. Plain schemas have none."""
    found = {at[-1] for schema in schemas for at, _ in places(schema) if at and at[-2:-1] != ("properties",)}
    return next((keyword for keyword in _SUSPECTS if keyword in found), "")
