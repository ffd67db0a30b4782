"""A baseline file."""

from typing import Literal

from conformance.core.records.base import Spec


class KnownFailure(Spec):
    case: str
    """An id, in which `*` stands for any text; so it does in `rule`."""
    rule: str
    fault: str | None = None
    """From format 3: the fault's key. With it, the entry holds for that fault alone, whichever rule reports it."""
    reason: str | None = None
    dialect: str | None = None
    """Without it, the entry holds in every dialect."""


class Judged(Spec):
    """What one run was able to judge."""

    mode: Literal["scripted", "any-model"]
    dialect: str | None = None
    cases: dict[str, str] | None = None
    """By name, the variants that were conclusive, with spaces between them."""


class BaselineFile(Spec):
    format: Literal[1, 2, 3] = 1
    known_failures: list[KnownFailure] | None
    judged: list[Judged] = []
    """From format 2: one for each dialect."""
    known_faults: list[str] = []
    """From format 2: the keys of the faults that `conformance fuzz` is not to report again."""
