"""What the reader of each shell gives: the words of one command."""

import re
from dataclasses import dataclass

MAX_COMMAND = 16 * 1024 * 1024
# No argument can hold a NUL, so NULs mark the parts that only running the shell would give.
UNKNOWN = re.compile(r"\0([^\0]*)\0")


@dataclass(frozen=True)
class Words:
    words: list[str]
    """The program's name is not among the words."""
    end: int
    """The position in the text at which the command ends."""
    standard_input: str | None = None


def unknown(what: str) -> str:
    """`what` is `$NAME` for a variable, `@PATH` for a file's content, or else the kind of expression."""
    return f"\0{what}\0"


def content_of(path: str) -> str:
    return unknown("a file whose name is a variable" if "\0" in path else f"@{path}")
