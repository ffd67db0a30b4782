"""A baseline file."""

from typing import Literal

from conformance.records.base import Spec


class KnownFailure(Spec):
    case: str
    rule: str
    reason: str | None = None


class BaselineFile(Spec):
    format: Literal[1] = 1
    known_failures: list[KnownFailure] | None
