"""Reads one command of cmd.exe or PowerShell."""

import re

import mslex

from conformance.core.jsonvalues import join_text
from conformance.wire.pasted.words import Words, unknown

_CMD_LINES = re.compile(r"(?:[^\n^]++|\^\n\n?|\^.?)*+")
# The time that mslex takes grows with the square of such a run.
_LONG_RUN = re.compile(r'\\{200}|"{200}')
_POWERSHELL = re.compile(
    r"""(?P<space>(?:[^\S\n]|`\n)++)|@'\n(?P<verbatim>.*?)\n'@|@"\n(?P<here>.*?)\n"@"""
    r"""|'(?P<single>(?:[^']++|'')*+)'|"(?P<double>(?:[^"`]++|`.|"")*+)"|(?P<open>@?[({])|(?P<close>[)}])"""
    r"""|(?P<end>[\n;|]|\Z)|(?P<plain>(?:[^\s'"`(){};|@]|@(?!['"]\n|[({])|`[^\s`])++)|(?P<stray>`)""",
    re.S,
)
_IN_QUOTES = re.compile(r'`(.)|\$\(\[char\](\d{1,5})\)|\$\{?((?:env:)?\w+)\}?|(\$\()|""', re.S)
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_BYTES_OF = re.compile(r"\(\[(System\.)?Text\.Encoding\]::UTF8\.GetBytes\(", re.I)


def read_cmd(text: str, start: int) -> Words | None:
    lines = _CMD_LINES.match(text, start)
    if not lines or _LONG_RUN.search(line := lines[0]):
        return None
    line = re.sub(r"\^(\n\n?|.)", lambda found: {"\n": " ", "\n\n": "\n"}.get(found[1], found[0]), line)
    # Browsers double every backslash, and some write carets where cmd.exe would keep them.
    # The request that the browser sent is the one that is meant.
    if re.search(r'\s\^"|"\^\{', line):
        line = _single_backslashes(re.sub(r"\^(.)", r"\1", line))
    elif '--data-raw "{""' in line:
        line = _single_backslashes(line.replace('"%"', "%"))
    else:
        line = re.sub(r"%([A-Za-z_]\w{2,})%", lambda found: unknown(found[0]), line)
    return Words(mslex.split_ucrt(line)[1:], lines.end())


def _single_backslashes(line: str) -> str:
    """Backslashes before a quote are left for mslex, which halves them."""
    return re.sub(r'(\\++)(?!")', lambda run: run[1][len(run[1]) // 2 :], line)


def read_powershell(text: str, start: int) -> Words | None:
    """The first word is left out, so this also reads the value after the `=` of an assignment."""
    words: list[list[str]] = [[]]
    position, depth, opened, strings = start, 0, 0, list[str]()
    while piece := _POWERSHELL.match(text, position):
        position, kind = piece.end(), str(piece.lastgroup)
        if kind == "open":
            if not depth:
                opened, strings = piece.start(), []
            depth += 1
        elif not depth and kind in ("end", "close", "stray"):
            return Words([join_text(each) for each in words if each][1:], piece.start())
        elif not piece[0]:
            break
        elif kind == "close":
            if not (depth := depth - 1):
                words[-1].append(_group(text[opened:position], strings))
        elif depth:
            if kind in ("single", "double", "verbatim", "here"):
                strings.append(_string(kind, piece[kind]))
        elif kind == "space":
            words.append([])
        else:
            words[-1].append(_string(kind, piece[kind]))
    return None


def _group(source: str, strings: list[str]) -> str:
    if source.startswith("@{"):
        return source
    return strings[0] if len(strings) == 1 and _BYTES_OF.match(source) else unknown("a PowerShell expression")


def _string(kind: str, text: str) -> str:
    if kind in ("single", "verbatim"):
        return text.replace("''", "'") if kind == "single" else text

    def expanded(found: re.Match[str]) -> str:
        escaped, code, name, expression = found.groups()
        if name or expression:
            return unknown(f"${name}" if name else "a PowerShell expression")
        if escaped or code:
            return _ESCAPES.get(escaped, escaped) if escaped else chr(int(code))
        return '"' if kind == "double" else found[0]

    return _IN_QUOTES.sub(expanded, text)


def as_passed_on(word: str) -> str:
    """Before 7.3, PowerShell lets a program take an argument's quotes off again, so users write `\\"`."""
    if _LONG_RUN.search(word) or not re.match(r'\s*\{\s*(\\"|"")', word):
        return word
    return " ".join(mslex.split_ucrt(f'"{word}"'))
