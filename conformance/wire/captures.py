"""What other tools save of an HTTP exchange: the output of `curl -i` and `curl -v`, and HAR files."""

import base64
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from urllib.parse import parse_qsl

from conformance.core.errors import InputError
from conformance.core.jsonvalues import Json, as_dict, as_dicts, as_int, as_text
from conformance.wire.credentials import secrets_among

_STATUS = re.compile(rb"HTTP/[\d.]+ (\d{3})[^\n]*\n")
_HEAD = re.compile(_STATUS.pattern + rb"((?:[^\r\n]+\r?\n)*)(?:\r?\n|\Z)")
_VERBOSE_HEAD = re.compile(rb"< " + _STATUS.pattern + rb"((?:[<*{] [^\n]*\n)*?)< ?\r?\n")
# curl writes these to stderr whenever they happen, so also into the middle of a line of the body.
_CURL_NOTES = re.compile(
    rb"[{}] \[\d+ bytes data\]\r?\n"
    rb"|\* (Connection #\d+ to host|Closing connection|[Ss]hutting down connection|TLSv1|Leftovers)[^\n]*\n?"
    rb"|^\* [^\n]*\n|^curl: \(\d+\) [^\n]*\n?"
    rb"|\r *\d+( +[\d.]+[kMG]?){7}( +[\d:-]{7,8}){3} +[\d.]+[kMG]?\n?"
    rb"|^ *% Total +% Received[^\n]*\n *Dload[^\n]*\n",
    re.M,
)
_FEATURE_HEADER = re.compile(r"[a-z]+-(version|beta)", re.I)


@dataclass(frozen=True)
class Capture:
    status: int | None
    """None where the file does not say."""
    content_type: str | None
    body: bytes
    url: str = ""
    request_body: str = ""
    request_headers: dict[str, str] = field(default_factory=dict)


def read_curl(data: bytes) -> Capture | None:
    """None if `data` is not the output of `curl -i` or `curl -v`."""
    if re.search(rb"^> [A-Z]+ \S+ HTTP/|^< HTTP/", data[:100_000], re.M):
        heads = list(_VERBOSE_HEAD.finditer(data))
        if not heads:
            raise InputError("the output of `curl -v`, but with no response in it")
        sent = re.findall(rb"^> ([\w-]+): *(.*?)\r?$", data[: heads[-1].start()], re.M)
        keys = secrets_among((name.decode(), value.decode(errors="replace")) for name, value in sent)
        body = _CURL_NOTES.sub(b"", data[heads[-1].end() :])
        # With -i as well, the head comes again in the body.
        again = read_curl(body) if _STATUS.match(body) else None
        return Capture(
            int(heads[-1][1]), _content_type(heads[-1][2]), keys.blank(again.body if again else body)
        )
    if data.lstrip().startswith(b"% Total"):
        data = _CURL_NOTES.sub(b"", data)
    head, rest = None, data.lstrip()
    # A proxy's CONNECT, 100 Continue and redirects each have a head of their own.
    while following := _HEAD.match(rest):
        head, rest = following, rest[following.end() :]
    return Capture(int(head[1]), _content_type(head[2]), rest) if head else None


def read_har(document: Json, paths: Sequence[str]) -> list[Capture]:
    """The POST requests to any of `paths`."""
    captures = []
    for entry in as_dicts(as_dict(document.get("log")).get("entries")):
        request, response = as_dict(entry.get("request")), as_dict(entry.get("response"))
        url, _, query = as_text(request.get("url")).partition("?")
        if as_text(request.get("method")).upper() != "POST" or not url.rstrip("/").endswith(tuple(paths)):
            continue
        headers = [
            (as_text(each.get("name")), as_text(each.get("value")))
            for each in as_dicts(request.get("headers"))
        ]
        keys, content = secrets_among([*headers, *parse_qsl(query)]), as_dict(response.get("content"))
        body = as_text(content.get("text")).encode(errors="replace")
        if content.get("encoding") == "base64":
            try:
                body = base64.b64decode(body)
            except ValueError:
                raise InputError("a HAR file with a body that is not valid base64") from None
        sent = as_text(as_dict(request.get("postData")).get("text"))
        kind = as_text(content.get("mimeType")) or None
        captures.append(
            Capture(
                as_int(response.get("status")),
                kind,
                keys.blank(body),
                url.rstrip("/"),
                keys.blank_text(sent),
                replayable(headers),
            )
        )
    return captures


def _content_type(head: bytes) -> str:
    found = re.search(rb"^(?:< )?content-type: *([^\r\n]*)", head, re.I | re.M)
    return found[1].decode(errors="replace") if found else ""


def replayable(headers: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Of another program's headers, those that choose an API's features. No other is kept, so no key is."""
    return {
        name.lower(): value.strip()
        for name, value in headers
        if _FEATURE_HEADER.fullmatch(name) and re.fullmatch(r"[\w.,=; -]*", value, re.A)
    }
