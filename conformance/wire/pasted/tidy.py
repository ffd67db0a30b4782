"""Takes off what terminals, web pages and Markdown put around the lines that people copy."""

import re

# No valid JSON can hold any of these where they are looked for, so a body stays as it is.
_COLOUR = re.compile(r"\x1b\[[0-9;?]{0,40}[A-Za-z]")
_PREFIX = re.compile(
    r"^(?:\d{4}-\d\d-\d\dT[\d:.]++Z |[\w.-]{1,80}+(?:(?<=\d) |  ) *+\| ?"
    r"| {0,3}(?:(?:[a-z]{0,9}quote|heredoc|pipe)?>|More\?|∙) ?)++",
    re.M,
)
_INDENT = re.compile(r"^ *+\xa0[ \xa0]*+", re.M)
_AFTER_A_CONTINUATION = re.compile(r"(?<= [\\^`])[ \t\xa0]++$", re.M)
# This finds the end of a here-document, which an indented block of Markdown moves off the margin.
_INDENTED_WORD = re.compile(r"^[ \t]++([A-Z_]++)[ \t]*+$", re.M)
FENCE = re.compile(r"^[ \t]*+(?:```|~~~)[`~]*+[ \w-]*+$", re.M)


def tidy(text: str) -> str:
    """Every line keeps its number."""
    text = _COLOUR.sub("", text.replace("\r\n", "\n").replace("\0", "\ufffd"))
    text = _INDENT.sub(lambda found: " " * len(found[0]), _PREFIX.sub("", text))
    return _INDENTED_WORD.sub(r"\1", _AFTER_A_CONTINUATION.sub("", text))


def fenced_blocks(text: str) -> list[str]:
    return FENCE.split(text)[1::2]
