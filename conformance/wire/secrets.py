"""The user's key, headers and URL credentials: sent to the endpoint, and blanked in all that comes back."""

import base64
import html
import os
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from urllib.parse import parse_qsl

from conformance.core.errors import InputError
from conformance.wire.address import Address
from conformance.wire.sse import Span

MIN_SECRET = 4
# A shorter value is blanked only as a whole word, and only inside text.
_LONG_SECRET = 8
_FRAMING_WORDS = "data event [DONE] true false null application/json text/event-stream"
_HEADER_NAME = re.compile(r"[A-Za-z0-9_.-]+")
_HEADER_VALUE = re.compile(r"[ -~]*")
_JSON_STRING = re.compile(rb'(?:"(\w{1,40})"\s*:\s*)?"((?:[^"\\\n]++|\\.)*+)"')


@dataclass(frozen=True)
class Secrets:
    headers: dict[str, str] = field(default_factory=dict, repr=False)
    query: str = field(default="", repr=False)
    values: tuple[str, ...] = field(default=(), repr=False)
    """The values to blank. The longest comes first, since it may hold another."""

    @classmethod
    def of(cls, values: Iterable[str]) -> "Secrets":
        long_enough = {value for value in values if len(value) >= MIN_SECRET}
        return cls(values=tuple(sorted(long_enough, key=len, reverse=True)))

    def except_in(self, text: str) -> "Secrets":
        """A value that our own case holds is no secret, and blanking it would change the verdict."""
        return replace(self, values=tuple(value for value in self.values if value not in text))

    def blank(self, data: bytes, request_body: str = "") -> bytes:
        """Keeps the length and JSON's syntax, so that positions and verdicts hold."""
        if not (values := self.except_in(request_body).values):
            return data
        blanked, runs = bytearray(data), _runs_of_text(data)
        is_json = data.lstrip().startswith((b"{", b"data:", b"event:"))
        for value in values:
            whole = [] if is_json and len(value) < _LONG_SECRET else [[(0, len(data))]]
            for spans in (*whole, *runs):
                _blank_across(blanked, spans, _spellings(value))
        return bytes(blanked)

    def blank_text(self, text: str) -> str:
        return self.blank(text.encode(errors="replace")).decode(errors="replace")


def _runs_of_text(data: bytes) -> list[list[Span]]:
    """The strings under each key. A client joins those of a stream, and a secret can lie across them."""
    runs: dict[bytes | None, list[Span]] = {}
    for found in _JSON_STRING.finditer(data):
        runs.setdefault(found[1], []).append(found.span(2))
    return list(runs.values())


def _blank_across(data: bytearray, spans: Sequence[Span], secret: re.Pattern[bytes]) -> None:
    joined = b"".join(data[start:end] for start, end in spans)
    masked, found = secret.subn(lambda match: b"*" * len(match[0]), joined)
    if found:
        at = 0
        for start, end in spans:
            data[start:end] = masked[at : at + end - start]
            at += end - start


def _spellings(value: str) -> re.Pattern[bytes]:
    """Each character as itself, or escaped for JSON, a URL or HTML, once or several times over."""
    characters = []
    for character in value:
        same = "+ " if character in "+ " else character
        forms = [form for each in same for form in _escapes(each)]
        characters.append(f"(?:{'|'.join(forms)})")
    edge = r"\b" if len(value) < _LONG_SECRET and value.isalnum() else ""
    return re.compile(f"{edge}{''.join(characters)}{edge}".encode())


def _escapes(character: str) -> list[str]:
    code, percent = ord(character), "".join(f"%(?:25){{0,4}}{byte:02x}" for byte in character.encode())
    escaped = rf"(?i:{percent}|\\{{1,8}}u{code:04x}|&#x0*{code:x};|&#0*{code};)"
    if character in '/"\\':
        return [rf"\\{{0,7}}{re.escape(character)}", escaped, re.escape(html.escape(character))]
    return [escaped, re.escape(html.escape(character)), re.escape(character)]


def repeatable_parts(value: str) -> list[str]:
    """A server may repeat only the token of `Bearer TOKEN`, or only one cookie."""
    return [value.rpartition(" ")[2], *re.findall(r"=([^;, ]{8,})", value)]


def bearer(key: str) -> dict[str, str]:
    return {"authorization": f"Bearer {key}"}


def key_in(variable: str | None) -> str:
    """Returns the variable's value, which is empty only if no variable is named."""
    if not variable:
        return ""
    if not (key := os.environ.get(variable, "").strip()):
        # Users paste the key itself here, so only what looks like a variable's name is repeated.
        name = variable if re.fullmatch(r"[A-Z][A-Z0-9]*(_[A-Z0-9]+)+|[A-Z]{1,12}", variable) else "it"
        raise InputError(f"--api-key-env takes the name of an environment variable, and {name} is not set")
    return key


def gather_secrets(
    address: Address,
    key_variable: str | None,
    header_options: Sequence[str],
    auth: Callable[[str], dict[str, str]] = bearer,
    public_words: Collection[str] = (),
    runner_key: str = "",
) -> Secrets:
    """`auth` gives the headers that carry a key. A value that is part of one of `public_words` is not blanked."""
    headers: dict[str, str] = {}
    values = [value or name for name, value in parse_qsl(address.query, keep_blank_values=True)]
    if address.login:
        headers["authorization"] = "Basic " + base64.b64encode(":".join(address.login).encode()).decode()
        values += address.login
    if key := key_in(key_variable) or runner_key:
        headers |= auth(key)
    for option in header_options:
        name, colon, value = option.partition(":")
        if not colon or not _HEADER_NAME.fullmatch(name.strip()):
            raise InputError("--header takes NAME:VALUE")
        headers[name.strip().lower()] = value.strip()
    for name, value in headers.items():
        if not _HEADER_NAME.fullmatch(name):
            raise InputError("--api-key-header takes the name of a header")
        if not _HEADER_VALUE.fullmatch(value):
            raise InputError(f"the {name} header has a line break or a character outside ASCII")
        values += [value, *repeatable_parts(value)]
    public = " ".join([*public_words, _FRAMING_WORDS])
    to_blank = Secrets.of(value for value in values if value not in public)
    return replace(to_blank, headers=headers, query=address.query)
