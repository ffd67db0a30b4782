"""An exchange, decoded: its events, its JSON and its turn."""

import itertools
from dataclasses import dataclass, field

from conformance.apis.common.api import Api, Parsed
from conformance.apis.common.request import NeutralRequest
from conformance.apis.common.turn import Payload, Turn
from conformance.core.jsonvalues import NotJson, parse_json, parse_object
from conformance.core.records.exchange import Exchange
from conformance.wire.sse import Decoder, Event, Span

MAX_EVENTS = 200_000


@dataclass
class Frames:
    """The JSON objects of a body, and what else it held."""

    payloads: list[Payload] = field(default_factory=list)
    not_json: list[tuple[str, Span]] = field(default_factory=list)
    """The reason and the place of each piece of data that is not a JSON object."""
    decoder: Decoder = field(default_factory=Decoder)
    done: Span | None = None
    """The API's end marker."""
    unterminated: Event | None = None
    too_many_events: bool = False


@dataclass(frozen=True)
class DecodedResponse:
    decoded_by: Api
    exchange: Exchange
    request: NeutralRequest
    streamed: bool
    framing: Frames
    parsed: Parsed

    @property
    def constraints(self) -> NeutralRequest:
        """The same as `request`. Users' rules know it by this name."""
        return self.request

    @property
    def api(self) -> str:
        return self.exchange.request.api

    @property
    def status(self) -> int:
        return self.exchange.status or 0

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300

    @property
    def payloads(self) -> list[Payload]:
        return self.framing.payloads

    @property
    def turn(self) -> Turn:
        return self.parsed.turn

    @property
    def whole(self) -> Span:
        return (0, len(self.exchange.body))

    @property
    def end(self) -> Span:
        """The last event, or all there is."""
        return (self.payloads[-1].span[0] if self.payloads else 0, len(self.exchange.body))

    @property
    def served(self) -> bool:
        """The server says that it answered, in full or up to a limit."""
        return self.ok and self.turn.failure is None and self.turn.finish is not None

    @property
    def error_text(self) -> str:
        failure = self.turn.failure
        return failure.message if failure else self.exchange.body[:500].decode(errors="replace")


def decode(api: Api, exchange: Exchange) -> DecodedResponse:
    body = parse_object(exchange.request.body) or {}
    # Without a model, the request is unknown or too broken to require anything.
    request = api.read_request(body) if "model" in body else NeutralRequest(stream=body.get("stream") is True)
    succeeded = 200 <= (exchange.status or 0) < 300
    streamed = is_stream(exchange.body, expected=succeeded and request.stream)
    frames = read_frames(exchange.body, streamed, api.end_marker)
    return DecodedResponse(api, exchange, request, streamed, frames, api.parse(frames.payloads, streamed))


def is_stream(body: bytes, expected: bool) -> bool:
    """The bytes decide before the request does, so a body in the wrong form is one fault and is still judged."""
    start = body[:100].lstrip(b"\xef\xbb\xbf \r\n")
    if start.startswith((b"data:", b"event:", b"id:", b"retry:", b":")):
        return True
    return expected and not start.startswith((b"{", b"<"))


def read_frames(body: bytes, streamed: bool, end_marker: str | None) -> Frames:
    frames = Frames()
    if not streamed:
        _add_json(frames, Event(None, body.decode("utf-8-sig", errors="replace"), (0, len(body))))
        return frames
    pending = frames.decoder.feed(body)
    events = list(itertools.islice(pending, MAX_EVENTS))
    frames.too_many_events = next(pending, None) is not None
    # Clients drop an unterminated event. It is read here, so that a missing blank line is not also a missing event.
    if not frames.too_many_events and (last := frames.decoder.close()):
        frames.unterminated = last
        events.append(last)
    for event in events:
        if event.data.strip() == end_marker:
            frames.done = frames.done or event.span
        else:
            _add_json(frames, event)
    return frames


def _add_json(frames: Frames, event: Event) -> None:
    try:
        data = parse_json(event.data)
    except NotJson as error:
        frames.not_json.append((str(error), event.span))
        return
    if isinstance(data, dict):
        frames.payloads.append(Payload(data, event.span, event.name))
    else:
        frames.not_json.append(("JSON, but not an object", event.span))
