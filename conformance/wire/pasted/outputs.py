"""Cuts what a server answered out of a copy of a terminal or a bug report."""

import re
from dataclasses import replace

from conformance.core.errors import InputError
from conformance.wire.captures import Capture, SavedRequest, read_curl
from conformance.wire.pasted.curl import COMMAND, CommandReader
from conformance.wire.pasted.tidy import FENCE, tidy

# An answer may speak of curl too, but only in an event or a string.
_COMMAND_LINE = re.compile(rf"""^(?!data:|:)[^\n"{{]{{0,200}}?(?={COMMAND})""", re.M)
_PROMPT = r"(?:\(\S+\) )?(?:[$%❯➜]|\[?[\w.-]+@[^\n$#%]{1,200}[$#%]|(?:PS )?[A-Z]:\\[^\n>]*>)(?: [^\n]*)?"
_LAST_PROMPT = re.compile(rf"(?:^|(?<=\}})){_PROMPT}\Z", re.M)
_HEADING = re.compile(rf"\s*+(?:(?:{_PROMPT}|#[^\n]*|(?!data:|event:|id:|:)[^\n{{\"]{{1,200}}:\**)\n\s*+)*+")
_ANSWER = re.compile(r"^(?:data:|event:|HTTP/\d|< HTTP/|\{|\* +(?:Trying|Host) | *% Total)", re.M)
_EVENT_FIELD = re.compile(r"data:|event:|id:|retry:|:")


def find_outputs(data: bytes) -> list[Capture]:
    """Finds the answer to each command. Data that starts as an answer does is one answer, byte for byte."""
    raw = data.decode(errors="surrogateescape")
    first = _ANSWER.search(raw)
    if first and not raw[: first.start()].strip():
        return [read_curl(data) or Capture(None, None, data)]
    text = tidy(raw)
    reader, position = CommandReader(text), 0
    commands: list[tuple[SavedRequest, int, int]] = []
    while line := _COMMAND_LINE.search(text, position):
        command = reader.read(line.end(), line.start("program"))
        line_end = text.find("\n", command.end)
        position = len(text) if line_end < 0 else line_end
        commands.append((command.request, line.start(), position))
    if not commands:
        return [_capture(text if FENCE.search(text) else raw, None)]
    ends = [start for _, start, _ in commands[1:]] + [len(text)]
    outputs = [(request, text[start:end]) for (request, _, start), end in zip(commands, ends, strict=True)]
    captures = [_capture(output, request) for request, output in outputs if _ANSWER.search(output)]
    if not captures:
        raise InputError("a curl command, not its output; `conformance doctor` sends a command again")
    return captures


def _capture(text: str, request: SavedRequest | None) -> Capture:
    pieces = FENCE.split(text)
    output = next((piece for piece in pieces if _ANSWER.search(piece)), text)
    heading = _HEADING.match(output)
    output = output[heading.end() if heading else 0 :]
    is_pasted = request is not None or len(pieces) > 1 or bool(heading and heading[0].strip())
    if is_pasted:
        # A copy seldom keeps the blank line that ends the last event.
        output = _LAST_PROMPT.sub("", output.rstrip()).rstrip() + "\n\n"
    data = (output if is_pasted else text).encode(errors="surrogateescape")
    answer = _ANSWER.search(output)
    if answer and output.startswith("HTTP/", answer.start()):
        data = output[answer.start() :].encode(errors="surrogateescape")
    capture = read_curl(data)
    if not capture and request is None and answer and answer.start() and not _EVENT_FIELD.match(output):
        raise InputError(
            "there is text above the answer, which may or may not be the server's; "
            "remove it, or save the answer with `curl -i`"
        )
    return replace(capture or Capture(None, None, data), request=request)
