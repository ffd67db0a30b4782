"""The base class of the APIs' replies."""

import json
import secrets
from collections.abc import Iterator
from typing import Protocol

from ..conversation import Json
from ..events import Event, Logprob


class Reply(Protocol):
    """The body is built by the same calls as the stream, so the two cannot disagree."""

    def start(self) -> Iterator[bytes]: ...

    def write(self, event: Event) -> Iterator[bytes]: ...

    def body(self) -> Json: ...

    def failure(self, message: str) -> Json:
        """The body of a 500."""
        return error_body(message, "server_error", "server_error")


def encode(value: Json) -> bytes:
    # The JSON is ASCII, because some clients split lines at a raw U+2028.
    return json.dumps(value, separators=(",", ":")).encode()


def frame(data: Json) -> bytes:
    return b"data: " + encode(data) + b"\n\n"


def typed_frame(kind: str, **fields: object) -> bytes:
    """Responses and Messages give an event's type both as its name and in its data."""
    return f"event: {kind}\n".encode() + frame({"type": kind, **fields})


def error_body(message: str, kind: str, code: str | None = None, param: str | None = None) -> Json:
    return {"error": {"message": message, "type": kind, "param": param, "code": code}}


def new_id(prefix: str) -> str:
    return prefix + secrets.token_hex(12)


def logprob_entry(entry: Logprob) -> Json:
    def one(each: Logprob) -> Json:
        return {
            "token": each.piece.decode(errors="replace"),
            "logprob": each.value,
            "bytes": list(each.piece),
        }

    return one(entry) | {"top_logprobs": [one(other) for other in entry.alternatives]}
