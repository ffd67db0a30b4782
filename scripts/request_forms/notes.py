"""What an SDK's types do not say: the values to send, what a form needs beside it, and who may refuse it.

A form's name is its path and its value, as in `messages[role=user].name: "Ada"`. The notes name forms by patterns.
In a pattern, `*` stands for any one key or value, and `**` for anything. A pattern covers all that lies below its
path, except null at the path itself, unless a field says otherwise. A whole name outranks any pattern.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from pydantic import PrivateAttr

from conformance.core.records.base import Spec
from conformance.core.records.request_forms import Form

Reasons = dict[str, list[str]]
"""Patterns, by the reason that they share."""
HERE = "$here"
BELOW = r"(?:[.\[].*|: (?!null$).*)?"
BELOW_OR_NULL = r"(?:[.\[:].*)?"
ANY_VALUE = r"(?:: .*)?"


class Notes(Spec):
    root: str
    """The SDK's class for a request, as MODULE:NAME."""
    stop_field: str | None = None
    anchors: Any = None
    """Values that the file uses more than once."""
    values: dict[str, list[Any]]
    """The values for the string, number or free object at exactly this path. The first is the usual one."""
    always: dict[str, dict[str, Any]] = {}
    """Keys that the object at exactly this path gets in each of its forms. An optional one is also sent absent."""
    needs: dict[str, dict[str, Any]]
    """Fields of `Form`, each from the first pattern that gives it. In `history`, `$here` is the message itself."""
    known_as: dict[str, str] = {}
    """By a form's whole name."""
    left_out: Reasons
    not_entered: Reasons = {}
    """Objects that may be refused, and of which only the smallest form is sent. These match whole names only."""
    refusable: Reasons
    """So is an empty string or list, unless another section has its whole name. The vendors refuse many of them."""
    ignorable: Reasons
    """These cover null too."""
    served: list[str]
    """These cover neither what lies below them nor an enum's values, so that nothing new is a `must` unread.
    Null has to be served wherever it is not ignorable."""
    more: list[Form] = []
    """Forms that no type shows."""
    _used: set[str] = PrivateAttr(default_factory=set)

    def first(self, patterns: Iterable[str], name: str, rest: str = "") -> str | None:
        """The first pattern that matches the start of the name, where `rest` matches what is left."""
        for pattern in patterns:
            start = re.escape(pattern).replace(r"\*\*", "\0").replace(r"\*", r"[^.\[\]]*").replace("\0", ".*")
            if re.fullmatch(start + rest, name):
                self._used.add(pattern)
                return pattern
        return None

    def unused(self) -> list[str]:
        reasoned = (self.left_out, self.not_entered, self.refusable, self.ignorable)
        patterns = [*self.values, *self.always, *self.needs, *self.known_as, *self.served]
        patterns += [pattern for section in reasoned for pattern in patterns_of(section)]
        return [pattern for pattern in patterns if pattern not in self._used]


def patterns_of(reasons: Reasons) -> Iterator[str]:
    return (pattern for patterns in reasons.values() for pattern in patterns)
