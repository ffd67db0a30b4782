"""One request and its answer, as they crossed the wire. All that follows is a pure function of this."""

from enum import StrEnum
from typing import Annotated, Any

from pydantic import BeforeValidator, PlainSerializer

from conformance.core.records.base import StoredModel


def _from_text(value: Any) -> Any:
    return value.encode("latin-1") if isinstance(value, str) else value


# A body is saved as one character a byte, so that a stream stays readable and invalid UTF-8 survives.
Bytes = Annotated[
    bytes,
    BeforeValidator(_from_text),
    PlainSerializer(lambda data: data.decode("latin-1"), str, when_used="json"),
]


class Ending(StrEnum):
    COMPLETE = "complete"
    BROKEN = "broken"
    """The server reset or closed the connection before the HTTP message was whole."""
    UNDECODABLE = "undecodable"
    """The body does not match its Content-Encoding."""
    UNREACHABLE = "unreachable"
    STALLED = "stalled"
    TOO_SLOW = "too-slow"
    TOO_LARGE = "too-large"
    HUNG_UP = "hung-up"
    """We closed the connection, as the case asked."""


class Request(StoredModel):
    api: str
    url: str
    """Never holds credentials."""
    headers: dict[str, str] = {}
    """The case's own. The key and the user's headers are never recorded, only their names."""
    secret_headers: list[str] = []
    body: str
    method: str = "POST"
    side: str | None = None
    """Its name, if it only checks the request before, or is for another route or transport than the API's own."""
    compression: str | None = None
    """The Content-Encoding in which a real client sent it. `body` is inflated."""


class Exchange(StoredModel):
    request: Request
    status: int | None = None
    headers: dict[str, str] = {}
    body: Bytes = b""
    arrivals: list[tuple[int, float]] = []
    """For each read: how many bytes of the body had come, and the seconds since the request was sent.

    The headers are the read with no byte.
    """
    ending: Ending = Ending.COMPLETE
    detail: str = ""
    """Why the ending was not complete."""
    load: float | None = None
    """After a stall on loopback: this machine's load average, for each core."""
    given_up_at: float | None = None
    """After a stall: the seconds since the request was sent."""
    stall_timeout: float | None = None
    """The seconds that the user gave in place of each client's own limits."""
    reconnected: bool = False
    """The server had dropped the connection that its last answer left open."""
