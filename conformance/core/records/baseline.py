"""A baseline file."""

from typing import Literal

from conformance.core.records.base import Spec


class KnownFailure(Spec):
    case: str | list[str]
    """The case's id or, since format 4, a list of ids. Here and in `rule`, `*` stands for any text."""
    rule: str
    fault: str | None = None
    """The fault's key, since format 3. With it, the entry holds for that fault alone, whichever rule reports it."""
    reason: str | None = None
    dialect: str | None = None
    """Without it, the entry holds in every dialect."""


class Judged(Spec):
    """What one run was able to judge."""

    mode: Literal["scripted", "any-model"]
    dialect: str | None = None
    cases: dict[str, str] | None = None
    """The conclusive variants of each case, keyed by its name and with spaces between them."""
    rules: str | None = None
    """The rules that could fail a case, likewise. Since format 5, which `--regressions-only` writes."""


class BaselineFile(Spec):
    format: Literal[1, 2, 3, 4, 5] = 1
    known_failures: list[KnownFailure] | None
    judged: list[Judged] = []
    """Since format 2, there is one for each dialect."""
    known_faults: list[str] = []
    """The keys of the faults that `conformance fuzz` is not to report again, since format 2."""
