"""An exchange, decoded: its events, its JSON and its turn."""

import itertools
from dataclasses import dataclass, field

from conformance.apis.chat import ChatReading
from conformance.apis.demands import read_demands
from conformance.apis.responses import ResponsesReading
from conformance.apis.turn import Payload
from conformance.apis.values import NotJson, parse_json
from conformance.terms import Api
from conformance.wire.exchange import Exchange
from conformance.wire.sse import Decoder, Event, Span

MAX_EVENTS = 200_000


@dataclass
class Framing:
    """What a stream held besides its JSON events."""

    decoder: Decoder = field(default_factory=Decoder)
    done: Span | None = None
    unterminated: Event | None = None


class Answer:
    def __init__(self, exchange: Exchange) -> None:
        self.exchange = exchange
        self.api = exchange.request.api
        self.demands = read_demands(exchange.request)
        self.status = exchange.status or 0
        self.ok = 200 <= self.status < 300
        self.payloads: list[Payload] = []
        self.not_json: list[tuple[str, Span]] = []
        self.too_many_events = False
        self.framing = Framing()
        # The bytes decide, not the request: a body in the wrong form is one fault, and is still judged.
        start = exchange.body[:100].lstrip(b"\xef\xbb\xbf \r\n")
        looks_streamed = start.startswith((b"data:", b"event:", b"id:", b"retry:", b":"))
        self.streamed = looks_streamed or (
            self.ok and self.demands.stream and not start.startswith((b"{", b"<"))
        )
        if self.streamed:
            self._read_events()
        else:
            self._read_json(exchange.body.decode("utf-8-sig", errors="replace"), self.whole, None)
        reader = ChatReading if self.api is Api.CHAT else ResponsesReading
        self.reading: ChatReading | ResponsesReading = reader(self.payloads, self.streamed)
        self.turn = self.reading.turn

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

    def _read_events(self) -> None:
        decoder = self.framing.decoder
        events = decoder.feed(self.exchange.body)
        for event in itertools.islice(events, MAX_EVENTS):
            self._read_event(event)
        self.too_many_events = next(events, None) is not None
        # Read although clients drop it, so that a missing blank line is not also a missing event.
        if not self.too_many_events and (last := decoder.close()):
            self.framing.unterminated = last
            self._read_event(last)

    def _read_event(self, event: Event) -> None:
        if event.data.strip() == "[DONE]":
            self.framing.done = self.framing.done or event.span
        else:
            self._read_json(event.data, event.span, event.name)

    def _read_json(self, text: str, span: Span, event_name: str | None) -> None:
        try:
            data = parse_json(text)
        except NotJson as error:
            self.not_json.append((str(error), span))
            return
        if isinstance(data, dict):
            self.payloads.append(Payload(data, span, event_name))
        else:
            self.not_json.append(("JSON, but not an object", span))
