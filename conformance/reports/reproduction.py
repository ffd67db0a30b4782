"""The shell lines of a bug report. They start the server, send the request, and end the server again."""

import json
import re
import shlex
from collections.abc import Iterator, Sequence
from urllib.parse import urlsplit

from conformance.core.jsonvalues import parse_object
from conformance.core.records.exchange import Request
from conformance.core.records.results import Sent
from conformance.core.text import digest, one_line
from conformance.reports.text import curl_line, fits_a_command_line, names_a_reply
from conformance.servers.script import MODEL_FOLDER

MAX_QUOTED = 12_000
"""The limit is in characters. An issue on GitHub holds 65,536."""
# Together with the server's end, these stay under a minute.
START_SECONDS, ANSWER_SECONDS = 25, 26
# A server that loads safetensors imports PyTorch or the like, and vLLM then takes a minute on a CPU.
SLOW_START_SECONDS = 300
_ID = re.compile(r'"id": ?"(([A-Za-z]+[_-])[A-Za-z0-9_-]+)"')
_STARTS = re.compile(r"(?s)(.*) &\nuntil curl -sf -o /dev/null (\S+); do sleep 1; done(.*)")
_SUPERVISED = """\
{command} >server.log 2>&1 &
server=$! deadline=$(($(date +%s) + ${{START_SECONDS:-{seconds}}}))
stop() {{ kill $server; for _ in 1 2 3 4; do kill -0 $server && sleep 1; done; kill -9 $server; wait $server; }}
trap 'stop 2>/dev/null' EXIT
trap exit HUP INT TERM
until curl -sf -m 2 -o /dev/null {ready}; do
  kill -0 $server && [ "$(date +%s)" -lt $deadline ] || {{ tail server.log; echo 'The server did not start.'; exit 1; }}
  sleep 1
done"""


def start_lines(server_script: str) -> list[str]:
    """Puts bounds on a run's stored lines, which wait for ever and leave the server running."""
    if not (found := _STARTS.fullmatch(server_script)):
        return []
    setup = [f"{line} >>server.log 2>&1" for line in found[3].splitlines() if line]
    seconds = SLOW_START_SECONDS if f"./{MODEL_FOLDER}" in found[1].split() else START_SECONDS
    started = _SUPERVISED.format(command=found[1], ready=found[2], seconds=seconds)
    return ["export no_proxy=127.0.0.1", started, *setup]


def origin_in(server_script: str) -> str | None:
    """A server that was started again during the run had another port than the lines that start it name."""
    found = _STARTS.fullmatch(server_script)
    return origin_of(found[2].strip("'")) if found else None


def origin_of(url: str) -> str:
    return "://".join(urlsplit(url)[:2])


def quotable(body: str) -> str | None:
    """Gives the body as one line that is safe to show, and that means the same. None if there is no such line."""
    if one_line(body) == body:
        return body
    if (value := parse_object(body)) is None:
        return None
    return json.dumps(value, separators=(",", ":")).replace("##", "#\\u0023")


def body_file(request: Request, limit: int | None = MAX_QUOTED) -> str | None:
    """Names the file of a body that cannot be in the text."""
    text = quotable(request.body)
    is_quoted = text is not None and (limit is None or len(text) <= limit)
    return None if is_quoted else f"request-{digest(request.body, 12)}.json"


def ids_taken_over(sent: Sent) -> dict[str, str]:
    """Maps each id that the request has from the answer before to a shell word that finds its successor in `$first`.

    It is empty unless those two requests are all that it takes.
    """
    before, request = sent.after, (sent.smallest or sent).request
    if not (before and before.answer) or names_a_reply(before.request):
        return {}
    if body_file(request) or body_file(before.request):
        return {}
    given = dict(_ID.findall(before.answer))
    taken = {}
    for old, prefix in given.items():
        if f'"{old}"' in request.body and f'"{old}"' not in before.request.body:
            place = [each for each in given if given[each] == prefix].index(old) + 1
            found = f"printf %s \"$first\" | grep -o '\"{prefix}[A-Za-z0-9_-]*\"' | awk '!seen[$0]++' | sed -n {place}p"
            taken[old] = f"$({found})"
    return taken


def follow_up_lines(sent: Sent, key_variable: str | None) -> Iterator[str]:
    """Sends the earlier request, and then this one with the ids that the server gave out this time."""
    assert sent.after
    request, ids = (sent.smallest or sent).request, ids_taken_over(sent)
    first = _curl(sent.after.request, "-", key_variable, 2)
    yield f"first=$({first} <<'END'\n{quotable(sent.after.request.body)}\nEND\n)"
    yield "printf '%s\\n' \"$first\""
    yield from (f"id{number}={word}" for number, word in enumerate(ids.values(), 1))
    swaps = " ".join(f'-e "s/\\"{old}\\"/$id{number}/g"' for number, old in enumerate(ids, 1))
    yield f"sed {swaps} <<'END' | {_curl(request, '-', key_variable, 2)}\n{quotable(request.body)}\nEND"


def request_lines(requests: Sequence[Request], key_variable: str | None, limit: int | None) -> Iterator[str]:
    """The lines need the server's origin in `$url`."""
    for request in requests:
        body, file = quotable(request.body) or "", body_file(request, limit)
        is_long = not (file or fits_a_command_line(body))
        line = _curl(request, "-" if is_long else file, key_variable, len(requests))
        # The body is one line, and longer than the word that ends the here-document.
        yield f"{line} <<'END'\n{body}\nEND" if is_long else line


def _curl(request: Request, file: str | None, key_variable: str | None, count: int) -> str:
    """Its time limit leaves room for `count` requests."""
    flags = f"-m {ANSWER_SECONDS // count} -w '\\nHTTP %{{http_code}}\\n'"
    shown = request.model_copy(update={"body": quotable(request.body) or "", "url": "URL"})
    path = one_line(shlex.quote(request.url.removeprefix(origin_of(request.url))))
    return curl_line(shown, file, key_variable).replace(" URL", f' {flags} "$url"{path}', 1)
