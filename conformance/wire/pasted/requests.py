"""Finds the requests in a text: commands, raw HTTP, and bodies among the lines of a log."""

import contextlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from conformance.core.errors import InputError
from conformance.core.jsonvalues import Json, as_dict, as_text, compact, parse_json
from conformance.wire.captures import SavedRequest
from conformance.wire.pasted.curl import COMMAND, CommandReader
from conformance.wire.pasted.literals import STRING, literal_at, python_value
from conformance.wire.pasted.tidy import FENCE

MAX_OBJECTS = 1_000_000
_MAX_WRAPPERS = 8
# An answer or a schema may quote a request, or have fields of the same names.
_NEVER_AROUND_A_BODY = ("choices", "content", "output", "error", "detail", "tools", "properties")
_DATA_OPTION = re.compile(r"""\s(?:-d|--data[a-z-]*|--json)[ =]*['"]?\s*\Z""")
_URL = re.compile(r"""\w{1,9}://[^\s'"\\)\]]++|(?<=\s)[\w.-]++:\d++/[^\s'"\\]*+""")
_START = re.compile(
    rf"""(?=[ciCI$`e{{"b])(?:{COMMAND}|(?P<object>\{{\s*+["'“])|(?P<quoted>"\{{(?:\\n| )*+\\"|\bb'\{{))"""
)
_STRING = re.compile(f"b?(?:{STRING})")
_NAMES_A_HISTORY = re.compile(r"""["'“](?:messages|input)["'”]\s*:""")
_NAMES_A_MODEL = re.compile(r"""["'“](?:model|role)["'”]\s*:""")
# The Python SDKs log their options, among which are objects that are no literals.
_SDK_FIELD = re.compile(r"'(json_data|extra_json)': (?=\{)")
_SDK_URL = re.compile(r"'url': '([^']*)'")
_HEAD = re.compile(r"^ *POST +(\S+)(?: HTTP/[\d.]+)? *\n((?: *[\w-]+:[^\n]*\n)*+)\s*+\Z", re.M)
# An access log names a request when it is over, so its line belongs to no body below it.
_PATH = re.compile(
    r"""(?:\bPOST (?:to )?|\b(?:fetch|post)\(\s*["'])((?:\w+://|/)[^\s"',]*+)(?! HTTP/[\d.]+"| +"?\d{3}(?![.\d]))"""
    r"(?: [\d.:a-f]+ (\d{3})$)?",
    re.M,
)


@dataclass
class Found:
    requests: list[SavedRequest] = field(default_factory=list)
    objects: list[Json] = field(default_factory=list)
    """The other objects that the text holds."""
    has_commands: bool = False


def find_requests(text: str, depth: int = 0) -> Found:
    """The text is read in one pass: what a command or an object covers is not searched again."""
    found, commands = Found(), CommandReader(text)
    by_start: dict[int, list[SavedRequest]] = {}
    position, line, counted_to = 0, 1, 0
    without_body: int | None = None
    for _ in range(MAX_OBJECTS):
        if not (start := _START.search(text, position)):
            # The value of a command's variable is no request of its own.
            own = (
                each for at, each in by_start.items() if not any(at in span for span in commands.assignments)
            )
            return replace(found, requests=[request for each in own for request in each])
        line, counted_to = line + text.count("\n", counted_to, start.start()), start.start()
        if start["program"]:
            command = commands.read(start.start(), start.start("program"))
            request, position, found.has_commands = command.request, command.end, True
            new = [request] if request.body is not None or request.problem or request.body_file else []
            without_body = start.start() if request.body is None and not request.body_file else None
            if text[max(0, start.start() - 3) : start.start()].endswith(("\n# ", "\n#")):
                new = [replace(each, is_aside=True) for each in new]
        else:
            before = text[max(position, start.start() - 8192) : start.start()]
            read = _in_object if start["object"] else _in_string
            inside, position = read(text, start.start(), found, depth)
            new = [_with_head(request, before) for request in inside]
            if new and without_body is not None and _DATA_OPTION.search(before[-200:]):
                by_start.pop(without_body, None)
                new = [_of_broken_command(request, text[without_body : start.start()]) for request in new]
            without_body = None
        if new:
            by_start[start.start()] = [replace(request, line=line) for request in new]
    raise InputError(f"more than the limit of {MAX_OBJECTS:,} objects; cut out the part that you mean")


def requests_in(value: Any, url: str = "", depth: int = 0) -> Iterator[SavedRequest]:
    """Finds the bodies inside a record of a structured log, a batch file or a Postman collection."""
    if depth > _MAX_WRAPPERS:
        return
    if isinstance(value, str):
        if _NAMES_A_HISTORY.search(value):
            inside = find_requests(value.replace("\0", "\ufffd"), depth + 1).requests
            yield from (replace(request, url=request.url or url) for request in inside)
    elif isinstance(value, list):
        for each in value:
            yield from requests_in(each, url, depth + 1)
    elif isinstance(value, dict):
        if _is_a_body(value):
            yield SavedRequest(compact(value), url)
            return
        named = value.get("url") or value.get("path")
        url = as_text(named) or as_text(as_dict(named).get("raw")) or url
        headers = [(name, as_text(each)) for name, each in as_dict(value.get("headers")).items()]
        for name in (name for name in value if name not in _NEVER_AROUND_A_BODY):
            for request in requests_in(value[name], url, depth + 1):
                yield replace(request, headers=request.headers or headers)


def _is_a_body(value: Json) -> bool:
    return isinstance(value.get("messages"), list) or (
        "model" in value
        and value.keys().isdisjoint({"output", "content", "choices"})
        and not value.keys().isdisjoint({"messages", "input", "prompt"})
    )


def _in_object(text: str, start: int, found: Found, depth: int) -> tuple[list[SavedRequest], int]:
    literal = literal_at(text, start)
    source = text[start : literal.end]
    if source.startswith("{'method'") and (sdk := _of_sdk(source)):
        return [sdk], literal.end
    if literal.json is None:
        is_meant = _NAMES_A_HISTORY.search(source) and _NAMES_A_MODEL.search(source)
        return [SavedRequest(None, problem=literal.problem)] if is_meant else [], literal.end
    if not _is_a_body(literal.value):
        found.objects.append(literal.value)
        inside = requests_in(literal.value, depth=depth)
        return [replace(each, is_python=each.is_python or literal.is_python) for each in inside], literal.end
    runs = re.findall(r"\\+", source) if text[start - 1 : start] == "'" else []
    if runs and not any(len(run) % 2 for run in runs):
        problem = "the body is in quotes and has each backslash twice, so it may be escaped once more; save it alone"
        return [SavedRequest(None, problem=problem)], literal.end
    return [SavedRequest(literal.json, is_python=literal.is_python)], literal.end


def _in_string(text: str, start: int, _: Found, depth: int) -> tuple[list[SavedRequest], int]:
    """Reads a body that a log wrote as a string of Go, Rust or JSON, or as Python's bytes."""
    if not (string := _STRING.match(text, start)):
        line_end = text.find("\n", start)
        return [], len(text) if line_end < 0 else line_end
    with contextlib.suppress(ValueError):
        is_bytes = string[0].startswith("b")
        inner = python_value(string[0]).decode() if is_bytes else parse_json(string[0])
        return list(requests_in(inner, depth=depth)), string.end()
    return [], string.end()


def _of_sdk(options: str) -> SavedRequest | None:
    fields, position = {}, 0
    while name := _SDK_FIELD.search(options, position):
        fields[name[1]] = literal = literal_at(options, name.end())
        position = literal.end
    if "json_data" not in fields:
        return None
    url = found[1] if (found := _SDK_URL.search(options)) else ""
    if problem := next((each.problem for each in fields.values() if each.problem), ""):
        return SavedRequest(None, url, problem=problem)
    body = {name: value for each in fields.values() for name, value in each.value.items()}
    head = options[: options.index("'json_data'")].partition("'headers': ")[2]
    headers = re.findall(r"'([\w-]++)': '([^']*+)'", head.partition("}")[0]) if head.startswith("{") else []
    return SavedRequest(compact(body), url, headers, is_python=True)


def _of_broken_command(request: SavedRequest, command: str) -> SavedRequest:
    """A copy often loses the backslashes at the ends of its lines, or has an apostrophe inside single quotes."""
    url = _URL.search(command)
    note = "A shell would not send the command's body, for a quote or a line's end, so only its URL and body were read."
    return replace(request, url=url[0] if url else "", notes=(note,))


def _with_head(request: SavedRequest, before: str) -> SavedRequest:
    """Adds what the text just above a body says: the head of an HTTP request, or a log's line with the path."""
    if request.url:
        return request
    if before.endswith("converted request: "):
        note = (
            "The log holds what llama-server made of the client's request, and that was sent to the chat API."
        )
        return replace(request, url="/chat/completions", notes=(note,), is_aside=True)
    if head := _HEAD.search(before):
        pairs = (line.partition(":") for line in head[2].splitlines())
        return replace(
            request, url=head[1], headers=[(name.strip(), value.strip()) for name, _, value in pairs]
        )
    *above, own = FENCE.sub("", before).split("\n")
    lines = [*filter(str.strip, above), own]
    if paths := _PATH.findall("\n".join(lines[-2:])):
        return replace(request, url=paths[-1][0], failed=int(paths[-1][1] or 0) >= 400)
    return request
