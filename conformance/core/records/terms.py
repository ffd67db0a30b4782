"""The closed sets of words in stored files."""

from enum import StrEnum


class Level(StrEnum):
    MUST = "must"
    SHOULD = "should"
    NOTE = "note"


class Mode(StrEnum):
    SCRIPTED = "scripted"
    ANY_MODEL = "any-model"


class Outcome(StrEnum):
    PASS = "pass"
    WARN = "warn"
    FAIL = "fail"
    INCONCLUSIVE = "inconclusive"
    UNSUPPORTED = "unsupported"
    ERROR = "error"


CONCLUSIVE = (Outcome.PASS, Outcome.WARN, Outcome.FAIL)
"""The outcomes that say something about the server."""
PASSING = (Outcome.PASS, Outcome.WARN)
