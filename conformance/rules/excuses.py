"""Errors that are not the server's fault, told by what they say. Where in doubt, we do not accuse."""

import re

from conformance.apis.answer import Answer

_OVERFLOW = re.compile(
    r"context[ _-]?(length|size|window|limit)|exceed\w*[ _](the )?(available |maximum )?context"
    r"|maximum context|(prompt|input) (is )?too (long|large)|too many (input )?tokens"
    r"|max(imum)?[ _](model|sequence|prompt)[ _]len",
    re.I,
)
_THROTTLE = re.compile(r"rate[ _-]?limit|overloaded|insufficient[ _](quota|credit|balance)", re.I)
_MODEL = re.compile(
    r"tool_use_failed|failed_generation|json_validate_failed|content[ _](filter|policy)"
    r"|(does not|doesn't) support (tools|tool |function|thinking)|support tool use"
    r"|not supported with this model",
    re.I,
)


def _says(answer: Answer, pattern: re.Pattern[str]) -> bool:
    failure = answer.turn.failure
    if failure is None and answer.ok:
        return False
    return bool(pattern.search(f"{answer.error_text[:2000]} {failure.code if failure else ''}"))


def overflowed(answer: Answer) -> bool:
    return _says(answer, _OVERFLOW)


def throttled(answer: Answer) -> bool:
    return _says(answer, _THROTTLE)


def blames_the_model(answer: Answer) -> bool:
    return _says(answer, _MODEL)
