"""The user's key, headers and URL credentials: sent to the endpoint, and blanked in all that comes back."""

import base64
import html
import json
import os
import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, quote

from conformance.core.errors import InputError
from conformance.wire.address import Address

MIN_SECRET = 4
_FRAMING_WORDS = "data event [DONE] true false null application/json text/event-stream"
_HEADER_NAME = re.compile(r"[A-Za-z0-9_.-]+")
_HEADER_VALUE = re.compile(r"[ -~]*")


@dataclass(frozen=True)
class Secrets:
    headers: dict[str, str] = field(default_factory=dict, repr=False)
    query: str = field(default="", repr=False)
    values: tuple[str, ...] = field(default=(), repr=False)
    """Those to blank."""

    def blank(self, data: bytes, request_body: str = "") -> bytes:
        """Keeps the length and JSON's syntax, so that positions and verdicts hold.

        A value that is part of the request is no secret, and blanking it would corrupt the answer.
        """
        for value in self.values:
            if value not in request_body:
                for spelling in _spellings(value):
                    edge = rb"\b" if len(value) < 8 and value.isalnum() else b""
                    mask = (b"9" if value.isdigit() else b"*") * len(spelling)
                    data = re.sub(edge + re.escape(spelling) + edge, mask, data)
        return data

    def blank_text(self, text: str) -> str:
        return self.blank(text.encode(errors="replace")).decode(errors="replace")


def bearer(key: str) -> dict[str, str]:
    return {"authorization": f"Bearer {key}"}


def gather_secrets(
    address: Address,
    key_variable: str | None,
    header_options: Sequence[str],
    auth: Callable[[str], dict[str, str]] = bearer,
    public_words: Collection[str] = (),
) -> Secrets:
    """`auth` gives the headers that carry a key. A value that is part of one of `public_words` is not blanked."""
    headers: dict[str, str] = {}
    values = [value for _, value in parse_qsl(address.query)]
    if address.login:
        headers["authorization"] = "Basic " + base64.b64encode(":".join(address.login).encode()).decode()
        values += address.login
    if key_variable:
        if not (key := os.environ.get(key_variable, "").strip()):
            # Users paste the key itself here, so only what looks like a variable's name is repeated.
            name = (
                key_variable
                if re.fullmatch(r"[A-Z][A-Z0-9]*(_[A-Z0-9]+)+|[A-Z]{1,12}", key_variable)
                else "it"
            )
            raise InputError(
                f"--api-key-env takes the name of an environment variable, and {name} is not set"
            )
        headers |= auth(key)
    for option in header_options:
        name, colon, value = option.partition(":")
        if not colon or not _HEADER_NAME.fullmatch(name.strip()):
            raise InputError("--header takes NAME:VALUE")
        headers[name.strip().lower()] = value.strip()
    for name, value in headers.items():
        if not _HEADER_VALUE.fullmatch(value):
            raise InputError(f"the {name} header has a line break or a character outside ASCII")
        values += [value, value.rpartition(" ")[2], *re.findall(r"=([^;, ]{8,})", value)]
    public = " ".join([*public_words, _FRAMING_WORDS])
    secret = sorted(
        {value for value in values if len(value) >= MIN_SECRET and value not in public}, key=len, reverse=True
    )
    return Secrets(headers, address.query, tuple(secret))


def _spellings(value: str) -> set[bytes]:
    escaped = json.dumps(value)[1:-1]
    forms = (
        value,
        escaped,
        escaped.replace("/", "\\/"),
        json.dumps(escaped)[1:-1],
        quote(value, safe=""),
        html.escape(value),
    )
    return {form.encode() for form in forms}
