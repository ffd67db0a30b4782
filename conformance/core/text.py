"""Text from users and servers, made safe to show or to name a file by."""

import hashlib
import re
import sys

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# CI runners obey `##[...]` and `##vso[...]` anywhere in a line.
_CI_COMMAND = re.compile(r"##(?=(vso)?\[)")
_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


def printable(text: str) -> str:
    """Control characters become escapes; tabs and newlines stay."""
    escaped = _UNPRINTABLE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)
    return _CI_COMMAND.sub(r"#\\x23", escaped)


def one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n")


def log_text(output: str) -> str:
    """A program's output without its colours, and with each update of a progress bar on its own line."""
    return printable(_COLOUR.sub("", re.sub(r"\r\n?", "\n", output)))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def say(line: str) -> None:
    """Prints a line of progress to the standard error."""
    print(printable(line), file=sys.stderr, flush=True)


def digest(text: str, length: int = 8) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:length]
