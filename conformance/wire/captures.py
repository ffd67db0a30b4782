"""What other tools save of an HTTP exchange: the output of `curl -i` and `curl -v`, and HAR files."""

import base64
import codecs
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from conformance.core.errors import InputError
from conformance.core.files import MIB
from conformance.core.jsonvalues import Json, as_dict, as_dicts, as_int, as_text, parse_json
from conformance.wire.credentials import secrets_among, secrets_in_request
from conformance.wire.encodings import NotInflatable, inflate
from conformance.wire.secrets import Secrets

MAX_INFLATED = 512 * MIB
_GZIP = b"\x1f\x8b"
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
_OTHER_FILES = {
    "in UTF-16, as PowerShell's `>` writes it; save it as UTF-8, or use `curl -o FILE`": (
        codecs.BOM_UTF16_LE,
        codecs.BOM_UTF16_BE,
    ),
    "compressed with gzip; unpack it, or use `curl --compressed`": (_GZIP,),
    "a compact results file, which holds no exchanges; `conformance summary` reads it": (b"\xfd7zXZ",),
    "an HTML page, not what an API takes or gives": (b"<!DOCTYPE", b"<!doctype", b"<html"),
    "in rich text; save it as plain text": (b"{\\rtf",),
}


@dataclass(frozen=True)
class SavedRequest:
    """A request as a file holds it, with its secrets."""

    body: str | None = field(repr=False)
    url: str = field(default="", repr=False)
    headers: Sequence[tuple[str, str]] = field(default=(), repr=False)
    method: str = "POST"
    body_file: str | None = None
    """The file that a command takes its body from."""
    problem: str = ""
    """The reason why the request cannot be read."""
    notes: tuple[str, ...] = ()
    """Each note says how the body differs from the file's text."""
    is_python: bool = False
    """The file holds the body as a Python dict."""
    is_aside: bool = False
    """It is commented out, or a server made it from another. It is chosen only where there is no other."""
    failed: bool = False
    line: int | None = None

    @property
    def path(self) -> str:
        """The URL's path, without the host or a variable that stands for the host."""
        return re.sub(r"^(\w+://)?[^/]*", "", re.split(r"[?#]", self.url)[0])

    @property
    def query(self) -> str:
        return self.url.partition("?")[2]

    @property
    def secrets(self) -> Secrets:
        return secrets_in_request(self.headers, self.query)


@dataclass(frozen=True)
class Capture:
    status: int | None
    """The status is None if the file does not give it."""
    content_type: str | None
    body: bytes
    request: SavedRequest | None = None
    missing: str = ""
    """The reason why the file does not give the body."""


def refuse_other_files(data: bytes) -> None:
    """Names the kinds of file that people bring by mistake."""
    if not (start := data.lstrip()[:20]):
        raise InputError("the file is empty")
    for what, prefixes in _OTHER_FILES.items():
        if start.startswith(prefixes):
            raise InputError(what)


def read_curl(data: bytes) -> Capture | None:
    """Returns None if `data` is not the output of `curl -i` or `curl -v`."""
    if re.search(rb"^> [A-Z]+ \S+ HTTP/|^< HTTP/", data[:100_000], re.M):
        heads = list(_VERBOSE_HEAD.finditer(data))
        if not heads:
            raise InputError("the output of `curl -v`, but with no response in it")
        sent = re.findall(rb"^(?:> )?([\w-]+): *(.*?)\r?$", data[: heads[-1].start()], re.M)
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


def read_har(document: Json, is_wanted: Callable[[str], object]) -> Iterator[Capture]:
    """The POST requests whose path is wanted."""
    room = MAX_INFLATED
    for entry in as_dicts(as_dict(document.get("log")).get("entries")):
        sent, response = as_dict(entry.get("request")), as_dict(entry.get("response"))
        text = as_text(as_dict(sent.get("postData")).get("text"))
        request = SavedRequest(text or None, as_text(sent.get("url")), _har_headers(sent))
        if as_text(sent.get("method")).upper() != "POST" or not is_wanted(request.path):
            continue
        content, status = as_dict(response.get("content")), as_int(response.get("status"))
        encodings = [value for name, value in _har_headers(response) if name.lower() == "content-encoding"]
        try:
            body, missing = _har_body(content, "".join(encodings[:1]), room), ""
        except NotInflatable as error:
            body = b""
            missing = f"the HAR file holds this body compressed, and it cannot be unpacked: {error}"
        if (room := room - len(body)) < 0:
            raise InputError(f"a HAR file whose bodies unpack to more than {MAX_INFLATED // MIB} MiB")
        is_known_empty = content.get("size") == 0 and content.get("text") == "" and (status or 0) >= 300
        if not (body or missing or is_known_empty):
            missing = "the HAR file was saved without this body"
        yield Capture(status, as_text(content.get("mimeType")) or None, body, request, missing)


def _har_headers(message: Json) -> list[tuple[str, str]]:
    return [
        (as_text(each.get("name")), as_text(each.get("value"))) for each in as_dicts(message.get("headers"))
    ]


def _har_body(content: Json, content_encoding: str, limit: int) -> bytes:
    text = as_text(content.get("text"))
    is_hex = content.get("_isBinary") is True and content.get("encoding") != "base64"
    if content.get("encoding") != "base64" and not is_hex:
        return text.encode(errors="replace")
    try:
        # Polly.js saves the pieces as they arrived, in a list.
        pieces = map(as_text, parse_json(text)) if text.startswith("[") else [text]
        body = b"".join(bytes.fromhex(piece) if is_hex else base64.b64decode(piece) for piece in pieces)
    except ValueError:
        raise InputError("a HAR file with a body that is not valid base64") from None
    # Browsers save the body unpacked, and keep the header that says otherwise.
    if re.match(rb'\s*(\{\s*"|data:|event:|id:|: |<[!h]|[ -~]{16}|[ -~]*\Z)', body):
        return body
    return inflate(body, "gzip" if body.startswith(_GZIP) else content_encoding, limit)


def _content_type(head: bytes) -> str:
    found = re.search(rb"^(?:< )?content-type: *([^\r\n]*)", head, re.I | re.M)
    return found[1].decode(errors="replace") if found else ""


def replayable(headers: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Returns another program's headers that choose an API's features. No other is kept, so no key is."""
    return {
        name.lower(): value.strip()
        for name, value in headers
        if _FEATURE_HEADER.fullmatch(name) and re.fullmatch(r"[\w.,=; -]*", value, re.A)
    }
