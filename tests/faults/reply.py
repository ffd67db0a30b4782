"""An HTTP reply as a value, and pure edits of it."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from tests.support.apis import Api

Json = dict[str, Any]
EVENTS, JSON = "text/event-stream", "application/json"
MESSAGES = "messages"
DONE = b"data: [DONE]\n\n"


@dataclass(frozen=True)
class Reply:
    api: str
    body: bytes
    content_type: str = EVENTS
    status: int = 200
    ending: Literal["complete", "close", "reset", "stall"] = "complete"
    """`close` sends the whole message first."""
    piece: int | None = None
    """Send the body in writes of this many bytes."""
    pause: float = 0
    """Seconds before each write."""

    @property
    def streamed(self) -> bool:
        return self.content_type == EVENTS

    def payloads(self) -> list[Json]:
        """A fresh copy of each event's data, or of the one body."""
        if not self.streamed:
            return [json.loads(self.body)]
        return [json.loads(line[6:]) for line in self.body.split(b"\n") if line.startswith(b"data: {")]

    def holding(self, payloads: list[Json]) -> "Reply":
        if not self.streamed:
            return self.with_body(json.dumps(payloads[0]).encode())
        return self.with_body(b"".join(map(frame, payloads)) + DONE * (self.api == Api.CHAT))

    def with_body(self, body: bytes) -> "Reply":
        return replace(self, body=body)

    def replacing(self, old: bytes, new: bytes) -> "Reply":
        return self.with_body(self.body.replace(old, new))

    def without(self, *endings: str) -> "Reply":
        """Less the events whose type ends so."""
        return self.holding([each for each in self.payloads() if not each.get("type", "").endswith(endings)])

    def changing(self, key: str, change: Callable[[Json], object], kind: str | None = None) -> "Reply":
        """With `change` made to every object that has `key`, and the type `kind` if one is given."""
        payloads = self.payloads()
        for found in list(objects(payloads)):
            if key in found and kind in (None, found.get("type")):
                change(found)
        return self.holding(payloads)

    def dropping(self, key: str, kind: str | None = None) -> "Reply":
        return self.changing(key, lambda found: found.pop(key), kind)

    def swapping(self, key: str, old: object, new: object, kind: str | None = None) -> "Reply":
        return self.changing(key, lambda found: found[key] == old and found.update({key: new}), kind)

    def first_half(self) -> "Reply":
        """A stream that stops between two events, after some output."""
        payloads = self.payloads()
        return self.with_body(b"".join(map(frame, payloads[: len(payloads) // 2])))


def objects(value: Any) -> Iterator[Json]:
    if isinstance(value, dict):
        yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from objects(inner)


def frame(payload: Json) -> bytes:
    name = f"event: {payload['type']}\n" if "type" in payload else ""
    return f"{name}data: {json.dumps(payload)}\n\n".encode(errors="replace")
