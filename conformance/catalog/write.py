"""A case's data as a file."""

from collections.abc import Sequence

from conformance.core.jsonvalues import Json
from conformance.core.text import one_line
from conformance.core.yamlwriter import dump_yaml

MAX_LINES = 40


def case_yaml(data: Json, comments: Sequence[str] = ()) -> str:
    """Writes at most MAX_LINES lines, and puts more on each line if it has to."""
    head, inline_below = "".join(f"# {one_line(comment)}\n" for comment in comments), 70
    while (text := head + dump_yaml(data, inline_below)).count("\n") > MAX_LINES:
        inline_below *= 2
    return text
