"""Reads the request of a curl command, or of PowerShell's own web commands."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from conformance.core.errors import InputError
from conformance.core.jsonvalues import parse_object
from conformance.wire.captures import SavedRequest
from conformance.wire.pasted.bash import read_bash, read_bash_assignment
from conformance.wire.pasted.literals import literal_at
from conformance.wire.pasted.windows import as_passed_on, read_cmd, read_powershell
from conformance.wire.pasted.words import UNKNOWN, Words, content_of, unknown

MAX_COMMANDS, MAX_UNREADABLE, MAX_VARIABLES = 2000, 20, 20
COMMAND = (
    r"(?:\b(?:cat|echo) [^\n|]{1,2000}+(?:\\\n *)?\|\s{0,20}(?:\\\n *)?|\$\( *|`(?<!``))?"
    r"(?P<program>(?<![\w.-])(?i:curl(?:\.exe)?|Invoke-RestMethod|Invoke-WebRequest|irm|iwr))"
    r"""(?=[^\S\n]++(?:--?[A-Za-z#%]|[–—]|[\\^`]\n|\^?["'$%<{\[]|\w+://|localhost|[\w-]+[.:][\w.-]*\w[:/ ]))"""
)
"""This matches the start of a command. The word `curl` in a sentence is not followed by an option or a URL."""

_IS_CMD = re.compile(r'\^$|\s\^"|\s"\^\{|--data-raw "\{""|\s"\{\\".*%[A-Z_]{3,}%')
_IS_CMDLET = re.compile(r"^(?!curl)|\s-(Uri|Method|Body|Headers|ContentType)\b", re.I)
_IS_POWERSHELL = re.compile(r"""\s`$|\{ *`"|\s"\{ *""|\s@['"]$""")
# LiteLLM logs a command for people to read, with Python's quotes left inside the shell's.
_LOGGED = re.compile(r"(curl -X POST \\\n\S+ \\\n(?:-H [^\n]*\n)*)-d '?(?=\{)")
_ASSIGNMENT = re.compile(
    r"(?:^|(?<=[\s;]))(?:(?P<bash>\w++)\+?=|\$(?P<powershell>\w++) *+(?==)|(?:for|read(?: -r)?) (?P<loop>\w++))"
)
# Word processors and web pages put these in place of a space, a dash or a quote.
_LOOKALIKE = re.compile(r"\xa0(?=[-'\"])|(?<=\s)[–—](?=[A-Za-z])|(?<=\s)[‘“](?=[{h])")
_SHORT_WITH_VALUE = "AbcCdDeEFHKmoPQrtTuUwxXyYz"
_DATA = ("-d", "--data", "--data-raw", "--data-binary", "--data-ascii", "--json")
_FORM = ("-F", "--form", "--form-string", "--data-urlencode")
_KEYS = ("-u", "--user", "--oauth2-bearer")
_LONG_WITH_VALUE = re.compile(
    r"--(header|url|request|cookie|cookie-jar|proxy|preproxy|noproxy|referer|user-agent|output|output-dir|write-out"
    r"|dump-header|trace|trace-ascii|stderr|resolve|connect-to|cacert|cert|key|config|unix-socket|upload-file)"
)
_URLS = (r"\w+://", r"\0[^\0]*\0.*/|[\w.-]+:\d|localhost|\[", r"[^/]+/", r"\0")


@dataclass(frozen=True)
class Command:
    request: SavedRequest
    """The request's body is None if the command sends none."""
    end: int


class CommandReader:
    """Reads the commands of one text. Each that cannot be read may cost a pass over it, so they are counted."""

    def __init__(self, text: str) -> None:
        self._text, self._commands, self._unreadable = text, 0, 0
        self._values: dict[str, str | None] = {}
        self.assignments: list[range] = []
        """The places at which the text sets the variables that were filled in."""

    def read(self, statement: int, start: int) -> Command:
        """A match of COMMAND starts at `statement`, and its program at `start`."""
        self._commands += 1
        if self._commands > MAX_COMMANDS or self._unreadable > MAX_UNREADABLE:
            raise InputError(
                f"more than the limit of {MAX_COMMANDS:,} commands, or of {MAX_UNREADABLE} that cannot be read"
            )
        readings = self._readings(statement, start)
        first = next(readings, None)
        if first and (body := first.request.body) is not None and ("\0" in body or _is_json(first)):
            return self._filled_in(first, start)
        # An `&` in a URL without quotes ends bash's command early, so the other readings are tried then too.
        if not first or first.request.body is not None or self._text.startswith("&", first.end):
            if other := next(filter(_is_json, filter(None, readings)), None):
                return self._filled_in(other, start)
            self._unreadable += 1
        if not first:
            problem = (
                "no shell could read the command; look for a quote or a here-document that is never closed"
            )
            return Command(SavedRequest(None, problem=problem), start + len("irm"))
        if odd := _LOOKALIKE.search(self._text, start, first.end):
            what = f"U+{ord(odd[0]):04X}, {unicodedata.name(odd[0]).lower()}"
            problem = f"the command has a sign ({what}) where a shell needs a plain one; retype it"
            return Command(replace(first.request, body=None, problem=problem), first.end)
        return self._filled_in(first, start)

    def _readings(self, statement: int, start: int) -> Iterator[Command | None]:
        """Yields the command as each shell that it may be meant for reads it, the likeliest first.

        The first is None if that shell cannot read it.
        """
        text = self._text
        line = text[start : start + 8192].partition("\n")[0]
        if (logged := _LOGGED.match(text, start)) and (head := read_bash(f"{logged[1]} ", 0)):
            literal = literal_at(text, logged.end())
            if literal.is_python or not logged[0].endswith("'"):
                request = replace(
                    _of_curl(head), body=literal.json, problem=literal.problem, is_python=literal.is_python
                )
                yield Command(request, literal.end + text.startswith("'", literal.end))
                return
        shells = ["bash", "cmd", "powershell"]
        if is_cmdlet := bool(_IS_CMDLET.search(line)):
            shells = ["powershell"]
        elif _IS_CMD.search(line):
            shells = ["cmd"]
        elif _IS_POWERSHELL.search(line):
            shells = ["powershell", "cmd"]
        for shell in shells:
            if shell == "powershell" and (words := read_powershell(text, start)):
                is_cmdlet = is_cmdlet or "-body" in map(str.lower, words.words)
                passed_on = replace(words, words=[*map(as_passed_on, words.words)])
                yield Command(_of_cmdlet(words.words) if is_cmdlet else _of_curl(passed_on), words.end)
            elif (shell == "cmd" and (words := read_cmd(text, start))) or (
                shell == "bash" and (words := read_bash(text, statement))
            ):
                yield Command(_of_curl(words), words.end)
            elif shell == shells[0]:
                yield None

    def _filled_in(self, command: Command, start: int) -> Command:
        """The environment is never read: the file may be somebody else's, and ask for a key."""
        request, used = command.request, dict[str, None]()

        def value(found: re.Match[str]) -> str:
            if (known := self._variable(found[1], start)) is None:
                return found[0]
            used[found[1]] = None
            return known

        if request.body is None:
            url = UNKNOWN.sub(lambda found: found[1], request.url)
            return replace(command, request=replace(request, url=url))
        url = UNKNOWN.sub(lambda found: found[1], UNKNOWN.sub(value, request.url, 5))
        body = UNKNOWN.sub(value, request.body, MAX_VARIABLES)
        request = replace(request, url=url, body=body)
        if used:
            note = f"The file's own assignments gave the value of {', '.join(used)}."
            request = replace(request, notes=(*request.notes, note))
        if (left := UNKNOWN.search(body)) and left[0] == body.strip() and left[1].startswith("@"):
            request = replace(request, body=None, body_file=left[1][1:])
        elif left:
            what = (
                f"the variable {left[1]}" if left[1].startswith(("$", "%")) else left[1].replace("@", "", 1)
            )
            problem = f"the command's body depends on {what}; write the value in its place"
            request = replace(request, body=None, problem=problem)
        return Command(request, command.end)

    @cached_property
    def _places(self) -> dict[str, list[re.Match[str]]]:
        places: dict[str, list[re.Match[str]]] = {}
        for each in _ASSIGNMENT.finditer(self._text):
            places.setdefault(f"${each[str(each.lastgroup)]}", []).append(each)
        return places

    def _variable(self, name: str, before: int) -> str | None:
        """Returns the variable's value, if the text sets it once, above the command, and to plain text."""
        places = self._places.get(name, [])
        if len(places) != 1 or (place := places[0]).start() > before or place[0].endswith("+="):
            return None
        if name not in self._values and len(self._values) < MAX_VARIABLES:
            self._values[name] = self._assigned(place)
        return self._values.get(name)

    def _assigned(self, place: re.Match[str]) -> str | None:
        if place["loop"]:
            return None
        text = self._text
        value = (
            read_bash_assignment(text, place.start()) if place["bash"] else read_powershell(text, place.end())
        )
        if not value or len(value.words) != 1 or text.startswith("|", value.end):
            return None
        if "\0" in value.words[0] or value.words[0].startswith("@{"):
            return None
        self.assignments.append(range(place.start(), value.end))
        return value.words[0]


def _is_json(command: Command) -> bool:
    return parse_object(command.request.body or "") is not None


def _of_curl(command: Words) -> SavedRequest:
    data, headers, others = list[str](), list[tuple[str, str]](), list[str]()
    method, problem = "POST", ""
    for option, value in _options(command.words):
        if option in _DATA or option in ("-T", "--upload-file"):
            value = value if option in _DATA else f"@{value}"
            if value in ("@-", "@/dev/stdin"):
                value = command.standard_input or unknown("its standard input")
            elif value.startswith("@") and option != "--data-raw":
                value = content_of(value[1:])
            data.append(value if option == "--json" or not data else f"&{value}")
        elif option in _FORM:
            problem = "the command sends a form, not JSON"
        elif option in ("-H", "--header"):
            name, _, value = value.partition(":")
            headers.append((name.strip(), value.strip()))
        elif option in _KEYS:
            headers.append(("authorization", value.rpartition(":")[2]))
        elif option in ("-b", "--cookie"):
            headers.append(("cookie", value))
        elif option in ("-X", "--request", "-G", "--get"):
            method = value or "GET"
        elif option in ("", "--url"):
            others.append(value)
    return SavedRequest("".join(data) if data else None, _url(others), headers, method, problem=problem)


def _options(words: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Yields each option with its value. A word that belongs to no option has an empty one."""
    rest = iter(words)
    for word in rest:
        if word.startswith("--"):
            name, equals, value = word.partition("=")
            takes_one = name in (*_DATA, *_FORM, *_KEYS) or _LONG_WITH_VALUE.fullmatch(name)
            yield name, next(rest, "") if takes_one and not equals else value
        elif word.startswith("-"):
            for index, letter in enumerate(word[1:], 2):
                if letter in _SHORT_WITH_VALUE:
                    yield f"-{letter}", word[index:] or next(rest, "")
                    break
                yield f"-{letter}", ""
        else:
            yield "", word


def _of_cmdlet(words: Sequence[str]) -> SavedRequest:
    values = {name.lower(): value for name, value in pairwise(words)}
    pairs = re.findall(r"""(?<![\w-])([\w-]++)['"]? *= *['"]([^'"\n]*)""", values.get("-headers", ""))
    body = unknown(f"@{values['-infile']}") if "-infile" in values else values.get("-body")
    if body and body.startswith("@{"):
        body = unknown("a PowerShell hash table")
    url = values.get("-uri") or _url(words[:1]) or _url([word for word in words if "://" in word[:9]])
    return SavedRequest(body, url, pairs, values.get("-method", "POST"))


def _url(words: Sequence[str]) -> str:
    url = next((word for pattern in _URLS for word in words if re.match(pattern, word[:2000])), "")
    # Chat programs and Markdown turn a URL into a link.
    return link[1] if (link := re.match(r"[\[<](\w+://[^\]>]+)[\]>](?!/|:)", url)) else url
