"""What the APIs' rules on the place of a field in a stream have in common."""

import functools
from collections.abc import Iterable, Iterator
from typing import Any

from conformance.apis.common.excuses import CORRUPT_STREAM_RULES
from conformance.apis.common.rule import Problem, rule
from conformance.apis.common.turn import Payload
from conformance.core.jsonvalues import show
from conformance.core.records.terms import Level

placement_rule = functools.partial(rule, level=Level.SHOULD, explained_by=CORRUPT_STREAM_RULES)


def misplaced(what: str, payload: Payload) -> Problem:
    """`what` is also the fault's key, so it holds no value that differs between responses."""
    return Problem(what, at=payload.span, cause=what)


def changed(name: str, values: Iterable[tuple[Any, Payload]]) -> Iterator[Problem]:
    """Reports the first change of a text that has to stay. An absent or empty one is for the rules on fields."""
    first = None
    for value, payload in values:
        if value and isinstance(value, str) and value != (first := first or value):
            message = f"{name} changes from {show(first, 60)} to {show(value, 60)}"
            yield Problem(message, at=payload.span, cause=f"{name} changes")
            return
