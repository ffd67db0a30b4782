"""The shell lines of a bug report. They start the server, send the request, and end the server again."""

import json
import re
import shlex
from collections.abc import Iterator, Sequence
from urllib.parse import urlsplit

from conformance.core.jsonvalues import parse_object
from conformance.core.records.exchange import Request
from conformance.core.text import digest, one_line
from conformance.reports.text import curl_line, fits_a_command_line

MAX_QUOTED = 12_000
"""The limit is in characters. An issue on GitHub holds 65,536."""
# Together with the server's end, these stay under a minute.
START_SECONDS, ANSWER_SECONDS = 25, 26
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
    started = _SUPERVISED.format(command=found[1], ready=found[2], seconds=START_SECONDS)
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


def request_lines(requests: Sequence[Request], key_variable: str | None, limit: int | None) -> Iterator[str]:
    """The lines need the server's origin in `$url`."""
    flags = f"-m {ANSWER_SECONDS // len(requests)} -w '\\nHTTP %{{http_code}}\\n'"
    for request in requests:
        body, file = quotable(request.body) or "", body_file(request, limit)
        is_long = not (file or fits_a_command_line(body))
        shown = request.model_copy(update={"body": body, "url": "URL"})
        line = curl_line(shown, "-" if is_long else file, key_variable)
        path = one_line(shlex.quote(request.url.removeprefix(origin_of(request.url))))
        line = line.replace(" URL", f' {flags} "$url"{path}', 1)
        # The body is one line, and longer than the word that ends the here-document.
        yield f"{line} <<'END'\n{body}\nEND" if is_long else line
